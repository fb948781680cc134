package pdf

import (
	"errors"
	"math"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"

	"upwrite/analysis/corpus"
)

// textPage is the text of a page. After a call of PDFium fails, the others give zeros.
type textPage struct {
	page
	text    references.FPDF_TEXTPAGE
	slanted []string
	mixed   bool // it has letters that run from right to left
	err     error
}

// letter is a character and its index on the page.
type letter struct {
	r     rune
	index int
}

func (p page) words() ([]word, error) {
	loaded, err := p.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: p.id})
	if err != nil {
		return nil, err
	}
	t := &textPage{page: p, text: loaded.TextPage}
	var words []word
	for _, letters := range t.runs() {
		from := len(words)
		words = t.appendWords(words, letters)
		if from > 0 && from < len(words) && words[from].left-words[from-1].right < narrowestSpace*words[from].height {
			words[from].spaced = t.followsSpace(letters[0])
		}
	}
	p.leftOut.AddText(slanting, strings.Join(t.slanted, " "))
	_, err = p.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: t.text})
	return words, errors.Join(t.err, err)
}

// ask makes a call of PDFium.
func ask[Request, Response any](t *textPage, call func(*Request) (*Response, error), request Request) *Response {
	if t.err == nil {
		var response *Response
		response, t.err = call(&request)
		if t.err == nil {
			return response
		}
	}
	return new(Response)
}

// runs cuts the page's characters at white space, which PDFium supplies where it sees a gap.
func (t *textPage) runs() [][]letter {
	const lineEndHyphen = 2 // PDFium's mark, after which it leaves out the line end
	count := ask(t, t.FPDFText_CountChars, requests.FPDFText_CountChars{TextPage: t.text}).Count
	letters := make([]letter, 0, count)
	var runs [][]letter
	lost := 0
	for i := 0; i <= count; i++ {
		r := ' '
		if i < count {
			r = t.runeAt(i)
		}
		switch last := len(letters) - 1; {
		case last >= 0 && utf16.IsSurrogate(letters[last].r):
			letters[last].r = utf16.DecodeRune(letters[last].r, r)
		case r == lineEndHyphen || r == '‐':
			letters = append(letters, letter{'-', i})
		case unicode.IsSpace(r):
		case unicode.IsControl(r) || r == utf8.RuneError || r == 0xfffe || r == 0xffff:
			lost++
		default:
			letters = append(letters, letter{r, i})
			t.mixed = t.mixed || isBackwardLetter(r)
		}
		if (unicode.IsSpace(r) || r == lineEndHyphen) && len(letters) > 0 {
			runs, letters = append(runs, letters), letters[len(letters):]
		}
	}
	t.leftOut.AddCount(unreadable, lost, t.name)
	return runs
}

// followsSpace reports whether the file itself has a space before a letter. The boxes of slanted
// letters overlap even so.
func (t *textPage) followsSpace(l letter) bool {
	before := l.index - 1
	return t.runeAt(before) == ' ' &&
		!ask(t, t.FPDFText_IsGenerated, requests.FPDFText_IsGenerated{TextPage: t.text, Index: before}).IsGenerated
}

// appendWords places a run of letters. That takes a look at only three of them, unless something is odd.
func (t *textPage) appendWords(words []word, letters []letter) []word {
	w, sound := t.place(letters)
	switch {
	case w.height == 0:
		t.slanted = append(t.slanted, w.text)
		return words
	case t.mixed:
		return t.appendMixed(words, letters, w)
	case sound:
		return append(words, w)
	}
	parts := t.strokes(letters, w)
	if len(parts) == 1 {
		return append(words, w)
	}
	for _, part := range parts {
		words = t.appendWords(words, part)
	}
	return words
}

// box is where a character stands on the page turned so that it is upright.
type box struct{ left, right, top, bottom float64 }

func (t *textPage) box(l letter, turn int) box {
	r := ask(t, t.FPDFText_GetLooseCharBox, requests.FPDFText_GetLooseCharBox{TextPage: t.text, Index: l.index}).Rect
	x0, y0 := upright(float64(r.Left), float64(r.Top), turn)
	x1, y1 := upright(float64(r.Right), float64(r.Bottom), turn)
	return box{min(x0, x1), max(x0, x1), min(y0, y1), max(y0, y1)}
}

func upright(x, y float64, turn int) (float64, float64) {
	y = -y
	for range turn {
		x, y = y, -x
	}
	return x, y
}

// place finds where a run of letters stands, and whether it seems to be drawn in one go. Slanting
// words, which are watermarks, get no height.
func (t *textPage) place(letters []letter) (w word, sound bool) {
	inner := letters[(len(letters)-1)/2].index // either end may be a note's mark
	m := ask(t, t.FPDFText_GetMatrix, requests.FPDFText_GetMatrix{TextPage: t.text, Index: inner}).Matrix
	quarters := math.Atan2(-float64(m.B), float64(m.A)) / (math.Pi / 2)
	if math.Abs(quarters-math.Round(quarters)) > 0.2 {
		return word{text: spell(letters)}, true
	}
	w.turn = (4 + int(math.Round(quarters))) % 4
	start := t.box(letters[0], w.turn)
	end := start
	if len(letters) > 1 {
		end = t.box(letters[len(letters)-1], w.turn)
	}

	// The font's size is steadier than a character's box, but fonts made of drawings have any size.
	const heightPerSize, middleAboveBase = 1.1, 0.3
	w.height = heightPerSize * math.Abs(t.size(inner)) * math.Hypot(float64(m.C), float64(m.D))
	if tall := start.bottom - start.top; tall > 4*w.height {
		w.height = tall
	}
	w.middle = t.base(inner, w.turn) - middleAboveBase*w.height
	w.left, w.right = min(start.left, end.left), max(start.right, end.right)
	if corpus.Unspaced(letters[0].r) && end.top-start.top > 0.7*w.height &&
		math.Abs(end.left-start.left) < 0.7*w.height {
		// Japanese that runs down the page is laid out like a line on its side.
		w.turn, w.left, w.right, w.middle = (w.turn+1)%4, start.top, end.bottom, -(start.left+start.right)/2
		w.text = spell(letters)
		return w, true
	}
	font := t.fontName(inner)
	w.bold = strings.Contains(strings.ToLower(font), "bold")
	t.translateSymbols(letters)
	w.text = t.spellRaised(letters, w.turn, start, end)
	// No type has letters of less than a fifth of its height on average.
	roomy := 5*(w.right-w.left) > float64(len(letters))*w.height
	level := end.left >= start.left && math.Abs(end.bottom-start.bottom) < 0.7*w.height
	return w, roomy && level && !isRepeated(w.text)
}

func (t *textPage) runeAt(index int) rune {
	return rune(ask(t, t.FPDFText_GetUnicode, requests.FPDFText_GetUnicode{TextPage: t.text, Index: index}).Unicode)
}

func (t *textPage) size(index int) float64 {
	return ask(t, t.FPDFText_GetFontSize, requests.FPDFText_GetFontSize{TextPage: t.text, Index: index}).FontSize
}

func (t *textPage) base(index, turn int) float64 {
	origin := ask(t, t.FPDFText_GetCharOrigin, requests.FPDFText_GetCharOrigin{TextPage: t.text, Index: index})
	_, base := upright(origin.X, origin.Y, turn)
	return base
}

func (t *textPage) fontName(index int) string {
	font, err := t.FPDFText_GetFontInfo(&requests.FPDFText_GetFontInfo{TextPage: t.text, Index: index})
	if err != nil {
		return "" // a font need not have a name
	}
	return font.FontName
}

// isRepeated reports whether a text is a shorter one, twice or more.
func isRepeated(text string) bool {
	return len(text) > 3 && strings.Contains((text + text)[1:2*len(text)-1], text)
}

// strokes cuts a run where a letter is drawn well to the left of the one before it, as when a line
// starts to be printed over itself, or on another line, as in a column of single figures.
func (t *textPage) strokes(letters []letter, w word) [][]letter {
	var parts [][]letter
	start, before := 0, t.box(letters[0], w.turn)
	for i := 1; i < len(letters); i++ {
		now := t.box(letters[i], w.turn)
		jumps := now.left < before.left-0.5*w.height || math.Abs(now.bottom-before.bottom) > 0.7*w.height
		if jumps && !unicode.In(letters[i].r, unicode.Mark, unicode.Sk) {
			parts, start = append(parts, letters[start:i]), i
		}
		before = now
	}
	return append(parts, letters[start:])
}
