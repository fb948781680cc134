package template

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"upwrite/analysis/value"
)

// follows reports whether a text says what the template does: it has most of the fixed words, in their order.
func (t *Template) follows(r reading) bool {
	lost := 0
	for _, h := range r.hunks {
		lost += h.A1 - h.A0
	}
	return 2*lost < len(t.fixed)
}

// judge decides whether the template is usual, and which of its slots hold facts, from paragraphs grouped by text.
func (t *Template) judge(readings []reading, texts [][]int32) {
	followers, paragraphs := 0, 0
	for i, r := range readings {
		paragraphs += len(texts[i])
		if t.follows(r) {
			followers += len(texts[i])
		}
	}
	t.Usual = 2*followers > paragraphs
	for s := range t.Slots {
		t.Slots[s].Fact = t.Usual && t.holdsFact(t.Slots[s], paragraphs)
	}
}

// holdsFact tells "laws of ‹Ohio›" from "of the ‹remaining› or is". A fact is there in a fair part of the
// paragraphs, and is nearly always a name, a number or a code. Only where a machine wrote the text, and so
// nearly every paragraph fills the slot with one word, is a word in lower case a fact too.
func (t *Template) holdsFact(slot Slot, paragraphs int) bool {
	const (
		leastFilled, leastFactual = 0.3, 0.75
		machineFilled             = 0.95
		machineParagraphs         = 20 // fewer could all fill it by chance
	)
	var filled, single, rest, factual float64
	for i, v := range slot.Values {
		n := float64(len(v.Paragraphs))
		filled += n
		if !strings.Contains(v.Text, " ") {
			single += n
		}
		// The commonest value shows nothing: "this ‹Agreement›" has its capital whatever varies there.
		if i > 0 {
			rest += n
			if isFactual(v.Text, slot.at == 0 || slot.paused) {
				factual += n
			}
		}
	}
	if len(slot.Values) < 2 || filled < leastFilled*float64(paragraphs) {
		return false
	}
	return factual >= leastFactual*rest ||
		paragraphs >= machineParagraphs && slot.at > 0 && single >= machineFilled*float64(paragraphs)
}

// isFactual reports whether a value is a quantity, a code or a name. A capital after punctuation shows nothing,
// since headings and sentences start so.
func isFactual(text string, afterPause bool) bool {
	const longest = 6 // words
	if value.Parse(text).Kind != value.Text {
		return true
	}
	words := strings.Fields(strings.TrimPrefix(text, "the "))
	switch {
	case len(words) > longest:
		return false
	case len(words) == 1 && strings.ContainsFunc(text, unicode.IsDigit):
		return true
	}
	// A letter that has no case, as in Chinese, may well be a name's.
	proper := func(word string) bool {
		first, _ := utf8.DecodeRuneInString(word)
		return !unicode.IsLower(first)
	}
	return !afterPause && proper(words[0]) && proper(words[len(words)-1])
}
