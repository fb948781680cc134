package pdf

import (
	"errors"
	"math"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
)

type textPage struct {
	pdfium.Pdfium
	page references.FPDF_TEXTPAGE
}

// words cuts the page's characters at white space, which PDFium supplies where it sees a gap.
func (p textPage) words() ([]word, error) {
	const lineEndHyphen = 2 // PDFium's mark, after which it leaves out the line end
	count, err := p.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: p.page})
	if err != nil {
		return nil, err
	}
	var words []word
	var letters []rune
	first, last := 0, 0
	for i := 0; i <= count.Count; i++ {
		r := ' '
		if i < count.Count {
			char, err := p.FPDFText_GetUnicode(&requests.FPDFText_GetUnicode{TextPage: p.page, Index: i})
			if err != nil {
				return nil, err
			}
			r = rune(char.Unicode)
		}
		if n := len(letters); n > 0 && utf16.IsSurrogate(letters[n-1]) {
			letters, r = letters[:n-1], utf16.DecodeRune(letters[n-1], r)
		}
		ends := unicode.IsSpace(r) || r == lineEndHyphen
		if r == lineEndHyphen || r == '‐' {
			r = '-'
		}
		if !unicode.IsSpace(r) && !unicode.IsControl(r) {
			if len(letters) == 0 {
				first = i
			}
			letters, last = append(letters, r), i
		}
		if ends && len(letters) > 0 {
			w, err := p.place(first, last)
			if err != nil {
				return nil, err
			}
			if w.text = string(letters); w.height > 0 {
				words = append(words, w)
			}
			letters = letters[:0]
		}
	}
	return words, nil
}

// place finds where the characters from first to last stand, on the page turned so that they are
// upright. Slanting words, which are watermarks, get no height.
func (p textPage) place(first, last int) (word, error) {
	inner := (first + last) / 2 // either end may be a note's mark
	matrix, err1 := p.FPDFText_GetMatrix(&requests.FPDFText_GetMatrix{TextPage: p.page, Index: inner})
	size, err2 := p.FPDFText_GetFontSize(&requests.FPDFText_GetFontSize{TextPage: p.page, Index: inner})
	origin, err3 := p.FPDFText_GetCharOrigin(&requests.FPDFText_GetCharOrigin{TextPage: p.page, Index: inner})
	start, err4 := p.FPDFText_GetLooseCharBox(&requests.FPDFText_GetLooseCharBox{TextPage: p.page, Index: first})
	end, err5 := p.FPDFText_GetLooseCharBox(&requests.FPDFText_GetLooseCharBox{TextPage: p.page, Index: last})
	if err := errors.Join(err1, err2, err3, err4, err5); err != nil {
		return word{}, err
	}
	m := matrix.Matrix
	quarters := math.Atan2(-float64(m.B), float64(m.A)) / (math.Pi / 2)
	if math.Abs(quarters-math.Round(quarters)) > 0.2 {
		return word{}, nil
	}
	w := word{turn: (4 + int(math.Round(quarters))) % 4}
	upright := func(x, y float32) (float64, float64) {
		y = -y
		for range w.turn {
			x, y = y, -x
		}
		return float64(x), float64(y)
	}
	x0, top := upright(start.Rect.Left, start.Rect.Top)
	x1, bottom := upright(start.Rect.Right, start.Rect.Bottom)
	x2, _ := upright(end.Rect.Left, end.Rect.Top)
	x3, _ := upright(end.Rect.Right, end.Rect.Bottom)
	w.left, w.right = min(x0, x1, x2, x3), max(x0, x1, x2, x3)

	// The font's size is steadier than a character's box, but fonts made of drawings have any size.
	const heightPerSize, middleAboveBase = 1.1, 0.3
	w.height = heightPerSize * math.Abs(size.FontSize) * math.Hypot(float64(m.C), float64(m.D))
	if box := math.Abs(bottom - top); box > 4*w.height {
		w.height = box
	}
	_, base := upright(float32(origin.X), float32(origin.Y))
	w.middle = base - middleAboveBase*w.height
	font, err := p.FPDFText_GetFontInfo(&requests.FPDFText_GetFontInfo{TextPage: p.page, Index: inner})
	w.bold = err == nil && strings.Contains(strings.ToLower(font.FontName), "bold")
	return w, nil
}
