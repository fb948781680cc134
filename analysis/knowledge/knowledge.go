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

	standings map[concept.ID]*Standing
}

// Document is what is known of one document.
type Document struct {
	corpus.Document
	Index     int    // in the corpus
	Structure string // the name of its skeleton, or ""
	Text      string // of a document that is one paragraph, such as a table's row; else ""
	Named     int    // paragraphs that are confirmed or suggested in some concept

	holdings []Holding           // by concept ID
	unknown  map[concept.ID]bool // shared: the concepts that it may have even without a holding
}

// New reads the documents of a scope. The structures are those of the same scope.
func New(ctx context.Context, labels *suggest.Labels, structures *structure.Base, scope *corpus.Scope) (*Base, error) {
	b := &Base{
		Corpus: labels.Corpus(), Tree: labels.Tree(), Scope: scope,
		Labels: labels, Counts: labels.Counts(scope), Structures: structures,
	}
	skeletons, unknown := skeletonsOf(structures), map[concept.ID]bool{}
	lineages := map[concept.ID][]concept.ID{}
	for c := range b.Tree.Walk(concept.Root) {
		lineages[c.ID] = append([]concept.ID{c.ID}, lineages[c.Parent]...)
		if labels.Unknown(c.ID) {
			unknown[c.ID] = true
		}
	}
	for doc, document := range b.Corpus.Documents {
		if scope.HasDocument(doc) {
			d := &Document{Document: document, Index: doc, Structure: skeletons[int32(doc)], unknown: unknown}
			b.Documents = append(b.Documents, d)
		}
	}
	err := work.Each(ctx, len(b.Documents), 64, func(_, lo, hi int) {
		for _, d := range b.Documents[lo:hi] {
			b.read(d, lineages)
		}
	})
	if err != nil {
		return nil, err
	}
	b.clear(unknown)
	b.sumUp(unknown)
	return b, nil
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

// Question asks which documents have some concepts, may have others and lack yet others. A concept includes those
// below it.
type Question struct {
	Has, MayHave, Lacks []concept.ID
	// ConfirmedOnly sets the program's suggestions aside: a document then has what is confirmed, and lacks the rest.
	ConfirmedOnly bool
}

// Asks reports whether the question names any concept.
func (q Question) Asks() bool { return len(q.Has)+len(q.MayHave)+len(q.Lacks) > 0 }

// Answer lists the documents that fit a question, in the order read.
func (b *Base) Answer(q Question) []*Document {
	has := func(h Holding) bool { return h.Confirmed > 0 || h.Presence == suggest.Has && !q.ConfirmedOnly }
	mayHave := func(h Holding) bool { return !has(h) && h.Presence != suggest.Lacks }
	lacks := func(h Holding) bool { return h.Presence == suggest.Lacks || q.ConfirmedOnly && h.Confirmed == 0 }
	return slices.DeleteFunc(slices.Clone(b.Documents), func(d *Document) bool {
		all := func(ids []concept.ID, fits func(Holding) bool) bool {
			return !slices.ContainsFunc(ids, func(id concept.ID) bool { return !fits(d.Holding(id)) })
		}
		return !all(q.Has, has) || !all(q.MayHave, mayHave) || !all(q.Lacks, lacks)
	})
}
