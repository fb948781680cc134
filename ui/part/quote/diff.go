package quote

import (
	"strings"

	"upwrite/analysis/template"
	"upwrite/ui/kit"
)

// SlotStyle is that of a slot's value.
const SlotStyle = kit.Accent

// How the words that a text adds and lacks are drawn. Each differs without colour too.
const (
	addedStyle   = kit.Good | kit.Italic
	slightStyle  = kit.Good | kit.Bold | kit.Underline
	removedStyle = kit.Bad | kit.Strike
)

// slightChange is the bytes up to which an addition, such as "not", is easy to miss and so is drawn boldly.
const slightChange = 32

// Diff styles a template, or a text's word diff against one.
func Diff(pieces []template.Piece) (text kit.Text) {
	for i, piece := range pieces {
		if i > 0 && runTogether(pieces[i-1], piece) {
			text = text.Add(kit.Plain, " ")
		}
		switch piece.Kind {
		case template.Same:
			text = text.Add(kit.Plain, piece.Text)
		case template.Filled:
			text = text.Add(SlotStyle, "‹"+piece.Text+"›")
		case template.Added:
			if len(piece.Text) > slightChange {
				text = text.Add(addedStyle, piece.Text)
			} else {
				text = text.Add(slightStyle, piece.Text)
			}
		case template.Removed:
			text = text.Add(removedStyle, piece.Text)
		}
	}
	return text
}

// runTogether reports whether removed words, which are no part of the text, touch their neighbour.
func runTogether(a, b template.Piece) bool {
	return (a.Kind == template.Removed || b.Kind == template.Removed) && !strings.HasSuffix(a.Text, " ") &&
		!strings.HasPrefix(b.Text, " ")
}
