package surprise

import (
	"math"

	"upwrite/analysis/intern"
	"upwrite/analysis/say"
	"upwrite/analysis/work"
)

const (
	// spellingOrder is the most letters of context. Six can tell a known stem with a new ending.
	spellingOrder = 6
	// discount is what Kneser-Ney smoothing takes from each count.
	discount = 0.9
	// edge stands before and after a word.
	edge = ' '
)

// speller is a model of how the corpus's distinct words are spelt: interpolated Kneser-Ney over
// their letters. It can forget a word, so that none is judged by a model that has seen it.
type speller struct {
	// contexts is a tree: a context's child reaches one letter further back. The empty one is 0.
	contexts, grams intern.Table
	counts          []int32 // by gram
	tallies         []tally // by context
	alphabet        float64
}

// tally sums the counts of what follows a context.
type tally struct{ total, distinct int32 }

// sighting is a symbol in a context of one length.
type sighting struct{ context, gram int32 }

// interpolate refines the chance that a shorter context gives to a symbol.
func (t tally) interpolate(count int32, shorter float64) float64 {
	if t.total == 0 {
		return shorter
	}
	return (max(float64(count)-discount, 0) + discount*float64(t.distinct)*shorter) / float64(t.total)
}

// change counts a symbol once more or once less, from its longest context down. A shorter context
// counts only the different longer ones that it stands in.
func change(sightings []sighting, counts []int32, tallies []tally, by int32) {
	for i := len(sightings) - 1; i >= 0; i-- {
		count, t := &counts[sightings[i].gram], &tallies[sightings[i].context]
		*count += by
		t.total += by
		if *count != 0 && *count != by {
			return
		}
		t.distinct += by
	}
}

// afford refuses a vocabulary whose models would not fit in memory. Each of a word's letters adds
// several contexts, grams and cuts.
func afford(vocabulary []string) error {
	const bytesPerWord = 1500
	return work.Afford("judging "+say.Count(len(vocabulary), "different word"), bytesPerWord*len(vocabulary))
}

// spell returns the surprise, in bits, of each word under a model of all the others.
func spell(words [][]rune) []float32 {
	s := speller{contexts: intern.New(4 * len(words)), grams: intern.New(8 * len(words)), tallies: make([]tally, 1)}
	var letters [][]sighting
	var flat []sighting
	for _, w := range words {
		letters, flat = s.sight(letters[:0], flat[:0], w)
		s.change(letters, 1)
	}
	s.alphabet = float64(s.tallies[0].distinct + 1)
	bits := make([]float32, len(words))
	for i, w := range words {
		letters, flat = s.sight(letters[:0], flat[:0], w)
		s.change(letters, -1)
		for _, sightings := range letters {
			chance := 1 / s.alphabet
			for _, at := range sightings {
				chance = s.tallies[at.context].interpolate(s.counts[at.gram], chance)
			}
			bits[i] -= float32(math.Log2(chance))
		}
		s.change(letters, 1)
	}
	return bits
}

func (s *speller) change(letters [][]sighting, by int32) {
	for _, sightings := range letters {
		change(sightings, s.counts, s.tallies, by)
	}
}

// sight numbers each letter of a word, and its end, in contexts from the shortest up.
func (s *speller) sight(letters [][]sighting, flat []sighting, w []rune) ([][]sighting, []sighting) {
	letter := func(at int) rune {
		if at < 0 || at == len(w) {
			return edge
		}
		return w[at]
	}
	for at := range len(w) + 1 {
		start, context := len(flat), int32(0)
		for length := 0; length <= min(spellingOrder, at+1); length++ {
			if length > 0 {
				slot, added := s.contexts.Add(intern.Pair(context, letter(at-length)))
				if added {
					s.tallies = append(s.tallies, tally{})
				}
				context = slot.Number() + 1
			}
			slot, added := s.grams.Add(intern.Pair(context, letter(at)))
			if added {
				s.counts = append(s.counts, 0)
			}
			flat = append(flat, sighting{context, slot.Number()})
		}
		letters = append(letters, flat[start:])
	}
	return letters, flat
}
