package cli

import (
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"upwrite/store/exchange"
)

func TestALongListingComesInPartsUnderOneHeader(t *testing.T) {
	const total, top = 1 << 30, 100_002
	for _, format := range []string{asTable, asCSV} {
		var out strings.Builder
		s := &session{ctx: t.Context(), cmd: new(cobra.Command), quiet: func() {}}
		s.cmd.SetOut(&out)
		err := (&printer{format, top}).printInParts(s, total, func(from, to int) exchange.Table {
			table := exchange.Table{Columns: []string{"n"}}
			for n := from; n < to; n++ {
				table.Rows = append(table.Rows, []any{n})
			}
			return table
		})
		if lines := strings.Fields(out.String()); err != nil || len(lines) != 1+top || lines[top] != "100001" {
			t.Errorf("%s: %d lines, error %v", format, len(lines), err)
		}
	}
}
