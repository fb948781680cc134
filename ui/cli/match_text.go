package cli

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"upwrite/analysis/corpus"
	"upwrite/analysis/match"
	"upwrite/analysis/redline"
	"upwrite/analysis/say"
	"upwrite/ui/kit"
	"upwrite/ui/listing"
)

// matchWriter writes matches as a report to read in a terminal.
type matchWriter struct {
	*bufio.Writer
	corpus *corpus.Corpus
	width  int
	all    bool // list every paragraph
}

func writeMatches(out io.Writer, c *corpus.Corpus, documents []match.Document, all bool) error {
	w := matchWriter{bufio.NewWriter(out), c, terminalWidth(), all}
	for i, d := range listing.Pointers(documents) {
		if i > 0 {
			fmt.Fprintln(w)
		}
		w.summary(d)
		// A version leads with its changes, and any other document with its concepts.
		findings := listing.FindingLines(c, d)
		if d.Earlier != nil {
			w.paragraphs(d)
		}
		w.findings(findings)
		if d.Earlier == nil && (all || len(findings) == 0) {
			w.paragraphs(d)
		}
	}
	return w.Flush()
}

func (w matchWriter) line(label, text string) { w.hanging(fmt.Sprintf("  %-16s", label), text) }

func (w matchWriter) summary(d *match.Document) {
	w.hanging("", d.Name)
	for _, fact := range d.Summary() {
		w.line(fact.Label, fact.Text)
	}
	var counts []string
	for _, t := range d.Tallies() {
		counts = append(counts, say.Number(t.Count)+" "+d.Plainly(t.Word))
	}
	w.line("Paragraphs", strings.Join(counts, ", "))
}

func (w matchWriter) findings(lines []listing.MatchLine) {
	var absent []string
	for i, l := range lines {
		if i == 0 {
			fmt.Fprintln(w)
		}
		f := l.Finding
		if f.Verdict == match.Absent && !f.Expected {
			absent = append(absent, f.Path)
			continue
		}
		w.line(l.Status(), f.Path+": "+f.Reason())
		switch {
		case l.Paragraph == nil || f.Verdict == match.Usual:
		case f.Verdict == match.Reworded && !w.all:
			w.line("", l.Paragraph.Place()+": "+excerpt(f.Text, shortExcerpt))
		case f.Verdict == match.Doubtful:
			w.line("", "best candidate, "+l.Paragraph.Place()+": "+excerpt(f.Text, longExcerpt))
		default:
			w.line("", l.Paragraph.Place()+": "+differences(f.Compared, longExcerpt))
		}
	}
	if absent != nil {
		w.line("absent", "and not expected: "+strings.Join(absent, ", "))
	}
}

// The characters that are quoted of a text with no diff.
const shortExcerpt, longExcerpt = 64, 240

func (w matchWriter) paragraphs(d *match.Document) {
	// Where most of a document is novel, a list of those paragraphs is only the document again.
	first, mostlyNovel := true, 2*d.Count(match.Novel) > len(d.Paragraphs)
	for _, p := range d.Paragraphs {
		if !w.all && (!p.Departs() || p.Status == match.Novel && mostlyNovel) {
			continue
		}
		if first {
			fmt.Fprintln(w)
		}
		first = false
		text, number := differences(p.Compared, shortExcerpt), fmt.Sprint(p.Number)
		switch {
		case p.Status == match.Removed:
			text, number = p.Place()+": "+p.Text, ""
		case p.Status == match.Novel:
			text = excerpt(p.Text, shortExcerpt)
		case p.Status == match.Added:
			text = p.Text
		case p.Moved:
			text = fmt.Sprintf("from ¶ %s: %s", say.Number(p.Was), text)
		}
		if concept := d.Concept(p); concept != "" {
			text = "[" + concept + "] " + text
		}
		w.hanging(fmt.Sprintf("  %4s %-11s", number, d.Plainly(p.Word())), text)
		if d.Earlier == nil && p.Status != match.Novel && len(p.Diff.Edits) > 0 {
			w.line(
				"",
				fmt.Sprintf(
					"against %s, id %d",
					w.corpus.DocumentOf(int(p.Known)).Name,
					w.corpus.Paragraphs[p.Known].ID,
				),
			)
		}
	}
}

// differences is every edit with the words around it or, with none, the start of the text.
func differences(c match.Compared, most int) string {
	if len(c.Diff.Edits) == 0 {
		return excerpt(c.Text, most)
	}
	return redline.Spell(redline.Brief(c.Diff.Pieces()))
}

func excerpt(text string, most int) string {
	start := fmt.Sprintf("%.*s", most, text)
	if start != text {
		start += "…"
	}
	return start
}

// hanging writes a text after a lead, and on a terminal wraps it to the right of that.
func (w matchWriter) hanging(lead, text string) {
	const narrowest = 20
	text = strings.Map(visible, text)
	room := w.width - len(lead)
	if room < narrowest {
		fmt.Fprintln(w, lead+text)
		return
	}
	for _, line := range kit.Styled(kit.Plain, text).Wrap(room, kit.Far) {
		fmt.Fprintln(w, lead+line[0].Text)
		lead = strings.Repeat(" ", len(lead))
	}
}
