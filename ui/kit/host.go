// Package kit is what the screens are made of: a canvas, styles, the table of actions, lists,
// dialogs, and the means to ask the workspace for something without waiting.
//
// All of it runs on Bubble Tea's goroutine, where nothing may do I/O or grow with the corpus.
// Such work goes in a Query or in Run.
package kit

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/store/exchange"
	"upwrite/ui/workspace"
)

// Screen is a view, or something opened over one. After every message the root calls Sync and then
// Draw on what is visible, so both see the same State, and so do the actions that follow.
type Screen interface {
	// Actions lists all that the screen can ever do, whatever its state: the key reference is made from it.
	Actions() []Action
	// Sync asks for what the screen needs in the host's State, through its queries and tables.
	Sync()
	Draw(Canvas)
}

// Dialog is a Screen drawn over the one below, which takes every key but ctrl+c.
type Dialog interface {
	Screen
	// Type is given the keys that match none of the dialog's actions.
	Type(tea.KeyMsg)
}

// Lister is a Screen with a list that the expert can export and copy from.
type Lister interface {
	// Listing returns a function that builds the list in focus, as sorted and filtered.
	// That function runs off the screen's goroutine.
	Listing() func() exchange.Table
}

// Copier is a Screen with a selection that the expert can copy.
type Copier interface {
	Selection() string
}

// Links open the screens that any other can lead to. Escape comes back.
type Links struct {
	Passage     func(paragraph int, span corpus.Span) // the Text view at a paragraph's index; the span may be empty
	Concordance func(text string)                     // every place where a string stands
	Similar     func(paragraph int)                   // more like this
	// Other closes the project and opens another, or a corpus; with no paths, the start screen.
	Other func(paths ...string)
	// Again closes the project and opens the same request once more.
	Again func()
	// Exit ends the program with a message, when there is nothing to show.
	Exit func(error)
}

// Host is a screen's way to the workspace, the stack of screens and the footer.
type Host struct {
	Workspace *workspace.Workspace
	State     workspace.State
	Open      Links

	ctx      context.Context
	view     Screen
	stack    []Screen
	commands []tea.Cmd
	message  Text
	forget   map[any]func() // resets each query
	resumed  int
}

// Top is the screen that has the keys: a dialog, or else the view or what is open over it.
func (h *Host) Top() Screen {
	if len(h.stack) > 0 {
		return h.stack[len(h.stack)-1]
	}
	return h.view
}

// Typing reports whether the expert is typing in a prompt or a picker, where no letter is a key.
func (h *Host) Typing() bool {
	switch h.Top().(type) {
	case *Prompt, *Picker:
		return true
	}
	return false
}

// Later is a message that finishes some background work on the screen's goroutine.
type Later func()

// NewHost makes a host whose background work ends with ctx.
func NewHost(ctx context.Context, w *workspace.Workspace) *Host {
	return &Host{Workspace: w, State: w.State(), ctx: ctx, forget: map[any]func(){}}
}

// Refresh takes the workspace's current state. A new corpus resets every query, asked again or not.
func (h *Host) Refresh() {
	before := h.State.Corpus
	h.State = h.Workspace.State()
	if h.State.Corpus != before {
		for _, forget := range h.forget {
			forget()
		}
		clear(h.forget)
	}
}

// Push opens a screen or dialog over the current one.
func (h *Host) Push(screen Screen) {
	h.Close(screen)
	h.stack = append(h.stack, screen)
}

// Close takes a screen off the stack.
func (h *Host) Close(screen Screen) {
	h.stack = slices.DeleteFunc(h.stack, func(s Screen) bool { return s == screen })
}

// Show makes a screen the view, with nothing open over it.
func (h *Host) Show(view Screen) { h.view, h.stack = view, nil }

// Covered reports whether anything is open over the view.
func (h *Host) Covered() bool { return len(h.stack) > 0 }

// Visible is the topmost screen that is not a dialog, and then the dialogs over it.
func (h *Host) Visible() []Screen {
	all := append([]Screen{h.view}, h.stack...)
	for i, screen := range slices.Backward(all) {
		if _, floats := screen.(Dialog); !floats {
			return all[i:]
		}
	}
	return all
}

// Say shows a message in the footer until the next key.
func (h *Host) Say(message string) { h.message = Styled(Accent, say.Sentence(message)) }

// Fail shows an error in the footer until the next key. It passes over nil and cancellation.
func (h *Host) Fail(err error) {
	if err != nil && !errors.Is(err, context.Canceled) {
		h.message = Styled(Bad|Bold, say.Sentence(err.Error()))
	}
}

// Message is what Say or Fail last showed.
func (h *Host) Message() Text { return h.message }

// ClearMessage clears the message.
func (h *Host) ClearMessage() { h.message = nil }

// Send has the root run a Bubble Tea command.
func (h *Host) Send(command tea.Cmd) { h.commands = append(h.commands, command) }

// Commands hands the root what has been sent since it last asked.
func (h *Host) Commands() tea.Cmd {
	commands := h.commands
	h.commands = nil
	return tea.Batch(commands...)
}

// After calls do once some time has passed.
func (h *Host) After(wait time.Duration, do func()) {
	h.Send(tea.Tick(wait, func(time.Time) tea.Msg { return Later(do) }))
}

// Run calls work in the background, where it must not touch the screen or the host, and then calls done.
func Run[V any](h *Host, work func(context.Context) (V, error), done func(V, error)) {
	h.Send(func() tea.Msg {
		var value V
		err := pipeline.Guarded(func() (err error) {
			value, err = work(h.ctx)
			return err
		})
		return Later(func() { done(value, err) })
	})
}

// Edit saves a plan as one undoable step, and then says so or says why not. Any then is called once
// it is saved and in the State. The plan runs in the background: it must not touch the screen.
func (h *Host) Edit(plan concept.Plan, then ...func()) { h.Await(h.Workspace.Edit(plan), then...) }

// TryEdit is Edit for a quick plan that a prompt submits. It first tries the plan on the tree as it
// stands, so that a mistake such as a name already taken comes back while it can be put right.
func (h *Host) TryEdit(plan concept.Plan, then ...func()) error {
	_, err := plan(h.State.Tree.Edit())
	if err == nil {
		h.Edit(plan, then...)
	}
	return err
}

// Await is Edit for an edit that is already queued.
func (h *Host) Await(pending workspace.Pending, then ...func()) {
	Run(h, func(context.Context) (string, error) { return pending() }, func(summary string, err error) {
		switch {
		case err == nil:
			summary, warning, warns := strings.Cut(summary, "\n")
			h.message = Styled(Good, "✓ ").Add(Plain, say.Sentence(summary))
			if warns {
				h.Tell(say.Sentence(summary), say.Sentence(warning)+".")
			}
			for _, do := range then {
				do()
			}
		case workspace.Harmless(err):
			h.Say(err.Error())
		case workspace.Refused(err):
			h.Fail(err)
		default:
			// The file will never take it, and the next key must not clear that away.
			h.Tell("NOT SAVED", say.Sentence(cmp.Or(summary, "an edit"))+".", say.Sentence(err.Error())+".")
		}
	})
}

// Resume lets the queries that the expert stopped ask again.
func (h *Host) Resume() { h.resumed++ }
