package exchange

import (
	"cmp"
	"io"
	"slices"
	"time"

	"upwrite/analysis/concept"
	"upwrite/analysis/knowledge"
	"upwrite/analysis/say"
	"upwrite/analysis/structure"
	"upwrite/analysis/suggest"
	"upwrite/analysis/template"
)

// Report is a project for someone without a terminal.
type Report struct {
	*knowledge.Base
	Name      string
	Edited    time.Time
	Templates *knowledge.Templates
	Files     []FileNote // those skipped or duplicated
}

// FileNote says what became of a file.
type FileNote struct{ Name, Status, Reason string }

// How much a report shows, so that it stays one readable page whatever the corpus.
const (
	shownSkeletons = 8
	shownRuns      = 6
	shownStrips    = 10
	shownGroups    = 12
	shownColumns   = 4
	shownValues    = 6
	shownSlots     = 3
	shownFiles     = 200
	exampleLength  = 600 // characters
)

// WriteHTML writes the report as one page that needs no other file.
func (r Report) WriteHTML(w io.Writer) error {
	page := reportPage{Report: r, Total: r.Counts.Total(concept.Root), MoreFiles: max(0, len(r.Files)-shownFiles)}
	page.Files = first(r.Files, shownFiles)
	for _, d := range r.Documents {
		page.Paragraphs += d.End - d.Start
	}
	page.Named = shares{share(page.Total.Confirmed, page.Paragraphs), share(page.Total.Suggested, page.Paragraphs)}
	colours := coloursOf(r.Tree)
	page.Concepts = r.conceptSections(colours)
	page.Flows, page.MoreFlows = flowSections(tagger{r.Structures, colours})
	for _, column := range knowledge.Columns(r.Corpus) {
		// A column with few values is a grouping; one with many is a name, a date or an amount.
		if len(column.Values) > 3*shownGroups || len(page.Crosstabs) == shownColumns || r.Tree.Len() == 0 {
			continue
		}
		if groups := knowledge.CountBy(r.Documents, column.Name); len(groups) > 1 && len(groups) < len(r.Documents) {
			page.Crosstabs = append(page.Crosstabs, crosstab{column.Name, first(groups, shownGroups), len(groups), knowledge.LargestShare(first(groups, shownGroups))})
		}
	}
	return writePage(w, "report.html", page)
}

type reportPage struct {
	Report
	Paragraphs           int
	Total                suggest.Tally
	Named                shares // of paragraphs
	Concepts             []*conceptSection
	Flows                []flowSection
	Crosstabs            []crosstab
	MoreFlows, MoreFiles int
}

// HasPlaces reports whether documents are long enough for a paragraph's place in one to mean anything.
func (p reportPage) HasPlaces() bool { return p.Paragraphs >= 3*len(p.Documents) }

type shares struct{ Confirmed, Suggested float64 }

// Either is the share that is confirmed or suggested.
func (s shares) Either() float64 { return s.Confirmed + s.Suggested }

type crosstab struct {
	Column string
	Groups []*knowledge.Group
	Of     int // groups

	largest float64
}

// Shade is a group's share of a concept, against the largest in the table.
func (c crosstab) Shade(g *knowledge.Group, id concept.ID) float64 {
	return g.Share(id) / max(c.largest, 1e-9)
}

type conceptSection struct {
	concept.Concept
	suggest.Tally
	Path, Colour string
	Depth        int
	Holders      shares      // of documents
	Where        [20]float64 // its paragraphs by how far into their documents they stand, with the tallest at 1
	Phrases      []string
	Usually      []piece
	Values       []slotSection
	Examples     []example
}

type example struct {
	Text, Doc, Status string
	Confidence        float64
}

type slotSection struct {
	Label  string
	Values []valueBar
	More   int
}

type valueBar struct {
	Text      string
	Documents int
	Share     float64 // of the commonest
}

func (r Report) conceptSections(colours map[concept.ID]string) []*conceptSection {
	var sections []*conceptSection
	for c, depth := range r.Tree.Walk(concept.Root) {
		tally := r.Counts.Total(c.ID)
		s := &conceptSection{
			Concept: c, Tally: tally, Path: r.Tree.Path(c.ID), Colour: colours[c.ID], Depth: depth,
			Holders: shares{share(tally.ConfirmedDocuments, len(r.Documents)), share(tally.SuggestedDocuments, len(r.Documents))},
		}
		members := slices.DeleteFunc(slices.Clone(r.Labels.Members(c.ID, suggest.Suggested)), func(m suggest.Member) bool {
			return !r.Scope.Has(int(m.Paragraph))
		})
		r.locate(s, members)
		if members = slices.DeleteFunc(members, func(m suggest.Member) bool { return m.Concept != c.ID }); len(members) > 0 {
			s.Phrases, s.Examples = r.Labels.Phrases(c.ID, 6), r.examples(members)
			s.describe(r.Templates.Of(c.ID))
		}
		sections = append(sections, s)
	}
	return sections
}

// locate spreads each paragraph over the part of its document that it takes up.
func (r Report) locate(s *conceptSection, members []suggest.Member) {
	bins := len(s.Where)
	for _, m := range members {
		d := r.Corpus.DocumentOf(int(m.Paragraph))
		at, length := int(m.Paragraph)-d.Start, d.End-d.Start
		from := at * bins / length
		to := max(from+1, (at+1)*bins/length)
		for bin := from; bin < to; bin++ {
			s.Where[bin] += 1 / float64(to-from)
		}
	}
	if tallest := slices.Max(s.Where[:]); tallest > 0 {
		for bin := range s.Where {
			s.Where[bin] /= tallest
		}
	}
}

// examples picks two confirmed paragraphs of middling length and the surest suggestion, all different.
func (r Report) examples(members []suggest.Member) []example {
	text := func(m suggest.Member) string { return r.Corpus.Paragraphs[m.Paragraph].Text }
	split := slices.IndexFunc(members, func(m suggest.Member) bool { return m.Status != suggest.Confirmed })
	if split < 0 {
		split = len(members)
	}
	confirmed := slices.SortedStableFunc(slices.Values(members[:split]), func(a, b suggest.Member) int { return len(text(a)) - len(text(b)) })
	var examples []example
	take := func(from []suggest.Member, upTo int) {
		for _, m := range from {
			e := example{say.Shorten(text(m), exampleLength), r.Corpus.DocumentOf(int(m.Paragraph)).Name, m.Status.String(), float64(m.Confidence)}
			if len(examples) == upTo {
				return
			} else if !slices.ContainsFunc(examples, func(other example) bool { return other.Text == e.Text }) {
				examples = append(examples, e)
			}
		}
	}
	take(confirmed[len(confirmed)/3:], 2)
	take(members[split:], 3)
	return examples
}

func (s *conceptSection) describe(t knowledge.Template) {
	for _, p := range t.Pieces {
		if p.Kind == template.Filled {
			s.Usually = append(s.Usually, piece{"slot", cmp.Or(t.Slots[p.Slot].Name, p.Text)})
		} else {
			s.Usually = append(s.Usually, piece{"same", p.Text})
		}
	}
	for _, slot := range t.Slots {
		section, tally := slotSection{Label: slot.Label()}, slot.Tally(nil)
		for _, count := range tally.ForReading() {
			section.Values = append(section.Values, valueBar{count.Text(), tally.Size(count), share(tally.Size(count), tally.Found)})
		}
		s.Values = append(s.Values, section)
	}
}

type flowSection struct {
	structure.Entry
	Tags   []tag
	Strips []strip
}

type strip struct {
	Doc    string
	Places []place
}

// flowSections shows every kept structure and the largest of those found, and counts the rest.
func flowSections(t tagger) (sections []flowSection, more int) {
	room := map[concept.StructureKind]int{concept.Skeleton: shownSkeletons, concept.Run: shownRuns}
	for _, entry := range t.Entries {
		switch room[entry.Kind()]--; {
		case entry.Saved.Standing == concept.Kept:
		case entry.Saved.Standing != "":
			continue
		case room[entry.Kind()] < 0:
			more++
			continue
		}
		section := flowSection{Entry: entry, Tags: t.flow(entry.Flow)}
		// An even sample, from the closest to the farthest, shows how much the documents vary.
		for i, n := 0, min(len(entry.Members), shownStrips); i < n && !entry.Run; i++ {
			member := entry.Members[i*len(entry.Members)/n]
			section.Strips = append(section.Strips, strip{t.Corpus.Documents[member.Doc].Name, placesOf(section.Tags, member.Alignment)})
		}
		sections = append(sections, section)
	}
	return sections, more
}
