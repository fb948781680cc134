package vector

import (
	"context"
	"math"
	"slices"

	"upwrite/analysis/word"
	"upwrite/analysis/work"
)

// Fit builds the space of a corpus. Terms and projection come from a sample of bounded size, so
// that the time grows with the corpus only through placing and linking its rows.
func Fit(ctx context.Context, x *word.Index) (*Space, error) {
	firsts, err := groupRepeats(work.Stage(ctx, 0, 0.05), x)
	if err != nil {
		return nil, err
	}
	s := &Space{Index: x, rowOf: make([]int32, len(firsts))}
	rows := int32(0)
	for text, first := range firsts {
		if s.rowOf[text] = s.rowOf[first]; int(first) == text {
			s.rowOf[text] = rows
			rows++
		}
	}
	s.gatherParagraphs(int(rows))

	sample := s.sample()
	s.vocabulary = fitVocabulary(x, sample)
	s.readStems()
	if s.projection, err = fitProjection(work.Stage(ctx, 0.1, 0.45), s.termsOf(sample), s.TermCount()); err != nil {
		return nil, err
	}
	s.plain = NewMatrix(s.Rows(), s.Dims())
	weighers := make([]weigher, work.Workers())
	err = eachRow(work.Stage(ctx, 0.45, 0.55), s.Rows(), func(worker, row int) {
		s.project(s.weigh(&weighers[worker], opening(x, s.Paragraphs(row)[0])), s.plain.Row(row))
	})
	if err != nil {
		return nil, err
	}

	var placed []int32
	for row := range s.Rows() {
		if v := s.plain.Row(row); Dot(v, v) > 0 {
			placed = append(placed, int32(row))
		}
	}
	if s.forest, err = growForest(work.Stage(ctx, 0.55, 0.65), s.plain, placed); err != nil {
		return nil, err
	}
	if s.graph, err = linkRows(work.Stage(ctx, 0.65, 0.93), s.plain, s.forest); err != nil {
		return nil, err
	}
	if s.smooth, err = s.graph.smoothed(work.Stage(ctx, 0.93, 1), s.plain, s.forest[0].rows); err != nil {
		return nil, err
	}
	return s, nil
}

// sample picks the first paragraphs of rows from all over the corpus, in reading order.
func (s *Space) sample() []int32 {
	sampleWords, sampleRows := float64(1_200_000), float64(20_000)
	words := 0
	for row := range s.Rows() {
		words += len(opening(s.Index, s.Paragraphs(row)[0]))
	}
	share := min(sampleWords/float64(words+1), sampleRows/float64(s.Rows()+1))
	var sample []int32
	for row := range s.Rows() {
		if float64(mix(uint64(row)))/math.MaxUint64 < share {
			sample = append(sample, s.Paragraphs(row)[0])
		}
	}
	return sample
}

func (s *Space) termsOf(paragraphs []int32) sparse {
	a := sparse{starts: make([]int32, 1, len(paragraphs)+1)}
	var w weigher
	for _, p := range paragraphs {
		a.entries = append(a.entries, s.weigh(&w, opening(s.Index, p))...)
		a.starts = append(a.starts, int32(len(a.entries)))
	}
	return a
}

// gatherParagraphs lists the paragraphs of each row, from rowOf.
func (s *Space) gatherParagraphs(rows int) {
	s.starts = make([]int32, rows+1)
	s.paragraphs = make([]int32, len(s.Index.Corpus.Paragraphs))
	for p := range s.paragraphs {
		s.starts[s.Row(p)+1]++
	}
	for row := range rows {
		s.starts[row+1] += s.starts[row]
	}
	next := slices.Clone(s.starts)
	for p := range s.paragraphs {
		s.paragraphs[next[s.Row(p)]] = int32(p)
		next[s.Row(p)]++
	}
}

// readStems finds the stem of each of the corpus's words.
func (s *Space) readStems() {
	s.stems = make([]int32, len(s.Index.Vocabulary))
	for id, folded := range s.Index.Vocabulary {
		s.stems[id] = s.vocabulary.stem(folded)
	}
}
