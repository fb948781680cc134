package lexicon

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/words"

	"upwrite/analysis/corpus"
)

// Words is the corpus.Splitter for phrases and clusters. It gives discovered words in unspaced
// scripts and Unicode words elsewhere, and leaves out punctuation.
func (l *Lexicon) Words(spans []corpus.Span, text string) []corpus.Span {
	return l.split(spans, text, false, false)
}

// Cut is a corpus.Splitter that keeps punctuation, so that its spans cover all but the white space
// of a text. It also discovers words in scripts such as Latin, if the corpus has lost its spaces.
// What stands between two spaces and has nothing to discover is left in one piece.
func (l *Lexicon) Cut(spans []corpus.Span, text string) []corpus.Span {
	return l.split(spans, text, l.spaceless && !hasSpaces(text), true)
}

// cutter is the scratch space for splitting one text.
type cutter struct {
	*Lexicon
	scanner scanner
	lattice lattice
	run     []symbol
	banned  []corpus.Span // in symbols of the run
	ends    []int32
	spans   []corpus.Span

	spaced, punctuation bool
}

var cutters = sync.Pool{New: func() any { return new(cutter) }}

func (l *Lexicon) split(spans []corpus.Span, text string, spaced, punctuation bool) []corpus.Span {
	c := cutters.Get().(*cutter)
	c.Lexicon, c.spans, c.spaced, c.punctuation = l, spans, spaced, punctuation
	at := 0
	for field := range strings.FieldsSeq(text) {
		at += strings.Index(text[at:], field)
		c.field(field, at)
		at += len(field)
	}
	spans = c.spans
	c.Lexicon, c.spans, c.scanner.text = nil, nil, ""
	cutters.Put(c)
	return spans
}

func (c *cutter) emit(start, end int) {
	c.spans = append(c.spans, corpus.Span{Start: int32(start), End: int32(end)})
}

func (c *cutter) opens(r rune) bool {
	class := classOf(r)
	return class.unspaced() || c.spaced && class == spacedLetter
}

// field splits what stands between two spaces, at an offset in the text.
func (c *cutter) field(text string, offset int) {
	if !strings.ContainsFunc(text, c.opens) {
		if c.punctuation {
			c.emit(offset, offset+len(text))
		} else {
			c.unicodeWords(text, offset)
		}
		return
	}
	done := 0
	for at := 0; at < len(text) && len(c.rules.pinned) > 0; {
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
	for _, word := range c.rules.pinned[initial(text[at:])] {
		if !startsWith(text[at:], word) || c.insideWord(text, at) || c.insideWord(text, at+len(word)) {
			continue
		}
		end := at
		for end < at+len(word) {
			end += symbolLength(text[end:])
		}
		if end == at+len(word) {
			return len(word)
		}
	}
	return 0
}

// insideWord reports whether a place is within a number, or a word that is not to be cut.
func (c *cutter) insideWord(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	return isWordy(before) && isWordy(after) && !c.opens(before) && !c.opens(after)
}

func isWordy(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

// discover cuts the runs of a text with the model, and what lies between them by Unicode's rules.
func (c *cutter) discover(text string, offset int) {
	done := 0
	for c.scanner.reset(text, c.spaced); c.scanner.next(); {
		offsets := c.scanner.offsets
		c.unicodeWords(text[done:offsets[0]], offset+done)
		c.run = c.scanner.symbols(c.run[:0], c.alphabet.find)
		c.findForbidden(text, offsets)
		c.ends = c.model.cut(c.ends[:0], c.run, c.banned, &c.lattice)
		done = int(offsets[0])
		for _, end := range c.ends {
			c.emit(offset+done, offset+int(offsets[end]))
			done = int(offsets[end])
		}
	}
	c.unicodeWords(text[done:], offset+done)
}

// findForbidden notes where forbidden words stand in a run, in order.
func (c *cutter) findForbidden(text string, offsets []int32) {
	c.banned = c.banned[:0]
	if len(c.rules.forbidden) == 0 {
		return
	}
	for start, at := range offsets[:len(offsets)-1] {
		for _, word := range c.rules.forbidden[initial(text[at:])] {
			if end, ok := slices.BinarySearch(offsets, at+int32(len(word))); ok && startsWith(text[at:], word) {
				c.banned = append(c.banned, corpus.Span{Start: int32(start), End: int32(end)})
			}
		}
	}
}

func (c *cutter) unicodeWords(text string, offset int) {
	if text == "" {
		return
	}
	for tokens := words.FromString(text); tokens.Next(); {
		if c.punctuation || strings.ContainsFunc(tokens.Value(), isWordy) {
			c.emit(offset+tokens.Start(), offset+tokens.End())
		}
	}
}
