package exchange

import (
	"io"
	"slices"

	"upwrite/analysis/corpus"
	"upwrite/analysis/match"
	"upwrite/analysis/redline"
	"upwrite/analysis/template"
)

// MatchReport is some matched or compared documents, for someone without a terminal.
//
// It can go to a client. Unless it is Internal it holds no name and no word of any known document
// but the earlier version, nor the name of the project or of a structure. All such text is left out
// here, before the page is filled, so no change to the page can let it through.
type MatchReport struct {
	Documents []match.Document
	Corpus    *corpus.Corpus // nil for a comparison of two files
	Internal  bool           // names and quotes the known paragraphs that the documents are compared with
}

type matchSection struct {
	Name      string
	IsVersion bool
	Earlier   string // its name, unless that is withheld
	Breaks    int
	Tallies   []match.Tally
	Findings  []findingRow
	Absent    []string // concepts that few documents have anyway
	Rows      []redlineRow
}

// redlineRow is a paragraph, or a concept's text.
type redlineRow struct {
	Status, Place, Concept string
	Number                 int
	Pieces                 []piece
	Against                string
}

type findingRow struct {
	redlineRow
	Reason string
}

// Quoted lists the known documents that the report names or quotes.
func (r MatchReport) Quoted() []string {
	var names []string
	for _, section := range r.sections() {
		names = append(names, section.Earlier)
		for _, row := range section.Rows {
			names = append(names, row.Against)
		}
		for _, row := range section.Findings {
			names = append(names, row.Against)
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" })
}

// WriteHTML writes the report as one page that needs no other file.
func (r MatchReport) WriteHTML(w io.Writer) error {
	return writePage(w, "match.html", struct {
		Internal  bool
		Documents []matchSection
	}{r.Internal, r.sections()})
}

func (r MatchReport) sections() []matchSection {
	sections := make([]matchSection, len(r.Documents))
	for i, d := range r.Documents {
		s := matchSection{Name: d.Name, IsVersion: d.Earlier != nil, Tallies: d.Tallies()}
		open := r.Internal || s.IsVersion && !d.Earlier.SameForm
		if s.IsVersion && open {
			s.Earlier, s.Breaks = d.Earlier.Name, d.Earlier.Breaks
		}
		for _, p := range d.Paragraphs {
			row := redlineRow{Status: p.Word(), Place: p.Place(), Number: p.Number, Concept: d.Concept(p)}
			row.Pieces = paragraphPieces(p, open)
			if !s.IsVersion && p.Status != match.Novel {
				row.Against = r.against(p.Known, p.Diff)
			}
			s.Rows = append(s.Rows, row)
		}
		for _, f := range d.Findings() {
			if f.Verdict == match.Absent && !f.Expected {
				s.Absent = append(s.Absent, f.Path)
				continue
			}
			row := redlineRow{Status: f.Status(), Concept: f.Path, Against: r.against(f.Known, f.Diff)}
			if f.Verdict == match.Reworded && !r.Internal {
				f.Diff = redline.Diff{} // marks against a text that cannot be shown would cover half of it
			}
			if f.Paragraph >= 0 {
				p := d.Paragraphs[f.Paragraph]
				row.Place, row.Number, row.Pieces = p.Place(), p.Number, redlinePieces(f.Text, f.Diff, r.Internal)
				if p.Status == match.Removed {
					row.Pieces = paragraphPieces(p, open)
				}
			}
			s.Findings = append(s.Findings, findingRow{row, f.Reason()})
		}
		sections[i] = s
	}
	return sections
}

func (r MatchReport) against(known int32, diff redline.Diff) string {
	if !r.Internal || known < 0 || len(diff.Edits) == 0 {
		return ""
	}
	return r.Corpus.DocumentOf(int(known)).Name
}

// paragraphPieces draws a paragraph, with the text that it was compared with only if that is open.
func paragraphPieces(p match.Paragraph, open bool) []piece {
	switch {
	case p.Status == match.Removed && open:
		return []piece{{"removed", p.Text}}
	case p.Status == match.Removed:
		return []piece{{"withheld", ""}}
	case p.Status == match.Novel:
		return []piece{{"same", p.Text}}
	case p.Status == match.Added:
		return []piece{{"added", p.Text}}
	}
	return redlinePieces(p.Text, p.Diff, open)
}

var pieceKinds = [...]string{
	template.Same: "same", template.Filled: "slot", template.Removed: "removed", template.Added: "added",
}

// redlinePieces draws a diff. Where the old text is not open, a mark stands for words that only it has.
func redlinePieces(text string, diff redline.Diff, open bool) []piece {
	if len(diff.Edits) == 0 {
		return []piece{{"same", text}}
	}
	var pieces []piece
	all := diff.Pieces()
	for i, p := range all {
		switch {
		case open || p.Kind != template.Removed:
			pieces = append(pieces, piece{pieceKinds[p.Kind], p.Text})
		case i+1 == len(all) || all[i+1].Kind == template.Same:
			pieces = append(pieces, piece{"gap", ""})
		}
	}
	return pieces
}
