package ui

import (
	"fmt"
	"strconv"

	"upwrite/analysis/say"
	"upwrite/ui/kit"
	"upwrite/ui/part/quote"
)

// The smallest window that the views are drawn in.
const (
	leastWidth  = 60
	leastHeight = 15
)

func (a *app) View() string {
	if a.width < leastWidth || a.height < leastHeight {
		message := fmt.Sprintf("Window too small: upwrite needs %d×%d. q quits.", leastWidth, leastHeight)
		quote.Draw(a.frame.Reset(a.width, a.height), kit.Styled(kit.Plain, message))
		return a.frame.Render(a.theme)
	}
	a.draw(a.frame.Reset(a.width, a.height-1))
	a.caret.Store(a.frame.Caret())
	if a.leaving {
		a.caret.Store(nil) // the shell's cursor must stay where it was
	}
	return a.frame.Render(a.theme) + "\n" + a.viewFooter()
}

func (a *app) draw(c kit.Canvas) {
	header, body := c.SplitY(1)
	a.drawHeader(header)
	body = a.drawUnsaved(body)
	for _, screen := range a.host.Visible() {
		switch {
		case !a.waitsForText(screen):
			screen.Draw(body)
		case a.host.State.Loading:
			body.Pane(a.views[a.current].name, "", false).Notice("Reading…", "")
		default:
			body.Pane(a.views[a.current].name, "", false).Notice("This project holds no text", "Press A to add files.")
		}
	}
}

func (a *app) drawHeader(c kit.Canvas) {
	const roomy, forNames = 90, 80
	x := 0
	if c.W >= roomy || !a.hasViews() {
		x = c.Print(1, 0, kit.Accent|kit.Bold, "upwrite") + 1
	}
	if !a.hasViews() {
		return
	}
	for i, v := range a.views {
		start := x
		x = c.Print(x+1, 0, kit.Muted, strconv.Itoa(i+1))
		if c.W >= forNames || i == a.current {
			x = c.Print(x+1, 0, kit.Plain, v.name)
		}
		x++
		tab := c.Sub(start, 0, x-start, 1)
		if i == a.current {
			tab.Overlay(kit.Selected | kit.Bold)
		}
		tab.OnClick(func(_, _ int) { a.switchTo(i) })
	}
	_, rest := c.SplitX(x + 2)
	if state := a.host.State; !state.Loading && state.Scope == nil {
		noun := state.Corpus.Noun()
		size := say.Count(len(state.Corpus.Paragraphs), noun) + " "
		if noun == "paragraph" {
			size = say.Count(len(state.Corpus.Documents), "document") + " · " + size
		}
		if kit.Width(size) <= rest.W {
			rest.PrintRight(0, kit.Muted, size)
		}
	}
}

// hasViews is false on the start screen.
func (a *app) hasViews() bool { return a.host.Workspace.Request().Project != "" }
