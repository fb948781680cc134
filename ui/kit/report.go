package kit

import (
	tea "github.com/charmbracelet/bubbletea"

	"upwrite/ui/kit/keys"
)

// report is a dialog of text to read.
type report struct {
	host   *Host
	title  string
	blocks []Text
	pager  Pager
}

// Report opens a dialog of text, for what is too long or too important for the footer.
func (h *Host) Report(title string, blocks ...Text) {
	h.Push(&report{host: h, title: title, blocks: blocks})
}

func (r *report) Actions() []Action {
	moves := MoveActions(func() Mover { return &r.pager })
	moves[0].Hint, moves[1].Hint = "scroll", "scroll"
	return append(moves, Action{Key: keys.Back, Hint: "close", Help: "Close", Do: func() { r.host.Close(r) }})
}

// Type closes the report, since there is nothing else that a key could mean.
func (r *report) Type(tea.KeyMsg) { r.host.Close(r) }

func (r *report) Sync() {}

func (r *report) Draw(c Canvas) {
	const width = 92
	lines := 0
	for i := 0; i < len(r.blocks) && lines < c.H; i++ {
		lines += max(1, len(r.blocks[i].Wrap(min(width, c.W)-5, c.H)))
	}
	c.Dim()
	r.pager.Draw(c.Dialog(r.title, "", width, lines+2), r.blocks...)
}
