package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/spf13/cobra"

	"upwrite/ui/workspace"
)

func addCommand() *cobra.Command {
	var request workspace.Request
	cmd := &cobra.Command{
		Use:   "add PROJECT SOURCE...",
		Short: "Put files in a project, making it if need be",
		Long: `Put files in a project, making it if need be. New text is placed with the project's
saved model: nothing is refitted and no decision changes. A file that is there
already changes nothing, and one that has changed keeps the decisions on its
unchanged paragraphs.`,
		Example: `  upwrite add legal.upwrite contracts/
  upwrite add legal.upwrite new-supplier.docx
  upwrite add legal.upwrite inbox/ --watch`,
		Args: needs(2, -1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if request.Project, err = workspace.ProjectOf(args[0]); err != nil {
				return err
			}
			request.Paths = args[1:]
			return withWorkspace(cmd, request, func(s *session) error {
				if request.Watch {
					return s.watch()
				}
				return s.settle(s.added)
			})
		},
	}
	readingFlags(cmd, &request.Options)
	watchFlag(cmd, &request.Watch)
	return cmd
}

func watchFlag(cmd *cobra.Command, watch *bool) {
	cmd.Flags().BoolVar(watch, "watch", false, "go on adding files as they arrive or change, once they are fully written")
}

// settle saves the model for the text as it now is, so that the next command starts at once, and says what came in.
func (s *session) settle(added workspace.Added) (err error) {
	if added.New+added.Changed > 0 {
		err = s.Fitted(s.ctx, s.State())
	}
	s.quiet()
	fmt.Fprintln(s.cmd.OutOrStdout(), added.Summary())
	return err
}

// watch adds files until it is interrupted, which is its ordinary end.
func (s *session) watch() error {
	s.quiet()
	request := s.Request()
	s.cmd.PrintErrf("upwrite: watching %s; ctrl+c stops\n", strings.Join(request.Paths, ", "))
	next := s.Watch(request.Paths, request.Options)
	for {
		added, err := next(s.ctx)
		warnOfFiles(s.cmd, added)
		switch {
		case s.ctx.Err() != nil:
			return nil
		case errors.Is(err, fs.ErrNotExist):
			s.cmd.PrintErrln("upwrite:", err)
		case err != nil:
			return err
		case added.New+added.Changed > 0:
			if err := s.settle(added); err != nil && s.ctx.Err() == nil {
				return err
			}
		}
	}
}
