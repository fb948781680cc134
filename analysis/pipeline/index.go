package pipeline

import (
	"upwrite/analysis/lexicon"
	"upwrite/analysis/word"
)

// Words is the whole corpus cut into the words that the expert has chosen to build on.
func Words(r *Run) (*word.Index, error) {
	words, err := wholeWords(r)
	return words.index, err
}

// keptWords is Words for the nodes that write the model. It has the index saved with the rest, so
// that a command which only reads, such as a search, does not start to write.
func keptWords(r *Run) (*word.Index, error) {
	words, err := wholeWords(r)
	if err == nil && words.save != nil {
		words.save()
	}
	return words.index, err
}

type indexed struct {
	index *word.Index
	save  func() // nil if the project has it already, or may not keep it
}

var wholeWords = Memo("reading words", func(r *Run) (indexed, error) {
	c := r.Corpus()
	slot, kept := slotFor(r, "words", splitterStamp)
	if !kept || !splitsByRule(r) {
		index, err := indexOf(r, c)
		return indexed{index: index}, err
	}
	split, err := Splitter(r)
	if err != nil {
		return indexed{}, err
	}
	data, stamped, err := slot.load(r)
	if err != nil {
		return indexed{}, err
	}
	if stamped {
		if index, ok := word.Restore(c, split, data); ok {
			return indexed{index: index}, nil
		}
	}
	index, err := word.NewIndex(r, c, split)
	return indexed{index, func() { slot.save(index.MarshalParts) }}, err
})

// splitsByRule reports whether the text and splitterStamp alone say how the text is cut. Discovered
// words depend on what the saved lexicon was learnt from too. Chunks are too rarely chosen to matter.
func splitsByRule(r *Run) bool {
	switch Read(r, func(s State) WordSource { return WordSourceOf(s) }) {
	case UnicodeWords, SeparatedWords:
		return true
	case UsualWords:
		return !lexicon.Discoverable(r.Corpus())
	default:
		return false
	}
}
