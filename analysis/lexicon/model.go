package lexicon

import "slices"

// longestWord is the most symbols that a discovered word has.
const longestWord = 20

// edge is the word before the first word of a run and after its last, and the root of the trie.
const edge int32 = 0

// model counts the words of some runs, their neighbours and their spellings. A word is known by
// its node in a trie, and a node whose count is 0 is only on the way to other words.
type model struct {
	alphabet *alphabet
	trie     table
	nodes    []node
	links    []link // by node
	tokens   int32
	pairs    table // counts of neighbouring words; empty while each word is taken to stand alone
	spelling spelling
}

type node struct {
	count         int32
	before, after int32   // the distinct words seen on each side
	favour        float32 // what the expert's list of known words adds to its score; 0 if it is not there
}

// link leads from a node towards the root.
type link struct {
	parent int32
	symbol symbol
}

func newModel(a *alphabet) *model {
	fillTables()
	return &model{
		alphabet: a, trie: newTable(), nodes: make([]node, 1), links: make([]link, 1), pairs: newTable(),
		spelling: newSpelling(a),
	}
}

// intern returns a word's node, making it if need be.
func (m *model) intern(word []symbol) int32 {
	id := edge
	for _, s := range word {
		child, fresh := m.trie.intern(id, s)
		if fresh {
			m.nodes, m.links = append(m.nodes, node{}), append(m.links, link{id, s})
		}
		id = child
	}
	return id
}

// find returns the node of a word that has a count, or 0.
func (m *model) find(word []symbol) int32 {
	id := edge
	for _, s := range word {
		id = m.trie.number(id, s)
		if id == 0 {
			return 0
		}
	}
	if m.nodes[id].count == 0 {
		return 0
	}
	return id
}

// spell appends a word's symbols.
func (m *model) spell(word []symbol, id int32) []symbol {
	start := len(word)
	for ; id != edge; id = m.links[id].parent {
		word = append(word, m.links[id].symbol)
	}
	slices.Reverse(word[start:])
	return word
}

// countWord changes the count of a word, given as both its node and its symbols.
func (m *model) countWord(id int32, word []symbol, by int32) {
	n := &m.nodes[id]
	if id != edge {
		m.spelling.countToken(word, by)
		if change := appears(n.count, by); change != 0 {
			m.spelling.countType(word, change)
		}
	}
	n.count += by
	m.tokens += by
}

func (m *model) countPair(a, b, by int32) {
	if change := appears(m.pairs.add(a, b, by), by); change != 0 {
		m.nodes[a].after += change
		m.nodes[b].before += change
	}
}

// appears is 1 if a change makes a count leave 0, -1 if it takes it back there, and otherwise 0.
func appears(count, by int32) int32 { return min(count+by, 1) - min(count, 1) }

// Each count gives up this much to what has not been seen.
const (
	wordDiscount = 0.8
	pairDiscount = 0.9
)

// novelty scores meeting a new word. It is raised because a word that recurs only within the
// block that is left out is new each time.
func (m *model) novelty() float32 {
	return ln(noveltyBoost * wordDiscount * float32(m.spelling.types+1) / float32(m.tokens+1))
}

const noveltyBoost = 1.6

// common scores a known word by itself.
func (m *model) common(id int32) float32 {
	return ln((float32(max(m.nodes[id].count, 1)) - wordDiscount) / float32(m.tokens+1))
}

// together scores a word that has been seen some times after another.
func (m *model) together(before, seen int32) float32 {
	return ln((float32(seen) - pairDiscount) / float32(m.nodes[before].count+1))
}

// unseenAfter scores the chance that is left, after a word, for any word to follow as it might anywhere.
func (m *model) unseenAfter(id int32) float32 {
	if m.pairs.Len() == 0 {
		return 0
	}
	return ln((1 + pairDiscount*float32(m.nodes[id].after)) / float32(m.nodes[id].count+1))
}
