package cluster

import (
	"upwrite/analysis/vector"
	"upwrite/analysis/work"
)

// Namer finds the phrases that set any paragraphs apart, as it is done for a cluster's label.
// Making one reads the corpus once. It is safe for concurrent use.
type Namer struct {
	space *vector.Space
	usage *usage
}

// NewNamer returns the Namer of a space.
func NewNamer(space *vector.Space) Namer { return Namer{space, newUsage(space)} }

// Phrases returns up to six phrases that are typical of some paragraphs and not of the corpus, best
// first and as the text spells them. It reads a bounded sample.
func (n Namer) Phrases(paragraphs []int32) (texts []string) {
	m := miner{space: n.space, usage: n.usage}
	kinds := max(1, len(n.space.Index.Corpus.Paragraphs)/max(1, len(paragraphs)))
	for _, p := range m.mine(work.Evenly(paragraphs, mostSampled), kinds) {
		texts = append(texts, p.text)
	}
	return texts
}
