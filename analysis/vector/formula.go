package vector

import (
	"regexp"
	"strings"
	"unicode"

	"upwrite/analysis/intern"
	"upwrite/analysis/word"
)

// In formulaic text a line is fixed words around values. Most values are numbers, which all count
// as one word. This file finds the two exceptions: fixed words that hold a digit, and values that
// are words.

// shapeOf writes each run of digits in a word as one zero.
func shapeOf(folded string) string {
	inNumber := false
	return strings.Map(func(r rune) rune {
		continues := inNumber
		inNumber = unicode.IsDigit(r)
		switch {
		case inNumber && continues:
			return -1
		case inNumber:
			return '0'
		}
		return r
	}, folded)
}

// findCodes lists the shapes of the words with digits that are names and not serial numbers, such as
// "eth0" and "jk2_init": they have three letters in a row, which are not hexadecimal, and they recur.
func findCodes(x *word.Index) map[string]bool {
	uses := map[string]int{}
	shapes := make([]string, len(x.Vocabulary))
	for id, folded := range x.Vocabulary {
		if isNumber(folded) && spelt.MatchString(folded) {
			shapes[id] = shapeOf(folded)
		}
	}
	for _, p := range x.Distinct {
		for _, id := range x.Words(int(p)) {
			if shapes[id] != "" {
				uses[shapes[id]] += len(x.Copies(int(p)))
			}
		}
	}
	// A session's random name comes back a few times too, but not once in 500 lines.
	least := max(10, len(x.Corpus.Paragraphs)/500)
	codes := map[string]bool{}
	for shape, n := range uses {
		if n >= least {
			codes[shape] = true
		}
	}
	return codes
}

// spelt matches three letters in a row, of which one is no hexadecimal digit.
var spelt = regexp.MustCompile(`[g-z]\pL\pL|\pL[g-z]\pL|\pL\pL[g-z]`)

// recurrence gives the lines that hold each stem, repeats included, as a share of the commonest
// stem's. An event's fixed words are in all its lines and a value in few, so in formulaic text it is
// the rare word that says least.
func (s *Space) recurrence(sample []int32, texts [][]int32, stems int) []float64 {
	lines, last, most := make([]float64, stems), make([]int, stems), 0.0
	for i, text := range texts {
		for _, stem := range text {
			if last[stem] != i+1 {
				last[stem] = i + 1
				lines[stem] += float64(s.Mass(s.Row(int(sample[i]))))
				most = max(most, lines[stem])
			}
		}
	}
	for stem := range lines {
		lines[stem] /= most
	}
	return lines
}

// variability says, for each of so many stems, how far it is a value in some distinct lines, from 0
// to 1. A value is one of many that stand between the same words. Two that do, as "opened" and
// "closed", are as likely two events.
func variability(texts [][]int32, stems int, number int32) []float64 {
	const fewValues, manyValues = 2, 5
	// Values that start or end alike may be one value and a fixed word, so they count once.
	starts, ends, seen := intern.New(0), intern.New(0), intern.New(0)
	for _, text := range texts {
		eachGap(text, number, func(gap uint64, from, to int) {
			for side, table := range [2]*intern.Table{&starts, &ends} {
				edge := [2]int32{text[from], text[to-1]}[side]
				if _, added := seen.Add(mix(gap + uint64(2*int(edge)+side))); added {
					s, _ := table.Add(gap)
					s.Value++
				}
			}
		})
	}
	sums, uses := make([]float64, stems), make([]float64, stems)
	for _, text := range texts {
		variable := make([]float64, len(text))
		eachGap(text, number, func(gap uint64, from, to int) {
			values := min(starts.Find(gap).Value, ends.Find(gap).Value)
			for at := from; at < to; at++ {
				variable[at] = max(variable[at], ramp(float64(values), fewValues, manyValues))
			}
		})
		for at, stem := range text {
			sums[stem] += variable[at]
			uses[stem]++
		}
	}
	for stem := range sums {
		sums[stem] /= uses[stem]
	}
	return sums
}

// eachGap visits each word and each two words of a text that hold no number, with a hash of the
// stems around them: two on each side, of which two at least are no numbers.
func eachGap(text []int32, number int32, visit func(gap uint64, from, to int)) {
	const longestValue = 2
	for from := range text {
		for to := from + 1; to <= min(from+longestValue, len(text)) && text[to-1] != number; to++ {
			gap, fixed := uint64(0), 0
			for _, at := range [4]int{from - 2, from - 1, to, to + 1} {
				stem := none
				if at >= 0 && at < len(text) {
					stem = text[at]
				}
				gap = mix(gap ^ uint64(uint32(stem)))
				if stem != none && stem != number {
					fixed++
				}
			}
			if fixed >= 2 {
				visit(gap, from, to)
			}
		}
	}
}
