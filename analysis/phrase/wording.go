package phrase

import (
	"cmp"
	"encoding/binary"
	"slices"
)

// Wording is one of the paper's exact sets: paragraphs that hold the same phrases.
type Wording struct {
	Phrases    []int32 // numbers, in the order that the first paragraph has them
	Paragraphs []int32 // in the order given
	Weight     float64 // quantity, with repeats counted once, times the quality of the phrases
}

// Wordings groups paragraphs by the phrases that they share with others among them, heaviest set
// first. A set has at least two paragraphs. With nil it groups the whole corpus.
func (s *Set) Wordings(paragraphs []int32) []Wording {
	if paragraphs == nil {
		paragraphs = make([]int32, len(s.Index.Corpus.Paragraphs))
		for p := range paragraphs {
			paragraphs[p] = int32(p)
		}
	}
	own := map[int][]int32{} // by distinct text
	holders := map[int32]int{}
	scratch := newSeen(len(s.Phrases))
	for _, p := range paragraphs {
		place := s.Index.Place(int(p))
		if _, known := own[place]; !known {
			own[place] = s.ownPhrases(int(p), &scratch)
			for _, number := range own[place] {
				holders[number]++
			}
		}
	}
	var sets []Wording
	byPhrases, byText := map[string]int{}, map[int]int{}
	for _, p := range paragraphs {
		place := s.Index.Place(int(p))
		set, known := byText[place]
		if !known {
			shared := own[place]
			if len(own) > 1 {
				shared = slices.DeleteFunc(shared, func(number int32) bool { return holders[number] < 2 })
			}
			key := setKey(shared)
			if set, known = byPhrases[key]; !known {
				set, byPhrases[key] = len(sets), len(sets)
				sets = append(sets, Wording{Phrases: shared})
			}
			byText[place] = set
			for _, number := range shared {
				sets[set].Weight += s.Phrases[number].quality()
			}
		}
		sets[set].Paragraphs = append(sets[set].Paragraphs, p)
	}
	sets = slices.DeleteFunc(sets, func(w Wording) bool { return len(w.Paragraphs) < 2 || len(w.Phrases) == 0 })
	slices.SortStableFunc(sets, func(a, b Wording) int { return cmp.Compare(b.Weight, a.Weight) })
	return sets
}

// ownPhrases lists, in reading order, the phrases that stand outside longer ones in a paragraph.
func (s *Set) ownPhrases(paragraph int, scratch *seen) (numbers []int32) {
	scratch.clear()
	for _, u := range inReadingOrder(s.usesIn(paragraph)) {
		if u.own && scratch.add(u.phrase) {
			numbers = append(numbers, u.phrase)
		}
	}
	return numbers
}

func inReadingOrder(uses []use) []use {
	uses = slices.Clone(uses)
	slices.SortFunc(uses, func(a, b use) int { return cmp.Or(int(a.at-b.at), int(a.phrase-b.phrase)) })
	return uses
}

func setKey(numbers []int32) string {
	key := make([]byte, 0, 4*len(numbers))
	for _, number := range slices.Sorted(slices.Values(numbers)) {
		key = binary.LittleEndian.AppendUint32(key, uint32(number))
	}
	return string(key)
}
