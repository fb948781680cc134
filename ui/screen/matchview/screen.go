// Package matchview shows new documents in terms of the project, and how two known ones differ.
package matchview

import (
	"errors"
	"strconv"

	"upwrite/analysis/corpus"
	"upwrite/analysis/match"
	"upwrite/analysis/pipeline"
	"upwrite/store/exchange"
	"upwrite/store/source"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/listing"
	"upwrite/ui/screen/intake"
	"upwrite/ui/workspace"
)

type line = listing.MatchLine

// page is one of the two lists of a document.
type page int

const (
	conceptsPage page = iota
	paragraphsPage
	pages
)

// The panes.
const (
	listPane kit.Focus = iota
	textPane
	panes = 2
)

// Screen is a match or a comparison.
type Screen struct {
	host     *kit.Host
	paths    []string // of the new documents; nil in a comparison
	request  request
	result   kit.QueryFor[request, result]
	document int
	page     page
	arriving bool // at a document, whose leading page and first change are yet to be chosen
	tables   [pages]kit.Table[line]
	reader   reader
	otherWay bool // two texts that are close are shown whole, and two that are not as a diff
	focus    kit.Focus
}

// request is what the documents are compared with. It holds names, which outlive a change of corpus.
type request struct {
	pipeline.Baseline
	newer string // in a comparison, the known document that is compared with the Baseline's
}

type result struct {
	documents []match.Document
	views     []view
	corpus    *corpus.Corpus
	newer     int // in a comparison, the index of the newer document
	problems  []error
}

// view is all that is drawn of one document.
type view struct {
	*match.Document
	lines   [pages][]line
	facts   []match.Fact
	tallies []match.Tally
}

// MatchAction asks for files and matches them.
func MatchAction(h *kit.Host) kit.Action {
	return kit.Action{
		Key: keys.Match, Help: "Match a new document: what is changed, unusual or missing",
		Unavailable: kit.Unless(func() bool { return !h.State.Loading }, "the text is still being read"),
		Do:          func() { intake.PickFiles(h, "Match", func(paths []string) { h.Push(New(h, paths...)) }) },
	}
}

// New makes the screen for the documents at some paths.
func New(h *kit.Host, paths ...string) *Screen {
	s := &Screen{host: h, paths: paths, arriving: true}
	status := kit.Column[line]{Title: "Status", Width: 12, Text: word, Draw: drawStatus}
	concept := kit.Column[line]{Title: "Concept", Width: 22, Field: "concept", Draw: drawConcept}
	s.tables[conceptsPage] = kit.Table[line]{
		Fields: listing.MatchLines, Key: line.Concept,
		Columns: []kit.Column[line]{status, concept, {Title: "Why", Field: "reason"}},
	}
	s.tables[paragraphsPage] = kit.Table[line]{
		Fields: listing.MatchLines, Key: func(l line) string { return strconv.Itoa(l.Place) },
		Columns: []kit.Column[line]{
			{
				Title: "¶",
				Width: 5,
				Style: kit.Muted,
				Text:  number,
				Value: func(l line) float64 { return float64(l.Paragraph.Number) },
			},
			status,
			{Title: "Text", Text: func(l line) string { return l.Paragraph.Text + " " + l.Concept() }, Draw: drawText},
		},
	}
	return s
}

// NewComparison makes the screen for two known documents, by their names.
func NewComparison(h *kit.Host, older, newer string) *Screen {
	s := New(h)
	s.request = request{pipeline.Baseline{Document: older}, newer}
	return s
}

// Sync implements kit.Screen.
func (s *Screen) Sync() {
	s.result.Need(s.host, s.compute, s.request)
	s.document = max(0, min(s.document, len(s.result.Value.views)-1))
	v := s.view()
	for p := range s.tables {
		s.tables[p].Sync(s.host, v.lines[p])
	}
	if s.arriving && s.result.Fresh() && len(s.tables[paragraphsPage].Rows()) == len(v.lines[paragraphsPage]) {
		s.arrive(v)
	}
	if s.result.Has && len(v.lines[conceptsPage]) == 0 {
		s.page = paragraphsPage
	}
	if l, _ := s.table().Selected(); l != s.reader.line {
		s.reader, s.otherWay = reader{line: l}, false
	}
}

// arrive leads with a version's first change, and with any other document's concepts.
func (s *Screen) arrive(v view) {
	s.arriving, s.page = false, conceptsPage
	if v.Earlier != nil {
		s.page = paragraphsPage
	}
	s.tables[conceptsPage].Move(-kit.Far)
	paragraphs := &s.tables[paragraphsPage]
	paragraphs.Move(-kit.Far)
	paragraphs.Move(max(0, nextDeparture(paragraphs.Rows(), -1, 1)))
}

// compute runs in the background, and reads only what never changes in the screen.
func (s *Screen) compute(r *pipeline.Run, asked request) (got result, err error) {
	got.corpus = r.Corpus()
	if s.paths == nil {
		err = got.compare(r, asked)
	} else {
		err = got.match(r, s.host.Workspace, s.paths, asked.Baseline)
	}
	for _, d := range listing.Pointers(got.documents) {
		lines := [pages][]line{listing.FindingLines(got.corpus, d), listing.ParagraphLines(got.corpus, d)}
		got.views = append(got.views, view{d, lines, d.Summary(), d.Tallies()})
	}
	return got, err
}

func (got *result) compare(r *pipeline.Run, asked request) error {
	older, oldErr := pipeline.FindDocument(got.corpus, asked.Document)
	newer, newErr := pipeline.FindDocument(got.corpus, asked.newer)
	if oldErr != nil || newErr != nil {
		return errors.Join(oldErr, newErr)
	}
	d, err := match.CompareKnown(r, got.corpus, older, newer)
	got.documents, got.newer = []match.Document{d}, newer
	return err
}

func (got *result) match(r *pipeline.Run, w *workspace.Workspace, paths []string, baseline pipeline.Baseline) error {
	drafts, read, err := w.ReadNew(r, paths, source.Options{})
	got.problems = read.Problems()
	if errors.Is(err, workspace.ErrNoText) && got.problems != nil {
		return got.problems[0]
	}
	if err == nil {
		got.documents, err = pipeline.Match(r, drafts, baseline)
	}
	return err
}

// view is that of the document in sight, or an empty one.
func (s *Screen) view() view {
	if !s.result.Has {
		return view{Document: new(match.Document)}
	}
	return s.result.Value.views[s.document]
}

func (s *Screen) table() *kit.Table[line] { return &s.tables[s.page] }

// Report is the result on screen, once there is one.
func (s *Screen) Report() (exchange.MatchReport, bool) {
	return exchange.MatchReport{Documents: s.result.Value.documents, Corpus: s.result.Value.corpus}, s.result.Has
}

// Listing implements kit.Lister.
func (s *Screen) Listing() func() exchange.Table { return s.table().Listing() }

// Selection implements kit.Copier.
func (s *Screen) Selection() string {
	l, ok := s.table().Selected()
	if !ok {
		return ""
	}
	return l.Compared().Text
}
