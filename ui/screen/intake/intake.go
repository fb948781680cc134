// Package intake brings text into the app: the start screen, the first reading, adding files, and
// the questions that a file can raise.
package intake

import (
	"context"
	"errors"
	"strings"

	"upwrite/analysis/say"
	"upwrite/store/source"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/part/quote"
	"upwrite/ui/workspace"
)

// Begin reads what the app was opened with, or shows the start screen if that was nothing.
func Begin(h *kit.Host) {
	if h.Workspace.Request().Project == "" {
		h.Show(NewStart(h))
		return
	}
	offerOrphan(h, func() { load(h) })
}

func load(h *kit.Host) {
	w := h.Workspace
	request := w.Request()
	kit.Run(h, func(ctx context.Context) (workspace.Added, error) {
		added, err := w.Load(ctx, true)
		_ = w.Remember() // the list of recent projects is a convenience
		return added, err
	}, func(added workspace.Added, err error) {
		if err == nil && request.Watch {
			watch(h, request.Paths, request.Options)
			return
		}
		// Reopening speaks for itself.
		if err == nil && (len(added.Problems()) > 0 || added.Read() > 0) {
			announce(h, added)
		}
		questions := added.Questions(h.State.Loading)
		if len(questions) == 0 || !errors.Is(err, workspace.ErrNoText) {
			h.Fail(err)
		}
		ask(h, questions, func() {
			if err != nil && h.State.Loading {
				giveUp(h, errors.Join(append([]error{err}, firstFew(added.Problems())...)...))
			}
		})
	})
}

func firstFew(problems []error) []error {
	const most = 20
	if len(problems) <= most {
		return problems
	}
	return append(problems[:most:most], errors.New("and "+say.Count(len(problems)-most, "other file")))
}

// giveUp leaves a corpus that has nothing to show.
func giveUp(h *kit.Host, cause error) {
	if !h.Workspace.Request().Picked {
		h.Open.Exit(cause)
		return
	}
	h.Push(&failure{h, cause})
}

// Actions are the ways to bring more text into an open project.
func Actions(h *kit.Host) []kit.Action {
	return kit.When(func() bool { return !h.State.Loading }, "the text is still being read",
		kit.Action{Key: keys.AddFiles, Help: "Add files", Do: func() {
			PickFiles(h, "Add", func(paths []string) { Add(h, paths) })
		}},
		kit.Action{Help: "Watch a folder, and add its files as they arrive", Do: func() {
			h.Push(NewFilePicker(h, "Watch", func(paths []string) { watch(h, paths, source.Options{}) }))
		}},
		kit.Action{Help: "Choose which columns of a table are text", Unavailable: needsTable(h), Do: func() {
			pickTable(h, chooseText)
		}},
		kit.Action{Help: "Group a table's rows into documents by a column", Unavailable: needsTable(h), Do: func() {
			pickTable(h, chooseGrouping)
		}},
	)
}

// Add puts the documents at some paths in the project, and asks any questions that they raise.
func Add(h *kit.Host, paths []string) { addWith(h, paths, source.Options{}) }

func addWith(h *kit.Host, paths []string, options source.Options) {
	w := h.Workspace
	kit.Run(h, func(ctx context.Context) (workspace.Added, error) {
		return w.Grow(ctx, paths, options)
	}, func(added workspace.Added, err error) {
		h.Fail(err)
		if err == nil {
			announce(h, added)
			ask(h, added.Questions(true), func() {})
		}
	})
}

// watch adds files until the project is closed.
func watch(h *kit.Host, paths []string, options source.Options) {
	w := h.Workspace
	next := w.Watch(paths, options)
	waiting := &notice{"Watching " + strings.Join(paths, ", "),
		"Files are added as they arrive, once they are fully written."}
	if h.State.Loading {
		h.Push(waiting)
	} else {
		h.Say(waiting.heading)
	}
	var round func()
	round = func() {
		kit.Run(h, func(ctx context.Context) (workspace.Added, error) {
			added, err := next(ctx)
			_ = w.Remember()
			return added, err
		}, func(added workspace.Added, err error) {
			if errors.Is(err, context.Canceled) {
				return
			}
			h.Fail(err)
			if err == nil && len(added.Files) > 0 {
				announce(h, added)
			}
			// A dialog that opened by itself would take the keys meant for something else.
			if !h.State.Loading {
				h.Close(waiting)
				round()
				return
			}
			ask(h, added.Questions(true), func() {
				if !h.State.Loading {
					h.Close(waiting)
				}
				round()
			})
		})
	}
	round()
}

// notice stands in for the views while there is no text.
type notice struct{ heading, advice string }

func (*notice) Actions() []kit.Action { return nil }
func (*notice) Sync()                 {}
func (n *notice) Draw(c kit.Canvas)   { c.Pane("", "", false).Notice(n.heading, n.advice) }

// failure says why something chosen on the start screen has nothing to show, and leads back there.
type failure struct {
	host  *kit.Host
	cause error
}

func (f *failure) Actions() []kit.Action {
	back := func() { f.host.Open.Other() }
	return []kit.Action{
		{Key: keys.Open, Hint: "choose something else", Help: "Go back to the start screen", Do: back},
		{Key: keys.Back, Help: "Go back to the start screen", Do: back},
	}
}

func (*failure) Sync() {}

func (f *failure) Draw(c kit.Canvas) {
	heading, reasons, _ := strings.Cut(f.cause.Error(), "\n")
	quote.Draw(c.Pane("Nothing to show", "", true).Inset(2, 1), kit.Styled(kit.Bold, say.Sentence(heading)), nil,
		kit.Styled(kit.Plain, reasons))
}
