package cluster

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"upwrite/analysis/vector"
	"upwrite/analysis/word"
)

// usage is how the corpus uses each word. It stands in for a stop list, in any language.
type usage struct {
	words   []wordUsage // by id
	total   float32
	typical int // words in a paragraph
	// closing is the share of all words that stand before punctuation or at a paragraph's end.
	closing float32
}

type wordUsage struct {
	count, closing, alone int32 // alone: with punctuation on both sides
	number                bool  // it holds a digit or no letter, or it numbers items, as "(b)" and "(iv)" do
	common                bool  // it is one of the few words that make up a third of the text
}

func newUsage(space *vector.Space) *usage {
	x := space.Index
	u := &usage{words: make([]wordUsage, len(x.Vocabulary)), typical: space.TypicalWords()}
	total, closing := 0, 0
	for row := range space.Rows() {
		start, end := x.Range(int(space.Paragraphs(row)[0]))
		for at := start; at < end; at++ {
			w := &u.words[x.IDs[at]]
			w.count++
			if at+1 == end || x.Gaps[at+1] >= word.Pause {
				w.closing++
				closing++
				if x.Gaps[at] >= word.Pause {
					w.alone++
				}
			}
		}
		total += int(end - start)
	}
	u.total, u.closing = float32(total), float32(closing)/float32(max(total, 1))

	var frequent []int
	for id, folded := range x.Vocabulary {
		w := &u.words[id]
		numbersItems := len(folded) <= len("viii") && folded < "\x80" && w.alone > max(10, w.count/2)
		w.number = numbersItems || strings.ContainsFunc(folded, unicode.IsDigit) || !strings.ContainsFunc(folded, unicode.IsLetter)
		if !w.number && int(w.count) > total/2000 {
			frequent = append(frequent, id)
		}
	}
	slices.SortStableFunc(frequent, func(a, b int) int { return cmp.Compare(u.words[b].count, u.words[a].count) })
	for rest := total / 3; rest > 0 && len(frequent) > 0; frequent = frequent[1:] {
		u.words[frequent[0]].common = true
		rest -= int(u.words[frequent[0]].count)
	}
	return u
}

// inParagraphs reports whether the corpus is mostly full paragraphs, and not short lines.
func (u *usage) inParagraphs() bool { return u.typical >= 30 }

// finality compares how often a word ends a clause with how often words do. It is near 0 for
// those that always lead on to another, such as articles and prepositions, and at most 1.
func (u *usage) finality(id int32) float32 {
	const prior = 8
	w := u.words[id]
	return min(1, (float32(w.closing)/max(u.closing, 1e-6)+prior)/(float32(w.count)+prior))
}
