package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"upwrite/analysis/corpus"
	"upwrite/store/exchange"
	"upwrite/ui/listing"
)

func paragraphsCommand() *cobra.Command {
	return printsSources(&cobra.Command{
		Use:   "paragraphs SOURCE...",
		Short: "List the paragraphs as they are read, with their ids and columns",
		Example: `  upwrite paragraphs contracts/
  upwrite paragraphs survey.csv --text-column Q2 --text-column Q3 --format jsonl`,
	}, func(s *session, out *printer) error {
		c, indexes := s.state.Corpus, s.state.Corpus.ByID()
		names := []string{"id", "doc", "text"}
		hasFields := len(c.ParagraphFieldNames()) > 0 ||
			slices.ContainsFunc(c.Documents, func(d corpus.Document) bool { return len(d.Fields) > 0 })
		if hasFields {
			names = append(names, "columns")
		}
		return out.printInParts(s, len(indexes), func(from, to int) exchange.Table {
			table := exchange.Table{Columns: names}
			for _, index := range indexes[from:to] {
				p := c.Paragraphs[index]
				row := []any{int(p.ID), c.Documents[p.Doc].Name, p.Text}
				if hasFields {
					row = append(row, listing.FieldCells(c.Fields(index)))
				}
				table.Rows = append(table.Rows, row)
			}
			return table
		})
	})
}
