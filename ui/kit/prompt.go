package kit

import (
	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"upwrite/analysis/say"
)

// Field is a line that the expert types in. Bubbles does the editing; the canvas draws it.
type Field struct{ input textinput.Model }

// NewField makes a field with the cursor after some text.
func NewField(text string) *Field {
	input := textinput.New()
	input.Cursor.SetMode(cursor.CursorStatic)
	input.KeyMap.Paste.SetEnabled(false) // it would run another program; the terminal pastes by itself
	input.Focus()
	input.SetValue(text)
	return &Field{input}
}

// Text is what has been typed.
func (f *Field) Text() string { return f.input.Value() }

// SetText replaces what has been typed, and puts the cursor after it.
func (f *Field) SetText(text string) {
	f.input.SetValue(text)
	f.input.CursorEnd()
}

// Type edits the line, and reports whether its text changed.
func (f *Field) Type(key tea.KeyMsg) bool {
	before := f.Text()
	f.input, _ = f.input.Update(key)
	return f.Text() != before
}

// Draw draws the line, scrolled to its cursor.
func (f *Field) Draw(c Canvas) {
	runes := []rune(f.Text())
	x := c.Print(0, 0, Plain, FitEnd(string(runes[:f.input.Position()]), c.W-2))
	c.Print(x, 0, Plain, string(runes[f.input.Position():]))
	c.Sub(x, 0, 1, 1).Overlay(Reverse)
}

// Prompt is a dialog that asks for a line of text. Only Title is needed.
type Prompt struct {
	Title string
	Text  string
	// Offered means that Text is only a suggestion, which the first letter typed replaces.
	Offered bool
	// Inline puts the prompt on the view's last line and leaves the view bright, for a filter or a search.
	Inline bool
	// Advice gives a line or two to show below what is typed, such as what Enter will do.
	Advice func(text string) string
	Change func(text string)
	// Submit is called on Enter, after the prompt has closed. An error opens it again and is shown.
	Submit func(text string) error
	Cancel func()

	host    *Host
	field   *Field
	problem error
}

// Ask opens a prompt.
func (h *Host) Ask(p *Prompt) {
	p.host, p.field = h, NewField(p.Text)
	h.Push(p)
}

// Actions implements Screen.
func (p *Prompt) Actions() []Action {
	return []Action{
		{Keys: Keys("enter"), Hint: "done", Help: "Accept what is typed", Do: p.submit},
		{Keys: Keys("ctrl+u"), Hint: "clear", Help: "Clear the line", Do: func() { p.field.SetText(""); p.changed() }},
		{Keys: Keys("esc"), Hint: "cancel", Help: "Cancel", Do: func() {
			if p.host.Close(p); p.Cancel != nil {
				p.Cancel()
			}
		}},
	}
}

func (p *Prompt) submit() {
	p.host.Close(p)
	if p.Submit == nil {
		return
	}
	if p.problem = p.Submit(p.field.Text()); p.problem != nil {
		p.host.Push(p)
	}
}

// Type implements Dialog.
func (p *Prompt) Type(key tea.KeyMsg) {
	if p.Offered && key.Type == tea.KeyRunes {
		p.field.SetText("")
	}
	if p.Offered = false; p.field.Type(key) {
		p.changed()
	}
}

func (p *Prompt) changed() {
	if p.problem = nil; p.Change != nil {
		p.Change(p.field.Text())
	}
}

// Sync implements Screen.
func (p *Prompt) Sync() {}

// Draw implements Screen.
func (p *Prompt) Draw(c Canvas) {
	var advice Text
	switch {
	case p.problem != nil:
		advice = Styled(Bad, say.Sentence(p.problem.Error()))
	case p.Advice != nil:
		advice = Styled(Muted, p.Advice(p.field.Text()))
	}
	if p.Inline {
		line := c.Row(c.H-1).Inset(1, 0)
		line.Fill(Plain, ' ')
		_, line = line.SplitX(line.Print(1, 0, Accent|Bold, p.Title) + 1)
		line, aside := line.SplitX(max(line.W/2, line.W-advice.Width()-1))
		p.field.Draw(line)
		aside.PrintText(0, 0, advice)
		return
	}
	c.Dim()
	box := c.Dialog(p.Title, "", 72, 7)
	if p.field.Draw(box.Row(1)); p.Offered {
		box.Sub(0, 1, Width(p.field.Text()), 1).Overlay(Selected)
	}
	for y, line := range advice.Wrap(box.W, 2) {
		box.PrintText(0, 3+y, line)
	}
}
