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

// endsInAbbreviation goes by form where it can: a list's number; a capital and then no vowel, as in É.,
// Mr. and Mrs.; letters with stops between, as in U.S.; a short word with a capital before a number, as
// in FIG. 3. Only the commonest of the rest are known by name.
func endsInAbbreviation(sentence, rest string) bool {
	const longestTitle, longestLabel = 3, 4 // characters: Mrs, FIGS
	body, stopped := strings.CutSuffix(sentence, ". ")
	word := strings.TrimLeft(body[strings.LastIndexAny(body, " (")+1:], `"“‘«[`)
	first, size := utf8.DecodeRuneInString(word)
	next, _ := utf8.DecodeRuneInString(rest)
	length := utf8.RuneCountInString(word)
	switch {
	case !stopped || word == "":
		return false
	case word == body && (length == 1 || strings.Trim(word, "0123456789.") == "" || strings.Trim(word, "ivxIVX") == ""):
		return true
	case leadsOn(word):
		return true
	case startsSentence(rest):
		return false
	case mayLeadOn(word), isInitials(word):
		return true
	case unicode.IsDigit(next) || next == '§':
		return unicode.IsUpper(first) && length <= longestLabel || precedesNumber(word)
	case !unicode.IsUpper(first):
		return false
	}
	return word != "I" && length <= longestTitle && strings.Trim(word[size:], "bcdfghjklmnpqrstvwxz") == ""
}

// leadsOn knows the abbreviations with which no sentence ends.
func leadsOn(word string) bool {
	switch word {
	case "e.g", "i.e", "cf", "Cf", "v", "vs", "viz", "z.B", "bzw", "vgl", "Mr", "Mrs", "Dr":
		return true
	}
	return false
}

// mayLeadOn knows the titles and the parts of citations that have a vowel.
func mayLeadOn(word string) bool {
	switch word {
	case "Prof", "Rev", "Hon", "Gen", "Col", "Capt", "Sen", "Rep", "Gov", "Messrs", "Mme", "Mlle", "MM", "Sra", "Ste",
		"Pat", "Appl", "Ser", "Pub", "Publ", "Fig", "Figs", "FIG", "FIGS", "Art", "Abs", "Supp", "Fed", "Reg", "Civ",
		"al":
		return true
	}
	return false
}

func precedesNumber(word string) bool {
	switch word {
	case "p", "pp", "no", "nos", "vol", "fig", "figs", "para", "paras", "art", "sec", "cl", "ch", "ca", "c", "approx",
		"Approx", "Paras", "ref", "eq", "s", "ss", "wt", "pt", "tel", "ext":
		return true
	}
	return false
}

// isInitials reports whether a word is letters with a stop after each one or two: U.S, Ph.D, J.-P.
func isInitials(word string) bool {
	for part := range strings.SplitSeq(word, ".") {
		part = strings.TrimPrefix(part, "-")
		if part == "" || utf8.RuneCountInString(part) > 2 || strings.TrimFunc(part, unicode.IsLetter) != "" {
			return false
		}
	}
	return strings.Contains(word, ".")
}

// startsSentence knows the English words that have a capital only at the start of a sentence, so that
// one may end in "vitamin C." or "the U.S.".
func startsSentence(text string) bool {
	word, _, _ := strings.Cut(text[:min(len(text), len("However, "))], " ")
	switch strings.TrimSuffix(word, ",") {
	case "The", "This", "These", "That", "It", "In", "If", "We", "They", "There", "But", "However", "When", "Each",
		"Such", "For", "As", "After", "Then", "She":
		return true
	}
	return false
}
