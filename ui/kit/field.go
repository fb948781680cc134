package kit

import (
	"slices"
	"unicode"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"
)

// Field is a line that the expert types in. Bubbles does the editing; the canvas draws it.
type Field struct {
	input   textinput.Model
	offered bool
}

// NewField makes a field that offers some text: typing replaces it, and any other key edits it.
func NewField(offer string) *Field {
	input := textinput.New()
	input.Cursor.SetMode(cursor.CursorStatic)
	input.KeyMap.Paste.SetEnabled(false) // it would run another program; the terminal pastes by itself
	input.Focus()
	input.SetValue(offer)
	return &Field{input, offer != ""}
}

// Text is what has been typed.
func (f *Field) Text() string { return f.input.Value() }

// SetText replaces what has been typed, and puts the cursor after it.
func (f *Field) SetText(text string) {
	f.offered = false
	f.input.SetValue(text)
	f.input.CursorEnd()
}

// Type edits the line, and reports whether its text changed.
func (f *Field) Type(pressed tea.KeyMsg) bool {
	before := f.Text()
	if f.offered && IsText(pressed) {
		f.SetText("")
	}
	f.offered = false
	if key.Matches(pressed, f.input.KeyMap.DeleteWordForward) {
		f.deleteWordForward()
	} else {
		f.input, _ = f.input.Update(pressed)
	}
	return f.Text() != before
}

// deleteWordForward stands in for that of Bubbles 1.0.0, which panics on the last character.
func (f *Field) deleteWordForward() {
	runes, at := []rune(f.Text()), f.input.Position()
	end := at
	for end < len(runes) && unicode.IsSpace(runes[end]) {
		end++
	}
	for end < len(runes) && !unicode.IsSpace(runes[end]) {
		end++
	}
	f.input.SetValue(string(slices.Delete(runes, at, end)))
	f.input.SetCursor(at)
}

// IsText reports whether a key is characters that were typed or pasted.
func IsText(pressed tea.KeyMsg) bool {
	return !pressed.Alt && (pressed.Type == tea.KeyRunes || pressed.Type == tea.KeySpace)
}

// Draw draws the line, scrolled to its cursor, and puts the terminal's cursor there.
func (f *Field) Draw(c Canvas) {
	runes, style := []rune(f.Text()), Plain
	if f.offered {
		style = Selected
	}
	x := c.Print(0, 0, style, FitEnd(string(runes[:f.input.Position()]), c.W-2))
	c.Print(x, 0, style, string(runes[f.input.Position():]))
	// Bubble Tea writes only a frame that has changed, and the cursor moves only when it writes.
	c.Sub(x, 0, 1, 1).Overlay(Underline)
	c.Caret(x, 0)
}
