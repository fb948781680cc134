package match

import (
	"sync"

	"upwrite/analysis/corpus"
	"upwrite/analysis/redline"
	"upwrite/analysis/word"
)

// Library is a corpus as the known text that new text is compared with. It is immutable.
type Library struct {
	index    *word.Index
	isNumber []bool // by word id
	habits   func() []habit
	holders  func() []word.Holders
}

// NewLibrary costs next to nothing: what it needs of the corpus it reads on first use.
func NewLibrary(x *word.Index) *Library {
	l := &Library{index: x, isNumber: make([]bool, len(x.Vocabulary))}
	for id, folded := range x.Vocabulary {
		l.isNumber[id] = redline.HasDigit(folded)
	}
	l.habits = sync.OnceValue(func() []habit { return observe(x) })
	l.holders = sync.OnceValue(func() []word.Holders {
		holders := make([]word.Holders, len(x.Vocabulary))
		for p, paragraph := range x.Corpus.Paragraphs {
			for _, id := range x.Words(p) {
				holders[id].Meet(int32(p), paragraph.Doc)
			}
		}
		return holders
	})
	return l
}

// text is a new paragraph or passage, cut into the corpus's words.
type text struct {
	source string
	spans  []corpus.Span
	words  []int32
}

func (l *Library) read(source string) text {
	const bytesPerWord = 5 // a little under the mean, so that the spans seldom grow
	t := text{source: source, spans: l.index.Split(make([]corpus.Span, 0, len(source)/bytesPerWord+1), source)}
	t.words = make([]int32, len(t.spans))
	for i, span := range t.spans {
		id, known := l.index.ID(span.Of(source))
		switch {
		case known:
			t.words[i] = id
		case redline.HasDigit(span.Of(source)):
			t.words[i] = redline.UnknownNumber
		default:
			t.words[i] = word.Unknown
		}
	}
	return t
}

func (l *Library) cut(source string) redline.Text {
	return redline.Cut(source, l.index.Split(nil, source), redline.Words)
}

// distinct is the corpus's different paragraphs, for a Finder.
func (l *Library) distinct() redline.Texts {
	x := l.index
	words := func(text int) []int32 { return x.Words(int(x.Distinct[text])) }
	return redline.Texts{Count: len(x.Distinct), Words: words, IsNumber: l.isNumber}
}
