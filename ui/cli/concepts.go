package cli

import (
	"github.com/spf13/cobra"

	"upwrite/analysis/curate"
	"upwrite/analysis/say"
	"upwrite/store/exchange"
	"upwrite/ui/listing"
	"upwrite/ui/workspace"
)

func conceptsCommand() *cobra.Command {
	return listsProject(&cobra.Command{
		Use:   "concepts PROJECT",
		Short: "List the tree of concepts, with their paragraphs counted",
		Long: `List the concepts in the order of the tree. A count takes in the concepts below, and
each paragraph once. Expected estimates the documents that have it, found or not.
A slash inside a name is written \/ in its path.`,
		Example: `  upwrite concepts legal.upwrite
  upwrite concepts contracts/ --format csv    the project that the app made for this folder`,
	}, func(s *session) (exchange.Table, error) {
		s.warnOfDisplaced()
		rows, err := listing.ConceptRows(s.run())
		return listing.Concepts.Table(rows), err
	})
}

func labelsCommand() *cobra.Command {
	return listsProject(&cobra.Command{
		Use:   "labels PROJECT",
		Short: "List each paragraph's concepts: confirmed, suggested or unsure",
		Long: `List each paragraph's concepts. A paragraph has a row for each concept that is confirmed
or suggested, which means likelier than not. Any other has one row, with the best guess if there is one.`,
		Example: `  upwrite labels legal.upwrite --format csv > labels.csv`,
	}, func(s *session) (exchange.Table, error) {
		s.warnOfDisplaced()
		return listing.Labels(s.run())
	})
}

func changedCommand() *cobra.Command {
	var carry, release bool
	cmd := listsProject(&cobra.Command{
		Use:   "changed PROJECT",
		Short: "List or settle decisions on paragraphs that changed or went",
		Long: `When a source file changes, decisions on its changed or removed paragraphs are kept
aside until you settle them, here or with X in the Concepts view.`,
		Example: `  upwrite changed legal.upwrite
  upwrite changed legal.upwrite --carry    move the decisions to the new wordings`,
	}, func(s *session) (exchange.Table, error) {
		changed, err := s.changed()
		if err == nil && (carry || release) {
			settle := curate.Release
			if carry {
				settle = curate.Carry
			}
			summary, failure := s.Edit(settle(changed...))()
			if !workspace.Harmless(failure) {
				return exchange.Table{}, failure
			}
			if failure == nil {
				s.cmd.PrintErrln(summary)
			}
			s.state = s.State()
			changed, err = s.changed()
		}
		return listing.Changed(s.state.Tree).Table(changed), err
	})
	cmd.Flags().BoolVar(&carry, "carry", false, "carry decisions over to the paragraphs' new wordings")
	cmd.Flags().BoolVar(&release, "release", false, "let all these decisions go")
	cmd.MarkFlagsMutuallyExclusive("carry", "release")
	return cmd
}

func (s *session) changed() ([]curate.Displaced, error) {
	return s.state.Text.Changed(s.ctx, s.state.Tree)
}

func (s *session) warnOfDisplaced() {
	if n := s.state.Text.Unsettled(s.state.Tree); n > 0 {
		s.cmd.PrintErrf(
			"upwrite: %s that you decided on changed or went; see upwrite changed %s\n",
			say.Count(n, "paragraph"),
			s.ProjectPath(),
		)
	}
}
