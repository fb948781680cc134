package lexicon

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/words"

	"upwrite/analysis/corpus"
	"upwrite/analysis/word"
)

// Words is the corpus.Splitter for phrases and clusters. It gives discovered words in unspaced
// text and Unicode words elsewhere, and leaves out punctuation.
func (l *Lexicon) Words(spans []corpus.Span, text string) []corpus.Span {
	if len(l.pinned) == 0 && !l.writing.Spaceless && !hasUnspaced(text) {
		return word.Unicode(spans, text)
	}
	return l.appendSplit(spans, text, false)
}

// Cut is a corpus.Splitter that keeps punctuation, so that its spans cover all but the white space
// of a text.
// What stands between two spaces and has nothing to discover is left in one piece.
func (l *Lexicon) Cut(spans []corpus.Span, text string) []corpus.Span {
	return l.appendSplit(spans, text, true)
}

func (l *Lexicon) appendSplit(spans []corpus.Span, text string, full bool) []corpus.Span {
	l.split(text, full, l.writing.spacingOf(text), func(span corpus.Span) { spans = append(spans, span) })
	return spans
}

// cutter is the scratch space for splitting one text.
type cutter struct {
	*Lexicon
	full  bool // as for Cut, not Words
	found func(corpus.Span)

	scanner scanner
	lattice lattice
	run     []symbol
	banned  []corpus.Span // in symbols of the run
	tokens  []token
	lengths []int
	spans   []corpus.Span
}

var cutters = sync.Pool{New: func() any { return new(cutter) }}

func (l *Lexicon) split(text string, full bool, spacing spacing, found func(corpus.Span)) {
	c := cutters.Get().(*cutter)
	c.Lexicon, c.full, c.found = l, full, found
	c.scanner.writing, c.scanner.spacing, c.scanner.forbidden = &l.writing, spacing, l.forbidden
	if c.lattice.model != l.model {
		c.lattice.use(l.model)
	}
	at := 0
	for field := range strings.FieldsSeq(text) {
		at += strings.Index(text[at:], field)
		if len(l.readings.pieces) == 0 {
			c.field(field, at)
		} else {
			c.fieldAsRead(text, field, at)
		}
		at += len(field)
	}
	c.found, c.scanner.text = nil, ""
	cutters.Put(c)
}

func (c *cutter) emit(start, end int) {
	c.found(corpus.Span{Start: int32(start), End: int32(end)})
}

func (c *cutter) opens(r rune) bool { return c.scanner.opens(c.writing.classOf(r)) }

// fieldAsRead is field under the expert's readings, which leave alone what has nothing to discover.
func (c *cutter) fieldAsRead(text, field string, offset int) {
	var words []corpus.Span
	found := c.found
	c.found = func(span corpus.Span) { words = append(words, span) }
	c.field(field, offset)
	c.found = found
	if strings.ContainsFunc(field, c.opens) {
		words = c.readings.apply(text, words)
	}
	for _, span := range words {
		found(span)
	}
}

// field splits what stands between two spaces, at an offset in the text.
func (c *cutter) field(text string, offset int) {
	if c.full && !strings.ContainsFunc(text, c.opens) {
		c.emit(offset, offset+len(text))
		return
	}
	if c.scanner.segmented && hasUnspaced(text) {
		word := strings.TrimFunc(text, unicode.IsPunct)
		start := offset + strings.Index(text, word)
		c.emit(start, start+len(word))
		return
	}
	done := 0
	for at := 0; at < len(text) && len(c.pinned) > 0; {
		n := c.pinnedAt(text, at)
		if n == 0 {
			at += symbolLength(text[at:])
			continue
		}
		c.discover(text[done:at], offset+done)
		c.emit(offset+at, offset+at+n)
		at += n
		done = at
	}
	c.discover(text[done:], offset+done)
}

// pinnedAt measures the longest pinned word at a place in a text, or returns 0.
func (c *cutter) pinnedAt(text string, at int) int {
	c.lengths = c.pinned.starting(c.lengths[:0], text[at:])
	for _, n := range c.lengths {
		if !c.insideWord(text, at) && !c.insideWord(text, at+n) {
			return n
		}
	}
	return 0
}

// insideWord reports whether a place is within a number, or a word that is not to be cut.
func (c *cutter) insideWord(text string, at int) bool {
	closed := func(r rune, _ int) bool { return unicode.In(r, unicode.Letter, unicode.Number) && !c.opens(r) }
	return closed(utf8.DecodeLastRuneInString(text[:at])) && closed(utf8.DecodeRuneInString(text[at:]))
}

// discover cuts the runs of a text with the model, and what lies between them by Unicode's rules.
func (c *cutter) discover(text string, offset int) {
	done := 0
	for c.scanner.text, c.scanner.at = text, 0; c.scanner.next(); c.scanner.at = done {
		offsets := c.scanner.offsets
		c.between(text[done:offsets[0]], offset+done)
		c.run = c.scanner.symbols(c.run[:0], c.model.alphabet.find)
		c.findForbidden(text, offsets)
		c.tokens = c.lattice.cut(c.tokens[:0], c.run, c.banned)
		for _, token := range c.tokens {
			c.emit(offset+int(offsets[0]), offset+int(offsets[token.length]))
			offsets = offsets[token.length:]
			// The last words of a run that was broken off are cut again with what follows them.
			if len(c.run) == longestRun && len(offsets) < 4*longestWord {
				break
			}
		}
		done = int(offsets[0])
	}
	c.between(text[done:], offset+done)
}

// findForbidden notes where forbidden words stand in a run, in order.
func (c *cutter) findForbidden(text string, offsets []int32) {
	c.banned = c.banned[:0]
	for start := 0; start < len(c.run) && len(c.forbidden) > 0; start++ {
		c.lengths = c.forbidden.starting(c.lengths[:0], text[offsets[start]:])
		for _, n := range c.lengths {
			if end, within := slices.BinarySearch(offsets, offsets[start]+int32(n)); within {
				c.banned = append(c.banned, corpus.Span{Start: int32(start), End: int32(end)})
			}
		}
	}
}

// between splits text that holds no run.
func (c *cutter) between(text string, offset int) {
	if text == "" {
		return
	}
	if c.full {
		for pieces := words.FromString(text); pieces.Next(); {
			c.emit(offset+pieces.Start(), offset+pieces.End())
		}
		return
	}
	c.spans = word.Unicode(c.spans[:0], text)
	for _, span := range c.spans {
		c.emit(offset+int(span.Start), offset+int(span.End))
	}
}
