package cluster

import (
	"cmp"
	"math"
	"slices"
	"unicode"

	"upwrite/analysis/corpus"
	"upwrite/analysis/word"
)

// phrase is a run of words that a cluster's paragraphs share.
type phrase struct {
	text  string
	words []int32
	worth []float32 // of each word, in telling the cluster from the rest of the corpus
	score float32
	share float32 // of the rows sampled, that hold it
	seen  []place // some of where it stands
}

func (p phrase) at(words []int32, at int) bool {
	return at+len(p.words) <= len(words) && slices.Equal(words[at:at+len(p.words)], p.words)
}

func (p phrase) in(words []int32) bool {
	for at, id := range words {
		if len(p.words) > 0 && id == p.words[0] && p.at(words, at) {
			return true
		}
	}
	return false
}

// overlaps reports whether either phrase is part of the other.
func (p phrase) overlaps(q phrase) bool { return p.in(q.words) || q.in(p.words) }

// place is a word's position in a row of the miner's sample.
type place struct{ row, at int16 }

type sampled struct {
	paragraph int
	words     []int32
	gaps      []word.Gap
	spans     []corpus.Span // once a phrase has been spelt from it
}

// miner finds the phrases that set a cluster apart, in a bounded sample of its typical rows.
// It starts at the words that are far commoner there than elsewhere, and extends them word by word.
type miner struct {
	tree    *Tree
	sample  []sampled
	longest int         // words in a phrase
	least   int         // rows that a phrase must be in
	counts  []wordCount // by word
	met     []int32     // the words whose counts are in use
	best    float32     // the greatest worth of a word
	found   []phrase
}

type wordCount struct {
	uses, rows, lastRow int16
	worth               float32
}

const (
	longestPhrase = 7
	mostPhrases   = 6
	sampledWords  = 160 // of a row
)

// mine returns the phrases of up to some length, best first, in rows that stand for one of so many clusters.
func (m *miner) mine(t *Tree, rows []placed, clusters, longest int) []phrase {
	m.tree, m.longest, m.found = t, longest, m.found[:0]
	if m.counts == nil {
		m.counts = make([]wordCount, len(t.usage.words))
	}
	m.read(rows)
	m.weighWords(clusters)
	var starts []place
	for row, s := range m.sample {
		for at, id := range s.words {
			if m.isTelling(id) {
				starts = append(starts, place{int16(row), int16(at)})
			}
		}
	}
	m.extend(starts, 0)
	for _, id := range m.met {
		m.counts[id] = wordCount{}
	}
	chosen := choose(m.found, longest > 2)
	for i := range chosen {
		chosen[i].text, chosen[i].seen = m.spell(chosen[i]), nil
	}
	return chosen
}

func (m *miner) read(rows []placed) {
	space := m.tree.space
	m.sample, m.least = m.sample[:0], min(len(rows), max(2, len(rows)/10))
	for _, r := range rows {
		row := int(r.row)
		p, words := int(space.Paragraphs(row)[0]), space.Words(row)
		start, _ := space.Index.Range(p)
		m.sample = append(m.sample, sampled{paragraph: p, words: words[:min(len(words), sampledWords)], gaps: space.Index.Gaps[start:]})
	}
}

// weighWords gives each word of the sample a worth: how much commoner it is there than in the
// corpus, times how much it says about any paragraph, times how many rows hold it.
func (m *miner) weighWords(clusters int) {
	m.met, m.best = m.met[:0], 0
	total := 0
	for row, s := range m.sample {
		total += len(s.words)
		for _, id := range s.words {
			if id == word.Unknown {
				continue
			}
			count := &m.counts[id]
			if count.uses++; count.uses == 1 {
				m.met = append(m.met, id)
			}
			if int(count.lastRow) != row+1 {
				count.lastRow = int16(row + 1)
				count.rows++
			}
		}
	}
	u := m.tree.usage
	for _, id := range m.met {
		count := &m.counts[id]
		if int(count.rows) < m.least || u.words[id].number {
			continue
		}
		// With few clusters, each is much of the corpus, and no word can be far commoner in it.
		ratio := float64(count.uses)/float64(total)*float64(u.total)/float64(u.words[id].count) + 1/float64(clusters)
		share := float64(count.rows) / float64(len(m.sample))
		count.worth = float32(max(0, math.Log(ratio)) * math.Pow(float64(m.tree.space.Weight(id)), float64(0.5)) * math.Pow(share, float64(0.5)))
		m.best = max(m.best, count.worth)
	}
}

// isTelling reports whether a word is worth enough to start a phrase.
func (m *miner) isTelling(id int32) bool {
	return id != word.Unknown && m.counts[id].worth > m.best*float32(float64(0.2))
}

// extend sorts the places where a phrase of some length stands by the word that follows, and takes
// up each longer phrase that enough rows hold.
func (m *miner) extend(places []place, length int) {
	next := func(p place) int32 {
		s, at := &m.sample[p.row], int(p.at)+length
		if at >= len(s.words) || s.words[at] == word.Unknown || length > 0 && s.gaps[at] >= word.Pause || m.tree.usage.words[s.words[at]].number {
			return word.Unknown
		}
		return s.words[at]
	}
	keys := make([]uint64, 0, len(places))
	for _, p := range places {
		if id := next(p); id != word.Unknown && int(m.counts[id].rows) >= m.least {
			keys = append(keys, uint64(id)<<32|uint64(p.row)<<16|uint64(p.at))
		}
	}
	slices.Sort(keys)
	for len(keys) > 0 {
		run, rows := 1, 1
		for ; run < len(keys) && keys[run]>>32 == keys[0]>>32; run++ {
			if keys[run]>>16 != keys[run-1]>>16 {
				rows++
			}
		}
		if rows >= m.least {
			longer := make([]place, run)
			for i, key := range keys[:run] {
				longer[i] = place{int16(key >> 16), int16(key)}
			}
			m.consider(longer, length+1, rows)
			if length+1 < m.longest {
				m.extend(longer, length+1)
			}
		}
		keys = keys[run:]
	}
}

// consider scores a phrase by the worth of its words, the rows that hold it, and whether it is whole.
func (m *miner) consider(places []place, length, rows int) {
	words := m.sample[places[0].row].words[places[0].at:][:length]
	p := phrase{words: words, worth: make([]float32, length), share: float32(rows) / float32(len(m.sample)), seen: places}
	var sum, most float32
	for i, id := range words {
		if !slices.Contains(words[:i], id) {
			p.worth[i] = m.counts[id].worth
			sum, most = sum+p.worth[i], max(most, p.worth[i])
		}
	}
	// The best word counts in full and the others in part, or the longest phrase would always win.
	value := most + float32(float64(0.6))*(sum-most)
	u, last := m.tree.usage, words[length-1]
	ending := float32(float64(0.3)) + float32(1-float64(0.3))*min(1, float32(float64(2))*u.finality(last))
	opening := float32(1)
	if u.words[words[0]].common || m.counts[words[0]].worth < m.best/2 {
		opening = float32(float64(0.6)) + float32(1-float64(0.6))*min(1, 4*u.finality(words[0]))
	}
	p.score = value * float32(math.Pow(float64(p.share), float64(0.5))*math.Pow(float64(0.96), float64(length))) * ending * opening * m.wholeness(places, length)
	if length == 1 {
		p.score *= float32(float64(0.6))
	}
	m.found = append(m.found, p)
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
			if lead--; id == leader {
				lead += 2
			}
		}
		if 2*linked > len(places) {
			whole *= 0.4
		} else if leader != word.Unknown && 2*lead > len(places) && m.tree.usage.finality(leader) > 0.25 && !m.tree.usage.words[leader].number {
			whole *= float32(float64(0.7))
		}
	}
	return whole
}

// choose picks the best phrases one by one, each scored for what it adds to those before it.
// A phrase of several words is always among the first two, if there is one.
func choose(found []phrase, long bool) (chosen []phrase) {
	var used []int32
	gain := func(p phrase) float32 {
		var fresh, all float32
		for i, id := range p.words {
			if all += p.worth[i]; !slices.Contains(used, id) {
				fresh += p.worth[i]
			}
		}
		if slices.ContainsFunc(chosen, func(q phrase) bool { return len(q.words) > 1 && len(p.words) > 1 && p.overlaps(q) }) {
			return 0
		}
		if long && len(chosen) == 1 && len(chosen[0].words) == 1 && len(p.words) > 1 {
			return p.score * (1 + fresh/all) * 1e3
		}
		return p.score * fresh / all * fresh / all
	}
	slices.SortStableFunc(found, func(a, b phrase) int { return cmp.Compare(b.score, a.score) })
	found = found[:min(len(found), 150)]
	for len(chosen) < mostPhrases {
		best, most := none, float32(0)
		for i, p := range found {
			if g := gain(p); g > most {
				best, most = i, g
			}
		}
		if best == none {
			break
		}
		chosen, used = append(chosen, found[best]), append(used, found[best].words...)
	}
	return chosen
}

// spell returns a phrase as the text has it: of a few of its places, the one with fewest capitals.
func (m *miner) spell(p phrase) (text string) {
	const tries = 4
	x, fewest := m.tree.space.Index, math.MaxInt
	// Cutting a paragraph into words again is the slow part, so those already cut come first.
	slices.SortStableFunc(p.seen, func(a, b place) int { return cmp.Compare(len(m.sample[b.row].spans), len(m.sample[a.row].spans)) })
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
