package concept

import (
	"fmt"
	"slices"
)

// MarkKind is what a mark is on.
type MarkKind string

// The things that the expert can mark. Confirmed pins or accepts one; Rejected forbids, bans or rejects it.
const (
	WordMark      MarkKind = "word"
	PhraseMark    MarkKind = "phrase"
	SeparatorMark MarkKind = "separator"
	// ReadingMark is on some letters with spaces where the expert cuts them. It is only ever Confirmed.
	ReadingMark MarkKind = "reading"
)

// MarkKinds lists them all.
var MarkKinds = []MarkKind{WordMark, ReadingMark, PhraseMark, SeparatorMark}

// Mark is a verdict on a word, phrase or separator.
type Mark struct {
	Kind    MarkKind
	Text    string
	Verdict Verdict
}

type markKey struct {
	kind MarkKind
	text string
}

// Marks is the sorted texts marked in one kind.
type Marks struct{ Confirmed, Rejected []string }

// Key is equal for equal marks, so that analyses which obey them know when to run again.
func (m Marks) Key() string { return fmt.Sprintf("%q%q", m.Confirmed, m.Rejected) }

// Mark returns the verdict on a word, phrase or separator.
func (t *Tree) Mark(kind MarkKind, text string) Verdict { return t.marks[markKey{kind, text}] }

// Marks returns everything marked in one kind.
func (t *Tree) Marks(kind MarkKind) Marks {
	var marks Marks
	for key, verdict := range t.marks {
		switch {
		case key.kind != kind:
		case verdict == Confirmed:
			marks.Confirmed = append(marks.Confirmed, key.text)
		case verdict == Rejected:
			marks.Rejected = append(marks.Rejected, key.text)
		}
	}
	slices.Sort(marks.Confirmed)
	slices.Sort(marks.Rejected)
	return marks
}
