package curate

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/lexicon"
	"upwrite/analysis/say"
	"upwrite/analysis/word"
)

// MarkPhrases pins phrases (Confirmed), bans them (Rejected) or takes that back (Undecided).
func MarkPhrases(verdict concept.Verdict, texts ...string) concept.Plan {
	return func(e *concept.Editor) (string, error) {
		what, marks := say.Count(len(texts), "phrase"), e.Marks(concept.PhraseMark)
		for _, text := range texts {
			text := corpus.Clean(text)
			if bareWords(text) == "" {
				return "", errors.New("a phrase needs at least one word")
			}
			if len(texts) == 1 {
				what = "the phrase " + say.Quoted(text)
			}
			for _, marked := range slices.Concat(marks.Confirmed, marks.Rejected) {
				if bareWords(marked) == bareWords(text) {
					e.SetMark(concept.PhraseMark, marked, concept.Undecided)
				}
			}
			e.SetMark(concept.PhraseMark, word.Fold(text), verdict)
		}
		verbs := map[concept.Verdict]string{
			concept.Confirmed: "pinned",
			concept.Rejected:  "banned",
			concept.Undecided: "released",
		}
		return fmt.Sprint(verbs[verdict], " ", what), nil
	}
}

// bareWords is equal for spellings of one phrase, such as "know how" and "Know-How".
func bareWords(text string) (words string) {
	for _, span := range word.Unicode(nil, text) {
		words += word.Fold(span.Of(text)) + " "
	}
	return words
}

// MarkWord pins a word (Confirmed), forbids it (Rejected), or leaves it to discovery again (Undecided).
func MarkWord(text string, verdict concept.Verdict) concept.Plan {
	return func(e *concept.Editor) (string, error) {
		text := corpus.Clean(text)
		if text == "" || strings.ContainsFunc(text, unicode.IsSpace) {
			return "", errors.New("a word is one or more characters with no space among them")
		}
		marks := e.Marks(concept.WordMark)
		for _, marked := range append(marks.Confirmed, marks.Rejected...) {
			if word.Fold(marked) == word.Fold(text) {
				e.SetMark(concept.WordMark, marked, concept.Undecided)
			}
		}
		e.SetMark(concept.WordMark, text, verdict)
		switch verdict {
		case concept.Confirmed:
			return "pinned the word " + say.Quoted(text), nil
		case concept.Rejected:
			return "forbade the word " + say.Quoted(text), nil
		}
		return "left the word " + say.Quoted(text) + " to discovery", nil
	}
}

// ReadAs has some unspaced letters cut into these words wherever discovered words start and end with
// them: two words cut them, and one joins them. It replaces any other reading of the same letters.
func ReadAs(words ...string) concept.Plan {
	return func(e *concept.Editor) (string, error) {
		reading := corpus.Clean(strings.Join(words, " "))
		if reading == "" {
			return "", errors.New("there is nothing here to cut or join")
		}
		for _, marked := range e.Marks(concept.ReadingMark).Confirmed {
			if lexicon.Letters(marked) == lexicon.Letters(reading) {
				e.SetMark(concept.ReadingMark, marked, concept.Undecided)
			}
		}
		e.SetMark(concept.ReadingMark, reading, concept.Confirmed)
		if len(words) == 1 {
			return "joined " + say.Quoted(reading) + " wherever it stands", nil
		}
		return "cut " + say.Quoted(strings.Join(words, "|")) + " wherever it is a word", nil
	}
}

// MarkSeparator accepts a separator (Confirmed), rejects it (Rejected), or withdraws the decision (Undecided).
func MarkSeparator(symbol rune, verdict concept.Verdict) concept.Plan {
	return func(e *concept.Editor) (string, error) {
		e.SetMark(concept.SeparatorMark, string(symbol), verdict)
		switch verdict {
		case concept.Confirmed:
			return "accepted " + symbolName(symbol) + " as a separator", nil
		case concept.Rejected:
			return "rejected " + symbolName(symbol) + " as a separator", nil
		}
		return "left " + symbolName(symbol) + " undecided as a separator", nil
	}
}

// symbolName is a symbol as it is called in a sentence.
func symbolName(symbol rune) string {
	if symbol == ' ' {
		return "the space"
	}
	return say.Quoted(string(symbol))
}
