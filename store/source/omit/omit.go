// Package omit keeps account of what a reader leaves out of a file, so that nothing is lost without a word.
package omit

import (
	"slices"
	"strings"

	"upwrite/analysis/say"
)

// mostNames is how many things of one kind are named. More would bury the count on a terminal.
const mostNames = 8

// Kind is a sort of thing that is left out, in the words that follow a count of one and of several.
type Kind struct {
	One  string `json:"one"`
	Many string `json:"many"`
}

// Part is all that was left out of one kind.
type Part struct {
	Kind
	Count int      `json:"count"`
	Names []string `json:"names,omitempty"` // of the first few that differ
	More  bool     `json:"more,omitempty"`  // whether there are further names
}

// List is all that was left out of a file, in the order first met. The zero List is empty.
type List []Part

// Add counts one thing. Its name, which may be empty, is shown as given: "page 3", or an Excerpt.
func (l *List) Add(kind Kind, name string) { l.AddCount(kind, 1, name) }

// AddCount counts several things of one kind.
func (l *List) AddCount(kind Kind, count int, names ...string) {
	if count == 0 {
		return
	}
	part := l.part(kind)
	part.Count += count
	for _, name := range names {
		switch {
		case name == "" || slices.Contains(part.Names, name):
		case len(part.Names) < mostNames:
			part.Names = append(part.Names, name)
		default:
			part.More = true
		}
	}
}

// AddText counts a passage and names it by how it starts. A blank one is no loss.
func (l *List) AddText(kind Kind, text string) {
	if strings.TrimSpace(text) != "" {
		l.Add(kind, Excerpt(text))
	}
}

// Merge adds all that another list holds.
func (l *List) Merge(other List) {
	for _, part := range other {
		l.AddCount(part.Kind, part.Count, part.Names...)
		merged := l.part(part.Kind)
		merged.More = merged.More || part.More
	}
}

func (l *List) part(kind Kind) *Part {
	at := slices.IndexFunc(*l, func(part Part) bool { return part.Kind == kind })
	if at < 0 {
		at = len(*l)
		*l = append(*l, Part{Kind: kind})
	}
	return &(*l)[at]
}

// Excerpt names a passage by its first words, on one line.
func Excerpt(text string) string {
	const enough = 12 // words, to fill what say.Excerpt keeps
	var words []string
	for word := range strings.FieldsSeq(text) {
		words = append(words, word)
		if len(words) == enough {
			words[enough-1] += "…"
			break
		}
	}
	return say.Excerpt(strings.Join(words, " "))
}

// Counted is the count with its noun: 2 hidden passages.
func (p Part) Counted() string {
	if p.Count == 1 {
		return "1 " + p.One
	}
	return say.Number(p.Count) + " " + p.Many
}

// String counts and names: 2 pages that are pictures (page 3, page 4).
func (p Part) String() string {
	if len(p.Names) == 0 {
		return p.Counted()
	}
	names := strings.Join(p.Names, ", ")
	if p.More {
		names += ", …"
	}
	return p.Counted() + " (" + names + ")"
}

// String puts the parts on one line. It is empty if nothing was left out.
func (l List) String() string {
	parts := make([]string, len(l))
	for i, part := range l {
		parts[i] = part.String()
	}
	return strings.Join(parts, "; ")
}
