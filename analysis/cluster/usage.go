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
	word.Usage             // of the rows
	words      []wordUsage // by id
	typical    int         // words in a paragraph
	// closing is the share of all words that stand before punctuation or at a paragraph's end.
	closing float32
}

type wordUsage struct {
	number bool // it holds a digit or no letter, or it numbers items, as "(b)" and "(iv)" do
	common bool // it is one of the few words that make up a third of the text
}

func newUsage(space *vector.Space) *usage {
	x := space.Index
	firsts := make([]int32, space.Rows())
	for row := range firsts {
		firsts[row] = space.Paragraphs(row)[0]
	}
	u := &usage{Usage: x.Usage(firsts), words: make([]wordUsage, len(x.Vocabulary)), typical: space.TypicalWords()}
	for _, closing := range u.Closing {
		u.closing += float32(closing) / float32(max(u.Total, 1))
	}

	var frequent []int
	for id, folded := range x.Vocabulary {
		w := &u.words[id]
		numbersItems := len(folded) <= len("viii") && folded < "\x80" && u.Alone[id] > max(10, u.Counts[id]/2)
		w.number = numbersItems || strings.ContainsFunc(folded, unicode.IsDigit) ||
			!strings.ContainsFunc(folded, unicode.IsLetter)
		if !w.number && int(u.Counts[id]) > u.Total/2000 {
			frequent = append(frequent, id)
		}
	}
	slices.SortStableFunc(frequent, func(a, b int) int { return cmp.Compare(u.Counts[b], u.Counts[a]) })
	for rest := u.Total / 3; rest > 0 && len(frequent) > 0; frequent = frequent[1:] {
		u.words[frequent[0]].common = true
		rest -= int(u.Counts[frequent[0]])
	}
	return u
}

// inParagraphs reports whether the corpus is mostly full paragraphs, and not short lines.
func (u *usage) inParagraphs() bool { return u.typical >= 30 }

// finality compares how often a word ends a clause with how often words do. It is near 0 for
// those that always lead on to another, such as articles and prepositions, and at most 1.
func (u *usage) finality(id int32) float32 {
	const prior = 8
	return min(1, (float32(u.Closing[id])/max(u.closing, 1e-6)+prior)/(float32(u.Counts[id])+prior))
}

// leadsOn reports whether a word is grammar that seldom ends a clause, such as "and".
func (u *usage) leadsOn(id int32) bool { return u.words[id].common && u.finality(id) < 0.7 }
