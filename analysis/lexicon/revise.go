package lexicon

import (
	"slices"
)

// Cutting one run at a time cannot undo a habit: once "of the" is a common word, it is the best
// reading everywhere. So every so often all the uses of a word, or of a pair, are judged at once,
// by whether the parts behave as free words or as pieces of words.

// The weights of the evidence for splitting a word in two.
const (
	splitBias    = 4.9
	fitWeight    = 1    // the parts have the neighbours that the whole has
	boundWeight  = 0.9  // against: the parts are often the start or end of other words
	rarityWeight = 0.4  // against: the whole is commoner than a part
	sizeWeight   = 0.15 // the whole is long
)

// The weights of the evidence for joining two neighbours.
const (
	joinBias     = -5.9
	suffixWeight = 2   // the second ends many words and starts few runs
	prefixWeight = 0.4 // the first starts many words
	pullWeight   = 0.7 // they meet more often than chance would have it
	countWeight  = 0.6 // and often
	usualWeight  = 2   // the result has a length that most words of its script have
)

// profile is how a word behaves.
type profile struct {
	class                class // of its first symbol
	length               int
	count, before, after float32
	heads, tails         float32 // the other words that start with it, and that end with it
	size                 float32 // the information in its symbols, a length that means the same in all scripts
	bound, suffix        float32 // evidence that it is a piece of words, and an ending
}

// halves is a way to split a word into two others.
type halves struct {
	first, second token
	// fits sums how much better than chance the first half accounts for the words before the whole,
	// and the second for those after it.
	fits [2]float32
}

// profiles describes each word, and finds its halves. Both are by node.
func (m *model) profiles() ([]profile, [][]halves) {
	profiles, splits := make([]profile, len(m.nodes)), make([][]halves, len(m.nodes))
	var word []symbol
	for id, n := range m.nodes {
		if n.count == 0 {
			continue
		}
		p := &profiles[id]
		p.count, p.before, p.after = float32(n.count), float32(n.before), float32(n.after)
		word = m.spell(word[:0], int32(id))
		p.length = len(word)
		if p.length > 0 {
			p.class = m.spelling.classes[word[0]]
		}
		for at, s := range word {
			p.size -= ln(m.spelling.frequency(s))
			first, second := token{int32(at), m.find(word[:at])}, token{int32(len(word) - at), m.find(word[at:])}
			if at > 0 {
				profiles[first.node].heads++
				profiles[second.node].tails++
			}
			if first.node != 0 && second.node != 0 {
				splits[id] = append(splits[id], halves{first: first, second: second})
			}
		}
	}
	for id := range profiles {
		if p := &profiles[id]; p.count > 0 {
			const typesPerUse = 4
			p.bound = ln(1+typesPerUse*p.heads/(p.count+1)) + ln(1+typesPerUse*p.tails/(p.count+1))
			opens, expected := float32(m.pairs.count(edge, int32(id))), p.count*profiles[edge].count/float32(m.tokens)
			p.suffix = ln(1 + (p.tails+1)/(p.before+1)*(expected+1)/(opens+1))
		}
	}
	return profiles, splits
}

// measureFits fills in the fits of all halves.
func (m *model) measureFits(profiles []profile, splits [][]halves) {
	fit := func(met int32, neighbour, half *profile, variety float32) float32 {
		const discount = 0.7
		return ln((max(float32(met)-discount, 0)*float32(m.tokens)/neighbour.count + discount*variety +
			1) / (half.count + 1))
	}
	for pair := range m.pairs.counts() {
		for i, h := range splits[pair.b] {
			first := &profiles[h.first.node]
			splits[pair.b][i].fits[0] += float32(pair.value) *
				fit(m.pairs.count(pair.a, h.first.node), &profiles[pair.a], first, first.before)
		}
		for i, h := range splits[pair.a] {
			second := &profiles[h.second.node]
			splits[pair.a][i].fits[1] += float32(pair.value) *
				fit(m.pairs.count(h.second.node, pair.b), &profiles[pair.b], second, second.after)
		}
	}
}

// pull is the pointwise mutual information of two words that met some times.
func (m *model) pull(met, first, second float32) float32 {
	return ln(met * float32(m.tokens) / (first * second))
}

// splitPhrases splits the words that are really two free words in a row.
func (t *trainer) splitPhrases() {
	m := t.model
	profiles, splits := m.profiles()
	m.measureFits(profiles, splits)
	chosen := make([]*halves, len(profiles))
	for id, ways := range splits {
		if m.nodes[id].favour > 0 {
			continue
		}
		whole, best := &profiles[id], float32(0)
		for i, h := range ways {
			a, b := &profiles[h.first.node], &profiles[h.second.node]
			met := whole.count + float32(m.pairs.count(h.first.node, h.second.node))
			fit := (h.fits[0] + h.fits[1] + min(h.fits[0], h.fits[1])) / (whole.count + 1)
			evidence := splitBias - m.pull(met, a.count+whole.count, b.count+whole.count) + fitWeight*fit -
				boundWeight*(a.bound+b.bound) - rarityWeight*ln(1+whole.count/min(a.count, b.count)) +
				sizeWeight*whole.size
			if evidence > best {
				best, chosen[id] = evidence, &ways[i]
			}
		}
	}
	t.rewrite(func(out, in []token) []token {
		for _, word := range in {
			if h := chosen[word.node]; h != nil {
				out = append(out, h.first, h.second)
			} else {
				out = append(out, word)
			}
		}
		return out
	})
}

// joinPieces joins the neighbours that are really one word.
func (t *trainer) joinPieces() {
	m := t.model
	profiles, _ := m.profiles()
	joined := newTable()
	for pair := range m.pairs.counts() {
		a, b, met := &profiles[pair.a], &profiles[pair.b], float32(pair.value)
		if pair.a == edge || pair.b == edge || a.length+b.length > longestWord {
			continue
		}
		if m.nodes[pair.a].favour > 0 && m.nodes[pair.b].favour > 0 {
			continue
		}
		lengths := &m.spelling.typeLengths[a.class]
		usual := float32(lengths[a.length+b.length]) / float32(lengths[0])
		evidence := joinBias + suffixWeight*b.suffix + prefixWeight*ln((a.heads+1)/(a.after+1)) +
			pullWeight*m.pull(met, a.count, b.count) + countWeight*ln(met) + usualWeight*usual*usual
		if evidence > 0 {
			joined.add(pair.a, pair.b, 1)
		}
	}
	t.rewrite(func(out, in []token) []token {
		for i, word := range in {
			if last := len(out) - 1; i > 0 && out[last].length+word.length <= longestWord &&
				joined.count(in[i-1].node, word.node) > 0 {
				out[last] = token{length: out[last].length + word.length}
			} else {
				out = append(out, word)
			}
		}
		return out
	})
}

// rewrite changes the words of every run by a function that appends the new ones, and keeps the counts true.
func (t *trainer) rewrite(change func(out, in []token) []token) {
	var changed []token
	for run, tokens := range t.cuts {
		changed = change(changed[:0], tokens)
		if !slices.Equal(changed, tokens) {
			t.count(run, -1)
			t.cuts[run] = append(tokens[:0], changed...)
			t.count(run, 1)
		}
	}
}
