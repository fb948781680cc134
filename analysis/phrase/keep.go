package phrase

import (
	"cmp"
	"slices"

	"upwrite/analysis/word"
)

// obey puts the pinned and banned phrases among the candidates, in place of any with their words.
// It returns the banned ones apart too.
func (t *text) obey(candidates []*candidate, options Options) (all, banned []*candidate) {
	texts := slices.Concat(options.Banned, options.Pinned)
	if len(texts) == 0 {
		return candidates, nil
	}
	chosen := make([]*candidate, len(texts))
	byFirst := make([][]*candidate, len(t.usage.Counts))
	isChosen := func(words []int32) bool {
		return slices.ContainsFunc(byFirst[words[0]], func(c *candidate) bool { return slices.Equal(c.words, words) })
	}
	for i, text := range texts {
		c := &candidate{words: t.Read(text), banned: i < len(options.Banned), pinned: i >= len(options.Banned)}
		if len(c.words) > 0 && len(c.words) <= MaxWords && !slices.Contains(c.words, word.Unknown) &&
			!isChosen(c.words) {
			byFirst[c.words[0]] = append(byFirst[c.words[0]], c)
		}
		chosen[i] = c
	}
	for at, id := range t.IDs {
		for _, c := range byFirst[id] {
			end := at + len(c.words)
			if end <= len(t.IDs) && slices.Equal(t.IDs[at:end], c.words) &&
				t.owner(int32(at)) == t.owner(int32(end-1)) {
				c.positions = append(c.positions, int32(at))
			}
		}
	}
	all = slices.DeleteFunc(candidates, func(c *candidate) bool { return isChosen(c.words) })
	r, scratch := t.newResembler(), newSeen(len(t.Corpus.Documents))
	for _, c := range chosen {
		if len(c.positions) > 0 {
			t.measure(c, r, &scratch)
			c.merit *= t.form(c.words, len(c.positions))
			all = append(all, c)
		}
	}
	return all, chosen[:len(options.Banned)]
}

// keep is the paper's choice of useful phrases: from the longest down, the n best at each length,
// where a subphrase counts only outside the phrases kept. It returns them best first.
// A banned phrase still hides its subphrases, or its stumps would take its place.
func (t *text) keep(candidates []*candidate, perLength int) (kept []*candidate) {
	var byLength [MaxWords + 1][]*candidate
	for _, c := range candidates {
		byLength[len(c.words)] = append(byLength[len(c.words)], c)
	}
	least := t.leastCount()
	covered := make([]uint8, len(t.IDs)) // by position: how far a kept phrase runs on from it
	for length := MaxWords; length > 0; length-- {
		group := byLength[length]
		for _, c := range group {
			c.own = make([]bool, len(c.positions))
			for i, at := range c.positions {
				c.own[i] = int(covered[at]) < length
				if c.own[i] {
					c.owned++
				}
			}
			c.score = c.merit * weight(c.owned)
		}
		slices.SortFunc(group, better)
		room, taken := perLength, map[int32]bool{}
		for _, c := range group {
			if !c.pinned && !c.banned {
				// A repeat that was given a lead may also be here in its own right, at the same places.
				if room == 0 || c.owned < least || c.merit == 0 || taken[c.positions[0]] {
					continue
				}
				room, taken[c.positions[0]] = room-1, true
			}
			for _, at := range c.positions {
				for k := range int32(length) {
					covered[at+k] = max(covered[at+k], uint8(length)-uint8(k))
				}
			}
			if !c.banned {
				kept = append(kept, c)
			}
		}
	}
	slices.SortFunc(kept, better)
	return kept
}

func better(a, b *candidate) int {
	if a.pinned != b.pinned {
		if a.pinned {
			return -1
		}
		return 1
	}
	if order := cmp.Compare(b.score, a.score); order != 0 {
		return order
	}
	return slices.Compare(a.words, b.words)
}
