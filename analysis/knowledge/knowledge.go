// Package knowledge is the knowledge base: each document as its structure, its concepts and the
// values in their slots, and the questions that can be asked of that. See Collier (1994), section 2.
package knowledge

import (
	"cmp"
	"context"
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/structure"
	"upwrite/analysis/suggest"
	"upwrite/analysis/work"
)

// Base is the documents in a scope, under one set of labels. It is immutable.
type Base struct {
	Corpus     *corpus.Corpus
	Tree       *concept.Tree
	Scope      *corpus.Scope
	Labels     *suggest.Labels
	Counts     *suggest.Counts
	Structures *structure.Base
	Documents  []*Document // in the order read
}

// Document is what is known of one document.
type Document struct {
	corpus.Document
	Index     int    // in the corpus
	Structure string // the name of its skeleton, or ""
	Text      string // of a document that is one paragraph, such as a table's row; else ""
	Named     int    // paragraphs that are confirmed or suggested in some concept

	holdings []Holding // by concept ID
}

// Holding is a document's paragraphs in a concept and those below it, each counted once.
type Holding struct {
	Concept              concept.ID
	Confirmed, Suggested int32
	First                int32 // the index of the first confirmed paragraph, or else of the first suggested
	Own                  bool  // some paragraph is in the concept itself
}

// Paragraphs is the number that are confirmed or suggested.
func (h Holding) Paragraphs() int { return int(h.Confirmed + h.Suggested) }

// New reads the documents of a scope. The structures are those of the same scope.
func New(ctx context.Context, labels *suggest.Labels, structures *structure.Base, scope *corpus.Scope) (*Base, error) {
	b := &Base{
		Corpus: labels.Corpus(), Tree: labels.Tree(), Scope: scope,
		Labels: labels, Counts: labels.Counts(scope), Structures: structures,
	}
	skeletons := skeletonsOf(structures)
	for doc, document := range b.Corpus.Documents {
		if scope.HasDocument(doc) {
			b.Documents = append(b.Documents, &Document{Document: document, Index: doc, Structure: skeletons[int32(doc)]})
		}
	}
	lineages := map[concept.ID][]concept.ID{}
	for c := range b.Tree.Walk(concept.Root) {
		lineages[c.ID] = append([]concept.ID{c.ID}, lineages[c.Parent]...)
	}
	err := work.Each(ctx, len(b.Documents), 64, func(_, lo, hi int) {
		for _, d := range b.Documents[lo:hi] {
			d.read(labels, lineages)
		}
	})
	return b, err
}

// skeletonsOf names each document's skeleton. One that the expert has kept comes before one that is only found.
func skeletonsOf(structures *structure.Base) map[int32]string {
	names := map[int32]string{}
	for _, standing := range []concept.Standing{concept.Kept, ""} {
		for _, entry := range structures.Entries {
			if entry.Run || entry.Saved.Standing != standing {
				continue
			}
			for _, member := range entry.Members {
				names[member.Doc] = cmp.Or(names[member.Doc], entry.Name)
			}
		}
	}
	return names
}

// read fills in the holdings. A lineage is a concept and then its ancestors.
func (d *Document) read(labels *suggest.Labels, lineages map[concept.ID][]concept.ID) {
	if d.End-d.Start == 1 {
		d.Text = labels.Corpus().Paragraphs[d.Start].Text
	}
	var counted []concept.ID // for the paragraph in hand
	for p := d.Start; p < d.End; p++ {
		counted = counted[:0]
		for _, label := range labels.Of(p) { // the confirmed come first
			if label.Status < suggest.Suggested {
				continue
			}
			for _, id := range lineages[label.Concept] {
				at, held := d.find(id)
				if !held {
					d.holdings = slices.Insert(d.holdings, at, Holding{Concept: id, First: int32(p)})
				}
				h := &d.holdings[at]
				if h.Own = h.Own || id == label.Concept; !slices.Contains(counted, id) {
					h.count(p, label.Status)
					counted = append(counted, id)
				}
			}
		}
		d.Named += min(1, len(counted))
	}
}

func (h *Holding) count(paragraph int, status suggest.Status) {
	if status != suggest.Confirmed {
		h.Suggested++
	} else if h.Confirmed++; h.Confirmed == 1 {
		h.First = int32(paragraph)
	}
}

func (d *Document) find(id concept.ID) (at int, held bool) {
	return slices.BinarySearchFunc(d.holdings, id, func(h Holding, id concept.ID) int { return cmp.Compare(h.Concept, id) })
}

// Holding returns the document's paragraphs in a concept, which may be none.
func (d *Document) Holding(id concept.ID) Holding {
	if at, held := d.find(id); held {
		return d.holdings[at]
	}
	return Holding{Concept: id}
}

// Concepts lists the concepts that the document's paragraphs are in themselves, in reading order.
func (d *Document) Concepts() []Holding {
	own := slices.DeleteFunc(slices.Clone(d.holdings), func(h Holding) bool { return !h.Own })
	slices.SortStableFunc(own, func(a, b Holding) int { return cmp.Compare(a.First, b.First) })
	return own
}

// Question asks which documents have some concepts and lack others. A concept includes those below it.
type Question struct {
	Has, Lacks []concept.ID
	// ConfirmedOnly sets the program's suggestions aside.
	ConfirmedOnly bool
}

// Answer lists the documents that fit a question, in the order read.
func (b *Base) Answer(q Question) []*Document {
	return slices.DeleteFunc(slices.Clone(b.Documents), func(d *Document) bool {
		has := func(id concept.ID) bool {
			h := d.Holding(id)
			return h.Confirmed > 0 || h.Suggested > 0 && !q.ConfirmedOnly
		}
		return slices.ContainsFunc(q.Lacks, has) || slices.ContainsFunc(q.Has, func(id concept.ID) bool { return !has(id) })
	})
}
