package pipeline

import (
	"cmp"
	"sync"

	"upwrite/analysis/lexicon"
	"upwrite/analysis/word"
)

// Words is the whole corpus cut into the words that the expert has chosen to build on.
func Words(r *Run) (*word.Index, error) {
	words, err := wholeWords(r)
	return words.index, err
}

type indexed struct {
	index *word.Index
	// keep has the index saved, if the project may keep it and lacks it. Only nodes that write the model
	// anyway call it, so that a command which only reads, such as a search, does not start to write.
	keep func()
}

var wholeWords = Memo("reading words", func(r *Run) (indexed, error) {
	c := r.Corpus()
	slot, kept := slotFor(r, "words", splitterStamp)
	var (
		data    []byte
		stamped bool
		loading sync.WaitGroup
	)
	// Only the text that was opened is likely to have one. Looking again would wait behind the writes,
	// and failing to read it costs only time.
	if kept && !r.engine.soughtWords.Swap(true) {
		loading.Go(func() { data, stamped, _ = slot.load(r) })
	}
	split, splitErr := Splitter(r)
	byRule, ruleErr := splitsByRule(r)
	loading.Wait()
	err := cmp.Or(splitErr, ruleErr)
	if err != nil {
		return indexed{}, err
	}
	if stamped && byRule {
		if index, ok := word.Restore(c, split, data); ok {
			return indexed{index, func() {}}, nil
		}
	}
	index, err := word.NewIndex(r, c, split)
	if !kept || !byRule {
		return indexed{index, func() {}}, err
	}
	return indexed{index, sync.OnceFunc(func() { slot.save(index.MarshalParts) })}, err
})

// splitsByRule reports whether the text and splitterStamp alone say how the text is cut. Discovered
// words depend on what the saved lexicon was learnt from too. Chunks are too rarely chosen to matter.
func splitsByRule(r *Run) (bool, error) {
	source := Read(r, func(s State) WordSource { return WordSourceOf(s) })
	if source != UsualWords {
		return source != ChunkWords, nil
	}
	discovered, err := discoverable(r)
	return !discovered, err
}

var discoverable = Memo("reading words", func(r *Run) (bool, error) { return lexicon.Discoverable(r.Corpus()), nil })
