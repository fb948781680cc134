package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/store"
	"upwrite/ui/workspace"
)

func addCommand() *cobra.Command {
	var request workspace.Request
	cmd := &cobra.Command{
		Use:   "add PROJECT SOURCE...",
		Short: "Put files in a project, making it if need be",
		Long: `Put files in a project, making it if need be. New text is placed with the project's
saved model, and no decision changes. A file that is there already changes nothing,
and one that has changed keeps the decisions on its unchanged paragraphs. Until the
project has a concept, the model is fitted afresh whenever the text has trebled.`,
		Example: `  upwrite add legal.upwrite contracts/
  upwrite add legal.upwrite new-supplier.docx
  upwrite add legal.upwrite inbox/ --watch`,
		Args: projectThenSources,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			request.Project, err = store.ProjectOf(args[0])
			if err != nil {
				return err
			}
			request.Paths = args[1:]
			return withWorkspace(cmd, request, func(s *session) error {
				if request.Watch {
					return s.watch()
				}
				if s.added.Failed() {
					return workspace.ErrNoText
				}
				return s.settle(s.added)
			})
		},
	}
	readingFlags(cmd, &request.Options)
	watchFlag(cmd, &request.Watch)
	cmd.Flags().BoolVar(&request.Restore, "restore", false,
		"bring back the documents that you removed from these files")
	cmd.MarkFlagsMutuallyExclusive("watch", "restore")
	return cmd
}

// settle saves the model for the text as it now is, so that the next command starts at once, and says what came in.
func (s *session) settle(added workspace.Added) error {
	s.state = s.State()
	save := pipeline.Fitted
	if added.Retouches(s.state.Corpus) {
		save = pipeline.Indexed
	}
	err := save(s.run())
	s.quiet()
	fmt.Fprintln(s.cmd.OutOrStdout(), added.Summary())
	if column, ok := added.LabelOffer(s.state); ok {
		s.cmd.PrintErrf("upwrite: column %q looks like labels; `upwrite import PROJECT FILE --concept-column %[1]q` "+
			"makes concepts of them\n", column.Name)
	}
	if added.Retired > 0 {
		s.warnOfDisplaced()
	}
	keepsOut := func(source store.Source) bool { return source.Removed }
	if added.Read()+added.KeptOut == 0 && slices.ContainsFunc(s.state.Text.Sources, keepsOut) {
		s.cmd.PrintErrln("upwrite: files that you removed stay out until you add them alone, or with --restore")
	}
	if added.Outgrown {
		s.cmd.PrintErrln("upwrite: most of the text came after the model was fitted; `upwrite refit` takes it in, and changes no decision")
	}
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
		case added.Read() > 0:
			if err := s.settle(added); err != nil && s.ctx.Err() == nil {
				return err
			}
		}
	}
}

func refitCommand() *cobra.Command {
	var known string
	cmd := &cobra.Command{
		Use:   "refit PROJECT",
		Short: "Fit a project's model afresh to all its text",
		Long: `Fit a project's model afresh to all its text. Added files are placed with the saved
model, which knows only the words that it was fitted to, so refit once much has
been added. Clusters and suggestions may change; no decision does.`,
		Example: "  upwrite refit legal.upwrite\n  upwrite refit thai.upwrite --known dictionary.txt",
		Args:    needs(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return withProject(cmd, args[0], func(s *session) error {
				if cmd.Flags().Changed("known") {
					if err := s.UseWordList(known); err != nil {
						return err
					}
				}
				s.Refit()
				if err := pipeline.Fitted(s.Run(s.ctx, s.State())); err != nil {
					return err
				}
				s.quiet()
				fmt.Fprintln(cmd.OutOrStdout(), "fitted the model to",
					say.Count(len(s.state.Corpus.Paragraphs), "paragraph"))
				return nil
			})
		},
	}
	cmd.Flags().StringVar(&known, "known", "", "from now on, be guided by the known words in `FILE`; \"\" for none")
	return cmd
}
