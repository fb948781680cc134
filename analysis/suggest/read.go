package suggest

import (
	"cmp"
	"slices"

	"upwrite/analysis/vector"
)

// Read labels a clean text that need not be in the corpus, as Of does a paragraph. Point is its
// place in the space. Guesses is every concept that it might be in, likeliest first.
func (l *Labels) Read(text string, point vector.Point) (labels, guesses []Label) {
	var best []guess
	if len(l.taught) > 0 {
		x := make([]float32, l.space.Dims())
		l.blend(x, point.Plain, point.Smooth)
		c := l.contest(-1, x, point.Smooth)
		terms := l.space.AppendTerms(nil, opening(l.space.Index.Read(text)))
		for i, e := range c.list() {
			c.entries[i].term = l.classes[e.class].termScore(terms)
		}
		s := subject{-1, x, point.Smooth, &c, newPoll(len(l.classes)).take(c.belief(), point.Neighbours, l.beliefs), point.Neighbours}
		best = l.guesses(nil, s)
		for _, share := range s.belief {
			if share.part > 0 {
				guesses = append(guesses, l.labelOf(claim{guess: guess{share.class, l.confidence(s, share.class)}}))
			}
		}
	}
	for _, c := range l.claims(nil, -1, best, l.catchesText(text), nil) {
		labels = append(labels, l.labelOf(c))
	}
	return labels, guesses
}

// Space is the space that the labels were learnt in.
func (l *Labels) Space() *vector.Space { return l.space }

// Likeness is a paragraph, by index, and how like another it is, up to 1.
type Likeness struct {
	Paragraph  int32
	Similarity float32
	Repeats    int // other paragraphs with nearly the same text
}

// MoreLike returns the n paragraphs most like the one at an index, most alike first. Repeats are
// listed once. It needs no concept, and reads every vector.
func MoreLike(space *vector.Space, paragraph, n int) []Likeness {
	own := space.Row(paragraph)
	var like []Likeness
	for row := range space.Rows() {
		paragraphs := space.Paragraphs(row)
		other := slices.IndexFunc(paragraphs, func(p int32) bool { return int(p) != paragraph })
		similarity := plainShare*vector.Dot(space.Plain(own), space.Plain(row)) + (1-plainShare)*vector.Dot(space.Smooth(own), space.Smooth(row))
		if row == own {
			similarity = 2 // first, whatever the rounding
		}
		if other >= 0 && similarity > 0 {
			like = append(like, Likeness{paragraphs[other], similarity, len(paragraphs) - 1})
		}
	}
	slices.SortStableFunc(like, func(a, b Likeness) int { return cmp.Compare(b.Similarity, a.Similarity) })
	like = slices.Clone(like[:min(n, len(like))])
	for i := range like {
		like[i].Similarity = min(1, like[i].Similarity)
	}
	return like
}
