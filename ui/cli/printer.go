package cli

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"upwrite/store/exchange"
	"upwrite/ui/workspace"
)

// lister computes a command's rows. A cell is anything that encodes as JSON; see exchange.CellText for
// the other formats.
type lister func(*session) (exchange.Table, error)

// listsSources makes a command list something about its SOURCE arguments.
func listsSources(cmd *cobra.Command, list lister) *cobra.Command {
	return printsSources(cmd, func(s *session, out *printer) error { return out.of(list)(s) })
}

// printsSources is listsSources for a command that does its own printing.
func printsSources(cmd *cobra.Command, do func(*session, *printer) error) *cobra.Command {
	var request workspace.Request
	readingFlags(cmd, &request.Options)
	out := listingFlags(cmd)
	cmd.Args = needs(1, -1)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		request.Paths = args
		return withWorkspace(cmd, request, func(s *session) error { return do(s, out) })
	}
	return cmd
}

// listsProject makes a command list something about its PROJECT argument.
func listsProject(cmd *cobra.Command, list lister) *cobra.Command {
	out := listingFlags(cmd)
	cmd.Args = needs(1, 1)
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return withProject(cmd, args[0], out.of(list)) }
	return cmd
}

// The formats of a listing.
const (
	asTable = "table"
	asCSV   = "csv"
	asJSONL = "jsonl"
)

// printer is how the expert wants rows printed.
type printer struct {
	format string
	top    int // -1 where not given
}

// terminalRows is where a table on a terminal is cut by default.
const terminalRows = 40

func listingFlags(cmd *cobra.Command) *printer {
	l, formats := &printer{format: asTable, top: -1}, []string{asTable, asCSV, asJSONL}
	cmd.Flags().Func("format", "print as `table|csv|jsonl`", func(format string) error {
		l.format = format
		if !slices.Contains(formats, format) {
			return errors.New("use table, csv or jsonl")
		}
		return nil
	})
	_ = cmd.RegisterFlagCompletionFunc("format",
		cobra.FixedCompletions(formats, cobra.ShellCompDirectiveNoFileComp)) // the flag exists
	cmd.Flags().Func("top", "print the first `N` rows; 0 is all", func(digits string) (err error) {
		l.top, err = strconv.Atoi(digits)
		if err != nil || l.top < 0 {
			return errors.New("give a number of rows, or 0 for all")
		}
		return nil
	})
	return l
}

func (l *printer) of(list lister) func(*session) error {
	return func(s *session) error {
		table, err := list(s)
		if err != nil {
			return err
		}
		return l.print(s, table)
	}
}

func (l *printer) print(s *session, table exchange.Table) error {
	return l.printInParts(s, len(table.Rows), func(from, to int) exchange.Table {
		return exchange.Table{Columns: table.Columns, Rows: table.Rows[from:to]}
	})
}

// printInParts asks only for the rows that it prints, and for few enough at a time to fit in memory.
func (l *printer) printInParts(s *session, total int, part func(from, to int) exchange.Table) (err error) {
	const rowsPerPart = 100_000
	s.quiet()
	if l.top > 0 {
		total = min(l.top, total)
	} else if l.top < 0 && l.format == asTable && isTerminal(os.Stdout) && total > terminalRows {
		defer s.cmd.PrintErrf("The first %d of %d rows; --top 0 gives all.\n", terminalRows, total)
		total = terminalRows
	}
	out := bufio.NewWriterSize(s.cmd.OutOrStdout(), 1<<16)
	for from := 0; err == nil && (from == 0 || from < total); from += rowsPerPart {
		table := part(from, min(from+rowsPerPart, total))
		switch l.format {
		case asCSV:
			err = table.WriteBareCSV(out, from == 0)
		case asJSONL:
			err = writeJSONLines(out, table)
		default:
			writeAligned(out, table, from == 0, terminalWidth())
		}
		err = cmp.Or(err, out.Flush(), context.Cause(s.ctx))
	}
	return err
}

func needsNoEscape(text string) bool {
	for i := range len(text) {
		if b := text[i]; b < ' ' || b > '~' || b == '"' || b == '\\' {
			return false
		}
	}
	return true
}

func writeJSONLines(out io.Writer, table exchange.Table) error {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	encode := func(value any, then byte) error {
		// Whole numbers and plain text are most cells, and the encoder is ten times slower at them.
		if n, ok := value.(int); ok {
			line.Write(append(strconv.AppendInt(line.AvailableBuffer(), int64(n), 10), then))
			return nil
		}
		if text, ok := value.(string); ok && needsNoEscape(text) {
			line.Write(append(append(append(line.AvailableBuffer(), '"'), text...), '"', then))
			return nil
		}
		if list, ok := value.([]string); ok && list == nil {
			value = []string{} // not null, so that a script can loop over it
		}
		err := encoder.Encode(value)
		if err == nil {
			line.Bytes()[line.Len()-1] = then // in place of the encoder's line end
		}
		return err
	}
	names := make([]any, len(table.Columns))
	for i, name := range table.Columns {
		names[i] = name
	}
	for _, row := range table.Rows {
		line.Reset()
		line.WriteByte('{')
		for i, cell := range row {
			if err := errors.Join(encode(names[i], ':'), encode(cell, ',')); err != nil {
				return fmt.Errorf("column %s: %w", table.Columns[i], err)
			}
		}
		line.Truncate(line.Len() - 1)
		line.WriteString("}\n")
		if _, err := out.Write(line.Bytes()); err != nil {
			return err
		}
	}
	return nil
}
