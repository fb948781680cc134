package curate

import (
	"encoding/json"
	"slices"
	"strings"
	"unicode/utf8"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/say"
	"upwrite/analysis/word"
)

// Traces finds the words that erased text had and the text that remains has not. It is not safe for concurrent use.
type Traces struct {
	erased    string // folded, a line for each text
	words     map[string]bool
	remaining *corpus.Corpus
	folded    string          // remaining, like erased; made when first needed
	remains   map[string]bool // what has been looked for there
}

// NewTraces takes the texts that are erased, and the corpus without them.
func NewTraces(erased []string, remaining *corpus.Corpus) *Traces {
	t := &Traces{
		erased: word.Fold(strings.Join(erased, "\n")), words: map[string]bool{},
		remaining: remaining, remains: map[string]bool{},
	}
	for _, span := range word.Unicode(nil, t.erased) {
		t.words[span.Of(t.erased)] = true
	}
	return t
}

// Holds reports whether a text has a word that only erased text had, or is a phrase that only it had.
func (t *Traces) Holds(text string) bool {
	const shortest = 3 // characters; fewer give nothing away
	only := func(term string) bool { return utf8.RuneCountInString(term) >= shortest && !t.stillHas(term) }
	text = word.Fold(text)
	spans := word.Unicode(nil, text)
	if len(spans) > 1 && strings.Contains(t.erased, text) && only(text) {
		return true
	}
	return slices.ContainsFunc(spans, func(span corpus.Span) bool {
		return t.words[span.Of(text)] && only(span.Of(text))
	})
}

func (t *Traces) stillHas(term string) bool {
	if t.folded == "" {
		var all strings.Builder
		all.Grow(t.remaining.Bytes + len(t.remaining.Paragraphs))
		for _, paragraph := range t.remaining.Paragraphs {
			all.WriteString(word.Fold(paragraph.Text) + "\n")
		}
		for _, document := range t.remaining.Documents {
			all.WriteString(word.Fold(document.Name) + "\n")
			for _, field := range document.Fields {
				all.WriteString(word.Fold(field.Value) + "\n")
			}
		}
		t.folded = all.String() + "\n"
	}
	if _, known := t.remains[term]; !known {
		t.remains[term] = strings.Contains(t.folded, term)
	}
	return t.remains[term]
}

// In says where a tree still repeats erased words.
func (t *Traces) In(tree *concept.Tree) (places []string) {
	for c := range tree.Walk(concept.Root) {
		c.GUID = ""
		if slices.ContainsFunc(textsIn(c), t.Holds) {
			places = append(places, "the concept "+say.Quoted(tree.Path(c.ID)))
		}
	}
	for _, s := range tree.Structures() {
		if t.Holds(s.Name) {
			places = append(places, "the structure "+say.Quoted(s.Name))
		}
	}
	for _, n := range tree.Notes() {
		if t.Holds(n.Text) {
			places = append(places, "the note "+say.Excerpt(n.Text))
		}
	}
	return places
}

// textsIn lists the strings of a concept as it is saved, whatever fields it has.
func textsIn(c concept.Concept) (texts []string) {
	var collect func(any)
	collect = func(value any) {
		switch value := value.(type) {
		case string:
			texts = append(texts, value)
		case []any:
			for _, item := range value {
				collect(item)
			}
		case map[string]any:
			for _, item := range value {
				collect(item)
			}
		}
	}
	var saved any
	encoded, _ := json.Marshal(c) // it is saved so
	_ = json.Unmarshal(encoded, &saved)
	collect(saved)
	return texts
}

// Forget takes out of a tree all that hangs on erased paragraphs, and the marks and novel structures that copy
// their words. Names, rules and notes elsewhere are the expert's own, and stay.
func Forget(e *concept.Editor, erased map[corpus.ID]bool, traces *Traces) {
	for _, s := range e.Structures() {
		fromErased := slices.ContainsFunc(s.Paragraphs, func(id corpus.ID) bool { return erased[id] })
		if s.Standing == concept.Novel && (fromErased || traces.Holds(s.Name)) {
			e.DeleteStructure(s.ID)
		}
	}
	e.Relocate(func(passage concept.Passage) (concept.Passage, bool) { return passage, !erased[passage.Paragraph] })
	for _, kind := range concept.MarkKinds {
		marks := e.Marks(kind)
		for _, text := range slices.Concat(marks.Confirmed, marks.Rejected) {
			if traces.Holds(text) || kind == concept.ReadingMark && traces.Holds(strings.ReplaceAll(text, " ", "")) {
				e.SetMark(kind, text, concept.Undecided)
			}
		}
	}
}
