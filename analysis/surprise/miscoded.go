package surprise

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"upwrite/analysis/corpus"
	"upwrite/analysis/query"
	"upwrite/analysis/word"
)

// miscodedWords finds what went through the wrong encoding before it reached the corpus, commonest
// first: "cafÃ©", and letters that were lost for a replacement character. These fall apart when text
// is cut into words, so they are sought between spaces.
func miscodedWords(ctx context.Context, x *word.Index) (words []Word, err error) {
	places := map[string]int{}
	for p, paragraph := range x.Corpus.Paragraphs {
		text := paragraph.Text
		if ctx.Err() != nil || !strings.Contains(text, "\xc3") && !strings.ContainsRune(text, utf8.RuneError) {
			continue // every wrong reading begins with a letter from Â to ô
		}
		next := 0
		for spaced := range strings.SplitSeq(text, " ") {
			piece := strings.Trim(spaced, `.,;:!?()[]"'`)
			start := next + strings.Index(spaced, piece)
			next += len(spaced) + 1
			at, known := places[piece]
			if !known {
				w, ok := miscoded(x, piece)
				if !ok {
					continue
				}
				at, places[piece], words = len(words), len(words), append(words, w)
			}
			span := corpus.Span{Start: int32(start), End: int32(start + len(piece))}
			words[at].Places = append(words[at].Places, query.Hit{Paragraph: int32(p), Span: span})
		}
	}
	slices.SortStableFunc(words, func(a, b Word) int { return len(b.Places) - len(a.Places) })
	return words, ctx.Err()
}

func miscoded(x *word.Index, text string) (w Word, ok bool) {
	repaired := recode(text)
	if strings.ContainsRune(repaired, utf8.RuneError) {
		return Word{Text: text, Correction: restore(x, repaired), Cause: "letter lost in encoding"}, true
	}
	return Word{Text: text, Correction: repaired, Cause: "wrong encoding"}, repaired != text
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
