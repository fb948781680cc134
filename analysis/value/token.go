package value

import (
	"unicode"
	"unicode/utf8"

	"upwrite/analysis/corpus"
	"upwrite/analysis/word"
)

// class is what a token is made of.
type class uint8

const (
	mark     class = iota // one character of punctuation, or a symbol
	digits                // a run of them
	lower                 // a run of letters that starts in lower case, or has no case
	title                 // a capital, and then some lower case
	capitals              // all capitals
	glyph                 // one character of a script without spaces
)

// token is finer than a word: "rdd_16" is three, because a value may be any part of it.
type token struct {
	corpus.Span
	id    hash // of the folded text
	stem  hash // of its first stemLength characters
	class class
	glued bool // no space stands before it
}

func (t token) isLetters() bool { return t.class >= lower }
func (t token) isCapital() bool { return t.class == title || t.class == capitals }

// stemLength makes "renews" meet "renewal", as it does in package vector.
const stemLength = 5

// hash is FNV-1a over characters or other hashes.
type hash uint64

const emptyHash hash = 14695981039346656037

func (h hash) with(next hash) hash { return (h ^ next ^ next>>29) * 1099511628211 }

func hashOf(text string) hash {
	h := emptyHash
	for _, r := range text {
		h = h.with(hash(word.FoldRune(r)))
	}
	return h
}

// line is a text with its tokens.
type line struct {
	text   string
	tokens []token
}

// run is the tokens of a line from one index up to another.
type run struct{ from, to int }

func (r run) overlaps(other run) bool { return r.from < other.to && other.from < r.to }

func classOf(r rune) class {
	switch {
	case r < utf8.RuneSelf && 'a' <= r && r <= 'z':
		return lower
	case unicode.IsDigit(r):
		return digits
	case corpus.Unspaced(r):
		return glyph
	case unicode.IsUpper(r):
		return capitals
	case unicode.IsLetter(r) || unicode.IsMark(r):
		return lower
	}
	return mark
}

// tokenize cuts a clean text, reusing the room of some spent tokens.
func tokenize(text string, spent []token) line {
	tokens, length, glued := spent[:0], 0, false
	for at, r := range text {
		if r == ' ' {
			glued = false
			continue
		}
		c := classOf(r)
		if !glued || !continues(tokens[len(tokens)-1].class, c, r) {
			tokens = append(tokens, token{Span: corpus.Span{Start: int32(at)}, id: emptyHash, class: c, glued: glued})
			length = 0
		}
		t := &tokens[len(tokens)-1]
		if t.class == capitals && c == lower {
			t.class = title
		}
		_, size := utf8.DecodeRuneInString(text[at:])
		t.End = int32(at + size)
		t.id = t.id.with(hash(word.FoldRune(r)))
		length++
		if length <= stemLength {
			t.stem = t.id
		}
		glued = true
	}
	return line{text, tokens}
}

// continues reports whether a character belongs to the token before it.
func continues(token, next class, r rune) bool {
	switch token {
	case mark:
		return false
	case digits:
		return next == digits
	case glyph:
		return unicode.IsMark(r)
	default:
		return next == lower || next == capitals
	}
}

// at returns a token, or the zero token beyond either end.
func (l line) at(i int) token {
	if i < 0 || i >= len(l.tokens) {
		return token{}
	}
	return l.tokens[i]
}

func (l line) word(i int) string { return l.at(i).Of(l.text) }

// is reports whether a token is a given mark.
func (l line) is(i int, mark string) bool { return l.word(i) == mark }

func (l line) span(r run) corpus.Span {
	return corpus.Span{Start: l.tokens[r.from].Start, End: l.tokens[r.to-1].End}
}

func (l line) of(r run) string { return l.span(r).Of(l.text) }

// cover returns the tokens that a span touches, which may be none.
func (l line) cover(span corpus.Span) run {
	var r run
	for r.from < len(l.tokens) && l.tokens[r.from].End <= span.Start {
		r.from++
	}
	r.to = r.from
	for r.to < len(l.tokens) && l.tokens[r.to].Start < span.End {
		r.to++
	}
	return r
}

// endsSentence reports whether a token is a full stop or the like, and not part of "3.5" or "Inc. and".
func (l line) endsSentence(i int) bool {
	if l.at(i).class != mark {
		return false
	}
	r, _ := utf8.DecodeRuneInString(l.word(i))
	if r >= utf8.RuneSelf {
		return unicode.Is(unicode.Sentence_Terminal, r)
	}
	next := l.at(i + 1)
	return (r == '.' || r == '?' || r == '!') && !next.glued && next.class != lower
}

// table looks tokens up by their folded text.
type table[T any] map[hash]T

func tableOf[T any](entries map[string]T) table[T] {
	t := table[T]{}
	for text, entry := range entries {
		t[hashOf(text)] = entry
	}
	return t
}

func setOf(texts ...string) table[bool] {
	t := table[bool]{}
	for _, text := range texts {
		t[hashOf(text)] = true
	}
	return t
}
