package ui

import (
	"context"
	"fmt"
	"os"
	"strings"
	"sync"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
)

// painter writes each frame to the terminal as soon as it is drawn.
//
// Bubble Tea's renderer works by a clock: at 60 frames a second it holds a frame back for up to 16 ms
// and wakes the process when nothing is happening. So it is slowed to one tick a second and given only
// a placeholder to draw. It still owns the terminal's modes: the painter is its output, passes those
// on, and learns from them whether the screen is ours.
type painter struct {
	*os.File
	frames chan string // holds the newest that is not yet painted

	mu     sync.Mutex
	ours   bool
	wanted []string
	shown  []string
}

// placeholder takes no room, so the renderer never cuts it.
const placeholder = "\x1b[0;0;0m"

// painted is the app as Bubble Tea sees it.
type painted struct {
	*app
	painter *painter
}

// runPainted runs the app on a terminal until it quits or ctx ends.
func runPainted(ctx context.Context, a *app, terminal *os.File) error {
	p := &painter{File: terminal, frames: make(chan string, 1)}
	go func() {
		for frame := range p.frames {
			p.paint(func() { p.wanted = strings.Split(frame, "\n") })
		}
	}()
	defer close(p.frames)
	// Signals end ctx, so that edits on their way to the file are saved first.
	program := tea.NewProgram(painted{a, p}, tea.WithOutput(p), tea.WithFPS(1), tea.WithAltScreen(), tea.WithMouseCellMotion(), tea.WithoutSignalHandler())
	defer context.AfterFunc(ctx, program.Quit)()
	_, err := program.Run()
	return err
}

func (m painted) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	_, command := m.app.Update(message)
	if _, resized := message.(tea.WindowSizeMsg); resized {
		command = tea.Batch(command, tea.ClearScreen) // the terminal may have moved its lines
	}
	return m, command
}

func (m painted) View() string {
	select {
	case <-m.painter.frames: // the newer frame wins
	default:
	}
	m.painter.frames <- m.app.View()
	return placeholder
}

func (p *painter) Write(output []byte) (int, error) { return p.WriteString(string(output)) }

func (p *painter) WriteString(output string) (n int, err error) {
	if strings.Contains(output, placeholder) {
		return len(output), nil
	}
	p.paint(func() {
		n, err = p.File.WriteString(output)
		switch output {
		case ansi.EraseEntireScreen: // also follows each entry to the alternate screen
			p.ours, p.shown = true, nil
		case ansi.ResetModeAltScreenSaveCursor:
			p.ours = false
		}
	})
	return n, err
}

// paint makes a change, and then writes the lines that are not as wanted.
func (p *painter) paint(change func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if change(); !p.ours {
		return
	}
	var output strings.Builder
	for y, line := range p.wanted {
		if y >= len(p.shown) || line != p.shown[y] {
			fmt.Fprint(&output, ansi.CursorPosition(1, y+1), strings.TrimRight(line, " "))
			if strings.HasSuffix(line, " ") {
				output.WriteString(ansi.EraseLineRight)
			}
		}
	}
	if p.shown = p.wanted; output.Len() > 0 {
		_, _ = p.File.WriteString(output.String()) // a terminal that has gone ends the program through its input
	}
}
