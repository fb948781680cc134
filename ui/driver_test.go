package ui

import (
	"flag"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"

	"upwrite/analysis/testtext"
	"upwrite/ui/kit"
	"upwrite/ui/workspace"
)

var patience = flag.Duration("patience", time.Minute, "how long a story waits for the screen")

// driver plays Bubble Tea's part, so that a test can tell a story in keys and in what is on screen.
type driver struct {
	testing.TB
	app      *app
	request  workspace.Request
	messages chan tea.Msg
	frame    string
	quit     bool
}

// open starts the app at 120×40 on some sources, in a new project, and waits for the text.
func open(tb testing.TB, paths ...string) *driver {
	tb.Helper()
	tb.Setenv("XDG_DATA_HOME", tb.TempDir())
	d := start(tb, workspace.Request{Paths: paths, Project: filepath.Join(tb.TempDir(), "test.upwrite")})
	d.until("the text", func() bool { return !d.state().Loading })
	return d
}

// openLeases opens 40 small documents with seven kinds of paragraph; see testtext.Leases.
func openLeases(tb testing.TB) *driver {
	tb.Helper()
	return open(tb, testtext.Folder(tb, testtext.Leases(40)))
}

// start starts the app and waits for nothing.
func start(tb testing.TB, request workspace.Request) *driver {
	tb.Helper()
	request.Attended = true
	w, err := workspace.Open(tb.Context(), request)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = w.Close() })
	d := &driver{TB: tb, app: newApp(tb.Context(), w, kit.NewTheme(termenv.TrueColor)), request: request,
		messages: make(chan tea.Msg)}
	d.run(d.app.Init())
	d.send(tea.WindowSizeMsg{Width: 120, Height: 40})
	return d
}

// reopen quits, and starts again on the project alone.
func (d *driver) reopen() *driver {
	d.Helper()
	if err := d.app.host.Workspace.Close(); err != nil {
		d.Fatal(err)
	}
	next := start(d.TB, workspace.Request{Paths: []string{d.request.Project}})
	next.request = d.request
	next.until("the text", func() bool { return !next.state().Loading })
	return next
}

func (d *driver) state() workspace.State { return d.app.host.State }

func (d *driver) run(command tea.Cmd) {
	if command == nil {
		return
	}
	ctx := d.Context()
	go func() {
		select {
		case d.messages <- command():
		case <-ctx.Done():
		}
	}()
}

func (d *driver) send(message tea.Msg) {
	switch message := message.(type) {
	case nil:
	case tea.QuitMsg:
		d.quit = true
	case tea.BatchMsg:
		for _, command := range message {
			d.run(command)
		}
	default:
		_, command := d.app.Update(message)
		d.run(command)
		d.frame = d.app.View()
	}
}

var keyTypes = func() map[string]tea.KeyType {
	types := map[string]tea.KeyType{"space": tea.KeySpace}
	for key := tea.KeyF20; key <= tea.KeyBackspace; key++ {
		if key != tea.KeyRunes {
			types[key.String()] = key
		}
	}
	return types
}()

func keyMessage(name string) tea.KeyMsg {
	plain, alt := strings.CutPrefix(name, "alt+")
	if alt {
		message := keyMessage(plain)
		message.Alt = true
		return message
	}
	switch key, special := keyTypes[name]; {
	case key == tea.KeySpace, name == " ":
		return tea.KeyMsg{Type: tea.KeySpace, Runes: []rune{' '}}
	case special:
		return tea.KeyMsg{Type: key}
	}
	return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(name)}
}

// press presses keys such as "j", "enter" and "ctrl+u", and does an action given as ":Its help".
// Anything else is typed as text.
func (d *driver) press(keys ...string) {
	for _, key := range keys {
		if len(key) > 1 && key[0] == ':' {
			d.do(key[1:])
		} else {
			d.send(keyMessage(key))
		}
	}
}

// do carries out the action whose help starts with a text, once it is available.
func (d *driver) do(help string) {
	d.Helper()
	d.until("the action "+help, func() bool {
		for _, action := range d.app.actions() {
			if strings.HasPrefix(action.Help, help) && action.Reason() == "" {
				d.send(kit.Later(action.Do))
				return true
			}
		}
		return false
	})
}

func (d *driver) screen() string { return ansi.Strip(d.frame) }

// see waits until the screen matches a regular expression, and returns the match and its groups.
func (d *driver) see(pattern string) []string {
	d.Helper()
	wanted := regexp.MustCompile(pattern)
	d.until(pattern, func() bool { return wanted.MatchString(d.screen()) })
	return wanted.FindStringSubmatch(d.screen())
}

// lose waits until the screen does not match.
func (d *driver) lose(pattern string) {
	d.Helper()
	unwanted := regexp.MustCompile(pattern)
	d.until("the end of "+pattern, func() bool { return !unwanted.MatchString(d.screen()) })
}

// until lets background work finish until a condition holds.
func (d *driver) until(what string, holds func() bool) {
	d.Helper()
	for expired := time.After(*patience); !holds(); {
		select {
		case message := <-d.messages:
			d.send(message)
		case <-expired:
			d.Fatalf("waited in vain for %s:\n%s", what, d.screen())
		}
	}
}
