package cli

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/charmbracelet/x/term"

	"upwrite/store/exchange"
	"upwrite/ui/kit"
)

func isTerminal(file *os.File) bool { return term.IsTerminal(file.Fd()) }

// terminalWidth is 0 where standard output is not a terminal.
func terminalWidth() int {
	width, _, _ := term.GetSize(os.Stdout.Fd())
	return width
}

// harmless writes to a terminal with control characters made visible, so that text cannot drive it.
type harmless struct{ io.Writer }

func (h harmless) Write(text []byte) (int, error) {
	// Bytes are replaced, not characters, because a write may end inside a character.
	safe := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		switch b := text[i]; {
		case b == '\n', b == '\t', b == '\r' && bytes.HasPrefix(text[i:], []byte("\r\n")):
			safe = append(safe, b)
		case b < ' ', b == 0x7f:
			safe = append(safe, string(visible(rune(b)))...)
		case b == 0xc2 && i+1 < len(text) && text[i+1] <= 0x9f:
			i++
			safe = append(safe, string(visible(rune(text[i])))...)
		default:
			safe = append(safe, b)
		}
	}
	_, err := h.Writer.Write(safe)
	return len(text), err
}

func visible(r rune) rune {
	if unicode.IsControl(r) {
		r, _ = kit.Glyph(r)
	}
	return r
}

// writeAligned prints a table in columns. Given a terminal's width, it cuts the widest columns to fit.
func writeAligned(out *bufio.Writer, table exchange.Table, header bool, width int) {
	const gap, mostPadded, leastCut = 2, 80, 8
	lines := [][]string{table.Columns}
	widths, numeric := make([]int, len(table.Columns)), make([]bool, len(table.Columns))
	for _, row := range table.Rows {
		line := make([]string, len(row))
		for i, cell := range row {
			line[i], numeric[i] = alignedCell(cell)
		}
		lines = append(lines, line)
	}
	total := gap * (len(widths) - 1)
	for i := range widths {
		for _, line := range lines {
			widths[i] = max(widths[i], kit.Width(kit.Fit(line[i], max(width, mostPadded))))
		}
		total += widths[i]
	}
	for ; width > 0 && total > width && slices.Max(widths) > leastCut; total-- {
		widths[slices.Index(widths, slices.Max(widths))]--
	}
	if !header {
		lines = lines[1:]
	}
	for _, line := range lines {
		owed := 0
		for i, text := range line {
			start := kit.Fit(text, widths[i])
			if width > 0 && start != text {
				text = kit.Fit(text, widths[i]-1) + "…"
				start = text
			}
			slack := widths[i] - kit.Width(start)
			if numeric[i] {
				owed, slack = owed+slack, 0
			}
			if text != "" {
				_, _ = out.WriteString(strings.Repeat(" ", owed) + text) // Flush reports any failure
				owed = 0
			}
			owed += slack + gap
		}
		_ = out.WriteByte('\n')
	}
}

func alignedCell(cell any) (text string, numeric bool) {
	switch cell := cell.(type) {
	case float64:
		return strconv.FormatFloat(cell, 'f', 3, 64), true
	case int, int32, int64:
		numeric = true
	}
	text = strings.Map(visible, exchange.CellText(cell))
	// A space at either end would be lost among the columns.
	if rest, ok := strings.CutSuffix(text, " "); ok {
		text = rest + "·"
	}
	if rest, ok := strings.CutPrefix(text, " "); ok {
		text = "·" + rest
	}
	return text, numeric
}
