package lexicon

import (
	"bytes"
	"encoding/gob"
	"errors"
)

type saved struct {
	Spaceless bool
	Symbols   []string
	Nodes     [][3]int32
}

// MarshalBinary saves what was learnt. The rules are not part of it: apply them again with With.
func (l *Lexicon) MarshalBinary() ([]byte, error) {
	s := saved{Spaceless: l.spaceless, Symbols: l.alphabet.texts[1:], Nodes: make([][3]int32, l.model.trie.used)}
	for _, slot := range l.model.trie.slots {
		if slot.value != 0 {
			s.Nodes[slot.value-1] = [3]int32{slot.a, slot.b, l.model.count[slot.value]}
		}
	}
	var out bytes.Buffer
	err := gob.NewEncoder(&out).Encode(s)
	return out.Bytes(), err
}

// UnmarshalBinary fills a new Lexicon from what MarshalBinary saved.
func (l *Lexicon) UnmarshalBinary(data []byte) error {
	var s saved
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&s); err != nil {
		return err
	}
	*l = Lexicon{spaceless: s.Spaceless, alphabet: newAlphabet(), model: &model{trie: newTable(), count: []int32{0}}}
	for _, text := range s.Symbols {
		l.alphabet.add(text)
	}
	for _, node := range s.Nodes {
		if _, fresh := l.model.trie.intern(node[0], node[1]); !fresh || node[2] < 0 {
			return errors.New("the saved lexicon is damaged")
		}
		l.model.count = append(l.model.count, node[2])
		l.model.total += int(node[2])
	}
	return nil
}
