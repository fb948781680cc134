package vector

import (
	"math"
	"slices"

	"github.com/tphakala/simd/f32"

	"upwrite/analysis/word"
	"upwrite/analysis/work"
)

// Style is what kind of text a corpus is, as far as that changes how it is best read. It is
// measured when a space is fitted.
type Style struct {
	// Repetitive is set where most of the text recurs many times, but for its numbers.
	Repetitive bool
	// Formulaic is set where the rest is no prose either, as in a log.
	// There a repeat is an event that happened again, and not a copy; and words are not inflected.
	Formulaic bool
	// Codes are the shapes of the words with digits that formulaic text does not take for numbers.
	Codes map[string]bool
	// Opening is 1 where paragraphs that open alike go on alike, as clauses do, and falls to 0 where
	// the opening says nothing of the rest.
	Opening float32
}

// ramp rises from 0 at low to 1 at high.
func ramp(x, low, high float64) float64 { return max(0, min(1, (x-low)/(high-low))) }

// manyTimes is how often a row must stand to be said to recur. Text that was read twice does not.
const manyTimes = 5

// repetition measures Style.Repetitive and Style.Formulaic. Most words must be in rows that recur, as over nine tenths
// are in logs, and under a sixth in contracts and surveys. The other rows must be few, or full of
// numbers too: stock messages among people's own words do not make those words a log.
func (s *Space) repetition() (repetitive, formulaic bool) {
	const fewRows, mostNumbers = 300, 0.15 // prose has a twentieth, and dated reports a tenth
	var recurring, others, otherRows int
	for row := range s.Rows() {
		copies := len(s.Paragraphs(row))
		if copies >= manyTimes {
			recurring += copies * len(s.Words(row))
		} else {
			others += copies * len(s.Words(row))
			otherRows++
		}
	}
	if recurring <= others || otherRows < fewRows {
		return recurring > others, recurring > others
	}
	numbers := 0
	for row := range s.Rows() {
		for _, id := range s.Words(row) {
			if copies := len(s.Paragraphs(row)); copies < manyTimes && isNumber(s.Index.Vocabulary[id]) {
				numbers += copies
			}
		}
	}
	return true, float64(numbers) > mostNumbers*float64(others)
}

// openingOf measures Style.Opening. Foretelling is 0.2 to 0.4 in contracts, and under 0.07 in
// accident reports, where favouring the opening costs three points of purity, or eight if it is a date.
func openingOf(texts [][]int32, rarities []float32) float32 {
	const none, full = 0.12, 0.26
	return float32(ramp(foretelling(texts, rarities), none, full))
}

// foretelling takes some paragraphs as stems, each stem with a weight. It finds for each the other
// whose opening is most like its own, and compares what follows in the two: 0 is no more alike than
// any two, and 1 as alike as the likest.
func foretelling(texts [][]int32, weights []float32) float64 {
	const sampled, openingWords, restWords = 600, 12, 48
	texts = slices.DeleteFunc(slices.Clone(texts), func(text []int32) bool { return len(text) < openingWords })
	texts = work.Evenly(texts, sampled)
	if len(texts) < 2 {
		return 0
	}
	var openings, rests [][]int32
	for _, text := range texts {
		cut := min(openingWords, len(text)/2)
		// A gap keeps a phrase that straddles the cut from counting for both sides.
		openings, rests = append(openings, text[:cut]), append(rests, text[cut+2:min(len(text), cut+restWords)])
	}
	byOpening, byRest := likenesses(openings, weights), likenesses(rests, weights)
	var found, usual, best float64
	for i := range texts {
		opening, rest := byOpening.Row(i), byRest.Row(i)
		found += float64(rest[f32.MaxIdx(opening)])
		usual += float64(f32.Sum(rest)) / float64(len(texts))
		best += float64(f32.Max(rest))
	}
	return (found - usual) / max(best-usual, 1e-9)
}

// stampShares says, for each stem, what share of its uses are in a stamp: the date, time, name and
// age that open a report. A stamp is known by its two numbers or more, with little between them.
func stampShares(x *word.Index, sample []int32, texts [][]int32, stems int, number int32) []float64 {
	const (
		longest = 24 // words
		lead    = 5  // may stand before its first number, as "on or about March" do
		trail   = 3  // are taken to follow a number, as "year old male" do
	)
	shares, uses := make([]float64, stems), make([]float64, stems)
	for i, text := range texts {
		words, end, numbers := x.Words(int(sample[i])), 0, 0
		for at := 0; at < min(len(text), longest, end+lead); at++ {
			if text[at] == number {
				end = at + 1 + trail
				numbers++
			} else if numbers > 0 && x.IsName(words[at]) {
				end = max(end, at+1)
			}
		}
		for at, stem := range text {
			uses[stem]++
			if numbers >= 2 && at < end {
				shares[stem]++
			}
		}
	}
	for stem := range shares {
		shares[stem] /= uses[stem] + 1
	}
	return shares
}

// likenesses returns the cosine of every two different texts.
func likenesses(texts [][]int32, weights []float32) Matrix {
	a := sparse{starts: []int32{0}}
	for _, text := range texts {
		stems := slices.Compact(slices.Sorted(slices.Values(text)))
		square := 1e-12
		for _, stem := range stems {
			square += float64(weights[stem] * weights[stem])
		}
		for _, stem := range stems {
			a.entries = append(a.entries, Term{stem, weights[stem] / float32(math.Sqrt(square))})
		}
		a.starts = append(a.starts, int32(len(a.entries)))
	}
	holders, cosines := a.transpose(len(weights)), NewMatrix(len(texts), len(texts))
	for i := range texts {
		row := cosines.Row(i)
		for _, term := range a.row(i) {
			for _, holder := range holders.row(int(term.ID)) {
				row[holder.ID] += term.Weight * holder.Weight
			}
		}
		row[i] = 0
	}
	return cosines
}
