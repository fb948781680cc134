package ui

import (
	"context"
	"image"
	"os"
	"sync/atomic"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
)

// runOn runs the app on a terminal until it quits or ctx ends.
func runOn(ctx context.Context, a *app, terminal *os.File) error {
	leave := func(_ tea.Model, message tea.Msg) tea.Msg {
		_, quitting := message.(tea.QuitMsg)
		if quitting {
			a.leaving = true
		}
		return message
	}
	// Signals end ctx, so that edits on their way to the file are saved first.
	program := tea.NewProgram(a, tea.WithOutput(caretTerminal{terminal, &a.caret}), tea.WithFilter(leave),
		tea.WithAltScreen(), tea.WithMouseCellMotion(), tea.WithoutSignalHandler())
	defer context.AfterFunc(ctx, program.Quit)()
	_, err := program.Run()
	return err
}

// caretTerminal leaves the terminal's cursor at a prompt's insertion point, where an input method
// draws. Bubble Tea 1 has no way to ask for that, and parks the cursor on the last line.
// What it writes passes through unread.
type caretTerminal struct {
	*os.File
	caret *atomic.Pointer[image.Point]
}

func (t caretTerminal) Write(output []byte) (int, error) { return t.WriteString(string(output)) }

func (t caretTerminal) WriteString(output string) (int, error) {
	move := ""
	caret := t.caret.Load()
	if caret != nil {
		move = ansi.CursorPosition(caret.X+1, caret.Y+1)
	}
	n, err := t.File.WriteString(output + move)
	return min(n, len(output)), err
}
