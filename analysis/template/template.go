// Package template finds what a set of paragraphs usually says and the places where it varies, and
// compares a text with that word by word.
//
// The paragraph most like the others is the model. The others are aligned with it; the words that
// they keep are the template's fixed words, and each stretch that they replace is a slot.
package template

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"upwrite/analysis/corpus"
	"upwrite/analysis/word"
)

// Template is a text with slots. It is immutable.
type Template struct {
	Model int    // the paragraph that it is cut from; -1 if there was none
	Text  string // of that paragraph without its numbering, or the start of a very long one
	Slots []Slot // in reading order
	// Usual is set if most of the paragraphs follow it. One that they do not is no summary of them.
	Usual bool

	split   corpus.Splitter
	numbers map[string]int32 // of the folded fixed words
	fixed   []int32
	spans   []corpus.Span // of the fixed words in Text
}

// Slot is a place in a template that varies.
type Slot struct {
	corpus.Span // of its value in the template's Text; empty where the model has nothing
	// Key is its neighbouring words, as in "state of _ without regard". See Template.Find.
	Key string
	// Values are what fills it among the template's paragraphs, commonest first.
	Values []Value
	// Fact is set if they are names, numbers and the like, and not turns of phrase.
	Fact bool

	at     int            // the number of fixed words before it
	paused bool           // punctuation comes before it
	plain  bool           // the model's value holds no punctuation, so a value ends where that comes
	counts bool           // its values are mostly numbers, so the word after it is their unit
	usual  map[string]int // the folded values that recur, with their counts
}

// Value is something that fills a slot.
type Value struct {
	Text       string  // in the spelling with fewest capitals
	Paragraphs []int32 // those that have it
}

// Context is a slot's Key as it is shown: "state of … without regard".
func (s Slot) Context() string {
	before, after := splitKey(s.Key)
	return strings.Join(slices.Concat(before, []string{"…"}, after), " ")
}

// Literal is the template of one text, with no slots: its Diff compares another text with that one.
func Literal(split corpus.Splitter, text string) *Template {
	return newTemplate(split, -1, text, split(nil, text))
}

func newTemplate(split corpus.Splitter, model int, text string, fixed []corpus.Span) *Template {
	t := &Template{Model: model, Text: text, split: split, spans: fixed, numbers: map[string]int32{}}
	for _, span := range fixed {
		folded := word.Fold(span.Of(text))
		if _, known := t.numbers[folded]; !known {
			t.numbers[folded] = int32(len(t.numbers))
		}
		t.fixed = append(t.fixed, t.numbers[folded])
	}
	return t
}

// blank stands for the slot in a Key, and keyWords is the most words on each side of it.
const (
	blank    = "_"
	keyWords = 2
)

// nameSlots gives each slot a key that no other has.
func (t *Template) nameSlots() {
	taken := map[string]bool{}
	for i := range t.Slots {
		slot := &t.Slots[i]
		for reach := keyWords; slot.Key == "" || taken[slot.Key]; reach++ {
			var words []string
			for _, span := range t.spans[max(0, slot.at-reach):min(len(t.spans), slot.at+reach)] {
				words = append(words, word.Fold(span.Of(t.Text)))
			}
			slot.Key = strings.Join(slices.Insert(words, min(slot.at, reach), blank), " ")
		}
		taken[slot.Key] = true
	}
}

func splitKey(key string) (before, after []string) {
	words := strings.Fields(key)
	at := slices.Index(words, blank)
	if at < 0 {
		return words, nil
	}
	return words[:at], words[at+1:]
}

// Find returns the slot that a saved key means. A template changes as paragraphs join its set, so
// this takes the slot whose neighbours agree best, if at least keyWords of them do.
func (t *Template) Find(key string) (slot int, ok bool) {
	before, after := splitKey(key)
	slices.Reverse(before)
	agreeing := func(a, b []string) (n int) {
		for n < min(len(a), len(b)) && a[n] == b[n] {
			n++
		}
		return n
	}
	best := keyWords - 1
	for i, s := range t.Slots {
		if s.Key == key {
			return i, true
		}
		left, right := splitKey(s.Key)
		slices.Reverse(left)
		if n := agreeing(before, left) + agreeing(after, right); n > best {
			slot, ok, best = i, true, n
		}
	}
	return slot, ok
}

// Pieces returns the template's text for reading. A slot that holds a fact is a Filled piece with the model's
// value, the start of a long one, or "…". Ruled lines are left out.
func (t *Template) Pieces() []Piece {
	const shown = 6 // words
	var pieces []Piece
	at := int32(0)
	for i, slot := range t.Slots {
		if !slot.Fact {
			continue
		}
		value := slot.Of(t.Text)
		pieces, at = append(pieces, Piece{Kind: Same, Text: unruled(t.Text[at:slot.Start])}), slot.End
		if words := t.split(nil, value); len(words) > shown {
			value = word.Stretch(value, words[:shown-2]).Of(value) + " …"
		}
		pieces = append(pieces, Piece{Filled, cmp.Or(unruled(value), "…"), i})
		if slot.Start == slot.End {
			pieces = append(pieces, Piece{Kind: Same, Text: " "})
		}
	}
	return append(pieces, Piece{Kind: Same, Text: unruled(t.Text[at:])})
}

// numbering counts the words at the start of a text that only number it: one, as in "14.2" or "(b)", or none.
func numbering(text string, words []corpus.Span) int {
	if len(words) < 2 {
		return 0
	}
	first, after := words[0].Of(text), text[words[0].End:words[1].Start]
	digits := !strings.ContainsFunc(first, unicode.IsLetter)
	if digits && strings.Contains(first, ".") && after == " " || (digits || len(first) == 1) &&
		(after == ". " || after == ") ") {
		return 1
	}
	return 0
}

// unruled drops the runs of hyphens that underline a heading in a typescript.
func unruled(text string) string {
	for at := strings.Index(text, " ---"); at >= 0; at = strings.Index(text, " ---") {
		text = text[:at] + strings.TrimLeft(text[at+1:], "-")
	}
	return text
}

// String is the template with its slots in angle quotes: "the laws of ‹New York›".
func (t *Template) String() string {
	var text strings.Builder
	for _, piece := range t.Pieces() {
		if piece.Kind == Filled {
			piece.Text = "‹" + piece.Text + "›"
		}
		text.WriteString(piece.Text)
	}
	return text.String()
}
