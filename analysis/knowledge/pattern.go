package knowledge

import (
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"upwrite/analysis/corpus"
	"upwrite/analysis/word"
)

// gap stands for the value in a pattern's key, and blank in what the expert types and in a template's keys.
const (
	gap   = "…"
	blank = "_"
)

// PatternKey makes the key of a slot that the expert gives by the words around it, as in "within _ days".
func PatternKey(typed string) (string, error) {
	sides := strings.Split(strings.NewReplacer("...", gap, "___", gap, "__", gap, blank, gap).Replace(typed), gap)
	if len(sides) != 2 || len(word.Unicode(nil, sides[0]+" "+sides[1])) == 0 {
		return "", errors.New("give the words around the value, with one _ in its place, as in: within _ days")
	}
	return corpus.Clean(sides[0] + " " + gap + " " + sides[1]), nil
}

// pattern finds a value by the words around it, wherever they stand in a paragraph.
type pattern struct {
	split         corpus.Splitter
	before, after []string // folded
}

// newPattern reads a pattern's key, or a template slot's.
func newPattern(split corpus.Splitter, key string) pattern {
	before, after, _ := strings.Cut(contextOf(key), gap)
	folded := func(side string) (words []string) {
		side = corpus.Clean(side)
		for _, span := range split(nil, side) {
			words = append(words, word.Fold(span.Of(side)))
		}
		return words
	}
	return pattern{split, folded(before), folded(after)}
}

func contextOf(key string) string { return strings.Replace(key, blank, gap, 1) }

// The most words of a value that has words on both sides, and of one that is open at an end.
const (
	longestClosed = 8
	longestOpen   = 4
)

// values lists what fills the pattern in a text.
func (p pattern) values(text string) []string {
	words := p.split(nil, text)
	stands := func(wanted []string, at int) bool {
		return at >= 0 && at+len(wanted) <= len(words) && slices.EqualFunc(wanted, words[at:at+len(wanted)], func(w string, span corpus.Span) bool {
			return word.Fold(span.Of(text)) == w
		})
	}
	gapBefore := func(i int) word.Gap { return word.GapOf(text[words[i-1].End:words[i].Start]) }
	// An open value is one word, or the run of capitalised or linked words that it is part of.
	joined := func(i int) bool {
		return gapBefore(i) == word.Link || gapBefore(i) == word.Space && capitalised(words[i-1].Of(text)) && capitalised(words[i].Of(text))
	}
	var values []string
	for at := range words {
		from, to := at, at+1
		switch {
		case !stands(p.before, at-len(p.before)) || len(p.before) > 0 && gapBefore(at) == word.Stop:
			continue
		case len(p.after) == 0:
			for to < min(len(words), from+longestOpen) && joined(to) {
				to++
			}
		case len(p.before) == 0:
			for from > max(0, to-longestOpen) && joined(from) {
				from--
			}
		default:
			for to < min(len(words), from+longestClosed) && !stands(p.after, to) && gapBefore(to) != word.Stop {
				to++
			}
		}
		if stands(p.after, to) && (len(p.after) == 0 || gapBefore(to) != word.Stop) {
			values = append(values, word.Stretch(text, words[from:to]).Of(text))
		}
	}
	return values
}

func capitalised(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsUpper(first)
}
