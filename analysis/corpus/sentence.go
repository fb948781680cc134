package corpus

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/sentences"
)

// Sentences visits the sentences of a clean text, without the spaces between them. It follows
// Unicode's rules, but does not end a sentence at a list's number, an initial or a short title.
func Sentences(text string) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		start := 0
		for parts := sentences.FromString(text); parts.Next(); {
			sentence := text[start:parts.End()]
			if parts.End() < len(text) && endsInAbbreviation(sentence, text[parts.End():]) {
				continue
			}
			if !yield(Span{int32(start), int32(start + len(strings.TrimRight(sentence, " ")))}) {
				return
			}
			start = parts.End()
		}
	}
}

// endsInAbbreviation goes by form alone: a list's number; a capital and then no vowel, as in É., Mr.
// and Mrs.; or a short word with a capital before a number, as in FIG. 3.
func endsInAbbreviation(sentence, rest string) bool {
	const longestTitle, longestLabel = 3, 4 // characters: Mrs, FIGS
	body, stopped := strings.CutSuffix(sentence, ". ")
	word := body[strings.LastIndexAny(body, ` "(“`)+1:]
	first, size := utf8.DecodeRuneInString(word)
	next, _ := utf8.DecodeRuneInString(rest)
	length := utf8.RuneCountInString(word)
	switch {
	case !stopped || word == "":
		return false
	case word == body && (length == 1 || strings.Trim(word, "0123456789.") == "" || strings.Trim(word, "ivxIVX") == ""):
		return true
	case !unicode.IsUpper(first):
		return false
	case unicode.IsDigit(next) && length <= longestLabel:
		return true
	}
	return word != "I" && length <= longestTitle && strings.Trim(word[size:], "bcdfghjklmnpqrstvwxz") == ""
}
