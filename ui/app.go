package ui

import (
	"context"
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"upwrite/ui/kit"
	"upwrite/ui/screen/intake"
	"upwrite/ui/workspace"
)

// app is the root of the Bubble Tea program.
type app struct {
	host  *kit.Host
	theme *kit.Theme
	frame kit.Frame

	width, height int
	views         []view
	current       int
	ticking       bool // a redraw for the progress bar is due
	warming       kit.Query[struct{}, struct{}]

	failure error              // to end the program with
	next    *workspace.Request // to open once this one is closed
}

// lastView is the view to reopen at.
var lastView = workspace.Setting[int]{Name: "view"}

// workspaceChanged is the message that the workspace has news.
type workspaceChanged struct{}

func newApp(ctx context.Context, w *workspace.Workspace, theme *kit.Theme) *app {
	a := &app{host: kit.NewHost(ctx, w), theme: theme}
	a.views = newViews(a.host)
	a.host.Open.Exit = func(err error) {
		a.failure = err
		a.host.Send(tea.Quit)
	}
	a.host.Open.Other = func(paths ...string) {
		a.next = &workspace.Request{Paths: paths, Keep: len(paths) > 0, Picked: true}
		a.host.Send(tea.Quit)
	}
	a.current = max(0, min(lastView.Of(a.host.State), len(a.views)-1))
	a.host.Show(a.views[a.current].screen)
	return a
}

func (a *app) Init() tea.Cmd {
	intake.Begin(a.host)
	a.listen()
	return a.host.Commands()
}

func (a *app) listen() {
	w := a.host.Workspace
	a.host.Send(func() tea.Msg {
		select {
		case <-w.Changed():
			return workspaceChanged{}
		case <-w.Done():
			return nil
		}
	})
}

func (a *app) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	switch message := message.(type) {
	case tea.WindowSizeMsg:
		a.width, a.height = message.Width, message.Height
	case tea.KeyMsg:
		for _, key := range apart(message) {
			a.press(key)
			a.sync()
		}
	case tea.MouseMsg:
		a.point(message)
	case tea.ResumeMsg:
		a.host.Send(tea.EnableMouseCellMotion)
	case workspaceChanged:
		a.listen()
	case kit.Later:
		a.sync() // so that it sees the outcome of its work
		message()
	}
	a.sync()
	return a, a.host.Commands()
}

// sync takes the workspace's state and lets the visible screens ask for what they need in it.
func (a *app) sync() {
	h := a.host
	h.Refresh()
	for _, screen := range h.Visible() {
		if !a.waitsForText(screen) {
			screen.Sync()
		}
	}
	if !h.State.Loading {
		a.warming.Need(h, struct{}{}, func(ctx context.Context, _ workspace.State) (struct{}, error) {
			return struct{}{}, h.Workspace.Warm(ctx)
		})
	}
	if _, busy := h.Workspace.Progress(); busy && !a.ticking {
		a.ticking = true
		h.After(100*time.Millisecond, func() { a.ticking = false })
	}
}

// waitsForText reports whether a screen is a view with nothing to show yet. The Text view makes do with the opening.
func (a *app) waitsForText(screen kit.Screen) bool {
	at := slices.IndexFunc(a.views, func(v view) bool { return v.screen == screen })
	state := a.host.State
	return at >= 0 && (len(state.Corpus.Paragraphs) == 0 || state.Loading && at > 0)
}

// apart splits keys that were typed fast and arrived as one message.
func apart(key tea.KeyMsg) []tea.KeyMsg {
	if key.Type != tea.KeyRunes || key.Paste {
		return []tea.KeyMsg{key}
	}
	var keys []tea.KeyMsg
	for i, r := range key.Runes {
		keys = append(keys, tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}, Alt: key.Alt && i == 0})
	}
	return keys
}

func (a *app) press(key tea.KeyMsg) {
	h := a.host
	h.Hush()
	h.Workspace.Attend()
	if key.Type == tea.KeyCtrlC {
		h.Send(tea.Quit)
		return
	}
	name, reason := key.String(), ""
	if name == " " {
		name = "space"
	}
	for _, action := range a.actions() {
		if !slices.Contains(action.Keys, name) {
			continue
		}
		why := action.Reason()
		if why == "" {
			action.Do()
			return
		}
		if reason == "" && name != "esc" {
			reason = why
		}
	}
	dialog, typing := h.Top().(kit.Dialog)
	switch {
	case reason != "":
		h.Say(reason)
	case key.Alt && !typing:
		// Escape and a key typed just after it arrive as one.
		a.pressBoth(tea.KeyMsg{Type: tea.KeyEsc}, tea.KeyMsg{Type: key.Type, Runes: key.Runes})
	case typing:
		dialog.Type(key)
	}
}

func (a *app) pressBoth(first, second tea.KeyMsg) {
	a.press(first)
	a.sync()
	a.press(second)
}

func (a *app) point(mouse tea.MouseMsg) {
	const wheelLines = 3
	if mouse.Action != tea.MouseActionPress {
		return
	}
	switch mouse.Button {
	case tea.MouseButtonLeft:
		a.frame.Click(mouse.X, mouse.Y)
	case tea.MouseButtonWheelDown:
		a.frame.Wheel(mouse.X, mouse.Y, wheelLines)
	case tea.MouseButtonWheelUp:
		a.frame.Wheel(mouse.X, mouse.Y, -wheelLines)
	default:
	}
}

func (a *app) switchTo(view int) {
	a.current = view
	a.host.Show(a.views[view].screen)
	lastView.Set(a.host.Workspace, view)
}
