// Package ui is the app on screen. It owns the window, the views and the keys that work everywhere;
// each view is a package of its own, built from package kit.
package ui

import (
	"context"
	"errors"
	"os"
	"runtime"

	"github.com/charmbracelet/x/term"

	"upwrite/ui/kit"
	"upwrite/ui/workspace"
)

// Run shows a corpus or a project until the expert quits or ctx ends, and returns the project's
// file, if it has one. With nothing to open it shows the start screen.
func Run(ctx context.Context, request workspace.Request) (project string, err error) {
	if !term.IsTerminal(os.Stdout.Fd()) {
		return "", errors.New("the app needs a terminal; for a script, see the commands in upwrite --help")
	}
	defer spareThreads()()
	for {
		request.Attended = true
		w, err := workspace.Open(ctx, request)
		if err != nil {
			return "", err
		}
		a := newApp(ctx, w, kit.TerminalTheme())
		err = runOn(ctx, a, os.Stdout)
		if err := errors.Join(err, a.failure, w.Close()); err != nil || a.next == nil {
			return w.ProjectPath(), err
		}
		request = *a.next
	}
}

// spareThreads lets more goroutines run at once than the analyses use. Go makes a goroutine wait up to
// 10 ms for a busy thread, but the system runs a thread that wakes for a key at once.
func spareThreads() (restore func()) {
	before := runtime.GOMAXPROCS(0)
	runtime.GOMAXPROCS(2*before + 2)
	return func() { runtime.GOMAXPROCS(before) }
}
