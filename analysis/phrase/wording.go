package phrase

import (
	"cmp"
	"encoding/binary"
	"slices"

	"upwrite/analysis/corpus"
)

// Wording is a set of two or more paragraphs that hold the same phrases.
type Wording struct {
	Phrases    []int32 // numbers, in the order that the first paragraph has them
	Paragraphs []int32 // in the order given
	Weight     float64 // quantity, with repeats counted once, times the quality of the phrases
}

// ExactSets lists the paper's sets for the paragraphs in a scope, heaviest first.
func (s *Set) ExactSets(scope *corpus.Scope) []Wording {
	var paragraphs []int32
	for p := range s.Index.Corpus.Paragraphs {
		if scope.Has(p) {
			paragraphs = append(paragraphs, int32(p))
		}
	}
	return s.group(paragraphs, func(int32) bool { return true })
}

// Wordings lists the variants among some paragraphs of one kind, heaviest first. They are exact sets
// over the phrases that are common there: over all phrases, nearly every paragraph would stand alone.
func (s *Set) Wordings(paragraphs []int32) []Wording {
	const mostCommon, leastShare = 24, 8
	holders, texts := map[int32]int{}, map[int]bool{}
	for _, p := range paragraphs {
		if place := s.Index.Place(int(p)); !texts[place] {
			texts[place] = true
			for _, number := range s.Of(int(p)) {
				holders[number]++
			}
		}
	}
	var counts []int
	for _, n := range holders {
		counts = append(counts, n)
	}
	slices.Sort(counts)
	least := min(len(texts), max(2, len(texts)/leastShare))
	if len(counts) > mostCommon {
		least = max(least, counts[len(counts)-mostCommon])
	}
	return s.group(paragraphs, func(number int32) bool { return holders[number] >= least })
}

// group puts together the paragraphs that hold the same phrases, of those that count.
func (s *Set) group(paragraphs []int32, counts func(number int32) bool) (sets []Wording) {
	byPhrases, byText, scratch := map[string]int{}, map[int]int{}, newSeen(len(s.Phrases))
	for _, p := range paragraphs {
		place := s.Index.Place(int(p))
		set, known := byText[place]
		if !known {
			numbers := s.outermost(int(p), counts, &scratch)
			key := setKey(numbers)
			set, known = byPhrases[key]
			if !known {
				set, byPhrases[key] = len(sets), len(sets)
				sets = append(sets, Wording{Phrases: numbers})
			}
			byText[place] = set
			for _, number := range numbers {
				sets[set].Weight += s.Phrases[number].quality()
			}
		}
		sets[set].Paragraphs = append(sets[set].Paragraphs, p)
	}
	sets = slices.DeleteFunc(sets, func(w Wording) bool { return len(w.Paragraphs) < 2 || len(w.Phrases) == 0 })
	slices.SortStableFunc(sets, func(a, b Wording) int { return cmp.Compare(b.Weight, a.Weight) })
	return sets
}

// outermost lists, in reading order, a paragraph's phrases that count and are not inside another that does.
func (s *Set) outermost(paragraph int, counts func(number int32) bool, scratch *seen) (numbers []int32) {
	scratch.clear()
	reached := int32(0)
	for _, u := range s.inReadingOrder(paragraph) {
		if end := u.at + int32(len(s.Phrases[u.phrase].Words)); end > reached && counts(u.phrase) {
			reached = end
			if scratch.add(u.phrase) {
				numbers = append(numbers, u.phrase)
			}
		}
	}
	return numbers
}

// inReadingOrder lists a paragraph's uses from its start, the longer first of two that start together.
func (s *Set) inReadingOrder(paragraph int) []use {
	uses := slices.Clone(s.usesIn(paragraph))
	slices.SortFunc(uses, func(a, b use) int {
		return cmp.Or(int(a.at-b.at), len(s.Phrases[b.phrase].Words)-len(s.Phrases[a.phrase].Words))
	})
	return uses
}

func setKey(numbers []int32) string {
	key := make([]byte, 0, 4*len(numbers))
	for _, number := range slices.Sorted(slices.Values(numbers)) {
		key = binary.LittleEndian.AppendUint32(key, uint32(number))
	}
	return string(key)
}
