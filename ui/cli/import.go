package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"upwrite/store/exchange"
	"upwrite/ui/transfer"
)

func importCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import PROJECT FILE",
		Short: "Take in a vocabulary, a table of labels or values, or a colleague's project",
		Long: `Take in a file as one step, which undo takes back. Its extension says what it is:

  .ttl          a SKOS vocabulary in Turtle
  .qdc .qde     a REFI-QDA codebook, or the codes of an unpacked project
  .qdpx         a REFI-QDA project's codes, and its codings and notes on text that is here
  .json         a tree as export writes it
  .upwrite      a colleague's project, merged without changing any decision of yours
  .csv .tsv     a table, known by its columns:
  .xlsx .jsonl    id, concept               confirmed, unless a status says otherwise
                  id, concept, slot, value  values
                  concept, description      a codebook, which is enough to start
                or an exported workbook, with corrections on Passages and Values

With --concept-column the file is a table of text that the project has, and the labels
in that column become concepts. Its rows are known by their text, and may be blank.

Disagreements, and whatever the tree cannot hold, are listed.`,
		Example: `  upwrite import leases.upwrite clauses.ttl --language de
  upwrite import leases.upwrite labels.xlsx
  upwrite import survey.upwrite survey.csv --concept-column theme
  upwrite import leases.upwrite colleague.upwrite --format csv > disagreements.csv`,
		Args: needs(2, 2),
	}
	var options transfer.ImportOptions
	cmd.Flags().StringVar(&options.Language, "language", "",
		"the `TAG` of the language to take a vocabulary's names in, such as de")
	cmd.Flags().StringVar(&options.Encoding, "encoding", "",
		"the `NAME` of the encoding of a table that is not UTF-8, such as windows-1252")
	var column string
	cmd.Flags().StringVar(&column, "concept-column", "", "the `COLUMN` of a table whose labels become concepts")
	out := listingFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return withProject(cmd, args[0], func(s *session) error {
			imported, err := s.importFile(args[1], column, options)
			s.quiet()
			if err != nil {
				return err
			}
			if out.format != asTable {
				cmd.PrintErrln(imported.Summary)
				return out.print(s, exchange.OutcomeTable(imported.Outcome))
			}
			// Lines, since a table would cut the notes to fit.
			fmt.Fprintln(cmd.OutOrStdout(), imported.Summary)
			for i, note := range imported.Notes {
				if out.top <= 0 || i < out.top {
					fmt.Fprintf(cmd.OutOrStdout(), "%s: %s: %s\n", note.Kind, note.About, note.Text)
				}
			}
			return nil
		})
	}
	return cmd
}

func (s *session) importFile(path, column string, options transfer.ImportOptions) (transfer.Imported, error) {
	if column != "" {
		return transfer.ImportColumn(s.ctx, s.Workspace, s.state, path, column, options)
	}
	return transfer.Import(s.ctx, s.Workspace, s.state, path, options)
}
