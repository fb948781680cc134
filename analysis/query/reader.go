package query

import (
	"sync"

	"upwrite/analysis/corpus"
	"upwrite/analysis/word"
)

// reader holds one text in the forms that matching needs, and makes each only when asked.
type reader struct {
	text  string
	split corpus.Splitter

	spans []corpus.Span
	gaps  []word.Gap
	words []string // folded by wordFolding
	bytes []byte   // the text folded by byteFolding

	hasSpans, hasWords, hasBytes bool
	wordFolding, byteFolding     folding
}

var readers = sync.Pool{New: func() any { return new(reader) }}

func (r *reader) open(text string, split corpus.Splitter) {
	r.text, r.split = text, split
	r.hasSpans, r.hasWords, r.hasBytes = false, false, false
}

// openIndexed takes a paragraph's words from an index, which saves splitting and folding them.
func (r *reader) openIndexed(x *word.Index, folded []string, paragraph int) {
	r.open(x.Corpus.Paragraphs[paragraph].Text, x.Split)
	start, end := x.Range(paragraph)
	r.words = r.words[:0]
	for _, id := range x.IDs[start:end] {
		r.words = append(r.words, folded[id])
	}
	r.gaps = append(r.gaps[:0], x.Gaps[start:end]...)
	r.hasWords, r.wordFolding = true, anySpelling
}

func (r *reader) wordSpans() []corpus.Span {
	if !r.hasSpans {
		r.spans, r.hasSpans = r.split(r.spans[:0], r.text), true
	}
	return r.spans
}

func (r *reader) readWords(folding folding) {
	if r.hasWords && r.wordFolding == folding {
		return
	}
	r.words, r.gaps = r.words[:0], r.gaps[:0]
	for i, span := range r.wordSpans() {
		gap := word.Start
		if i > 0 {
			gap = word.GapOf(r.before(i))
		}
		r.words = append(r.words, folding.of(span.Of(r.text)))
		r.gaps = append(r.gaps, gap)
	}
	r.hasWords, r.wordFolding = true, folding
}

// before returns what stands before a word, or after the last for the number of words.
func (r *reader) before(i int) string { return r.spanBefore(i).Of(r.text) }

func (r *reader) spanBefore(i int) corpus.Span {
	spans, between := r.wordSpans(), corpus.Span{End: int32(len(r.text))}
	if i > 0 {
		between.Start = spans[i-1].End
	}
	if i < len(spans) {
		between.End = spans[i].Start
	}
	return between
}

func (r *reader) folded(folding folding) []byte {
	if !r.hasBytes || r.byteFolding != folding {
		r.bytes = folding.append(r.bytes[:0], r.text)
		r.hasBytes, r.byteFolding = true, folding
	}
	return r.bytes
}
