package vector

import (
	"context"
	"math"
	"slices"

	"upwrite/analysis/corpus"
	"upwrite/analysis/say"
	"upwrite/analysis/word"
	"upwrite/analysis/work"
)

// Fit builds the space of a corpus. Terms and projection come from a sample of bounded size, so
// that the time grows with the corpus only through placing and linking its rows.
func Fit(ctx context.Context, x *word.Index) (*Space, error) {
	s := &Space{Index: x, vocabulary: &vocabulary{}, fitted: nextID(x.Corpus)}
	if err := s.findRows(work.Stage(ctx, 0, 0.05)); err != nil {
		return nil, err
	}
	sample := s.sample()
	if err := s.afford(len(sample)); err != nil {
		return nil, err
	}
	var err error
	s.vocabulary, err = s.fitVocabulary(work.Stage(ctx, 0.05, 0.1), sample)
	if err != nil {
		return nil, err
	}
	s.readStems()
	terms, err := s.termsOf(work.Stage(ctx, 0.1, 0.1), sample)
	if err != nil {
		return nil, err
	}
	projection, err := fitProjection(work.Stage(ctx, 0.1, 0.4), terms, s.TermCount())
	if err != nil {
		return nil, err
	}
	s.projection, s.mean = packMatrix(projection), meanOf(projection, terms)
	s.allocate()
	return s, s.placeRows(work.Stage(ctx, 0.4, 1), 0)
}

// findRows groups the repeats, which tells how formulaic the text is.
func (s *Space) findRows(ctx context.Context) error {
	style, unnumbered := &s.vocabulary.style, []int32{none}
	s.rowOf = slices.Repeat(unnumbered, len(s.Index.Distinct))
	if err := s.numberRows(ctx, 0); err != nil {
		return err
	}
	style.Repetitive, style.Formulaic = s.repetition()
	if !style.Formulaic {
		return nil
	}
	style.Codes = findCodes(s.Index)
	s.rowOf = slices.Repeat(unnumbered, len(s.Index.Distinct))
	return s.numberRows(work.Stage(ctx, 1, 1), 0)
}

// numberRows gives a row, counting from next, to each text that has none and repeats no other.
func (s *Space) numberRows(ctx context.Context, next int32) error {
	if slices.Contains(s.rowOf, none) {
		firsts, err := groupRepeats(ctx, s.Index, s.Style())
		if err != nil {
			return err
		}
		for text, first := range firsts {
			if s.rowOf[text] != none {
				continue
			}
			s.rowOf[text] = s.rowOf[first]
			if int(first) == text {
				s.rowOf[text] = next
				next++
			}
		}
	}
	s.gatherParagraphs(int(next))
	return nil
}

// afford refuses a space that cannot fit in memory, with a sample of some rows to fit it to.
func (s *Space) afford(sampled int) error {
	const (
		perRow     = 2*mostDims + 8*Degree + 100 // its vectors, links, and places in the forest and the clusters
		perSampled = 5000                        // its terms, and its share of the projection
	)
	return work.Afford("clustering "+say.Count(s.Rows(), "different paragraph"), perRow*s.Rows()+perSampled*sampled)
}

func (s *Space) allocate() {
	s.plain, s.smooth = newPackedMatrix(s.Rows(), s.Dims()), newPackedMatrix(s.Rows(), s.Dims())
	s.graph = graph(newShortlist(s.Rows() * Degree))
}

// placeRows gives vectors and neighbours to the rows from fresh on.
func (s *Space) placeRows(ctx context.Context, fresh int) error {
	weighers := make([]weigher, work.Workers())
	err := eachRow(work.Stage(ctx, 0, 0.2), s.Rows()-fresh, func(worker, i int) {
		s.placeRow(&weighers[worker], int32(fresh+i))
	})
	if err != nil {
		return err
	}
	return s.link(work.Stage(ctx, 0.2, 1), int32(fresh))
}

func (s *Space) placeRow(w *weigher, row int32) {
	s.plain.set(row, s.project(w, s.weigh(w, s.Words(int(row)))))
}

// meanOf returns what the vectors of a sample have in common, which tells none from another.
// It is shrunk a little, so that even a corpus of one paragraph keeps a direction.
func meanOf(projection Matrix, sample sparse) []float32 {
	const sampled = 2000
	n := min(sample.rows(), sampled)
	mean, v := make([]float32, projection.Dims), make([]float32, projection.Dims)
	for _, row := range work.Spaced(sample.rows(), n) {
		projection.combine(sample.row(row), v)
		Normalise(v)
		Add(mean, 1/float32(n+20), v)
	}
	return mean
}

// sample picks the first paragraphs of rows from all over the corpus, in reading order.
func (s *Space) sample() []int32 {
	const sampleWords, sampleRows = 800_000, 16_000
	// A row that recurs must not be missed, or its words would be unknown.
	chances := func(row int) float64 { return math.Sqrt(float64(len(s.Paragraphs(row)))) }
	words, rows := 1.0, 1.0
	for row := range s.Rows() {
		words += chances(row) * float64(len(s.Words(row)))
		rows += chances(row)
	}
	share := min(sampleWords/words, sampleRows/rows)
	var sample []int32
	for row := range s.Rows() {
		if float64(mix(uint64(row)))/math.MaxUint64 < share*chances(row) {
			sample = append(sample, s.Paragraphs(row)[0])
		}
	}
	return sample
}

func (s *Space) termsOf(ctx context.Context, paragraphs []int32) (sparse, error) {
	rows, weighers := make([][]Term, len(paragraphs)), make([]weigher, work.Workers())
	err := eachRow(ctx, len(rows), func(worker, i int) {
		rows[i] = slices.Clone(s.weigh(&weighers[worker], opening(s.Index, paragraphs[i])))
		// There may be more events than directions, and those that recur most have first claim on them.
		claim := float32(math.Pow(float64(s.Mass(s.Row(int(paragraphs[i])))), 0.25))
		for j := range rows[i] {
			rows[i][j].Weight *= claim
		}
	})
	a := sparse{starts: make([]int32, len(rows)+1), entries: slices.Concat(rows...)}
	for i, row := range rows {
		a.starts[i+1] = a.starts[i] + int32(len(row))
	}
	return a, err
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

// nextID is one more than the highest ID of a corpus.
func nextID(c *corpus.Corpus) (next corpus.ID) {
	for _, paragraph := range c.Paragraphs {
		next = max(next, paragraph.ID+1)
	}
	return next
}
