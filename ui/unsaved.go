package ui

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"upwrite/analysis/corpus"
	"upwrite/analysis/say"
	"upwrite/store"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/workspace"
)

// drawUnsaved takes the last lines of the body for an alarm, while any work is in no file.
func (a *app) drawUnsaved(body kit.Canvas) (rest kit.Canvas) {
	state := a.host.State
	cause := cmp.Or(state.AtRisk(), state.Unsaved)
	if cause == nil {
		return body
	}
	rest, banner := body.SplitY(body.H - 2)
	banner.Print(1, 0, kit.Bold, "NOT SAVED: "+cause.Error())
	advice := "To go on in another file, press : and choose “Save a copy”."
	if state.Waiting.Cause != nil {
		advice = "Trying again: " + a.waitingEdits()
	}
	banner.Print(1, 1, kit.Plain, advice)
	banner.Overlay(kit.Alarm)
	return rest
}

func (a *app) waitingEdits() string {
	if others := a.host.Workspace.Queued() - 1; others > 0 {
		return say.Count(others+1, "edit") + ", the first " + a.host.State.Waiting.What
	}
	return a.host.State.Waiting.What
}

// quit leaves once every edit is saved, and asks what to do if one cannot be. Pressed again at that
// question it leaves at once, and closing the workspace saves a copy.
func (a *app) quit() {
	if a.host.Top() == kit.Screen(a.farewell) {
		a.host.Send(tea.Quit)
	}
	a.quitting = true
}

// attend deals with what the workspace has to tell or ask, whatever is on screen.
func (a *app) attend() {
	h := a.host
	if news := h.State.Replaced; news.Count != a.replacements {
		a.replacements, a.quitting = news.Count, false
		h.Show(a.views[a.current].screen) // what was open may be about concepts that are others now
		h.Workspace.Acknowledge(news)
		fate := "Your version, with all your edits, is saved in " + news.Copy + ". To merge it into this one, press I."
		if news.Err != nil {
			fate = "Your version could not be saved: " + news.Err.Error() + "."
		}
		h.Tell("The project's file was replaced",
			"Another program, such as a syncing service, has put another version of the project in its place. "+
				"You now see that one.", fate)
	}
	switch {
	case !a.quitting:
	case h.State.AtRisk() != nil:
		a.quitting = false
		a.askBeforeLeaving()
	case !h.Workspace.Saving():
		a.quitting = false
		h.Send(tea.Quit)
	}
}

func (a *app) askBeforeLeaving() {
	h := a.host
	text := []string{say.Sentence(h.State.AtRisk().Error()) + "."}
	if h.State.Waiting.Cause != nil {
		text = append(text, "Not saved: "+a.waitingEdits()+".")
	}
	h.Close(a.farewell)
	a.farewell = &kit.Question{Title: "Your work is not all saved", Text: kit.Paragraphs(text...),
		Answers: []kit.Answer{
			{
				Key:  keys.Yes,
				Hint: "save a copy",
				Help: "Save a copy elsewhere, with all edits",
				Do:   func() { a.saveCopy(a.quit) },
			},
			{Key: keys.No, Hint: "lose it", Help: "Quit, and lose what is not saved", Do: func() {
				h.Workspace.GiveUp()
				h.Send(tea.Quit)
			}},
			{Key: keys.Back, Hint: "stay", Help: "Stay, and keep trying", Do: func() { a.next = nil }},
		}}
	h.Put(a.farewell)
}

// saveCopy asks for a new file, and moves the work there.
func (a *app) saveCopy(then func()) {
	h, w := a.host, a.host.Workspace
	var ask func(offer string, problem error)
	ask = func(offer string, problem error) {
		advice := "The work goes on in that file. The old one stays as it is."
		if problem != nil {
			advice = say.Sentence(problem.Error())
		}
		h.Ask(&kit.Prompt{
			Title: "Save a copy as", Text: offer, Advice: func(string) string { return advice },
			Cancel: func() { a.next = nil },
			Submit: func(typed string) error {
				if strings.TrimSpace(typed) == "" {
					return errors.New("name a file")
				}
				kit.Run(h, func(ctx context.Context) (string, error) {
					path := projectFile(typed)
					return path, w.Rescue(ctx, path)
				}, func(path string, err error) {
					if err != nil {
						ask(typed, err)
						return
					}
					h.Say("your work is now in " + path)
					then()
				})
				return nil
			},
		})
	}
	kit.Run(h, func(context.Context) ([]string, error) { return store.RescuePaths(w.Request().Project), nil },
		func(paths []string, _ error) { ask(paths[len(paths)-1], nil) })
}

func projectFile(typed string) string {
	path := strings.TrimSpace(typed)
	if rest, inHome := strings.CutPrefix(path, "~/"); inHome {
		home, _ := os.UserHomeDir()
		path = filepath.Join(home, rest)
	}
	if !workspace.IsProject(path) {
		path += store.Extension
	}
	return path
}

// recordActions are about who signs the work, and where it is kept.
func (a *app) recordActions() []kit.Action {
	h := a.host
	return []kit.Action{
		{
			Help: "Save a copy of the project elsewhere, and go on there", Do: func() { a.saveCopy(func() {}) },
			Unavailable: kit.Unless(func() bool { return !h.State.Loading }, "the text is still being read"),
		},
		{Help: "Set your name, which signs your decisions and notes", Do: func() {
			kit.Run(h, func(context.Context) (string, error) { return store.Coder(), nil }, func(name string, _ error) {
				h.Ask(
					&kit.Prompt{Title: "Sign decisions and notes as", Text: name, Submit: a.setCoder,
						Advice: func(string) string {
							return "It holds from now on, in every project. Leave it empty for your account's name."
						}},
				)
			})
		}},
	}
}

func (a *app) setCoder(name string) error {
	h := a.host
	kit.Run(h, func(context.Context) (string, error) {
		err := store.SetCoder(corpus.Clean(name))
		return store.Coder(), err
	}, func(name string, err error) {
		h.Fail(err)
		if err == nil {
			h.Say("you sign as " + name)
		}
	})
	return nil
}
