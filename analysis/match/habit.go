package match

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"upwrite/analysis/corpus"
	"upwrite/analysis/redline"
	"upwrite/analysis/word"
)

// habit is how a sample of the corpus uses a word. It stands in for lists of names and numbers.
type habit struct {
	count          int32
	capital, lower int32 // inside a sentence
	beforeCapital  int32 // as "the" often is
	doc            int32 // the one document that holds it, or -1
	spellsNumber   bool  // it is often followed by one and the same number, as "thirty" is by "(30)"
}

// observe reads a sample of the corpus, and returns the habit of each word by its id.
func observe(x *word.Index) []habit {
	const sampleWords, paragraphWords = 200_000, 4000
	habits, followers := make([]habit, len(x.Vocabulary)), map[[2]int32]int32{}
	var (
		spans  []corpus.Span
		shapes []shape
	)
	for i := 0; i < len(x.Distinct); i += 1 + len(x.IDs)/sampleWords {
		paragraph, ids := x.Corpus.Paragraphs[x.Distinct[i]], x.Words(int(x.Distinct[i]))
		spans = x.Split(spans[:0], paragraph.Text)
		shapes = shapesOf(shapes[:0], paragraph.Text, spans[:min(len(spans), len(ids), paragraphWords)])
		for at, s := range shapes {
			h := &habits[ids[at]]
			if h.count == 0 {
				h.doc = paragraph.Doc
			} else if h.doc != paragraph.Doc {
				h.doc = -1
			}
			h.count++
			switch s {
			case lower:
				h.lower++
			case capital:
				h.capital++
			}
			if at+1 < len(shapes) && shapes[at+1] == capital {
				h.beforeCapital++
			} else if at+1 < len(shapes) && shapes[at+1] == number &&
				strings.HasPrefix(paragraph.Text[spans[at].End:], " (") {
				followers[[2]int32(ids[at:])]++
			}
		}
	}
	for pair, count := range followers {
		if count >= 2 && 5*count >= habits[pair[0]].count {
			habits[pair[0]].spellsNumber = true
		}
	}
	return habits
}

// shape is what a word's spelling shows.
type shape uint8

const (
	lower    shape = iota
	capital        // by choice, inside a sentence
	opening        // a capital that starts a sentence or a log's message
	capitals       // all of it
	number         // it holds a digit
	caseless       // its script has no capitals
	sign           // it is no word
)

// shapesOf appends the shapes of a text's tokens.
func shapesOf(shapes []shape, text string, spans []corpus.Span) []shape {
	for _, span := range spans {
		shapes = append(shapes, spelt(span.Of(text)))
	}
	for at, s := range shapes {
		if s != capital {
			continue
		}
		if at == 0 {
			shapes[at] = opening
			continue
		}
		between := text[spans[at-1].End:spans[at].Start]
		afterStamp := shapes[at-1] >= capitals && (at+1 == len(shapes) || shapes[at+1] == lower)
		if afterStamp || word.GapOf(between) >= word.Stop || strings.Contains(between, ":") {
			shapes[at] = opening
		}
	}
	return shapes
}

func spelt(spelling string) shape {
	first, _ := utf8.DecodeRuneInString(spelling)
	switch {
	case redline.HasDigit(spelling):
		return number
	case !unicode.IsLetter(first):
		return sign
	case unicode.IsLower(first) && !strings.ContainsFunc(spelling, unicode.IsUpper):
		return lower
	case !unicode.IsUpper(first) && !unicode.IsLower(first):
		return caseless
	case !strings.ContainsFunc(spelling, unicode.IsLower):
		return capitals
	}
	return capital
}
