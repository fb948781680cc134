package cli

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"upwrite/analysis/say"
	"upwrite/analysis/structure"
	"upwrite/store/exchange"
	"upwrite/store/source"
	"upwrite/ui/kit"
	"upwrite/ui/workspace"
)

func matchCommand() *cobra.Command {
	var options source.Options
	cmd := &cobra.Command{
		Use:   "match PROJECT SOURCE...",
		Short: "Say what is standard, changed, novel or missing in new documents",
		Long: `Compare new documents with a project, which does not change. Each gets its closest structure and
the concepts that it lacks or has out of order. Each paragraph is standard if it says what a known
one says, names, dates and amounts apart; changed if it belongs to a concept, or is a known one
edited, but says something else; and otherwise novel.

The table is a report, jsonl has a row for each document, and csv one for each paragraph.`,
		Example: `  upwrite match legal.upwrite new-supplier.docx
  upwrite match legal.upwrite inbox/ --format jsonl
  upwrite match legal.upwrite draft.pdf --level 1`,
		Args: projectThenSources,
	}
	readingFlags(cmd, &options)
	dials, out := structureFlags(cmd), listingFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return consultProject(cmd, args[0], func(s *session) error {
			matched, err := s.Match(s.Run(s.ctx, dials(s.state)), args[1:], options)
			s.quiet()
			warnOfFiles(cmd, matched.Read)
			switch {
			case err != nil:
				return err
			case out.format == asJSONL:
				return out.print(s, matchedDocuments(matched))
			case out.format == asCSV:
				return out.print(s, matchedParagraphs(matched))
			}
			report := bufio.NewWriter(cmd.OutOrStdout())
			for i, m := range matched.Matches {
				if i == out.top && i > 0 {
					break
				}
				if i > 0 {
					fmt.Fprintln(report)
				}
				reportMatch(report, matched.Base, m)
			}
			return report.Flush()
		})
	}
	return cmd
}

// matchedParagraph is a paragraph in match's output.
type matchedParagraph struct {
	Text       string  `json:"text"`
	Concept    string  `json:"concept"`
	Status     string  `json:"status"`
	Confidence float64 `json:"confidence"`
	Nearest    any     `json:"nearest"` // the id of a known paragraph, or nil
	Diff       string  `json:"diff,omitempty"`
}

func describeReading(base *structure.Base, r structure.Reading) matchedParagraph {
	p := matchedParagraph{Text: r.Text, Concept: base.Path(r.Step), Status: r.Status.String(), Confidence: hundredths(float64(r.Confidence))}
	if r.Nearest >= 0 && r.Status != structure.Novel {
		p.Nearest = int(base.Corpus.Paragraphs[r.Nearest].ID)
		if r.Status == structure.Changed {
			p.Diff = r.Diff()
		}
	}
	return p
}

func expectedPaths(base *structure.Base, expected []structure.Expected) []string {
	var paths []string
	for _, e := range expected {
		paths = append(paths, base.Path(e.Step))
	}
	return paths
}

func matchedDocuments(matched workspace.Matched) exchange.Table {
	table := exchange.Table{Columns: []string{"doc", "structure", "concepts", "correspondence", "fits", "missing", "out_of_order", "paragraphs"}}
	for _, m := range matched.Matches {
		var closest structure.Entry
		if m.Structure != nil {
			closest = *m.Structure
		}
		paragraphs := make([]matchedParagraph, len(m.Paragraphs))
		for i, r := range m.Paragraphs {
			paragraphs[i] = describeReading(matched.Base, r)
		}
		table.Rows = append(table.Rows, []any{
			m.Doc, closest.Name, matched.Paths(closest.Steps), hundredths(m.Correspondence), m.Fits,
			expectedPaths(matched.Base, m.Missing), expectedPaths(matched.Base, m.Moved), paragraphs,
		})
	}
	return table
}

func matchedParagraphs(matched workspace.Matched) exchange.Table {
	table := exchange.Table{Columns: []string{"doc", "paragraph", "status", "concept", "confidence", "text", "nearest", "diff"}}
	for _, m := range matched.Matches {
		for _, e := range m.Missing {
			table.Rows = append(table.Rows, []any{m.Doc, nil, "missing", matched.Path(e.Step), nil, "", nil, ""})
		}
		for i, r := range m.Paragraphs {
			p := describeReading(matched.Base, r)
			table.Rows = append(table.Rows, []any{m.Doc, i + 1, p.Status, p.Concept, p.Confidence, p.Text, p.Nearest, p.Diff})
		}
	}
	return table
}

func reportMatch(out io.Writer, base *structure.Base, m structure.Match) {
	line := func(label, text string) { writeHanging(out, fmt.Sprintf("  %-14s", label), text) }
	list := func(label, where string, expected []structure.Expected) {
		for _, e := range expected {
			text := fmt.Sprintf("%s (in %s)", base.Path(e.Step), say.Percent(e.Presence))
			if e.Paragraph >= 0 {
				text += fmt.Sprintf(", %s paragraph %d", where, e.Paragraph+1)
			}
			line(label, text)
			label = ""
		}
	}
	writeHanging(out, "", m.Doc)
	if e := m.Structure; e == nil {
		line("Structure", "none is near")
	} else {
		verdict := "corresponds"
		if !m.Fits {
			verdict = "does not fit: corresponds only"
		}
		line("Structure", fmt.Sprintf("%s (%s of %s; %s %s)", e.Name, e.Kind(), say.Count(e.Documents, "document"), verdict, say.Percent(m.Correspondence)))
	}
	if list("Missing", "unless it is", m.Missing); len(m.Missing) == 0 {
		line("Missing", "nothing")
	}
	list("Out of order", "at", m.Moved)
	line("Paragraphs", fmt.Sprintf("%s standard, %s changed, %s novel",
		say.Number(m.Count(structure.Standard)), say.Number(m.Count(structure.Changed)), say.Number(m.Count(structure.Novel))))
	fmt.Fprintln(out)

	const excerpt = 64
	for i, r := range m.Paragraphs {
		text := r.Text
		if start := fmt.Sprintf("%.*s", excerpt, text); start != text {
			text = start + "…"
		}
		if r.Step != structure.None {
			text = "[" + base.Path(r.Step) + "] " + text
		}
		writeHanging(out, fmt.Sprintf("  %4d %-9s", i+1, r.Status), text)
		if r.Status == structure.Changed && r.Nearest >= 0 && r.Close() {
			line("", fmt.Sprintf("against %s, id %d: %s", base.Corpus.DocumentOf(int(r.Nearest)).Name, base.Corpus.Paragraphs[r.Nearest].ID, r.Brief().Diff()))
		}
	}
}

// writeHanging writes a text after a lead, and on a terminal wraps it to the right of that.
func writeHanging(out io.Writer, lead, text string) {
	text = strings.Map(visible, text)
	room := terminalWidth() - len(lead)
	if room < 20 {
		fmt.Fprintln(out, lead+text)
		return
	}
	for _, line := range kit.Styled(kit.Plain, text).Wrap(room, kit.Far) {
		fmt.Fprintln(out, lead+line[0].Text)
		lead = strings.Repeat(" ", len(lead))
	}
}
