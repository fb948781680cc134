package ui

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"upwrite/analysis/say"
	"upwrite/ui/kit"
)

// The smallest window that the views are drawn in.
const (
	leastWidth  = 60
	leastHeight = 15
)

func (a *app) View() string {
	a.draw(a.frame.Reset(a.width, a.height))
	return a.frame.Render(a.theme)
}

func (a *app) draw(c kit.Canvas) {
	if c.W < leastWidth || c.H < leastHeight {
		message := fmt.Sprintf("Window too small: upwrite needs %d×%d. q quits.", leastWidth, leastHeight)
		for y, line := range kit.Styled(kit.Plain, message).Wrap(c.W, c.H) {
			c.PrintText(0, y, line)
		}
		return
	}
	header, body := c.SplitY(1)
	body, footer := body.SplitY(body.H - 1)
	a.drawHeader(header)
	if err := a.host.NotSaved(); err != nil {
		var banner kit.Canvas
		body, banner = body.SplitY(body.H - 1)
		banner.Print(1, 0, kit.Bold, "NOT SAVED: "+err.Error())
		banner.Overlay(kit.Alarm)
	}
	for _, screen := range a.host.Visible() {
		if a.waitsForText(screen) {
			body.Pane(a.views[a.current].name, "", false).Notice("Reading…", "")
		} else {
			screen.Draw(body)
		}
	}
	a.drawFooter(footer)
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
		size := say.Count(len(state.Corpus.Documents), "document") + " · " + say.Count(len(state.Corpus.Paragraphs), "paragraph") + " "
		if kit.Width(size) <= rest.W {
			rest.PrintRight(0, kit.Muted, size)
		}
	}
}

// hasViews is false on the start screen.
func (a *app) hasViews() bool { return a.host.Workspace.Request().Project != "" }

func (a *app) drawFooter(c kit.Canvas) {
	status := a.status()
	c, right := c.SplitX(c.W - min(status.Width(), c.W*2/3))
	right.PrintText(0, 0, status)
	if message := a.host.Message(); message != nil {
		c.PrintText(1, 0, message)
		return
	}
	hints := footerHints(a.actions())
	// Hints go from the end, but the way back and the way to all the others stay.
	for i := len(hints) - 1; i >= 0 && hintsWidth(hints) > c.W; i-- {
		if key := hints[i][0].Text; key != "esc" && key != "?" {
			hints = slices.Delete(hints, i, i+1)
		}
	}
	x := 1
	for _, hint := range hints {
		x = c.PrintText(x, 0, hint) + 2
	}
}

// status is the right of the footer: what narrows the views, and the work in hand.
func (a *app) status() kit.Text {
	const barWidth = 6
	var status kit.Text
	if scope := a.host.State.Scope; scope != nil {
		status = status.Add(kit.Found, " "+kit.Fit(scope.Field.Name+": "+scope.Field.Value, 24)+" ").Add(kit.Plain, " ")
	}
	progress, _ := a.host.Workspace.Progress()
	switch {
	case a.host.Workspace.Saving():
		status = status.Add(kit.Muted, " saving… ")
	case progress.Label != "":
		filled := int(progress.Done*barWidth + 0.5)
		status = status.Add(kit.Muted, " "+progress.Label+" ").Add(kit.Accent, strings.Repeat("━", filled)).
			Add(kit.Faint, strings.Repeat("─", barWidth-filled)).Add(kit.Muted, fmt.Sprintf(" %3s ", say.Percent(progress.Done)))
	}
	return status
}

func footerHints(actions []kit.Action) []kit.Text {
	var hints []kit.Text
	last := ""
	for _, action := range actions {
		switch {
		case action.Hint == "" || len(action.Keys) == 0 || action.Reason() != "":
		case action.Hint == last:
			hints[len(hints)-1][0].Text += " " + keyName(action.Keys[0])
		default:
			last = action.Hint
			hints = append(hints, kit.Styled(kit.Accent|kit.Bold, keyName(action.Keys[0])).Add(kit.Muted, " "+action.Hint))
		}
	}
	return hints
}

func hintsWidth(hints []kit.Text) int {
	width := 0
	for _, hint := range hints {
		width += hint.Width() + 2
	}
	return width
}

var arrows = strings.NewReplacer("pgup", "pgup", "pgdown", "pgdn", "up", "↑", "down", "↓", "left", "←", "right", "→")

func keyName(key string) string { return arrows.Replace(key) }
