package kit

import (
	tea "github.com/charmbracelet/bubbletea"

	"upwrite/analysis/say"
	"upwrite/ui/kit/keys"
)

// Prompt is a dialog that asks for a line of text. Only Title is needed.
type Prompt struct {
	Title string
	// Text is offered: typing replaces it, and any other key edits it.
	Text string
	// Continued makes typing add to Text instead, for what would be a pity to lose.
	Continued bool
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
	if p.Continued {
		p.field.SetText(p.Text)
	}
	h.Push(p)
}

// Actions implements Screen.
func (p *Prompt) Actions() []Action {
	return []Action{
		{Key: keys.Open, Hint: "done", Help: "Accept what is typed", Do: p.submit},
		{Key: keys.Clear, Hint: "clear", Help: "Clear the line", Do: func() { p.field.SetText(""); p.changed() }},
		{Key: keys.Back, Hint: "cancel", Help: "Cancel", Do: func() {
			p.host.Close(p)
			if p.Cancel != nil {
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
	p.problem = p.Submit(p.field.Text())
	if p.problem != nil {
		p.host.Push(p)
	}
}

// Type implements Dialog.
func (p *Prompt) Type(key tea.KeyMsg) {
	if p.field.Type(key) {
		p.changed()
	}
}

func (p *Prompt) changed() {
	p.problem = nil
	if p.Change != nil {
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
		line, aside := line.SplitX(max(line.W/5, line.W-advice.Width()-1))
		p.field.Draw(line)
		aside.PrintText(0, 0, advice)
		return
	}
	c.Dim()
	box := c.Dialog(p.Title, "", 72, 7)
	p.field.Draw(box.Row(1))
	for y, line := range advice.Wrap(box.W, 2) {
		box.PrintText(0, 3+y, line)
	}
}
