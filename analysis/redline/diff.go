package redline

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"upwrite/analysis/corpus"
	"upwrite/analysis/template"
)

// Edit is one place where two texts differ. Either side may be empty.
type Edit struct {
	Old, New corpus.Span
	Tokens   template.Hunk
	// Value is set by a caller who knows that this is one name, date or amount for another.
	Value bool
}

// Diff is every difference between two texts.
type Diff struct {
	Old, New string
	Edits    []Edit
	Shared   float32 // the share of the tokens of both that they have in common
}

// Compare aligns two texts that were cut with the same strictness.
func Compare(older, newer Text) Diff {
	d := Diff{Old: older.Source, New: newer.Source, Shared: 1}
	hunks, differing := template.Align(older.Keys, newer.Keys), 0
	for _, h := range hunks {
		differing += h.A1 - h.A0 + h.B1 - h.B0
	}
	if differing > 0 {
		d.Shared -= float32(differing) / float32(len(older.Keys)+len(newer.Keys))
	}
	for _, h := range readable(hunks, newer) {
		e := Edit{Old: older.span(h.A0, h.A1), New: newer.span(h.B0, h.B1), Tokens: h}
		if h.B0 == h.B1 && h.B0 > 0 && older.Before(h.A0) == "" {
			end := newer.Tokens[h.B0-1].End // a comma that goes is shown against its word
			e.New = corpus.Span{Start: end, End: end}
		}
		d.Edits = append(d.Edits, e)
	}
	for i := range d.Edits {
		d.closeBracket(i)
	}
	return d
}

// readable joins hunks that only marks part, as in "thirty (30)", and rewordings that only a chance word does.
func readable(hunks []template.Hunk, newer Text) []template.Hunk {
	const rewording = 3 // tokens
	joined := hunks[:0]
	for _, h := range hunks {
		if n := len(joined) - 1; n >= 0 {
			between := newer.Tokens[joined[n].B1:h.B0]
			onlyMarks := len(between) <= 2 && !slices.ContainsFunc(between, func(t Token) bool { return !t.Mark })
			if onlyMarks || len(between) == 1 && min(h.Longer(), joined[n].Longer()) >= rewording {
				joined[n].A1, joined[n].B1 = h.A1, h.B1
				continue
			}
		}
		joined = append(joined, h)
	}
	return joined
}

// closeBracket takes into an edit the bracket that closes one inside it, where both sides have that.
func (d *Diff) closeBracket(i int) {
	e := &d.Edits[i]
	open := func(text string, span corpus.Span) bool {
		inside := span.Of(text)
		return strings.HasPrefix(text[span.End:], ")") && strings.Count(inside, "(") > strings.Count(inside, ")")
	}
	free := i+1 == len(d.Edits) || d.Edits[i+1].Old.Start > e.Old.End && d.Edits[i+1].New.Start > e.New.End
	if free && open(d.Old, e.Old) && open(d.New, e.New) {
		e.Old.End++
		e.New.End++
	}
}

// Pieces is the new text with the old words beside those that replace them. A new value is Filled.
func (d Diff) Pieces() []template.Piece {
	var pieces []template.Piece
	add := func(kind template.Kind, text string) {
		if text != "" {
			pieces = append(pieces, template.Piece{Kind: kind, Text: text})
		}
	}
	at := int32(0)
	for _, e := range d.Edits {
		before, kind := d.New[at:e.New.Start], template.Added
		if e.Value {
			kind = template.Filled
		}
		// Words that go keep the spaces that stood around them.
		onlyGoes := e.New.Start == e.New.End
		spaced := e.Old.Start < e.Old.End && strings.HasSuffix(d.Old[:e.Old.Start], " ")
		if spaced && e.New.Start > 0 && d.New[e.New.Start-1] != ' ' {
			before += " "
		}
		add(template.Same, before)
		add(template.Removed, e.Old.Of(d.Old))
		add(kind, e.New.Of(d.New))
		at = e.New.End
		parted := strings.HasPrefix(strings.TrimLeftFunc(d.Old[e.Old.End:], unicode.IsPunct), " ")
		next, _ := utf8.DecodeRuneInString(d.New[at:])
		if onlyGoes && parted && (unicode.IsLetter(next) || unicode.IsNumber(next)) {
			add(template.Same, " ")
		}
	}
	add(template.Same, d.New[at:])
	return pieces
}

// Brief leaves out the middle of each long stretch of pieces that has no difference.
func Brief(pieces []template.Piece) []template.Piece {
	const context = 32 // bytes on each side of a difference, and then to the end of a word
	brief := slices.Clone(pieces)
	for i, piece := range brief {
		if piece.Kind != template.Same || len(piece.Text) <= 3*context {
			continue
		}
		head, tail := "", ""
		if i > 0 {
			head = piece.Text[:boundary(piece.Text, context, 1)] + " "
		}
		if i < len(brief)-1 {
			tail = piece.Text[boundary(piece.Text, len(piece.Text)-context, -1):]
		}
		brief[i].Text = head + "…" + tail
	}
	return brief
}

// boundary moves a place in a text, in one direction, to a space nearby or else to the start of a character.
func boundary(text string, at, direction int) int {
	const longestWord = 14
	for step := range longestWord {
		if text[at+step*direction] == ' ' {
			return at + step*direction
		}
	}
	for at > 0 && !utf8.RuneStart(text[at]) {
		at--
	}
	return at
}

// Spell writes pieces as git does: [-old-]{+new+}.
func Spell(pieces []template.Piece) string {
	var text strings.Builder
	for _, piece := range pieces {
		switch piece.Kind {
		case template.Same:
			text.WriteString(piece.Text)
		case template.Removed:
			text.WriteString("[-" + piece.Text + "-]")
		default:
			text.WriteString("{+" + piece.Text + "+}")
		}
	}
	return text.String()
}

// String is the whole diff as Spell writes it, and "" if nothing differs.
func (d Diff) String() string {
	if len(d.Edits) == 0 {
		return ""
	}
	return Spell(d.Pieces())
}
