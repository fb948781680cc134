package pdf

import (
	"slices"
	"strings"
	"unicode"
)

// mirror flips a page that is written from right to left, so that the rest need not know.
func mirror(words []word) {
	backward, forward := countDirections(words)
	if backward >= max(1, forward) {
		for i, w := range words {
			words[i].left, words[i].right, words[i].mirrored = -w.right, -w.left, true
		}
	}
}

func countDirections(words []word) (backward, forward int) {
	for _, w := range words {
		if isBackward(w.text) {
			backward++
		} else if isForward(w.text) {
			forward++
		}
	}
	return backward, forward
}

func isBackwardLetter(r rune) bool {
	const firstBackward = '\u0590'
	return r >= firstBackward && unicode.IsLetter(r) &&
		unicode.In(r, unicode.Arabic, unicode.Hebrew, unicode.Syriac, unicode.Thaana)
}

func isBackward(text string) bool { return strings.ContainsFunc(text, isBackwardLetter) }

func isForward(text string) bool {
	return !isBackward(text) && strings.ContainsFunc(text, unicode.IsLetter)
}

func isFigure(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }

// mixedText writes a row on a page that has both directions, in the order of reading. It undoes what
// Unicode's bidirectional algorithm did, as far as that can be known.
func (r row) mixedText() string {
	words := slices.Clone(r)
	if r[0].mirrored {
		slices.Reverse(words)
	}
	var glyphs []string // from left to right
	for i, w := range words {
		if i > 0 && max(w.left-words[i-1].right, words[i-1].left-w.right) > wordSpace*w.height {
			glyphs = append(glyphs, " ")
		}
		if w.glyphs == nil {
			glyphs = append(glyphs, w.text)
		}
		glyphs = append(glyphs, w.glyphs...)
	}
	backward, forward := countDirections(r)
	endsAtRight := forward > 0 && glyphs[len(glyphs)-1] == "." && glyphs[0] != "."
	switch {
	case backward == 0:
		return strings.Join(glyphs, "")
	case (r[0].mirrored || backward > forward || glyphs[0] == ".") && !endsAtRight:
		slices.Reverse(glyphs)
		eachRun(glyphs, func(g string) bool { return isForward(g) || isFigure(g) }, isBackward, turnForward)
	default:
		eachRun(glyphs, isBackward, isForward, func(run []string) {
			slices.Reverse(run)
			turnNumbers(run)
		})
	}
	faceBrackets(glyphs)
	return strings.Join(glyphs, "")
}

// turnForward turns round Latin words with the numbers among them, or else each number by itself.
func turnForward(run []string) {
	if slices.ContainsFunc(run, isForward) {
		slices.Reverse(run)
	} else {
		turnNumbers(run)
	}
}

func turnNumbers(glyphs []string) {
	parts := func(glyph string) bool { return glyph == " " || isBackward(glyph) }
	eachRun(glyphs, isFigure, parts, slices.Reverse[[]string])
}

// eachRun visits each longest stretch that starts and ends with a member and holds nothing that parts it.
func eachRun(glyphs []string, isMember, parts func(string) bool, visit func(run []string)) {
	for start := 0; start < len(glyphs); start++ {
		if !isMember(glyphs[start]) {
			continue
		}
		end := start + 1
		for i := end; i < len(glyphs) && !parts(glyphs[i]); i++ {
			if isMember(glyphs[i]) {
				end = i + 1
			}
		}
		visit(glyphs[start:end])
		start = end - 1
	}
}

// faceBrackets turns each bracket towards the word that it touches. Some files give a mirrored bracket
// its meaning and some its shape, and PDFium mirrors some of them again.
func faceBrackets(glyphs []string) {
	touches := func(i int) bool { return i >= 0 && i < len(glyphs) && !strings.ContainsAny(glyphs[i], " .,:;!?،؛؟") }
	for i, glyph := range glyphs {
		for _, pair := range [][2]string{{"(", ")"}, {"[", "]"}, {"{", "}"}} {
			switch {
			case glyph != pair[0] && glyph != pair[1]:
			case touches(i+1) && (i == 0 || glyphs[i-1] == " "):
				glyphs[i] = pair[0]
			case !touches(i+1) && i > 0 && glyphs[i-1] != " ":
				glyphs[i] = pair[1]
			}
		}
	}
}
