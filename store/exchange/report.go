package exchange

import (
	"context"
	"io"
	"maps"
	"slices"
	"sort"
	"time"

	"upwrite/analysis/audit"
	"upwrite/analysis/concept"
	"upwrite/analysis/curate"
	"upwrite/analysis/group"
	"upwrite/analysis/knowledge"
	"upwrite/analysis/say"
	"upwrite/analysis/structure"
	"upwrite/analysis/suggest"
)

// Report is a project for someone without a terminal. Each figure in it leads to the documents behind it.
type Report struct {
	*knowledge.Base
	Name      string
	Edited    time.Time
	Templates *knowledge.Templates
	Files     []FileNote // those skipped or duplicated
	// Unsure quotes the best guess where a document may have a concept.
	Unsure bool
}

// FileNote says what became of a file.
type FileNote struct{ Name, Status, Reason string }

// How much a report shows, so that a browser can open it whatever the corpus.
const (
	// listedEntries is shared among all the lists of documents and quotations; the longest are cut alike.
	listedEntries  = 40_000
	shortestList   = 5
	quotedLength   = 4000 // characters
	shownSkeletons = 8
	shownRuns      = 6
	shownStrips    = 10
	shownGroups    = 12
	shownColumns   = 4
	shownFiles     = 2000
)

// WriteHTML writes the report as one page that needs no other file.
func (r Report) WriteHTML(ctx context.Context, w io.Writer) error {
	page := reportPage{Report: r, Total: r.Counts.Total(concept.Root), Glossary: Glossary, colours: coloursOf(r.Tree)}
	page.countParagraphs()
	page.tally()
	page.Files = cut(r.Files, shownFiles)
	page.Notes = curate.Annotations(r.Corpus, r.Scope, r.Tree)
	page.Flows, page.MoreFlows = page.flowSections()
	if err := page.addCrosstabs(ctx); err != nil {
		return err
	}
	page.listDocuments()
	page.addAudits()
	for c, depth := range r.Tree.Walk(concept.Root) {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		page.Concepts = append(page.Concepts, page.conceptSection(c, depth))
	}
	return writePage(w, "report.html", page)
}

type reportPage struct {
	Report
	Paragraphs int
	Total      suggest.Tally
	Provenance []provenance // of the confirmed paragraphs
	Concepts   []*conceptSection
	Flows      []flowSection
	MoreFlows  int
	Crosstabs  []crosstab
	Audits     []auditSection
	Notes      []curate.Annotation
	Index      list[documentRow]
	Files      list[FileNote]
	Glossary   []Term

	colours map[concept.ID]string
	holders map[concept.ID][]*knowledge.Document // those that have or may have each concept by some passage
	tallies map[*knowledge.Slot]knowledge.Tally
	longest int // list
}

// list is the first of some entries.
type list[T any] struct {
	Entries []T
	Of      int
}

// More is the number left out.
func (l list[T]) More() int { return l.Of - len(l.Entries) }

func cut[T any](entries []T, most int) list[T] { return list[T]{first(entries, most), len(entries)} }

// listOf describes only the entries that are shown.
func listOf[T, U any](entries []T, most int, describe func(T) U) list[U] {
	l := list[U]{Of: len(entries)}
	for _, entry := range first(entries, most) {
		l.Entries = append(l.Entries, describe(entry))
	}
	return l
}

type provenance struct {
	Mark   string
	Unread bool
	Count  int
}

func provenanceOf(counts [concept.Read + 1]int) (all []provenance) {
	for _, how := range concept.Hows {
		if counts[how] > 0 {
			all = append(all, provenance{knowledge.MarkOf(how), how.Unread(), counts[how]})
		}
	}
	return all
}

// HasPlaces reports whether documents are long enough for a paragraph's place in one to mean anything.
func (p reportPage) HasPlaces() bool { return p.Paragraphs >= 3*len(p.Documents) }

// countParagraphs counts each confirmed paragraph once, by the best attested of its decisions.
func (p *reportPage) countParagraphs() {
	var counts [concept.Read + 1]int
	for index, paragraph := range p.Corpus.Paragraphs {
		if !p.Scope.Has(index) {
			continue
		}
		var best concept.How
		for _, label := range p.Labels.Of(index) {
			if label.Status == suggest.Confirmed {
				best = max(best, p.Tree.Decision(label.Concept, paragraph.ID).How)
			}
		}
		p.Paragraphs++
		counts[best]++
	}
	p.Provenance = provenanceOf(counts)
}

// tally gathers what the lists are made from, and finds how long they may be.
func (p *reportPage) tally() {
	p.holders, p.tallies = map[concept.ID][]*knowledge.Document{}, map[*knowledge.Slot]knowledge.Tally{}
	for _, d := range p.Documents {
		for _, h := range slices.Concat(d.Held(), d.Possible()) {
			p.holders[h.Concept] = append(p.holders[h.Concept], d)
		}
	}
	const nameShare = 5 // a bare name takes this much less room than a quotation
	quotations, names := []int{len(p.Documents)}, []int(nil)
	for c := range p.Tree.Walk(concept.Root) {
		s := p.Standing(c.ID)
		quotations, names = append(quotations, p.Counts.Own(c.ID).Paragraphs()), append(names, s.MayHave, s.Lacks)
	}
	for _, slot := range p.Templates.Slots() {
		p.tallies[slot] = slot.Tally(p.Scope)
		quotations = append(quotations, len(slot.Fillings))
	}
	total := func(lengths []int, most int) (sum int) {
		for _, n := range lengths {
			sum += min(n, most)
		}
		return sum
	}
	p.longest = max(shortestList, sort.Search(listedEntries, func(most int) bool {
		return total(quotations, most+1)+total(names, most+1)/nameShare > listedEntries
	}))
}

type auditSection struct {
	audit.Report
	Path   string
	Sample list[quotation]
}

// NotAudited is for the page.
func (reportPage) NotAudited() string { return NotAudited }

// addAudits gives each audit with its answers. It is of the whole project, so a sample is quoted only as far as it
// is in scope.
func (p *reportPage) addAudits() {
	for _, report := range audit.All(p.Labels) {
		answers := audit.Answers(p.Tree, report.Concept)
		var sample []quotation
		for _, id := range slices.Sorted(maps.Keys(answers)) {
			index, here := p.Corpus.Index(id)
			if !here || !p.Scope.Has(index) {
				continue
			}
			q := p.quotation(index, "no", "")
			if answers[id] {
				q = p.quotation(index, "yes", suggest.Confirmed.String())
			}
			q.Pieces = []piece{{"same", say.Shorten(p.Corpus.Paragraphs[index].Text, quotedLength)}}
			sample = append(sample, q)
		}
		p.Audits = append(p.Audits, auditSection{report, p.Tree.Path(report.Concept), cut(sample, p.longest)})
	}
}

type crosstab struct {
	*knowledge.Crosstab
	Shown   list[group.Group]
	largest float64
}

// Shade is a group's share of a row, against the largest in the table.
func (c crosstab) Shade(row, group int) float64 { return c.Cell(row, group).Share() / c.largest }

// addCrosstabs counts by the columns that are groupings or dates. One with many other values is a name or an amount.
func (p *reportPage) addCrosstabs(ctx context.Context) error {
	for _, column := range group.Columns(p.Corpus) {
		key := group.Key{Column: column.Name}
		if periods := column.Periods(); periods != nil {
			key.Period = periods[0]
		}
		if column.BuiltIn || len(p.Crosstabs) == shownColumns || p.Tree.Len() == 0 {
			continue
		}
		// Dates that can be read in two ways are not worth failing a report for.
		partition, err := group.By(p.Corpus, p.Scope, key)
		if err != nil || len(partition.Groups) < 2 || len(partition.Groups) > min(5*shownGroups, p.Paragraphs/2) {
			continue
		}
		table, err := knowledge.ConceptsBy(ctx, p.Labels, p.Scope, partition)
		if err != nil {
			return err
		}
		shown := shownGroups
		if key.Period != "" {
			shown = len(partition.Groups)
		}
		p.Crosstabs = append(p.Crosstabs,
			crosstab{table, cut(partition.Groups, shown), slices.Max(table.LargestShares(1))})
	}
	return nil
}

// documentRow is a document in the index, with all that it is counted under.
type documentRow struct {
	Name, Structure string
	Fields          []string // as in Crosstabs
	Tags            []heldTag
}

type heldTag struct {
	tag
	ID   concept.ID
	Mark string
	Firm bool
}

func (p *reportPage) listDocuments() {
	p.Index = listOf(p.Documents, p.longest, func(d *knowledge.Document) documentRow {
		row := documentRow{Name: d.Name, Structure: d.Structure}
		for _, table := range p.Crosstabs {
			row.Fields = append(row.Fields, d.Field(table.Name))
		}
		for _, h := range d.Concepts() {
			t := tag{Name: p.Tree.Concept(h.Concept).Name, Path: p.Tree.Path(h.Concept), Colour: p.colours[h.Concept]}
			row.Tags = append(row.Tags, heldTag{t, h.Concept, h.Mark(), h.Confirmed > 0})
		}
		return row
	})
}

type flowSection struct {
	structure.Entry
	Tags    []tag
	Strips  []strip
	Holders list[string]
}

type strip struct {
	Doc    string
	Places []place
}

// flowSections shows every kept structure and the largest of those found, and counts the rest.
func (p *reportPage) flowSections() (sections []flowSection, more int) {
	t := tagger{p.Structures, p.colours}
	room := map[concept.StructureKind]int{concept.Skeleton: shownSkeletons, concept.Run: shownRuns}
	for _, entry := range t.Entries {
		room[entry.Kind()]--
		switch {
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
			section.Strips = append(section.Strips,
				strip{t.Corpus.Documents[member.Doc].Name, placesOf(section.Tags, member.Alignment)})
		}
		var docs []int32
		for _, member := range entry.Members {
			docs = append(docs, member.Doc)
		}
		slices.Sort(docs)
		section.Holders = listOf(slices.Compact(docs), p.longest, p.nameOf)
		sections = append(sections, section)
	}
	return sections, more
}

func (p *reportPage) nameOf(doc int32) string { return p.Corpus.Documents[doc].Name }
