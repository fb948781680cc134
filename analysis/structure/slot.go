package structure

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"upwrite/analysis/corpus"
	"upwrite/analysis/word"
)

// judge tells a name, date or amount from a word that carries meaning. It has no list of either:
// it goes by how the corpus uses each word.
type judge struct {
	index  *word.Index
	habits func() map[string]*habit
}

// habit is how a sample of the corpus uses a word.
type habit struct {
	count          int
	capital, lower int            // inside a sentence
	beforeCapital  int            // as "the" often is
	numbers        map[string]int // that follow it, as 30 does "thirty"
	doc            int32          // the one document that holds it, or -1
}

func newJudge(x *word.Index) *judge {
	j := &judge{index: x}
	j.habits = sync.OnceValue(j.observe)
	return j
}

func (j *judge) observe() map[string]*habit {
	const sampleWords, paragraphBytes = 250_000, 20_000
	x, habits := j.index, map[string]*habit{}
	for i := 0; i < len(x.Distinct); i += 1 + len(x.IDs)/sampleWords {
		paragraph := x.Corpus.Paragraphs[x.Distinct[i]]
		w := j.read(paragraph.Text[:min(len(paragraph.Text), paragraphBytes)])
		for at, folded := range w.words {
			h := habits[folded]
			if h == nil {
				h = &habit{doc: paragraph.Doc}
				habits[folded] = h
			}
			if h.count++; h.doc != paragraph.Doc {
				h.doc = -1
			}
			if shape := w.shape(at); shape == lower {
				h.lower++
			} else if shape == capital {
				h.capital++
			}
			if at+1 < len(w.words) && w.shape(at+1) == capital {
				h.beforeCapital++
			} else if at+1 < len(w.words) && w.shape(at+1) == number {
				if h.numbers == nil {
					h.numbers = map[string]int{}
				}
				h.numbers[w.words[at+1]]++
			}
		}
	}
	return habits
}

// wording is a text cut into words.
type wording struct {
	text  string
	spans []corpus.Span
	words []string // folded
}

func (j *judge) read(text string) wording {
	w := wording{text: text, spans: j.index.Split(nil, text)}
	w.words = make([]string, len(w.spans))
	for i, span := range w.spans {
		w.words[i] = word.Fold(span.Of(text))
	}
	return w
}

// bounds is the bytes of the words from lo up to hi. With no words it is where they would stand.
func (w wording) bounds(lo, hi int) (start, end int) {
	switch {
	case lo < hi:
		return int(w.spans[lo].Start), int(w.spans[hi-1].End)
	case lo < len(w.spans):
		return int(w.spans[lo].Start), int(w.spans[lo].Start)
	case lo > 0:
		return int(w.spans[lo-1].End), int(w.spans[lo-1].End)
	}
	return 0, 0
}

// shape is what a word's spelling shows.
type shape uint8

const (
	lower    shape = iota
	capital        // by choice, inside a sentence
	forced         // a capital at the start of a sentence, or all capitals
	number         // it holds a digit
	caseless       // its script has no capitals
)

func hasDigit(text string) bool { return strings.ContainsFunc(text, unicode.IsNumber) }

func (w wording) shape(at int) shape {
	spelling := w.spans[at].Of(w.text)
	switch first, _ := utf8.DecodeRuneInString(spelling); {
	case hasDigit(spelling):
		return number
	case !unicode.IsUpper(first) && !unicode.IsLower(first):
		return caseless
	case !strings.ContainsFunc(spelling, unicode.IsUpper):
		return lower
	case at == 0 || !strings.ContainsFunc(spelling, unicode.IsLower) || word.GapOf(w.text[w.spans[at-1].End:w.spans[at].Start]) >= word.Stop:
		return forced
	}
	return capital
}

// stretch is the words of one side of a difference.
type stretch struct {
	wording
	lo, hi int
}

func (w wording) stretch(lo, hi int) stretch { return stretch{w, lo, hi} }

// role is what a word may be in a slot's value.
type role uint8

const (
	meaning role = iota // no part of one
	leading             // a word that goes before names, as "the" and "of" do
	weak                // an ordinary word with a capital, which may be part of a name
	value
)

func (j *judge) role(w wording, at int) role {
	const rare = 2
	h := j.habits()[strings.TrimSuffix(w.words[at], "'s")]
	if h == nil {
		h = &habit{}
	}
	shape := w.shape(at)
	switch {
	case shape == number || h.spellsNumber() || w.enumerates(at):
		return value
	case shape == caseless && (h.doc >= 0 || h.count <= rare):
		return value
	case shape == capital && h.capital >= h.lower, shape == forced && h.capital > h.lower:
		return value
	case shape == forced && h.lower == 0 && (h.doc >= 0 || h.count <= rare):
		return value
	case shape == capital, w.inNameOfCapitals(at):
		return weak
	case 6*h.beforeCapital > h.count:
		return leading
	}
	return meaning
}

// spellsNumber reports whether the word is often followed by one and the same number.
func (h *habit) spellsNumber() bool {
	all, most := 0, 0
	for _, count := range h.numbers {
		all, most = all+count, max(most, count)
	}
	return most >= 2 && 5*most >= h.count && 3*most >= 2*all
}

// inNameOfCapitals reports whether a word is one of a few in capitals, in a text that is not.
func (w wording) inNameOfCapitals(at int) bool {
	const longest = 6
	capitals := func(i int) bool {
		return 0 <= i && i < len(w.spans) && w.shape(i) == forced && !strings.ContainsFunc(w.spans[i].Of(w.text), unicode.IsLower)
	}
	lo, hi := at, at
	for hi-lo <= longest && capitals(hi) {
		hi++
	}
	for hi-lo <= longest && capitals(lo-1) {
		lo--
	}
	return hi > at && hi-lo >= 2 && hi-lo <= longest && strings.ContainsFunc(w.text, unicode.IsLower)
}

// enumerates reports whether a word is a mark such as (b) or iv) that numbers a paragraph.
func (w wording) enumerates(at int) bool {
	return at == 0 && utf8.RuneCountInString(w.words[0]) <= 4 && strings.HasPrefix(w.text[w.spans[0].End:], ")")
}

// isSlot reports whether a difference is only that of one value for another.
func (j *judge) isSlot(known, fresh stretch) bool {
	const longestValue = 12
	var roles [2][value + 1]int
	var opens [2]role
	for side, s := range []stretch{known, fresh} {
		if s.hi-s.lo > longestValue {
			return false
		}
		for at := s.hi - 1; at >= s.lo; at-- {
			opens[side] = j.role(s.wording, at)
			roles[side][opens[side]]++
		}
		if roles[side][meaning] > 0 || s.lo < s.hi && roles[side][value] == 0 {
			return false
		}
	}
	if known.lo < known.hi && fresh.lo < fresh.hi {
		return opens[0] != leading || opens[1] != leading // "by Acme" is not "to Zenith"
	}
	// Words that only come or go are a change, unless they are numbers or lengthen a name.
	s := known
	if s.lo == s.hi {
		s = fresh
	}
	numbers := true
	for at := s.lo; at < s.hi; at++ {
		numbers = numbers && (s.shape(at) == number || s.enumerates(at))
	}
	beside := s.lo > 0 && j.role(s.wording, s.lo-1) == value || s.hi < len(s.words) && j.role(s.wording, s.hi) == value
	return numbers || beside && roles[0][leading]+roles[1][leading] == 0 && s.shape(s.lo) != caseless
}
