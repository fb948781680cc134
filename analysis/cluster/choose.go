package cluster

import (
	"cmp"
	"math"
	"slices"
	"unicode"
	"unicode/utf8"

	"upwrite/analysis/corpus"
	"upwrite/analysis/word"
)

// consider scores a phrase by the worth of its words, the rows that hold it, and whether it is whole.
func (m *miner) consider(places []place, length, rows int) {
	words := m.sample[places[0].row].words[places[0].at:][:length]
	p := phrase{words: words, worth: make([]float32, length), share: m.share(rows), seen: places}
	var sum, most float32
	for i, id := range words {
		if !slices.Contains(words[:i], id) {
			p.worth[i] = m.counts[id].worth
			sum, most = sum+p.worth[i], max(most, p.worth[i])
		}
	}
	// The best word counts in full and the others in part, or the longest phrase would always win.
	const otherWords, coverage, eachWord = 0.7, 0.65, 0.96
	p.score = (most + otherWords*(sum-most)) *
		float32(math.Pow(float64(p.share), coverage)*math.Pow(eachWord, float64(length)))
	p.score *= m.form(p) * m.wholeness(places, length)
	m.found = append(m.found, p)
}

// form is below 1 for a phrase that reads badly alone: it ends on a word that always leads on to
// another, starts with such a word that says little, or is a single word or character.
func (m *miner) form(p phrase) float32 {
	u, first, last := m.usage, p.words[0], p.words[len(p.words)-1]
	form := 0.3 + 0.7*min(1, 2*u.finality(last))
	if u.leadsOn(last) || m.counts[last].worth < slices.Max(p.worth)/2 && u.finality(last) < 0.3 {
		form *= 0.3
	}
	if u.words[first].common || m.counts[first].worth < m.best/2 {
		form *= 0.6 + 0.4*min(1, 4*u.finality(first))
	}
	if len(p.words) == 1 {
		form *= 0.6
		if utf8.RuneCountInString(m.space.Index.Vocabulary[first]) == 1 {
			form *= 0.4
		}
	}
	return form
}

// wholeness is below 1 for a stump: a phrase that is tied by a hyphen to the word before or after
// it, or that nearly always has the same word there, unless that word only leads on to others.
func (m *miner) wholeness(places []place, length int) float32 {
	whole := float32(1)
	for _, side := range [2]struct{ word, gap int }{{-1, 0}, {length, length}} {
		// One pass finds the word that has a majority if any has (Boyer and Moore, 1981).
		leader, lead, linked := word.Unknown, 0, 0
		for _, p := range places {
			s, at, id := &m.sample[p.row], int(p.at)+side.word, word.Unknown
			if at >= 0 && at < len(s.words) && s.gaps[int(p.at)+side.gap] < word.Pause {
				id = s.words[at]
				if s.gaps[int(p.at)+side.gap] == word.Link {
					linked++
				}
			}
			if lead == 0 {
				leader = id
			}
			lead--
			if id == leader {
				lead += 2
			}
		}
		switch {
		case 2*linked > len(places):
			whole *= 0.4
		case 2*lead <= len(places) || leader == word.Unknown || m.usage.words[leader].number:
		case m.usage.finality(leader) > 0.25 || side.word < 0 && m.counts[leader].lift > 4:
			whole *= 0.7
		}
	}
	return whole
}

// choose picks the best phrases one by one, each scored for what it adds to those before it.
// The first holds the word that is worth most. One of several words is among the leading ones.
func (m *miner) choose() (chosen []phrase) {
	const shortlist = 150
	slices.SortStableFunc(m.found, func(a, b phrase) int { return cmp.Compare(b.score, a.score) })
	first := slices.IndexFunc(m.found, func(p phrase) bool { return slices.Max(p.worth) >= 0.9*m.best })
	var used []int32 // stems
	for best := first; best != none && len(chosen) < mostPhrases; {
		chosen = append(chosen, m.found[best])
		for _, id := range m.found[best].words {
			used = append(used, m.space.Stem(id))
		}
		most := chosen[0].score / 8
		best = none
		for i, p := range m.found[:min(len(m.found), shortlist)] {
			if gain := m.gain(p, used); gain > most && !slices.ContainsFunc(chosen, p.repeats) {
				best, most = i, gain
			}
		}
	}
	best := slices.IndexFunc(m.found, phrase.several)
	if best == none || slices.ContainsFunc(chosen[:min(len(chosen), leadingPhrases)], phrase.several) {
		return chosen
	}
	chosen = slices.DeleteFunc(chosen, m.found[best].repeats)
	return slices.Insert(chosen, min(len(chosen), leadingPhrases-1), m.found[best])
}

// gain is a phrase's score, less for as much of its worth as lies in stems that are used already.
func (m *miner) gain(p phrase, used []int32) float32 {
	var fresh, all float32
	for i, id := range p.words {
		all += p.worth[i]
		if !slices.Contains(used, m.space.Stem(id)) {
			fresh += p.worth[i]
		}
	}
	return p.score * fresh / all * fresh / all
}

// spell returns a phrase as the text has it: of a few of its places, the one with fewest capitals.
func (m *miner) spell(p phrase) (text string) {
	const tries = 4
	x, fewest := m.space.Index, math.MaxInt
	// Cutting a paragraph into words again is the slow part, so those already cut come first.
	slices.SortStableFunc(p.seen, func(a, b place) int {
		return cmp.Compare(len(m.sample[b.row].spans), len(m.sample[a.row].spans))
	})
	for _, at := range p.seen[:min(len(p.seen), tries)] {
		s := &m.sample[at.row]
		if s.spans == nil {
			s.spans = x.Spans(s.paragraph)
		}
		span := corpus.Span{Start: s.spans[at.at].Start, End: s.spans[int(at.at)+len(p.words)-1].End}
		spelling, capitals := span.Of(x.Corpus.Paragraphs[s.paragraph].Text), 0
		for _, r := range spelling {
			if unicode.IsUpper(r) {
				capitals++
			}
		}
		if capitals < fewest {
			text, fewest = spelling, capitals
		}
		if fewest == 0 {
			break
		}
	}
	return text
}
