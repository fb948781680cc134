package cli

import (
	"github.com/spf13/cobra"

	"upwrite/store/exchange"
)

func paragraphsCommand() *cobra.Command {
	return listsSources(&cobra.Command{
		Use:   "paragraphs SOURCE...",
		Short: "List the paragraphs as they are read, with their ids",
		Example: `  upwrite paragraphs contracts/
  upwrite paragraphs tickets.csv --text-column body --format jsonl`,
	}, func(s *session) (exchange.Table, error) {
		c := s.state.Corpus
		table := exchange.Table{Columns: []string{"id", "doc", "text"}}
		for _, index := range c.ByID() {
			p := c.Paragraphs[index]
			table.Rows = append(table.Rows, []any{int(p.ID), c.Documents[p.Doc].Name, p.Text})
		}
		return table, nil
	})
}
