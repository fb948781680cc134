package cluster

import (
	"upwrite/analysis/vector"
	"upwrite/analysis/word"
	"upwrite/analysis/work"
)

// "No comment" and "Don't know" share a word with some fuller answer, and would be drawn into its
// cluster. "Parking" is as short, and belongs in one. They differ in that the fuller paragraphs
// which say "parking" are alike, while those which say "know" are about anything.

// briefWords is the length up to which a row must show that it has a subject: half the typical
// length, and at most a short sentence. In repetitive text a short line is a message like any other.
func briefWords(space *vector.Space, u *usage) int {
	const shortSentence = 5
	if space.Style().Repetitive {
		return 0
	}
	return min(shortSentence, u.typical/2-1)
}

// subject is what the fuller rows that have a stem show of it.
type subject struct {
	rows     int
	likeness float32 // the mean cosine of two of them
}

// subjects describes the stems of the brief rows.
type subjects map[int32]subject

func findSubjects(space *vector.Space, brief int) subjects {
	const sampled = 64 // rows for each stem
	holders := make([][]int32, space.TermCount())
	eachStem := func(fuller bool, visit func(row, stem int32)) {
		for row := range space.Rows() {
			if words := space.Words(row); len(words) > brief == fuller {
				for _, id := range words {
					if id != word.Unknown && space.Stem(id) != none {
						visit(int32(row), space.Stem(id))
					}
				}
			}
		}
	}
	found := subjects{}
	eachStem(false, func(_, stem int32) { holders[stem], found[stem] = []int32{}, subject{} })
	if len(found) == 0 {
		return found
	}
	eachStem(true, func(row, stem int32) {
		rows := holders[stem]
		if rows != nil && (len(rows) == 0 || rows[len(rows)-1] != row) {
			holders[stem] = append(rows, row)
		}
	})
	sum := vector.NewSum(space.Dims())
	for stem := range found {
		clear(sum.Total)
		rows := work.Evenly(holders[stem], sampled)
		for _, row := range rows {
			sum.Add(1, space.Smooth(int(row)))
		}
		n := float32(len(rows))
		pairs := (n + 1) * (n + 1) // more than there are, which draws a few rows towards 0
		found[stem] = subject{len(holders[stem]), max(0, vector.Dot(sum.Total, sum.Total)-n) / pairs}
	}
	return found
}

// named reports whether a brief row's words, by their weights, are those of a subject. A word that
// stands alone more often than in fuller rows is a stock reply, whatever those few rows are about.
func (s subjects) named(space *vector.Space, row int) bool {
	// Non-answers among survey answers and bank queries score up to 0.09, and nine in ten short
	// answers over 0.19.
	const least = 0.1
	const meaningless = 2 // the weight of a single letter, or of a word that no other row has
	var sum, weights float32
	for _, id := range space.Words(row) {
		if id == word.Unknown || space.Stem(id) == none || isLetter(space.Index.Vocabulary[id]) {
			weights += meaningless
			continue
		}
		found := s[space.Stem(id)]
		within := float32(found.rows+1) / float32(found.rows+len(space.Paragraphs(row)))
		sum += space.Weight(id) * found.likeness * within
		weights += space.Weight(id)
	}
	return sum >= least*weights
}
