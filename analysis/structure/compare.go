package structure

import (
	"slices"
	"strings"

	"upwrite/analysis/template"
)

// Comparison is the word diff of a new paragraph against a known one. Letter case and punctuation
// make no difference.
type Comparison struct {
	Pieces  []template.Piece // without the Removed ones they spell the new paragraph, spaces apart
	Changes int              // places where it says something else
	Shared  float32          // the share of the words of both that are the same or in slots
}

// edited is the least share of words that a paragraph keeps of one from which it was made.
const edited = 0.6

// Close reports whether the two have enough in common for their diff to be worth reading.
func (c Comparison) Close() bool { return c.Shared >= edited*2/3 }

// Diff writes the comparison as git does: [-removed-] and {+added+}.
func (c Comparison) Diff() string {
	var text strings.Builder
	for _, piece := range c.Pieces {
		marks := [...][2]string{template.Removed: {"[-", "-]"}, template.Added: {"{+", "+}"}}[piece.Kind]
		text.WriteString(marks[0] + piece.Text + marks[1])
	}
	return text.String()
}

func (j *judge) compare(knownText, newText string) Comparison {
	known, fresh := j.read(knownText), j.read(newText)
	hunks := template.Align(known.words, fresh.words)
	slots := make([]bool, len(hunks))
	for i, h := range hunks {
		slots[i] = j.isSlot(known.stretch(h.A0, h.A1), fresh.stretch(h.B0, h.B1))
	}
	unswap(known, fresh, hunks, slots)

	var c Comparison
	add := func(kind template.Kind, text string) {
		if text != "" {
			c.Pieces = append(c.Pieces, template.Piece{Kind: kind, Text: text})
		}
	}
	at, total := 0, len(known.words)+len(fresh.words)
	changed, differing := 0, 0
	for i, h := range hunks {
		start, end := fresh.bounds(h.B0, h.B1)
		add(template.Same, newText[at:start])
		at = end
		differing += h.A1 - h.A0 + h.B1 - h.B0
		if slots[i] {
			add(template.Filled, newText[start:end])
			continue
		}
		c.Changes, changed = c.Changes+1, changed+h.A1-h.A0+h.B1-h.B0
		from, to := known.bounds(h.A0, h.A1)
		if start == end && h.B0 == len(fresh.words) && start > 0 {
			add(template.Same, " ")
		}
		add(template.Removed, knownText[from:to])
		if start == end && h.B0 < len(fresh.words) {
			add(template.Same, " ")
		}
		add(template.Added, newText[start:end])
	}
	add(template.Same, newText[at:])
	// Two lists of other names are not one paragraph with its slots filled in.
	const fewWords = 8
	if total > fewWords && 3*differing > 2*total {
		c.Changes, changed = max(c.Changes, 1), differing
	}
	c.Shared = 1 - float32(changed)/float32(max(total, 1))
	return c
}

// unswap makes changes of the slots that have exchanged their values: when buyer and seller
// change places, the paragraph says something else.
func unswap(known, fresh wording, hunks []template.Hunk, slots []bool) {
	type filling struct{ before, after string }
	fillings, seen := make([]filling, len(hunks)), map[filling]bool{}
	for i, h := range hunks {
		fillings[i] = filling{strings.Join(known.words[h.A0:h.A1], " "), strings.Join(fresh.words[h.B0:h.B1], " ")}
		seen[fillings[i]] = true
	}
	for i, f := range fillings {
		isName := f.before != "" && f.after != "" && !slices.ContainsFunc([]string{f.before, f.after}, hasDigit)
		if isName && seen[filling{f.after, f.before}] {
			slots[i] = false
		}
	}
}

// Brief leaves out the middle of each long stretch that has no change.
func (c Comparison) Brief() Comparison {
	const context = 24 // characters on each side of a change
	brief, same := Comparison{Changes: c.Changes, Shared: c.Shared}, []rune(nil)
	flush := func(head, tail int) {
		if len(same) > head+tail+context {
			same = slices.Concat(same[:head], []rune("…"), same[len(same)-tail:])
		}
		brief.Pieces, same = append(brief.Pieces, template.Piece{Text: string(same)}), nil
	}
	head := 0
	for _, piece := range c.Pieces {
		if piece.Kind == template.Same || piece.Kind == template.Filled {
			same = append(same, []rune(piece.Text)...)
			continue
		}
		flush(head, context)
		brief.Pieces, head = append(brief.Pieces, piece), context
	}
	flush(head, 0)
	return brief
}
