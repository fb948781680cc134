package store

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/analysis/redline"
	"upwrite/analysis/work"
)

// Unsettled counts the paragraphs that Changed would list, at a cost that grows with the decisions alone.
func (t *Text) Unsettled(tree *concept.Tree) int { return len(t.unsettled(tree)) }

// unsettled returns, by ID, the paragraphs that have changed or gone in their sources and have decisions or notes.
func (t *Text) unsettled(tree *concept.Tree) map[corpus.ID]*curate.Displaced {
	displaced := map[corpus.ID]*curate.Displaced{}
	if len(t.Retired) == 0 {
		return displaced
	}
	at := func(id corpus.ID) *curate.Displaced {
		if _, present := t.Corpus.Index(id); present {
			return nil
		}
		if r, ok := t.retired(id); ok && !r.Removed && displaced[id] == nil {
			displaced[id] = &curate.Displaced{ID: id, Document: r.Document, Text: r.Text}
		}
		return displaced[id]
	}
	for decision := range tree.AllDecisions() {
		if !decision.Verdict.Decided() {
			continue
		}
		if d := at(decision.Paragraph); d != nil {
			d.Decisions = append(d.Decisions, decision)
		}
	}
	for _, note := range tree.Notes() {
		if d := at(note.Paragraph); d != nil {
			d.Notes = append(d.Notes, note)
		}
	}
	return displaced
}

// Changed lists by ID the paragraphs that have changed or gone in their sources and have decisions
// or notes, each with what it most likely became.
func (t *Text) Changed(ctx context.Context, tree *concept.Tree) ([]curate.Displaced, error) {
	unsettled := t.unsettled(tree)
	retired := slices.DeleteFunc(slices.Clone(t.Retired), func(r Retired) bool { return unsettled[r.ID] == nil })
	successors, err := t.successors(ctx, retired)
	if err != nil {
		return nil, err
	}
	displaced := make([]curate.Displaced, len(retired))
	for i, r := range retired {
		displaced[i] = *unsettled[r.ID]
		displaced[i].Successor = successors[i]
	}
	return displaced, nil
}

// successors finds what each of some retired paragraphs most likely became, or nil.
func (t *Text) successors(ctx context.Context, retired []Retired) ([]*corpus.Paragraph, error) {
	const batch = 256 // neighbours have the same candidates, whose pieces are then made once
	successors, heirs := make([]*corpus.Paragraph, len(retired)), t.heirs(retired)
	err := work.Each(ctx, len(retired), batch, func(_, lo, hi int) {
		cache := map[int][]uint32{}
		for i := lo; i < hi; i++ {
			successors[i] = heirs.successor(retired[i], cache)
		}
	})
	return successors, err
}

// heirs finds the paragraphs that may have taken the place of retired ones.
type heirs struct {
	*Text
	keyed map[keyedDocument]int
}

type keyedDocument struct {
	source int
	key    corpus.Field
}

func (t *Text) heirs(retired []Retired) heirs {
	type kind struct {
		source int
		key    rowKey
	}
	h, kinds := heirs{t, map[keyedDocument]int{}}, map[kind]bool{}
	for _, r := range retired {
		if r.Key.Value != "" {
			h.keyed[keyedDocument{r.Source, r.Key}], kinds[kind{r.Source, r.rowKey()}] = noDocument, true
		}
	}
	for k := range kinds {
		s := t.Sources[k.source]
		for doc := s.Start; doc < s.End; doc++ {
			document := t.Corpus.Documents[doc]
			keyed := keyedDocument{k.source, k.key.field(k.key.value(s, document.Name, document.Fields))}
			if _, wanted := h.keyed[keyed]; wanted {
				h.keyed[keyed] = doc
			}
		}
	}
	return h
}

const noDocument = -1

// reach is how many paragraphs from its old place a changed one is looked for.
const reach = 40

// place returns the index of the paragraph that now stands where a retired one did. The one that stood
// there at first may have gone since, and then another stood in that one's place.
func (h heirs) place(r Retired) (index int, found bool) {
	for range reach {
		index, found = h.Corpus.Index(r.Near)
		if found {
			return index, true
		}
		r, found = h.retired(r.Near)
		if !found {
			break
		}
	}
	return 0, false
}

// document finds the document that a retired paragraph was in, by its key or else by its name.
func (h heirs) document(r Retired) (doc int, found bool) {
	if r.Key.Value != "" {
		doc = h.keyed[keyedDocument{r.Source, r.Key}]
		return doc, doc != noDocument
	}
	s := h.Sources[r.Source]
	if s.End-s.Start == 1 && h.Corpus.Documents[s.Start].Name == s.Name {
		return s.Start, true
	}
	if successor := h.successor(r, map[int][]uint32{}); successor != nil {
		return int(successor.Doc), true
	}
	return 0, false
}

// candidates lists the indexes of the paragraphs that came in as a retired one left or since, nearest to
// its place first. Those of a row with a key are in the row with that key.
func (h heirs) candidates(r Retired) (indexes []int) {
	start, end := h.paragraphsOf(r.Source)
	if r.Key.Value != "" {
		doc, found := h.document(r)
		if !found {
			return nil
		}
		start, end = h.Corpus.Documents[doc].Start, h.Corpus.Documents[doc].End
	}
	near, found := h.place(r)
	if !found && r.Key.Value == "" {
		return nil
	}
	near = max(start, min(near, end-1))
	for step := range 2 * reach {
		index := near + (step+1)/2*(2*(step%2)-1)
		if index < start || index >= end {
			continue
		}
		if id := h.Corpus.Paragraphs[index].ID; id >= r.Since || id == r.Near && r.Replaced {
			indexes = append(indexes, index)
		}
	}
	return indexes
}

// successor is the candidate that shares most of a retired paragraph's wording, if that is enough.
func (h heirs) successor(r Retired, cache map[int][]uint32) (best *corpus.Paragraph) {
	const leastShared = 0.4 // unrelated paragraphs of one contract share about 0.2
	if r.Text == "" {       // erased, so the choice was made beforehand
		if index, found := h.Corpus.Index(r.Near); found && r.Replaced {
			best = &h.Corpus.Paragraphs[index]
		}
		return best
	}
	old, bestShare := pieces(r.Text), leastShared
	for _, index := range h.candidates(r) {
		if cache[index] == nil {
			cache[index] = pieces(h.Corpus.Paragraphs[index].Text)
		}
		if share := sharedShare(old, cache[index]); share > bestShare {
			best, bestShare = &h.Corpus.Paragraphs[index], share
		}
	}
	return best
}

// rewordsFrom reports whether every paragraph from an ID on has most of the wording of one that it replaced.
func (t *Text) rewordsFrom(first corpus.ID) bool {
	const leastShared = 0.7 // adding half as much again leaves 0.8
	reworded := map[corpus.ID]bool{}
	for _, r := range t.Retired {
		index, present := t.Corpus.Index(r.Near)
		if present && r.Near >= first &&
			sharedShare(pieces(r.Text), pieces(t.Corpus.Paragraphs[index].Text)) >= leastShared {
			reworded[r.Near] = true
		}
	}
	return len(reworded) == int(t.nextID-first)
}

// pieces is the sorted hashes of a text's runs of four characters, which stand for its words in any script.
func pieces(text string) []uint32 {
	hashes := make([]uint32, 0, len(text))
	var window uint64
	for _, r := range text {
		window = window<<16 | uint64(uint16(unicode.ToLower(r)))
		hashes = append(hashes, uint32(mixed(window)))
	}
	slices.Sort(hashes)
	return slices.Compact(hashes)
}

func sharedShare(a, b []uint32) float64 {
	shared := 0
	for i, j := 0, 0; i < len(a) && j < len(b); {
		x, y := a[i], b[j]
		if x == y {
			shared++
		}
		if x <= y {
			i++
		}
		if y <= x {
			j++
		}
	}
	return 2 * float64(shared) / float64(len(a)+len(b))
}

// followText moves what does not depend on a paragraph that has just been retired: a passage whose own words
// are unchanged, one that is only read or numbered otherwise, and a note on a document that is still there.
// All else awaits the expert.
func followText(before Snapshot, now *Text) (*concept.Tree, concept.Edit) {
	leaving := map[corpus.ID]Retired{}
	retired := slices.DeleteFunc(slices.Clone(now.Retired), func(r Retired) bool {
		_, wasPresent := before.Text.Corpus.Index(r.ID)
		return !wasPresent
	})
	for _, r := range retired {
		leaving[r.ID] = r
	}
	h, e := now.heirs(retired), before.Tree.Edit()
	reread := rereading{before.Text, now, map[int]*redline.Trace{}}
	e.Relocate(func(passage concept.Passage) (concept.Passage, bool) {
		r, left := leaving[passage.Paragraph]
		if !left {
			return passage, true
		}
		passage, found := reread.find(r, passage)
		if !found && !passage.Whole() {
			passage = h.findPassage(r, passage)
		}
		return passage, true
	})
	for _, note := range e.Notes() {
		r, left := leaving[note.Paragraph]
		if !left || !note.OnDocument {
			continue
		}
		if doc, found := h.document(r); found && now.Corpus.Documents[doc].End > now.Corpus.Documents[doc].Start {
			e.MoveNote(note.ID, concept.Passage{Paragraph: now.Corpus.Paragraphs[now.Corpus.Documents[doc].Start].ID})
		}
	}
	tree, edit := e.Done()
	if edit.Empty() {
		tree = before.Tree
	}
	return tree, edit
}

// findPassage looks for a passage's very words in its paragraph's successor, and if they are too many to
// recur by chance also in the other candidates, as the paragraph may have been split or joined.
func (h heirs) findPassage(r Retired, passage concept.Passage) concept.Passage {
	const distinctive = 30 // bytes, or some five words
	words := passage.Of(r.Text)
	if successor := h.successor(r, map[int][]uint32{}); successor != nil {
		span, found := curate.Follow(r.Text, successor.Text, passage.Span)
		if found && span.Of(successor.Text) == words {
			return concept.PassageOf(*successor, span)
		}
	}
	if len(words) < distinctive {
		return passage
	}
	for _, index := range h.candidates(r) {
		candidate := h.Corpus.Paragraphs[index]
		if at := strings.Index(candidate.Text, words); at >= 0 {
			return concept.PassageOf(candidate, corpus.Span{Start: int32(at), End: int32(at + len(words))})
		}
	}
	return passage
}
