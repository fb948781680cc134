package ui

import (
	"context"
	"image"
	"slices"
	"sync/atomic"

	"github.com/charmbracelet/bubbles/spinner"
	tea "github.com/charmbracelet/bubbletea"

	"upwrite/analysis/pipeline"
	"upwrite/ui/kit"
	"upwrite/ui/screen/intake"
	"upwrite/ui/workspace"
)

// app is the root of the Bubble Tea program.
type app struct {
	host   *kit.Host
	theme  *kit.Theme
	frame  kit.Frame
	footer footer
	caret  atomic.Pointer[image.Point] // for the renderer's goroutine

	width, height int
	views         []view
	current       int
	typing        bool // the terminal's cursor is shown
	warming       kit.Query[struct{}]

	replacements int           // of the project's file, that the expert has been told of
	quitting     bool          // as soon as all edits are saved
	farewell     *kit.Question // what to do about those that cannot be

	leaving bool
	failure error              // to end the program with
	next    *workspace.Request // to open once this one is closed
}

// lastView is the view to reopen at.
var lastView = workspace.Setting[int]{Name: "view"}

// workspaceChanged is the message that the workspace has news.
type workspaceChanged struct{}

func newApp(ctx context.Context, w *workspace.Workspace, theme *kit.Theme) *app {
	a := &app{host: kit.NewHost(ctx, w), theme: theme, footer: newFooter(theme)}
	a.views = newViews(a.host)
	a.host.Open.Exit = func(err error) {
		a.failure = err
		a.host.Send(tea.Quit)
	}
	a.host.Open.Other = func(paths ...string) {
		a.next = &workspace.Request{Paths: paths, Keep: len(paths) > 0, Picked: true}
		a.quit()
	}
	a.host.Open.Again = func() {
		a.next = new(w.Request())
		a.quit()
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
	case spinner.TickMsg:
		a.spin(message)
	case workspaceChanged:
		a.listen()
	case kit.Later:
		a.sync() // so that it sees the outcome of its work
		message()
	}
	a.sync()
	a.showCaret()
	return a, a.host.Commands()
}

// sync takes the workspace's state and lets the visible screens ask for what they need in it.
func (a *app) sync() {
	h := a.host
	hadText := len(h.State.Corpus.Paragraphs) > 0
	h.Refresh()
	if hadText && len(h.State.Corpus.Paragraphs) == 0 {
		h.Show(a.views[a.current].screen) // the last document is gone, and only the views can show that
	}
	a.attend()
	for _, screen := range h.Visible() {
		if !a.waitsForText(screen) {
			screen.Sync()
		}
	}
	if !h.State.Loading {
		a.warming.Need(h, a.warm)
	}
	if a.busy() && !a.footer.spinning {
		a.footer.spinning = true
		h.Send(a.footer.spinner.Tick)
	}
}

func (a *app) warm(r *pipeline.Run) (struct{}, error) {
	return struct{}{}, pipeline.Warm(r, func() pipeline.State { return a.host.Workspace.State().State })
}

func (a *app) busy() bool {
	_, working := a.host.Workspace.Progress()
	return working || a.host.Workspace.Saving()
}

// spin lets the spinner's clock run down once there is no work.
func (a *app) spin(tick spinner.TickMsg) {
	a.footer.spinning = a.busy()
	if a.footer.spinning {
		var next tea.Cmd
		a.footer.spinner, next = a.footer.spinner.Update(tick)
		a.host.Send(next)
	}
}

// showCaret shows the terminal's cursor while the expert types.
func (a *app) showCaret() {
	if a.typing == a.host.Typing() {
		return
	}
	a.typing = a.host.Typing()
	if a.typing {
		a.host.Send(tea.ShowCursor)
	} else {
		a.host.Send(tea.HideCursor)
	}
}

// waitsForText reports whether a screen is a view with nothing to show yet. The Text view makes do with the opening.
func (a *app) waitsForText(screen kit.Screen) bool {
	at := slices.IndexFunc(a.views, func(v view) bool { return v.screen == screen })
	state := a.host.State
	return at >= 0 && (len(state.Corpus.Paragraphs) == 0 || state.Loading && at > 0)
}

func (a *app) switchTo(view int) {
	a.current = view
	a.host.Show(a.views[view].screen)
	lastView.Set(a.host.Workspace, view)
}
