// Package query is the one language of search boxes, list filters, rules and slots.
//
//	governed by        whole words in a row, whatever punctuation stands between them
//	invoic*  wom?n     * is any letters and ? is one
//	as * as possible   * alone is one word
//	notice ... days    up to ten words of the same sentence
//	within _ days      the value: one to eight words of the same sentence
//	lease|tenancy      either word
//	shall (not|in no event) assign, or: act of god | force majeure
//	$* or 5%           a sign that is typed must be there; \* is a star
//	/deduc(e|tion)/    a regular expression, also inside words
//	=Baker             only in this spelling; otherwise see Fold
//
// Words are those of the corpus's splitter. In scripts without spaces a typed word may cover
// several discovered ones, but begins and ends where they do.
package query

import (
	"errors"
	"strings"

	"upwrite/analysis/corpus"
	"upwrite/analysis/word"
)

// Query is something to look for. It is immutable, and safe for concurrent use.
type Query struct {
	typed   string
	folding folding
	split   corpus.Splitter

	// A query has sequences or an expression. The literal is tried where they find nothing.
	sequences  []sequence
	anchors    []pattern // every match of the sequences has one of these
	expression *expression
	literal    []byte // folded
	bounded    bool   // the literal may not begin or end inside a word
}

// Match is a place in a text. Value is what stood for the query's _, or for the first group of
// its regular expression; where there is neither, it is the whole match.
type Match struct {
	corpus.Span
	Value corpus.Span
}

// Parse reads a query for texts whose words split finds; nil means word.Unicode.
func Parse(typed string, split corpus.Splitter) (*Query, error) {
	q := &Query{typed: typed, split: split}
	if split == nil {
		q.split = word.Unicode
	}
	text := corpus.Clean(typed)
	if len(text) > 1 && text[0] == '=' {
		text, q.folding = text[1:], asTyped
	}
	var err error
	switch {
	case text == "":
		err = errors.New("say what to look for")
	case IsExpression(text):
		q.expression, err = compileExpression(text[1:len(text)-1], q.folding)
	default:
		q.sequences, err = parseSequences(text, q.folding, q.split)
		q.anchors = anchorsOf(q.sequences)
		if errors.Is(err, errNoWords) {
			q.literal, err = q.folding.append(nil, strings.ReplaceAll(text, `\`, "")), nil
		}
	}
	if err != nil {
		return nil, err
	}
	return q, nil
}

// IsExpression reports whether a query is written as a regular expression.
func IsExpression(typed string) bool {
	typed = strings.TrimPrefix(strings.TrimSpace(typed), "=")
	return len(typed) > 2 && typed[0] == '/' && typed[len(typed)-1] == '/'
}

// Literal looks for a string in any letter case, also inside words unless whole is set.
func Literal(text string, whole bool) *Query {
	literal := anyCase.append(nil, corpus.Clean(text))
	return &Query{typed: text, folding: anyCase, split: word.Unicode, literal: literal, bounded: whole}
}

// AsYouType reads what stands in a box that answers at each key, where the last word is seldom
// finished. Plain text is found anywhere, in any spelling, and a space at either end asks for the
// edge of a word. Text with a sign of the language, or in quotation marks, is a query as well.
// It is never an error, and nil if nothing is typed.
func AsYouType(typed string, split corpus.Splitter) *Query {
	if typed == "" {
		return nil
	}
	q := &Query{typed: typed, split: word.Unicode}
	if !IsPlain(typed) {
		parsed, err := Parse(typed, split)
		if err == nil {
			q = parsed
		}
	}
	if q.literal == nil {
		framed := corpus.Clean("|" + typed + "|") // or cleaning would take the spaces at the ends
		q.literal = q.folding.append(nil, framed[1:len(framed)-1])
	}
	return q
}

// IsPlain reports whether AsYouType takes a text only as it stands.
func IsPlain(typed string) bool {
	signs := strings.ContainsAny(typed, `*?|"“…\`) || strings.Contains(typed, "...")
	return !signs && !strings.HasPrefix(typed, "=") && !IsExpression(typed)
}

// Escape writes words so that Parse takes no character of them for a sign of the language.
func Escape(text string) string {
	text = escaper.Replace(text)
	if strings.HasPrefix(text, "=") || IsExpression(text) {
		return `\` + text
	}
	return text
}

var escaper = strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "|", `\|`, "…", `\…`, "...", `\.\.\.`, "_", `\_`)

// String returns the query as it was typed.
func (q *Query) String() string {
	if q == nil {
		return ""
	}
	return q.typed
}

// HasValue reports whether the query marks a part of each match as its value.
func (q *Query) HasValue() bool {
	if q.expression != nil {
		return q.expression.groups > 0
	}
	for _, s := range q.sequences {
		if s.count(valueStep) == 0 {
			return false
		}
	}
	return len(q.sequences) > 0
}

// Find returns the matches in a clean text, in order and without overlap. A nil Query finds none.
func (q *Query) Find(text string) []Match { return q.findIn(text, len(text)) }

// Matches reports whether a clean text has a match. A nil Query, like an empty filter, passes all.
func (q *Query) Matches(text string) bool { return q == nil || len(q.findIn(text, 1)) > 0 }

func (q *Query) findIn(text string, most int) []Match {
	if q == nil {
		return nil
	}
	r := readers.Get().(*reader)
	defer readers.Put(r)
	r.open(text, q.split)
	return q.appendMatches(nil, r, most)
}
