package store

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"upwrite/analysis/corpus"
	"upwrite/analysis/work"
	"upwrite/store/source"
)

// Batch is files that were read together.
type Batch struct {
	Files []source.File
	// Asked is the options that the expert gave this time. They can make an unchanged file count as changed.
	Asked source.Options
	// Moves lead from the folders where the project has been to where it is.
	Moves []Move
}

// Growth is what adding files did to a Text.
type Growth struct {
	New, Changed, Moved, Skipped int // files
	// FirstID is the ID of the first paragraph that came in; the others follow it.
	FirstID    corpus.ID
	Paragraphs int
	Retired    int

	touched map[int]bool // sources to save, and whether with their documents
}

// Read counts the files whose documents came in.
func (g Growth) Read() int { return g.New + g.Changed + g.Moved }

// Add puts files into the project. A file that is there already changes nothing; one that has
// changed keeps the IDs of its unchanged paragraphs. The new Text is passed to preview as soon
// as it is known, which can be long before it is saved.
func (p *Project) Add(ctx context.Context, batch Batch, preview func(Snapshot)) (Growth, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	var (
		text   *Text
		growth Growth
	)
	err := p.transact(ctx, writing, func(tx transaction) (err error) {
		if err := p.catchUp(tx); err != nil {
			return err
		}
		if text, growth, err = p.text.With(batch); err != nil || text == p.text {
			return err
		}
		preview(Snapshot{text, p.tree})
		return saveGrowth(tx, text, growth)
	})
	if err == nil && text != p.text {
		p.text = text
		p.textRevision++
	}
	return growth, err
}

func saveGrowth(tx transaction, text *Text, growth Growth) error {
	for i, of := range slices.Sorted(maps.Keys(growth.touched)) {
		work.Report(tx.ctx, float64(i)/float64(len(growth.touched)))
		if err := saveSource(tx, text, of, growth.touched[of]); err != nil {
			return err
		}
	}
	if growth.Read() > 0 {
		if err := tx.exec(`DELETE FROM retired`); err != nil {
			return err
		}
		for _, r := range text.Retired {
			if err := tx.exec(`INSERT INTO retired VALUES (?, ?, ?, ?, ?, ?)`, r.ID, r.Source, r.Document, r.Near, r.Since, r.Text); err != nil {
				return err
			}
		}
	}
	return tx.exec(`UPDATE project SET text_revision = text_revision + 1, next_paragraph = ?`, text.nextID)
}

// With returns the text with files added, or t itself if they change nothing.
func (t *Text) With(batch Batch) (*Text, Growth, error) {
	files := identified(batch.Files)
	g := newGrower(t, t.identify(files, batch.Moves))
	for _, file := range files {
		g.add(file, batch.Asked)
	}
	if len(g.touched) == 0 {
		return t, g.Growth, nil
	}
	g.Paragraphs = int(g.next.nextID - t.nextID)
	g.next.Corpus = t.Corpus
	for _, retired := range g.retired {
		g.next.Retired = append(g.next.Retired, retired...)
	}
	slices.SortFunc(g.next.Retired, func(a, b Retired) int { return cmp.Compare(a.ID, b.ID) })
	if g.Read() > 0 {
		bySource := make([][]corpus.Draft, len(g.next.Sources))
		for of := range bySource {
			bySource[of] = g.documents(of)
		}
		g.next.setDocuments(bySource)
	}
	if g.next.Corpus.Bytes > source.MaxBytes {
		return nil, Growth{}, fmt.Errorf("a project holds at most %d MB of text", source.MaxBytes>>20)
	}
	return g.next, g.Growth, nil
}

type grower struct {
	Growth
	old, next *Text
	sourceOf  map[string]int // by the path of a file
	reread    map[int][]corpus.Draft
	retired   map[int][]Retired
}

func newGrower(t *Text, sourceOf map[string]int) *grower {
	g := &grower{
		Growth: Growth{FirstID: t.nextID, touched: map[int]bool{}},
		old:    t, next: &Text{Sources: slices.Clone(t.Sources), nextID: t.nextID},
		sourceOf: sourceOf, reread: map[int][]corpus.Draft{}, retired: map[int][]Retired{},
	}
	for _, r := range t.Retired {
		g.retired[r.Source] = append(g.retired[r.Source], r)
	}
	return g
}

func (g *grower) add(file source.File, asked source.Options) {
	of, known := g.sourceOf[file.Path]
	if !known {
		of, g.next.Sources = len(g.next.Sources), append(g.next.Sources, Source{})
		g.sourceOf[file.Path] = of
	}
	before := g.next.Sources[of]
	s := before
	s.Path, s.Name, s.Size, s.Modified, s.Problem = file.Path, cmp.Or(s.Name, file.Name), file.Size, time.Unix(0, file.Modified.UnixNano()), ""
	switch changed := s.Digest != file.Digest || rereads(s.Options, asked); {
	case file.Err != nil:
		s.Problem = file.Err.Error()
		g.Skipped++
	case changed || s.Path != before.Path:
		switch {
		case len(g.documents(of)) == 0:
			g.New++
		case changed:
			g.Changed++
		default:
			g.Moved++
		}
		s.Name, s.Digest, s.Options, s.Note = file.Name, file.Digest, file.Options, file.Note
		g.revise(of, file)
		g.touched[of] = true
	}
	if s != before && !g.touched[of] {
		g.touched[of] = false
	}
	g.next.Sources[of] = s
}

func (g *grower) documents(of int) []corpus.Draft {
	drafts, ok := g.reread[of]
	if ok || of >= len(g.old.Sources) {
		return drafts
	}
	for doc := g.old.Sources[of].Start; doc < g.old.Sources[of].End; doc++ {
		drafts = append(drafts, g.old.Corpus.Draft(doc))
	}
	return drafts
}

// revise replaces a source's documents. A retired paragraph that returns gets its ID back, and so its decisions.
func (g *grower) revise(of int, file source.File) {
	current := g.documents(of)
	earlier := slices.Clip(current)
	for _, r := range g.retired[of] {
		earlier = append(earlier, corpus.Draft{Name: r.Document, Texts: []string{r.Text}, IDs: []corpus.ID{r.ID}})
	}
	since, drafts := g.next.nextID, slices.Clone(file.Documents)
	ids := corpus.Recognise(earlier, drafts)
	g.number(drafts, ids)
	for doc := range drafts {
		drafts[doc].Source, drafts[doc].IDs = file.Path, ids[doc]
	}
	g.reread[of] = drafts
	if len(earlier) > 0 {
		g.retire(of, current, slices.Concat(ids...), since)
	}
}

// number gives the new paragraphs their IDs, in the order that they were read.
func (g *grower) number(drafts []corpus.Draft, ids [][]corpus.ID) {
	type newcomer struct {
		order corpus.ID
		id    *corpus.ID
	}
	var newcomers []newcomer
	for doc, draft := range drafts {
		for i := range draft.Texts {
			if ids[doc][i] != corpus.NoID {
				continue
			}
			order := corpus.ID(len(newcomers))
			if draft.IDs != nil {
				order = draft.IDs[i]
			}
			newcomers = append(newcomers, newcomer{order, &ids[doc][i]})
		}
	}
	slices.SortFunc(newcomers, func(a, b newcomer) int { return cmp.Compare(a.order, b.order) })
	for _, n := range newcomers {
		*n.id = g.next.nextID
		g.next.nextID++
	}
}

// retire keeps the paragraphs that a source no longer has, each with the one now standing in its place.
func (g *grower) retire(of int, before []corpus.Draft, now []corpus.ID, since corpus.ID) {
	places := make(map[corpus.ID]int, len(now))
	for place, id := range now {
		places[id] = place
	}
	retired := slices.DeleteFunc(g.retired[of], func(r Retired) bool { _, back := places[r.ID]; return back })
	place := -1
	for _, draft := range before {
		for i, id := range draft.IDs {
			if stays, ok := places[id]; ok {
				place = stays
				continue
			}
			place++
			near := corpus.NoID
			if len(now) > 0 {
				near = now[min(place, len(now)-1)]
			}
			retired = append(retired, Retired{ID: id, Source: of, Document: draft.Name, Text: draft.Texts[i], Near: near, Since: since})
			g.Retired++
		}
	}
	g.retired[of] = retired
}
