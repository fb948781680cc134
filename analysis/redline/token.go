// Package redline shows how one text differs from another: word by word within a paragraph, and
// paragraph by paragraph between two versions of a document. It also finds which paragraphs and
// documents are worth comparing. It needs no concepts and no fitted model.
package redline

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"upwrite/analysis/corpus"
	"upwrite/analysis/word"
)

// Strictness says which differences count.
type Strictness uint8

const (
	// Words counts words and signs such as $, % and a minus, but neither letter case nor punctuation.
	// It suits texts by different hands.
	Words Strictness = iota
	// Exact counts all but spacing and the style of quotation marks and dashes. Between two drafts of
	// one contract, a comma or a capital was put there by someone.
	Exact
)

// Token is a word, or a mark between words.
type Token struct {
	corpus.Span
	Mark bool
}

// Text is a text cut into the tokens that count.
type Text struct {
	Source string
	Tokens []Token
	Keys   []uint64 // by token: equal where two count as the same
}

// Cut makes a Text of a source whose words are known.
func Cut(source string, words []corpus.Span, strictness Strictness) Text {
	room := len(words) + len(words)/4 + 1
	t := Text{Source: source, Tokens: make([]Token, 0, room), Keys: make([]uint64, 0, room)}
	at := int32(0)
	for _, span := range words {
		t.addMarks(at, span.Start, strictness)
		t.Tokens = append(t.Tokens, Token{Span: span})
		t.Keys = append(t.Keys, keyOf(span.Of(source), strictness))
		at = span.End
	}
	t.addMarks(at, int32(len(source)), strictness)
	return t
}

// addMarks adds the marks between two words. A run of one mark, such as a blank to fill in, is one
// token whatever its length.
func (t *Text) addMarks(from, to int32, strictness Strictness) {
	for from < to {
		if t.Source[from] == ' ' {
			from++
			continue
		}
		rest := t.Source[from:to]
		r, size := utf8.DecodeRuneInString(rest)
		run := size
		for strings.HasPrefix(rest[run:], rest[:size]) {
			run += size
		}
		span := corpus.Span{Start: from, End: from + int32(run)}
		from = span.End
		if isUnseen(r) || strictness == Words && !t.isSign(r, span) {
			continue
		}
		key := uint64(plain(r))
		if unicode.IsSymbol(r) || r == '*' && run <= 2*size {
			key += uint64(run/size) << 32 // << is not <
		}
		t.Tokens = append(t.Tokens, Token{Span: span, Mark: true})
		t.Keys = append(t.Keys, key)
	}
}

// isSign reports whether a mark is read aloud, or stands for a value that is left out.
func (t *Text) isSign(r rune, span corpus.Span) bool {
	switch plain(r) {
	case '%', '‰', '&':
		return true
	case '_', '*':
		return span.End-span.Start > 1
	case '-', '.':
		// A minus or a decimal point, as in "-5" and ".5" but not "2-5" or "No.5".
		before, _ := utf8.DecodeLastRuneInString(t.Source[:span.Start])
		after, _ := utf8.DecodeRuneInString(t.Source[span.End:])
		opens := span.Start == 0 || before == ' ' || before == '(' || unicode.IsSymbol(before)
		return opens && (unicode.IsDigit(after) || unicode.Is(unicode.Sc, after))
	}
	return unicode.IsSymbol(r) && !unicode.Is(unicode.Sk, r)
}

// isUnseen covers spaces, soft hyphens and the like.
func isUnseen(r rune) bool {
	return unicode.IsSpace(r) || r >= utf8.RuneSelf && unicode.Is(unicode.Cf, r)
}

// plain undoes what a word processor does to quotation marks and dashes.
func plain(r rune) rune {
	switch r {
	case '‘', '’':
		return '\''
	case '“', '”', '„':
		return '"'
	case '‐', '‑', '–', '—', '−':
		return '-'
	case '…':
		return '.'
	}
	return r
}

// keyOf is the 64-bit FNV-1a hash of a word's characters as they count.
func keyOf(spelling string, strictness Strictness) uint64 {
	const offset, prime = 14695981039346656037, 1099511628211
	key := uint64(offset)
	for _, r := range spelling {
		switch {
		case r < utf8.RuneSelf:
			if strictness == Words && 'A' <= r && r <= 'Z' {
				r += 'a' - 'A'
			}
		case isUnseen(r):
			continue
		case strictness == Words:
			r = word.FoldRune(plain(r))
		default:
			r = plain(r)
		}
		key = (key ^ uint64(r)) * prime
	}
	return key
}

// Spelling is a token as it is written.
func (t Text) Spelling(token int) string { return t.Tokens[token].Of(t.Source) }

// Before is what stands between a token and the one before it, or the start.
func (t Text) Before(token int) string {
	if token == 0 {
		return t.Source[:t.Tokens[0].Start]
	}
	return t.Source[t.Tokens[token-1].End:t.Tokens[token].Start]
}

// span covers the tokens from lo up to hi. With none it is where they would stand.
func (t Text) span(lo, hi int) corpus.Span {
	switch {
	case lo < hi:
		return corpus.Span{Start: t.Tokens[lo].Start, End: t.Tokens[hi-1].End}
	case lo < len(t.Tokens):
		return corpus.Span{Start: t.Tokens[lo].Start, End: t.Tokens[lo].Start}
	case lo > 0:
		return corpus.Span{Start: t.Tokens[lo-1].End, End: t.Tokens[lo-1].End}
	}
	return corpus.Span{}
}

// Numbering counts the tokens that open a text and look like its number: "14.2", "(b)" or "7.".
func (t Text) Numbering() int {
	const longestLetters = 4 // viii
	first := 0
	if len(t.Tokens) > 0 && t.Spelling(0) == "(" {
		first = 1
	}
	if first+1 >= len(t.Tokens) || t.Tokens[first].Mark {
		return 0
	}
	label, after := t.Spelling(first), t.Source[t.Tokens[first].End:]
	digits := !strings.ContainsFunc(label, func(r rune) bool { return r != '.' && !unicode.IsDigit(r) })
	closed := strings.HasPrefix(after, ")") && (digits || len(label) <= longestLetters) ||
		strings.HasPrefix(after, ". ") && (digits || len(label) == 1)
	next, _ := utf8.DecodeRuneInString(t.Spelling(first + 1))
	switch {
	case closed && (next == ')' || next == '.'):
		return first + 2
	case closed, digits && strings.Contains(label, ".") && strings.HasPrefix(after, " ") && !unicode.IsLower(next):
		return first + 1
	}
	return 0
}
