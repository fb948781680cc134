package pdf

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// wordSpace is the least space between words, in heights, where nothing else shows that they are two.
// A space is a fifth of the height or more.
const wordSpace = 0.12

// appendMixed places a run on a page that has both directions. PDFium may have made one run of what
// stands at the two ends of a foreign name, so it is cut wherever its letters stand apart.
func (t *textPage) appendMixed(words []word, letters []letter, w word) []word {
	var glyphs []glyph
	for _, g := range t.glyphs(letters, w.turn) {
		if len(glyphs) > 0 && g.left-glyphs[len(glyphs)-1].right > wordSpace*w.height {
			words, glyphs = append(words, w.of(glyphs)), nil
		}
		glyphs = append(glyphs, g)
	}
	return append(words, w.of(glyphs))
}

// glyph is a letter with its marks, or the letters of a ligature.
type glyph struct {
	text string
	box
}

// of returns a word like w that is made of some glyphs.
func (w word) of(glyphs []glyph) word {
	for _, g := range glyphs {
		w.glyphs = append(w.glyphs, g.text)
	}
	w.text, w.left, w.right = strings.Join(w.glyphs, ""), glyphs[0].left, glyphs[len(glyphs)-1].right
	return w
}

// glyphs lists a run's letters from left to right. PDFium's own order
// depends on the rest of the line and on what wrote the file.
func (t *textPage) glyphs(letters []letter, turn int) []glyph {
	var glyphs []glyph
	marks := ""
	for _, l := range letters {
		b := t.box(l, turn)
		switch last := len(glyphs) - 1; {
		case last < 0 && unicode.IsMark(l.r) && len(marks) < len(letters)-1:
			marks += string(l.r) // its letter is yet to come
		case last >= 0 && glyphs[last].box == b && l.r == 'ل': // lam always leads its ligatures
			glyphs[last].text = string(l.r) + glyphs[last].text
		case last >= 0 && (glyphs[last].box == b || unicode.IsMark(l.r)):
			glyphs[last].text += string(l.r)
		default:
			glyphs, marks = append(glyphs, glyph{string(l.r) + marks, b}), ""
		}
	}
	slices.SortStableFunc(glyphs, func(a, b glyph) int { return cmp.Compare(a.left+a.right, b.left+b.right) })
	return glyphs
}
