package structure

import (
	"cmp"
	"math"
	"slices"

	"upwrite/analysis/vector"
	"upwrite/analysis/word"
)

// nearestKnown compares a text with the paragraphs around it that share most of its words, and
// returns the one from which it differs least.
func nearestKnown(space *vector.Space, judge *judge, text string, neighbours []vector.Link) (int32, Comparison) {
	const mostRepeats, mostCompared = 2000, 4
	type candidate struct {
		paragraph int32
		shared    float32
	}
	x := space.Index
	words := slices.Sorted(slices.Values(x.Read(text)))
	var (
		candidates []candidate
		other      []int32
	)
	for i, link := range neighbours {
		repeats := space.Paragraphs(int(link.Row))
		for _, p := range repeats[:min(len(repeats), max(1, mostRepeats>>(2*i)))] {
			if x.First(int(p)) == int(p) {
				other = append(other[:0], x.Words(int(p))...)
				slices.Sort(other)
				candidates = append(candidates, candidate{p, sharedWords(words, other)})
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.shared, a.shared) })
	nearest, best := int32(-1), Comparison{}
	for _, c := range candidates[:min(len(candidates), mostCompared)] {
		if nearest >= 0 && (best.Changes == 0 || c.shared < edited) {
			break
		}
		if comparison := judge.compare(x.Corpus.Paragraphs[c.paragraph].Text, text); nearest < 0 || comparison.Shared > best.Shared {
			nearest, best = c.paragraph, comparison
		}
	}
	return nearest, best
}

// sharedWords is the share of two sorted lists of words that they have in common.
func sharedWords(a, b []int32) float32 {
	shared, total := 0, len(a)+len(b)
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] < b[0]:
			a = a[1:]
		case a[0] > b[0]:
			b = b[1:]
		default:
			shared, a, b = shared+2, a[1:], b[1:]
		}
	}
	return float32(shared) / float32(max(total, 1))
}

func firstParagraphs(space *vector.Space, links []vector.Link) []int32 {
	paragraphs := make([]int32, len(links))
	for i, link := range links {
		paragraphs[i] = space.Paragraphs(int(link.Row))[0]
	}
	return paragraphs
}

// Below alien a text is of no known kind, and from familiar it surely is of one.
const alien, familiar = 0.02, 0.1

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
