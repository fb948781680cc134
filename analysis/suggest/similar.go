package suggest

import (
	"cmp"
	"slices"

	"upwrite/analysis/vector"
)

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
	plain, smooth := space.Plain(own), space.Smooth(own)
	var like []Likeness
	for row := range space.Rows() {
		paragraphs := space.Paragraphs(row)
		other := slices.IndexFunc(paragraphs, func(p int32) bool { return int(p) != paragraph })
		similarity := (plain.Dot(space.Plain(row)) + smooth.Dot(space.Smooth(row))) / 2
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
