package query

import (
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"upwrite/analysis/corpus"
	"upwrite/analysis/word"
)

// folding says which spellings count as the same.
type folding uint8

const (
	anySpelling folding = iota // see Fold
	anyCase                    // letter case and the shape of an apostrophe, as in word.Fold
	asTyped                    // only the shape of an apostrophe, which keyboards do not offer
)

// Fold gives the form under which a query takes spellings for the same: lower case, without the
// accents of Latin and Greek or the vowel marks of Arabic and Hebrew, with е for ё, ss for ß, and
// plain quotation marks and hyphens. Marks that make another letter stay: й, Thai, Hindi, kana.
func Fold(text string) string { return anySpelling.of(text) }

func (f folding) of(text string) string {
	for i := range len(text) {
		if b := text[i]; b >= utf8.RuneSelf || b-'A' < 26 && f != asTyped {
			return string(f.append(make([]byte, 0, len(text)), text))
		}
	}
	return text
}

func (f folding) append(folded []byte, text string) []byte {
	for i := 0; i < len(text); {
		if b := text[i]; b < utf8.RuneSelf {
			if b-'A' < 26 && f != asTyped {
				b += 'a' - 'A'
			}
			folded = append(folded, b)
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		folded = f.appendRune(folded, r)
		i += size
	}
	return folded
}

func (f folding) appendRune(folded []byte, r rune) []byte {
	const fullWidthOffset = '！' - '!'
	switch {
	case f == anyCase:
		r = word.FoldRune(r)
	case f == asTyped && r == '’':
		r = '\''
	case f == asTyped:
	case r < tabulated:
		return append(folded, spellings()[r]...)
	case '！' <= r && r <= '～':
		r = unicode.ToLower(r - fullWidthOffset)
	case r < '\u3000' || r >= '\ua640': // kana and Han, which lie between, have no case
		r = word.FoldRune(r)
	}
	return utf8.AppendRune(folded, r)
}

// tabulated is past the Latin, Greek and Cyrillic letters, general punctuation and the Ångström sign.
const tabulated = 0x2200

var spellings = sync.OnceValue(func() *[tabulated]string {
	var table [tabulated]string
	for r := range rune(tabulated) {
		table[r] = plainSpelling(word.FoldRune(r))
	}
	return &table
})

// respelled has what Unicode's decompositions do not give.
var respelled = map[rune]string{
	'ß': "ss", 'æ': "ae", 'œ': "oe", 'ø': "o", 'ł': "l", 'đ': "d", 'ħ': "h", 'ё': "е", 'ٱ': "ا",
	'‘': "'", 'ʼ': "'", '“': `"`, '”': `"`, '‐': "-", '‑': "-", '–': "-",
}

// optionalMarks are those that writers of the same word put in or leave out.
var optionalMarks = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: 0x00AD, Hi: 0x00AD, Stride: 1}, // soft hyphen
	{Lo: 0x0300, Hi: 0x036F, Stride: 1}, // accents that NFC could not join to their letter
	{Lo: 0x0591, Hi: 0x05BD, Stride: 1}, // Hebrew cantillation and points
	{Lo: 0x05BF, Hi: 0x05C1, Stride: 2},
	{Lo: 0x05C2, Hi: 0x05C7, Stride: 5},
	{Lo: 0x0640, Hi: 0x0640, Stride: 1}, // tatweel
	{Lo: 0x064B, Hi: 0x0652, Stride: 1}, // Arabic vowels, shadda and sukun; not hamza, which is a consonant
	{Lo: 0x0670, Hi: 0x0670, Stride: 1}, // dagger alef
	{Lo: 0x200C, Hi: 0x200F, Stride: 1}, // joiners and direction marks
}}

func plainSpelling(r rune) string {
	if unicode.Is(optionalMarks, r) {
		return ""
	}
	if unicode.In(r, unicode.Latin, unicode.Greek) {
		base, _ := utf8.DecodeRuneInString(norm.NFD.String(string(r)))
		r = word.FoldRune(base)
	}
	if plain, ok := respelled[r]; ok {
		return plain
	}
	return string(r)
}

// unfolder turns ascending offsets in a folded text into offsets in the text.
type unfolder struct {
	folding    folding
	text       string
	at, folded int
}

// span takes in whole characters, with the marks that folding dropped from the last.
func (u *unfolder) span(start, end int) corpus.Span {
	u.advance(start, false)
	from := u.at
	u.advance(end, true)
	return corpus.Span{Start: int32(from), End: int32(u.at)}
}

func (u *unfolder) advance(target int, roundUp bool) {
	var buffer [2 * utf8.UTFMax]byte
	for u.at < len(u.text) {
		size, foldedSize := 1, 1
		if u.text[u.at] >= utf8.RuneSelf {
			var r rune
			r, size = utf8.DecodeRuneInString(u.text[u.at:])
			foldedSize = len(u.folding.appendRune(buffer[:0], r))
		}
		if u.folded+foldedSize > target && (!roundUp || u.folded >= target) && foldedSize > 0 {
			return
		}
		u.at += size
		u.folded += foldedSize
	}
}
