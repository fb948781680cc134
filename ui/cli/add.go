package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"upwrite/ui/workspace"
)

func addCommand() *cobra.Command {
	var request workspace.Request
	cmd := &cobra.Command{
		Use:   "add PROJECT SOURCE...",
		Short: "Put files in a project, making it if need be",
		Example: `  upwrite add legal.upwrite contracts/
  upwrite add legal.upwrite new-supplier.docx`,
		Args: needs(2, -1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if request.Project, err = workspace.ProjectOf(args[0]); err != nil {
				return err
			}
			request.Paths = args[1:]
			return withWorkspace(cmd, request, func(s *session) error {
				s.quiet()
				fmt.Fprintf(cmd.OutOrStdout(), "added %d paragraphs\n", s.added.Paragraphs)
				return nil
			})
		},
	}
	readingFlags(cmd, &request.Options)
	return cmd
}
