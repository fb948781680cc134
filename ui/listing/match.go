package listing

import (
	"upwrite/analysis/corpus"
	"upwrite/analysis/match"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/structure"
	"upwrite/store/exchange"
)

// MatchLine is a row of a match: a paragraph, or what a document says of a concept.
type MatchLine struct {
	Document  *match.Document
	Corpus    *corpus.Corpus
	Paragraph *match.Paragraph // of a finding, that which it points at, or nil
	Finding   *match.Finding   // nil in a paragraph's row
	Place     int              // among the document's rows of its kind
}

// ParagraphLines lists a document's paragraphs.
func ParagraphLines(c *corpus.Corpus, d *match.Document) []MatchLine {
	lines := make([]MatchLine, len(d.Paragraphs))
	for i := range lines {
		lines[i] = MatchLine{Document: d, Corpus: c, Paragraph: &d.Paragraphs[i], Place: i}
	}
	return lines
}

// FindingLines lists a document's concepts, those that depart most first.
func FindingLines(c *corpus.Corpus, d *match.Document) []MatchLine {
	findings := d.Findings()
	lines := make([]MatchLine, len(findings))
	for i, f := range findings {
		lines[i] = MatchLine{Document: d, Corpus: c, Finding: &findings[i], Place: i}
		if f.Paragraph >= 0 {
			lines[i].Paragraph = &d.Paragraphs[f.Paragraph]
		}
	}
	return lines
}

// Compared is the text of the row and how it differs from the known text.
func (l MatchLine) Compared() match.Compared {
	if l.Finding != nil {
		return l.Finding.Compared
	}
	return l.Paragraph.Compared
}

// Status is the row's status as commands print it.
func (l MatchLine) Status() string {
	if l.Finding != nil {
		return l.Finding.Status()
	}
	return l.Paragraph.Status.String()
}

// Concept is the path of the row's concept, or "".
func (l MatchLine) Concept() string {
	if l.Finding != nil {
		return l.Finding.Path
	}
	return l.Document.Concept(*l.Paragraph)
}

// Reason is what a finding rests on, and where its text is.
func (l MatchLine) Reason() string {
	if l.Finding == nil {
		return ""
	}
	return l.Finding.Reason()
}

func (l MatchLine) confidence() float64 {
	if l.Finding != nil {
		return Thousandths(float64(l.Finding.Chance))
	}
	return Thousandths(float64(l.Paragraph.Confidence))
}

func (l MatchLine) nearest() any {
	known := l.Compared().Known
	if known < 0 {
		return nil
	}
	return int(l.Corpus.Paragraphs[known].ID)
}

func (l MatchLine) number() any {
	if l.Paragraph == nil || l.Paragraph.Number == 0 {
		return nil
	}
	return l.Paragraph.Number
}

// MatchLines has a row for each concept and each paragraph. Only a paragraph's row has "paragraph".
var MatchLines = Fields[MatchLine]{
	Text("doc", func(l MatchLine) string { return l.Document.Name }),
	Value("paragraph", func(l MatchLine) any {
		if l.Finding != nil {
			return nil
		}
		return l.number()
	}),
	Text("status", MatchLine.Status),
	Text("concept", MatchLine.Concept),
	Real("confidence", 2, MatchLine.confidence),
	Text("text", func(l MatchLine) string { return l.Compared().Text }),
	Value("nearest", MatchLine.nearest),
	Text("diff", func(l MatchLine) string { return l.Compared().Diff.String() }),
	Text("kind", func(l MatchLine) string {
		if l.Finding != nil {
			return "concept"
		}
		return "paragraph"
	}),
	Text("place", func(l MatchLine) string {
		if l.Paragraph == nil {
			return ""
		}
		return l.Paragraph.Place()
	}),
	Text("reason", MatchLine.Reason),
}

// matchedText is what a paragraph and a finding both have in JSON.
type matchedText struct {
	Text       string  `json:"text"`
	Concept    string  `json:"concept"`
	Status     string  `json:"status"`
	Confidence float64 `json:"confidence"`
	Nearest    any     `json:"nearest"` // the id of a known paragraph, or nil
	Diff       string  `json:"diff,omitempty"`
}

func (l MatchLine) text() matchedText {
	return matchedText{
		l.Compared().Text,
		l.Concept(),
		l.Status(),
		l.confidence(),
		l.nearest(),
		l.Compared().Diff.String(),
	}
}

type matchedParagraph struct {
	matchedText
	Was        int  `json:"was,omitempty"`
	Moved      bool `json:"moved,omitempty"`
	Renumbered bool `json:"renumbered,omitempty"`
}

type matchedConcept struct {
	matchedText
	Paragraph any           `json:"paragraph"`
	Expected  bool          `json:"expected"`
	Share     float64       `json:"share"`
	Preferred bool          `json:"preferred,omitempty"`
	Wording   match.Rarity  `json:"wording,omitzero"`
	Rarer     float64       `json:"rarer"`
	Values    []match.Value `json:"values,omitempty"`
	Reason    string        `json:"reason"`
}

// Matches has a row for each document.
func Matches(c *corpus.Corpus, documents []match.Document) exchange.Table {
	table := exchange.Table{Columns: []string{
		"doc", "version_of", "structure", "concepts", "correspondence", "fits",
		"missing", "doubtful", "out_of_order", "removed", "findings", "paragraphs",
	}}
	for _, d := range Pointers(documents) {
		var (
			versionOf         any
			closest           structure.Entry
			steps, outOfOrder []string
			removed           []string
		)
		if d.Earlier != nil {
			versionOf = d.Earlier.Name
		}
		if d.Structure != nil {
			closest = *d.Structure
			steps, outOfOrder = d.Terms.Paths(closest.Steps), d.Terms.Paths(d.OutOfOrder())
		}
		findings, paragraphs := []matchedConcept{}, make([]matchedParagraph, 0, len(d.Paragraphs))
		for _, l := range FindingLines(c, d) {
			f := l.Finding
			findings = append(findings, matchedConcept{
				l.text(), l.number(), f.Expected, Thousandths(f.Share), f.Preferred, f.Wording,
				Thousandths(f.Rarer), f.Values, f.Reason(),
			})
		}
		for _, l := range ParagraphLines(c, d) {
			if p := l.Paragraph; p.Status == match.Removed {
				removed = append(removed, p.Text)
			} else {
				paragraphs = append(paragraphs, matchedParagraph{l.text(), p.Was, p.Moved, p.Renumbered})
			}
		}
		table.Rows = append(table.Rows, []any{
			d.Name, versionOf, closest.Name, steps, Thousandths(d.Correspondence), d.Fits,
			d.Missing(), d.Doubtful(), outOfOrder, removed, findings, paragraphs,
		})
	}
	return table
}

// Families lists the documents that have near-duplicates.
var Families = Fields[pipeline.Kin]{
	Count("family", func(k pipeline.Kin) int { return k.Family }),
	Count("documents", func(k pipeline.Kin) int { return k.Size }),
	Text("doc", func(k pipeline.Kin) string { return k.Name }),
	Count("paragraphs", func(k pipeline.Kin) int { return k.Paragraphs }),
	Text("closest", func(k pipeline.Kin) string { return k.ClosestName }),
	Share("resemblance", 0, func(k pipeline.Kin) float64 { return k.Resemblance }).Rounded(),
}
