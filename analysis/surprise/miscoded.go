package surprise

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"upwrite/analysis/word"
)

// certain is the Odds of a word that only a wrong encoding explains.
const certain = 64

// miscodedWords finds what went through the wrong encoding before it reached the corpus, commonest
// first: "cafÃ©", and letters that were lost for a replacement character. These fall apart when text
// is cut into words, so they are sought between spaces.
func miscodedWords(ctx context.Context, x *word.Index) (words []Word, err error) {
	places := map[string]int{}
	for _, p := range x.Distinct {
		text := x.Corpus.Paragraphs[p].Text
		if ctx.Err() != nil || !strings.Contains(text, "\xc3") && !strings.ContainsRune(text, utf8.RuneError) {
			continue // every wrong reading begins with a letter from Â to ô
		}
		for piece := range strings.FieldsSeq(text) {
			piece = strings.Trim(piece, `.,;:!?()[]"'`)
			if at, ok := places[piece]; ok {
				words[at].Count++
				continue
			}
			repaired := recode(piece)
			if repaired == piece && !strings.ContainsRune(piece, utf8.RuneError) {
				continue
			}
			w := Word{Text: piece, Correction: repaired, Cause: "wrong encoding", Paragraph: p, Count: 1, Odds: certain}
			if strings.ContainsRune(repaired, utf8.RuneError) {
				w.Correction, w.Cause = restore(x, repaired), "letter lost in encoding"
			}
			places[piece] = len(words)
			words = append(words, w)
		}
	}
	slices.SortStableFunc(words, func(a, b Word) int { return b.Count - a.Count })
	return words, ctx.Err()
}

// restore finds a word of the corpus that has a letter of Latin-1, or an apostrophe, for the one lost.
func restore(x *word.Index, text string) string {
	for _, r := range "’éèêëáàâäãåçíìîïñóòôöõøúùûüß" {
		restored := strings.Replace(text, string(utf8.RuneError), string(r), 1)
		if _, ok := x.ID(restored); ok {
			return restored
		}
	}
	return ""
}

// recode undoes the reading of UTF-8 as Windows-1252 or Latin-1, if that explains the whole text.
func recode(text string) string {
	raw := make([]byte, 0, len(text))
	for _, r := range text {
		b, ok := charmap.Windows1252.EncodeRune(r)
		if r <= unicode.MaxLatin1 {
			b, ok = byte(r), true
		}
		if !ok {
			return text
		}
		raw = append(raw, b)
	}
	repaired := string(raw)
	if repaired == text || !utf8.Valid(raw) {
		return text
	}
	// "daß“" is valid UTF-8 by luck, but gives one stray letter of a script that the word lacks.
	const lastLatin, firstPunctuation, lastSymbol, firstEmoji = 0x17F, 0x1E00, 0x27BF, 0x1F000
	strays := 0
	for _, r := range repaired {
		if r > lastLatin && r < firstEmoji && (r < firstPunctuation || r > lastSymbol) {
			strays++
		}
	}
	if strays == 1 {
		return text
	}
	return recode(repaired) // it may have happened twice
}
