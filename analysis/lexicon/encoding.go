package lexicon

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"errors"
	"slices"
)

// version changes whenever saved counts would cut text differently.
const version = 2

// saved is all that a model's counts follow from.
type saved struct {
	Version int
	Writing writing
	Source  source
	Symbols []string
	Words   [][]symbol // numbered from 1, after the edge
	Known   [][]symbol
	Pairs   []int32 // in threes: a word, the word after it, their count
}

// mostTokens is far more words than a sample holds, and few enough for no count to overflow.
const mostTokens = 1 << 26

var errDamaged = errors.New("the saved lexicon is damaged or from another version")

// MarshalBinary saves what was learnt. The rules are not part of it: apply them again with With.
func (l *Lexicon) MarshalBinary() ([]byte, error) {
	s := l.model.save()
	s.Source = l.learnt
	var out bytes.Buffer
	err := gob.NewEncoder(&out).Encode(s)
	return out.Bytes(), err
}

// UnmarshalBinary fills a new Lexicon from what MarshalBinary saved.
func (l *Lexicon) UnmarshalBinary(data []byte) error {
	var s saved
	if gob.NewDecoder(bytes.NewReader(data)).Decode(&s) != nil || s.Version != version {
		return errDamaged
	}
	m, err := s.load()
	if err == nil {
		*l = Lexicon{model: m, writing: s.Writing, learnt: s.Source}
	}
	return err
}

func (m *model) save() saved {
	s := saved{Version: version, Writing: m.alphabet.writing, Symbols: m.alphabet.texts[classes:]}
	numbers := make([]int32, len(m.nodes))
	for id := 1; id < len(m.nodes); id++ {
		if m.nodes[id].favour > 0 {
			s.Known = append(s.Known, m.spell(nil, int32(id)))
		}
		if m.nodes[id].count > 0 {
			s.Words = append(s.Words, m.spell(nil, int32(id)))
			numbers[id] = int32(len(s.Words))
		}
	}
	pairs := slices.SortedFunc(m.pairs.counts(), func(x, y countedPair) int {
		return cmp.Or(int(x.a-y.a), int(x.b-y.b))
	})
	for _, pair := range pairs {
		s.Pairs = append(s.Pairs, numbers[pair.a], numbers[pair.b], pair.value)
	}
	return s
}

func (s saved) load() (*model, error) {
	a := newAlphabet(s.Writing)
	for _, text := range s.Symbols {
		a.push(text)
	}
	m := newModel(a)
	misspelt := func(word []symbol) bool {
		return len(word) == 0 || len(word) > longestWord ||
			slices.Min(word) < symbol(classes) || int(slices.Max(word)) >= len(a.texts)
	}
	if slices.ContainsFunc(s.Words, misspelt) || slices.ContainsFunc(s.Known, misspelt) {
		return nil, errDamaged
	}
	ids := []int32{edge}
	for _, word := range s.Words {
		ids = append(ids, m.intern(word))
	}
	m.list(s.Known)
	words := append([][]symbol{nil}, s.Words...)
	for pair := range slices.Chunk(s.Pairs, 3) {
		if len(pair) < 3 || slices.Min(pair) < 0 || int(max(pair[0], pair[1])) >= len(ids) ||
			pair[2] > mostTokens-m.tokens {
			return nil, errDamaged
		}
		m.countPair(ids[pair[0]], ids[pair[1]], pair[2])
		m.countWord(ids[pair[1]], words[pair[1]], pair[2])
	}
	return m, nil
}
