package vector

import (
	"context"
	"slices"

	"upwrite/analysis/word"
	"upwrite/analysis/work"
)

// Without returns the space as it would be if no paragraph held any of some phrases, each given as
// word ids. The rows that hold one are placed afresh; the model and the rows' numbers stay.
func (s *Space) Without(ctx context.Context, phrases [][]int32) (*Space, error) {
	masked := map[int32][]int32{}
	var moved []int32
	for row := 0; row < s.Rows() && len(phrases) > 0; row++ {
		if words := mask(s.Words(row), phrases); words != nil {
			masked[int32(row)], moved = words, append(moved, int32(row))
		}
	}
	if len(moved) == 0 {
		return s, nil
	}
	t := &Space{
		Index: s.Index, vocabulary: s.vocabulary, projection: s.projection, mean: s.mean, forest: s.forest,
		stems: s.stems, rowOf: s.rowOf, paragraphs: s.paragraphs, starts: s.starts, fitted: s.fitted,
		plain: s.plain.clone(), smooth: s.smooth.clone(), graph: s.graph, masked: masked,
	}
	weighers := make([]weigher, work.Workers())
	links := slices.Clone(s.graph)
	return t, inTurn(ctx,
		func(ctx context.Context) error {
			return eachRow(ctx, len(moved), func(worker, i int) {
				t.placeRow(&weighers[worker], moved[i])
			})
		},
		func(ctx context.Context) error {
			return eachRow(ctx, len(moved), func(_, i int) {
				own := links.of(moved[i])
				copy(own, newShortlist(Degree))
				for _, link := range t.search(t.plain.row(moved[i]), Degree+1) {
					if link.Row != moved[i] {
						own.offer(link.Row, link.Similarity)
					}
				}
			})
		},
		func(ctx context.Context) error {
			t.graph = links
			return t.smoothRows(ctx, moved)
		},
	)
}

// mask returns a copy of words with the phrases made unknown, or nil if they hold none.
func mask(words []int32, phrases [][]int32) (masked []int32) {
	for _, phrase := range phrases {
		for at := 0; len(phrase) > 0 && at+len(phrase) <= len(words); at++ {
			if words[at] != phrase[0] || !slices.Equal(words[at:at+len(phrase)], phrase) {
				continue
			}
			if masked == nil {
				masked = slices.Clone(words)
			}
			for i := range phrase {
				masked[at+i] = word.Unknown
			}
		}
	}
	return masked
}
