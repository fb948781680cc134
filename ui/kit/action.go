package kit

import (
	"slices"

	"upwrite/ui/kit/keys"
)

// Action is one row of the table that drives the keys, the footer, the help, the : list and the key reference.
type Action struct {
	// Key must mean what the action does. With none, the action is in the : list alone.
	Key *keys.Key
	// Hint puts the action in the footer. Neighbours with the same hint share it: "[ ] threshold".
	Hint string
	// Help says what the action does: "Raise the threshold".
	Help string
	// Unavailable, if set, says why the action cannot be done now, or returns "". Of several
	// actions with one key, the first that is available runs.
	Unavailable func() string
	Do          func()
}

// Unless makes an Action's Unavailable from a condition for it.
func Unless(available func() bool, reason string) func() string {
	return func() string {
		if available() {
			return ""
		}
		return reason
	}
}

// When makes several actions unavailable unless a condition holds, such as their pane having the focus.
func When(available func() bool, reason string, actions ...Action) []Action {
	guarded := slices.Clone(actions)
	for i, action := range actions {
		guarded[i].Unavailable = func() string {
			if !available() {
				return reason
			}
			return action.Reason()
		}
	}
	return guarded
}

// Reason is why the action cannot be done now, or "".
func (a Action) Reason() string {
	if a.Unavailable == nil {
		return ""
	}
	return a.Unavailable()
}

// Mover is something with a cursor or a scroll position.
type Mover interface {
	Move(lines int)
	PageSize() int
}

// Far is a move past either end of anything.
const Far = 1 << 30

// MoveActions are the keys that move whatever is in focus.
func MoveActions(focused func() Mover) []Action {
	by := func(lines, pages int) func() {
		return func() { m := focused(); m.Move(lines + pages*max(1, m.PageSize())) }
	}
	return []Action{
		{Key: keys.Down, Help: "Move down", Do: by(1, 0)},
		{Key: keys.Up, Help: "Move up", Do: by(-1, 0)},
		{Key: keys.PageDown, Help: "Move a page down", Do: by(0, 1)},
		{Key: keys.PageUp, Help: "Move a page up", Do: by(0, -1)},
		{Key: keys.First, Help: "Go to the start", Do: by(-Far, 0)},
		{Key: keys.Last, Help: "Go to the end", Do: by(Far, 0)},
	}
}

// Focus is which of a screen's panes has the keys, counting from 0.
type Focus int

// Actions are the keys that move the focus among some panes.
func (f *Focus) Actions(panes int) []Action {
	by := func(step int) func() { return func() { *f = Focus((int(*f) + step + panes) % panes) } }
	return []Action{
		{Key: keys.NextPane, Hint: "pane", Help: "Go to the next pane", Do: by(1)},
		{Key: keys.PreviousPane, Help: "Go to the previous pane", Do: by(-1)},
	}
}

// Pane draws one of the panes, and gives it the focus when it is clicked.
func (f *Focus) Pane(c Canvas, pane Focus, title, note string) Canvas {
	c.OnClick(func(_, _ int) { *f = pane })
	return c.Pane(title, note, *f == pane)
}
