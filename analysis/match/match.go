// Package match reads new documents in terms of a project.
//
// A draft of a known document is compared with that one, and every difference is a change. Any
// other document has each paragraph compared with the known one most like it. Either way the
// concepts then give one finding each, and the closest structure says which are expected.
package match

import (
	"context"
	"slices"

	"upwrite/analysis/corpus"
	"upwrite/analysis/redline"
	"upwrite/analysis/structure"
	"upwrite/analysis/word"
	"upwrite/analysis/work"
)

// Status says how a paragraph stands to the known text.
type Status uint8

// The statuses. Filled and Novel are never those of a version's paragraph, and the last three only are.
const (
	Standard Status = iota // it has a known paragraph's words
	Filled                 // it has them but for values, in places where the corpus varies too
	Changed                // it is a known paragraph edited, or belongs to a concept but says something else
	Novel                  // none of those
	Moved                  // it is the same, but elsewhere
	Added
	Removed
)

func (s Status) String() string {
	return [...]string{"standard", "filled", "changed", "novel", "moved", "added", "removed"}[s]
}

// Compared is a new text, and how it differs from a known one.
type Compared struct {
	Text  string
	Known int32        // the index in the corpus of the known paragraph, or -1
	Diff  redline.Diff // it has no edits if the two do not differ, or if no known text is near
}

// IsClose reports whether the two have enough in common for their diff to be worth reading.
func (c Compared) IsClose() bool {
	const short = 200 // bytes of both, which are taken in at a glance
	return c.Diff.Shared >= readable || len(c.Diff.Old)+len(c.Diff.New) <= short
}

// Paragraph is what is made of one paragraph of a new document, or of one that it has lost.
type Paragraph struct {
	Number   int // in the new document, from 1; 0 if it was removed
	Was      int // its number in the earlier version, or 0
	Status   Status
	Compared // Text is the old one if it was removed
	// Moved goes with any status. Renumbered says that only its number differs.
	Moved, Renumbered bool

	Step       structure.Step // its likeliest concept, or None
	Confidence float32
}

// Document is a new document as a match or a comparison reads it.
type Document struct {
	Name       string
	Earlier    *Earlier    // nil unless it is compared as a version
	Paragraphs []Paragraph // in order, with each removed one where it stood

	// The rest is zero until Assess.
	Terms *Terms
	structure.Placing

	findings  []Finding // but for the concepts that are absent and not expected
	isPassage bool
	draft     *draft
}

// Count is the number of paragraphs with a status.
func (d Document) Count(status Status) int {
	count := 0
	for _, p := range d.Paragraphs {
		if p.Status == status {
			count++
		}
	}
	return count
}

// Against says which known document new ones are compared with: its index, or one of these.
type Against int

// The choices that name no document.
const (
	Recognised Against = -1 // the one that each is a version of, if there is one
	NoVersion  Against = -2
)

// Compare shows how one document was made from another. It needs no project.
func Compare(ctx context.Context, older, newer corpus.Draft) (Document, error) {
	d := Document{Name: newer.Name}
	err := d.revise(ctx, &Earlier{Name: older.Name, Doc: -1}, older.Texts, newer.Texts)
	return d, err
}

// CompareKnown is Compare for two documents of a corpus.
func CompareKnown(ctx context.Context, c *corpus.Corpus, older, newer int) (Document, error) {
	d, err := Compare(ctx, c.Draft(older), c.Draft(newer))
	d.Earlier.Doc = older
	d.locate(c.Documents[older].Start)
	return d, err
}

func (d *Document) revise(ctx context.Context, earlier *Earlier, older, newer []string) error {
	revision, err := redline.Revise(ctx, word.Unicode, older, newer)
	d.Earlier, earlier.Breaks = earlier, revision.Breaks
	d.Paragraphs = make([]Paragraph, len(revision.Paragraphs))
	for i, r := range revision.Paragraphs {
		p := Paragraph{
			Number:   r.To + 1,
			Was:      r.From + 1,
			Compared: Compared{Text: r.New, Known: -1},
			Step:     structure.None,
		}
		p.Moved, p.Renumbered = r.Moved, r.Renumbered
		switch {
		case r.To < 0:
			p.Status, p.Text = Removed, r.Old
		case r.From < 0:
			p.Status = Added
		case len(r.Edits) > 0:
			p.Status = Changed
		case r.Moved:
			p.Status = Moved
		}
		if r.From >= 0 && r.To >= 0 {
			p.Diff = r.Diff
		}
		d.Paragraphs[i] = p
	}
	return err
}

// Match compares the wording of new documents with the corpus's. Assess adds their concepts.
func (l *Library) Match(ctx context.Context, drafts []corpus.Draft, against Against) ([]Document, error) {
	documents := make([]Document, len(drafts))
	for i, d := range drafts {
		texts := make([]text, len(d.Texts))
		for k, source := range d.Texts {
			texts[k].source = source
		}
		documents[i] = Document{Name: d.Name, draft: l.newDraft(texts)}
	}
	err := eachText(work.Stage(ctx, 0, 0.15), documents, func(_ int, d *Document, i int) {
		d.draft.texts[i] = l.read(d.draft.texts[i].source)
	})
	if err == nil && against < 0 {
		err = l.search(work.Stage(ctx, 0.15, 0.55), documents)
	}
	if err != nil {
		return nil, err
	}
	quiet := work.Stage(ctx, 0.55, 0.55)
	err = work.Each(work.Stage(ctx, 0.55, 0.7), len(documents), 1, func(_, i, _ int) {
		_ = documents[i].pairWithVersion(quiet, against, drafts[i].Texts) // it fails only as Each does, with ctx
	})
	if err != nil {
		return nil, err
	}
	x := l.index
	source := func(text int32) string { return x.Corpus.Paragraphs[x.Distinct[text]].Text }
	err = eachText(work.Stage(ctx, 0.7, 1), documents, func(_ int, d *Document, i int) {
		if d.Earlier != nil {
			return
		}
		c := d.draft.closest(d.draft.texts[i], d.draft.candidates[i], source)
		p := Paragraph{Number: i + 1, Status: c.status, Renumbered: c.renumbered, Step: structure.None}
		p.Text, p.Known = d.draft.texts[i].source, -1
		if c.known >= 0 && (c.status < Novel || c.Shared >= readable) {
			p.Known, p.Diff = x.Distinct[c.known], c.Diff
		}
		d.Paragraphs[i] = p
	})
	return documents, err
}

// search finds the candidates of every paragraph.
func (l *Library) search(ctx context.Context, documents []Document) error {
	var queries [][]int32
	for _, d := range documents {
		queries = append(queries, d.draft.paragraphs()...)
	}
	finder, err := redline.NewFinder(work.Stage(ctx, 0, 0.4), l.distinct(), queries)
	if err != nil {
		return err
	}
	searchers := make([]*redline.Searcher, work.Workers())
	for worker := range searchers {
		searchers[worker] = finder.Searcher()
	}
	return eachText(work.Stage(ctx, 0.4, 1), documents, func(worker int, d *Document, i int) {
		d.draft.candidates[i] = searchers[worker].Nearest(d.draft.texts[i].words)
	})
}

// pairWithVersion compares the document with its earlier version, or makes room for its paragraphs if it has none.
func (d *Document) pairWithVersion(ctx context.Context, against Against, texts []string) error {
	doc, c := int(against), d.draft.index.Corpus
	if against == Recognised {
		doc = d.draft.earlier()
	}
	if doc < 0 {
		d.Paragraphs = make([]Paragraph, len(texts))
		return nil
	}
	earlier := &Earlier{
		Name:     c.Documents[doc].Name,
		Doc:      doc,
		SameForm: against == Recognised && d.draft.isSameForm(doc),
	}
	err := d.revise(ctx, earlier, c.Draft(doc).Texts, texts)
	d.locate(c.Documents[doc].Start)
	return err
}

// locate points each paragraph at the one that it was, in an earlier version that starts at an index.
func (d *Document) locate(start int) {
	for i, p := range d.Paragraphs {
		if p.Was > 0 {
			d.Paragraphs[i].Known = int32(start + p.Was - 1)
		}
	}
}

// eachText shares out the paragraphs of all the documents, so that one long document uses every core.
func eachText(ctx context.Context, documents []Document, do func(worker int, d *Document, i int)) error {
	const batch = 16
	ends, total := make([]int, len(documents)), 0
	for k, d := range documents {
		total += len(d.draft.texts)
		ends[k] = total
	}
	return work.Each(ctx, total, batch, func(worker, lo, hi int) {
		for at := lo; at < hi; at++ {
			k, _ := slices.BinarySearch(ends, at+1)
			do(worker, &documents[k], at-ends[k]+len(documents[k].draft.texts))
		}
	})
}
