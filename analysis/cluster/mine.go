package cluster

import (
	"math"
	"slices"
	"unicode"
	"unicode/utf8"

	"upwrite/analysis/corpus"
	"upwrite/analysis/vector"
	"upwrite/analysis/word"
)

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
	space  *vector.Space
	usage  *usage
	sample []sampled
	least  int         // rows that a phrase must be in
	counts []wordCount // by word
	met    []int32     // the words whose counts are in use
	best   float32     // the greatest worth of a word
	found  []phrase
}

type wordCount struct {
	uses, rows, lastRow int16
	early               int16   // rows that have it among their first words
	lift                float32 // how many times commoner it is here than in the corpus
	worth               float32
}

const (
	longestPhrase  = 7
	mostPhrases    = 6
	leadingPhrases = 3 // speak for the cluster, and make its core
	earlyWords     = 8
	mostSampled    = 120 // rows
	sampledWords   = 160 // of a row
)

// mine returns the phrases, best first, in paragraphs that stand for one of so many clusters.
func (m *miner) mine(paragraphs []int32, clusters int) []phrase {
	m.found = m.found[:0]
	if m.counts == nil {
		m.counts = make([]wordCount, len(m.usage.words))
	}
	m.read(paragraphs)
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
	chosen := m.choose()
	for i := range chosen {
		chosen[i].text, chosen[i].seen = m.spell(chosen[i]), nil
	}
	return chosen
}

func (m *miner) read(paragraphs []int32) {
	m.sample, m.least = m.sample[:0], min(len(paragraphs), max(2, len(paragraphs)/10))
	for _, p := range paragraphs {
		row := m.space.Row(int(p))
		first, words := int(m.space.Paragraphs(row)[0]), m.space.Words(row)
		start, _ := m.space.Index.Range(first)
		m.sample = append(m.sample, sampled{
			paragraph: first, words: words[:min(len(words), sampledWords)], gaps: m.space.Index.Gaps[start:],
		})
	}
}

// weighWords gives each word of the sample a worth: how much commoner it is there than in the
// corpus, times how much it says about any paragraph, times how many rows hold it.
func (m *miner) weighWords(clusters int) {
	m.met, m.best = m.met[:0], 0
	total := 0
	for row, s := range m.sample {
		total += len(s.words)
		for at, id := range s.words {
			if id == word.Unknown {
				continue
			}
			count := &m.counts[id]
			count.uses++
			if count.uses == 1 {
				m.met = append(m.met, id)
			}
			if int(count.lastRow) != row+1 {
				count.lastRow = int16(row + 1)
				count.rows++
				if at < earlyWords {
					count.early++
				}
			}
		}
	}
	for _, id := range m.met {
		count, usage := &m.counts[id], m.usage.words[id]
		if int(count.rows) < m.least || usage.number || isLetter(m.space.Index.Vocabulary[id]) {
			continue
		}
		// With few clusters, each is much of the corpus, and no word can be far commoner in it.
		count.lift = float32(count.uses)/float32(total)*float32(m.usage.Total)/float32(m.usage.Counts[id]) +
			1/float32(clusters)
		share := m.share(int(count.rows))
		if m.usage.inParagraphs() {
			// A full paragraph tends to name its subject first, and its commonest words are grammar.
			share += 1.5 * float32(count.early) / float32(len(m.sample))
			if usage.common {
				share /= 8
			}
		}
		if m.space.Index.IsName(id) {
			// A name that a few of the rows share is who or where, and not what.
			share *= min(1, 2*m.share(int(count.rows)))
		}
		count.worth = float32(max(0, math.Log(float64(count.lift))) * math.Sqrt(float64(m.space.Weight(id))) *
			math.Pow(float64(share), 0.75))
		m.best = max(m.best, count.worth)
	}
}

// share is the part of the sample that so many rows are. The first row hardly counts: any phrase has one.
func (m *miner) share(rows int) float32 { return (float32(rows) - 0.9) / float32(len(m.sample)) }

// isLetter reports whether a word is a single letter of an alphabet.
func isLetter(folded string) bool {
	r, size := utf8.DecodeRuneInString(folded)
	return size == len(folded) && unicode.IsLower(r)
}

// isTelling reports whether a word is worth enough to start a phrase.
func (m *miner) isTelling(id int32) bool {
	return id != word.Unknown && m.counts[id].worth > m.best/8
}

// extend sorts the places where a phrase of some length stands by the word that follows, and takes
// up each longer phrase that enough rows hold.
func (m *miner) extend(places []place, length int) {
	next := func(p place) int32 {
		s, at := &m.sample[p.row], int(p.at)+length
		if at >= len(s.words) || s.words[at] == word.Unknown || length > 0 && s.gaps[at] >= word.Pause ||
			m.usage.words[s.words[at]].number {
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
			if length+1 < longestPhrase {
				m.extend(longer, length+1)
			}
		}
		keys = keys[run:]
	}
}
