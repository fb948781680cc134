package exchange

import (
	"io"

	"upwrite/analysis/concept"
	"upwrite/analysis/structure"
	"upwrite/analysis/template"
)

// MatchReport is some new documents, read in a project's terms, for someone without a terminal.
type MatchReport struct {
	Project    string
	Tree       *concept.Tree
	Structures *structure.Base
	Matches    []structure.Match
}

type matchSection struct {
	structure.Match
	Standard, Changed, Novel int
	Places                   []place
	Lacks, OutOfOrder        []tag
	Readings                 []readingSection
}

// Share is the part of the document's paragraphs that a count makes.
func (m matchSection) Share(count int) float64 { return share(count, len(m.Paragraphs)) }

type readingSection struct {
	Number  int
	Status  string
	Concept *tag
	Moved   bool
	Pieces  []piece
	Against string // the document of the known paragraph that the pieces compare it with
}

var pieceKinds = [...]string{template.Same: "same", template.Filled: "slot", template.Removed: "removed", template.Added: "added"}

// WriteHTML writes the report as one page that needs no other file.
func (r MatchReport) WriteHTML(w io.Writer) error {
	t := tagger{r.Structures, coloursOf(r.Tree)}
	expected := func(steps []structure.Expected) (tags []tag) {
		for _, e := range steps {
			tags = append(tags, t.tag(e.Step, e.Presence))
		}
		return tags
	}
	var sections []matchSection
	for _, m := range r.Matches {
		section := matchSection{
			Match: m, Standard: m.Count(structure.Standard), Changed: m.Count(structure.Changed), Novel: m.Count(structure.Novel),
			Lacks: expected(m.Missing), OutOfOrder: expected(m.Moved),
		}
		if m.Structure != nil {
			section.Places = placesOf(t.flow(m.Structure.Flow), m.Alignment)
		}
		for i, reading := range m.Paragraphs {
			section.Readings = append(section.Readings, t.reading(i+1, reading))
		}
		sections = append(sections, section)
	}
	return writePage(w, "match.html", struct {
		Project   string
		Known     int // documents
		Documents []matchSection
	}{r.Project, t.InScope(), sections})
}

func (t tagger) reading(number int, r structure.Reading) readingSection {
	section := readingSection{Number: number, Status: r.Status.String(), Moved: r.Moved}
	if r.Step != structure.None {
		section.Concept = new(t.tag(r.Step, 0))
	}
	if r.Nearest < 0 || r.Status == structure.Novel || !r.Close() {
		section.Pieces = []piece{{"same", r.Text}}
		return section
	}
	section.Against = t.Corpus.DocumentOf(int(r.Nearest)).Name
	for _, p := range r.Pieces {
		section.Pieces = append(section.Pieces, piece{pieceKinds[p.Kind], p.Text})
	}
	return section
}
