package phrase

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"upwrite/analysis/corpus"
	"upwrite/analysis/word"
	"upwrite/analysis/work"
)

// describe turns the candidates that were kept or banned into a Set.
func (t *text) describe(ctx context.Context, kept, banned []*candidate) (*Set, error) {
	all := slices.Concat(kept, banned)
	phrases := make([]Phrase, len(all))
	scratch := make([]seen, work.Workers())
	for i := range scratch {
		scratch[i] = newSeen(len(t.Corpus.Documents))
	}
	err := work.Each(ctx, len(all), 64, func(worker, lo, hi int) {
		for i := lo; i < hi; i++ {
			phrases[i] = t.count(all[i], &scratch[worker])
		}
	})
	if err != nil {
		return nil, err
	}
	if err := t.spell(ctx, all, phrases); err != nil {
		return nil, err
	}
	s := &Set{Index: t.Index, Phrases: phrases[:len(kept):len(kept)], Banned: phrases[len(kept):]}
	t.placeUses(s, kept)
	return s, nil
}

func (t *text) count(c *candidate, documents *seen) Phrase {
	p := Phrase{Words: c.words, Own: c.owned, Score: c.score, Spread: c.spread, Cohesion: c.cohesion, Pinned: c.pinned,
		given: c.pinned || c.banned}
	documents.clear()
	for _, at := range c.positions {
		owner := t.owner(at)
		copies := t.Copies(int(owner))
		p.Count += len(copies)
		if last := len(p.Paragraphs) - 1; last >= 0 && p.Paragraphs[last] == owner {
			continue
		}
		p.Paragraphs = append(p.Paragraphs, owner)
		for _, paragraph := range copies {
			if documents.add(t.documentOf[paragraph]) {
				p.Documents++
			}
		}
	}
	return p
}

// spell gives each phrase the commonest spelling in a sample of its occurrences. The samples are
// read paragraph by paragraph, so that none is split into words twice.
func (t *text) spell(ctx context.Context, all []*candidate, phrases []Phrase) error {
	type reading struct {
		at, phrase int32
		spelling   string
	}
	var readings []reading
	starts := make([]int, len(all)+1)
	for i, c := range all {
		for _, at := range work.Midpoints(c.positions, min(15, 1+2*(len(c.positions)/12))) {
			readings = append(readings, reading{at: at, phrase: int32(i)})
		}
		starts[i+1] = len(readings)
	}
	order := make([]uint64, len(readings))
	for i, r := range readings {
		order[i] = uint64(r.at)<<32 | uint64(i)
	}
	slices.Sort(order)
	paragraphOf := func(i int) int32 { return t.owner(int32(order[i] >> 32)) }
	err := work.Each(ctx, len(order), 1024, func(_, lo, hi int) {
		var spans []corpus.Span
		// A batch takes the paragraphs whose first reading falls in it.
		for lo > 0 && lo < hi && paragraphOf(lo) == paragraphOf(lo-1) {
			lo++
		}
		for i := lo; i < hi; {
			p := paragraphOf(i)
			text := t.Corpus.Paragraphs[p].Text
			spans = t.Split(spans[:0], text)
			start, _ := t.Range(int(p))
			for ; i < len(order) && paragraphOf(i) == p; i++ {
				r := &readings[uint32(order[i])]
				words := spans[r.at-start:][:len(all[r.phrase].words)]
				r.spelling = word.Stretch(text, words).Of(text)
			}
		}
	})
	for i := range phrases {
		most := 0
		for _, r := range readings[starts[i]:starts[i+1]] {
			votes := 0
			for _, other := range readings[starts[i]:starts[i+1]] {
				if other.spelling == r.spelling {
					votes++
				}
			}
			// Of equally common spellings, the one in lower case sorts last.
			if cmp.Or(votes-most, strings.Compare(r.spelling, phrases[i].Text)) > 0 {
				most, phrases[i].Text = votes, r.spelling
			}
		}
	}
	return err
}

// placeUses files every occurrence of the kept phrases under its paragraph.
func (t *text) placeUses(s *Set, kept []*candidate) {
	s.useStarts = make([]int32, len(t.Distinct)+1)
	for _, c := range kept {
		for _, at := range c.positions {
			s.useStarts[t.placeOf(at)+1]++
		}
	}
	for place := range t.Distinct {
		s.useStarts[place+1] += s.useStarts[place]
	}
	s.uses = make([]use, s.useStarts[len(t.Distinct)])
	next := slices.Clone(s.useStarts)
	for number, c := range kept {
		for i, at := range c.positions {
			place := t.placeOf(at)
			s.uses[next[place]] = use{at, int32(number), c.own[i]}
			next[place]++
		}
	}
}
