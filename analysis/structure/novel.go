package structure

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"unicode"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/vector"
	"upwrite/analysis/word"
	"upwrite/analysis/work"
)

const (
	// mostNovel is how many passages one addition brings for review: the longest.
	mostNovel = 100
	// shortestPassage keeps out page numbers, names and headings. It is in words.
	shortestPassage = 8
)

// Novelties returns, for the structure base, what fits no structure among the paragraphs whose IDs
// are first or later: each new document whose concepts follow no skeleton or run, and each passage
// that is unlike all earlier text.
func (b *Base) Novelties(ctx context.Context, space *vector.Space, first corpus.ID) ([]concept.Structure, error) {
	strange, err := b.strangeParagraphs(ctx, space, first)
	if err != nil {
		return nil, err
	}
	fits, saved := make([]bool, len(b.Documents)), map[corpus.ID]bool{}
	for _, e := range b.Entries {
		for _, id := range e.Saved.Paragraphs {
			saved[id] = true
		}
		for _, member := range e.Members {
			fits[member.Doc] = fits[member.Doc] || !e.Run || 2*len(e.Steps) > len(b.Documents[member.Doc])
		}
	}
	var (
		a     aligner
		novel []concept.Structure
	)
	add := func(kind concept.StructureKind, steps []Step, paragraphs []int32) {
		if ids := b.Corpus.IDs(paragraphs); !saved[ids[0]] {
			novel = append(
				novel,
				concept.Structure{Kind: kind, Standing: concept.Novel, Steps: b.Concepts(steps), Paragraphs: ids},
			)
		}
	}
	for doc, document := range b.Corpus.Documents {
		isNew := !slices.ContainsFunc(
			b.Corpus.Paragraphs[document.Start:document.End],
			func(p corpus.Paragraph) bool { return p.ID < first },
		)
		if isNew && !fits[doc] && !b.ByClusters() {
			if o := a.outline(b.lens.read(b.Documents[doc])); len(o.steps) >= 2 {
				var starts []int32
				for _, part := range o.parts {
					starts = append(starts, part.First)
				}
				add(concept.Skeleton, o.steps, slices.Compact(starts))
			}
		}
		var passage []int32
		for p := document.Start; p <= document.End; p++ {
			if p < document.End && strange[p] {
				passage = append(passage, int32(p))
			} else if passage != nil && (p == document.End || len(space.Index.Words(p)) >= shortestPassage) {
				add(concept.Run, nil, passage)
				passage = nil
			}
		}
	}
	slices.SortStableFunc(
		novel,
		func(x, y concept.Structure) int { return cmp.Compare(len(y.Paragraphs), len(x.Paragraphs)) },
	)
	return novel[:min(len(novel), mostNovel)], nil
}

// isProse tells a passage from an address or a signature, which is always new and never news.
func isProse(text string, words []corpus.Span) bool {
	ordinary := 0
	for _, span := range words {
		if !strings.ContainsFunc(
			span.Of(text),
			func(r rune) bool { return unicode.IsUpper(r) || unicode.IsNumber(r) },
		) {
			ordinary++
		}
	}
	return len(words) >= shortestPassage && (2*ordinary > len(words) || len(words) >= 8*shortestPassage)
}

// strangeParagraphs marks the new paragraphs that are unlike the earlier ones.
func (b *Base) strangeParagraphs(ctx context.Context, space *vector.Space, first corpus.ID) ([]bool, error) {
	x, paragraphs := space.Index, b.Corpus.Paragraphs
	isOld := func(p int32) bool { return paragraphs[p].ID < first }
	oldWord, oldRow := make([]bool, len(x.Vocabulary)), slices.Repeat([]int32{-1}, space.Rows())
	for p := range paragraphs {
		if isOld(int32(p)) {
			oldRow[space.Row(p)] = int32(p)
			for _, id := range x.Words(p) {
				oldWord[id] = true
			}
		}
	}
	strange := make([]bool, len(paragraphs))
	err := work.Each(ctx, len(paragraphs), 256, func(_, lo, hi int) {
		for p := lo; p < hi; p++ {
			row := space.Row(p)
			if oldRow[row] >= 0 || !isProse(paragraphs[p].Text, x.Spans(p)) {
				continue
			}
			var known []int32
			for _, link := range space.Neighbours(row) {
				if oldRow[link.Row] >= 0 {
					known = append(known, oldRow[link.Row])
				}
			}
			words := slices.Clone(x.Words(p))
			for i, id := range words {
				if !oldWord[id] {
					words[i] = word.Unknown
				}
			}
			strange[p] = familiarity(space, words, space.Terms(p), known) < unfamiliar
		}
	})
	return strange, err
}

// unfamiliar is the familiarity below which a text is of no known kind.
const unfamiliar = 0.05

// familiarity is the overlap of a text's terms with the nearest of some known paragraphs, cut
// steeply by its share of words that are no terms. Vectors cannot tell a foreign text: they drop
// those words, and put what is left somewhere.
func familiarity(space *vector.Space, words []int32, terms []vector.Term, known []int32) float64 {
	var overlap float32
	for _, p := range known {
		overlap = max(overlap, vector.Overlap(terms, space.Terms(int(p))))
	}
	termWords, strange := map[int32]bool{}, 0
	for _, id := range words {
		if id == word.Unknown || space.Weight(id) == 0 {
			strange++
		} else {
			termWords[id] = true
		}
	}
	return float64(overlap) * math.Pow(float64(len(termWords))/float64(max(1, len(termWords)+strange)), 6)
}
