package ui

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"upwrite/store"
	"upwrite/ui/kit"
)

// actions is the table in force: a dialog's alone, or a screen's and then those that work everywhere.
func (a *app) actions() []kit.Action {
	top := a.host.Top()
	if _, modal := top.(kit.Dialog); modal {
		return top.Actions()
	}
	return append(a.screenActions(), a.commonActions()...)
}

func (a *app) screenActions() []kit.Action {
	if top := a.host.Top(); !a.waitsForText(top) {
		return top.Actions()
	}
	return nil
}

// commonActions start with the keys of the views.
func (a *app) commonActions() []kit.Action {
	h := a.host
	var actions []kit.Action
	for i, v := range a.views {
		actions = append(actions, kit.Action{Keys: []string{strconv.Itoa(i + 1)}, Help: "Go to the " + v.name + " view", Do: func() { a.switchTo(i) }})
	}
	actions = append(actions,
		kit.Action{Keys: kit.Keys("esc"), Hint: "back", Help: "Come back", Do: func() { h.Close(h.Top()) }, Unavailable: kit.Unless(h.Covered, "this is the view itself")},
		kit.Action{Keys: kit.Keys("u"), Help: "Undo", Do: func() { h.Await(h.Workspace.Undo()) }},
		kit.Action{Keys: kit.Keys("ctrl+r"), Help: "Redo", Do: func() { h.Await(h.Workspace.Redo()) }},
		kit.Action{Keys: kit.Keys("U"), Help: "Show the history of edits", Do: a.showHistory},
	)
	actions = append(actions, projectActions(h)...)
	return append(kit.When(a.hasViews, "nothing is open yet", actions...),
		kit.Action{Keys: kit.Keys("ctrl+x"), Help: "Stop the work in hand, or go on with it", Do: a.stopOrResume},
		kit.Action{Keys: kit.Keys(":"), Help: "Search every action", Do: a.showPalette},
		kit.Action{Keys: kit.Keys("ctrl+z"), Help: "Suspend to the shell", Do: func() { h.Send(tea.Suspend) }},
		kit.Action{Keys: kit.Keys("q ctrl+c"), Help: "Quit; everything is saved already", Do: func() { h.Send(tea.Quit) }},
		kit.Action{Keys: kit.Keys("?"), Hint: "help", Help: "Show the keys", Do: a.showHelp},
	)
}

func (a *app) stopOrResume() {
	h := a.host
	if _, busy := h.Workspace.Progress(); busy {
		h.Workspace.Stop()
		h.Say("stopped; ctrl+x goes on")
	} else {
		h.Resume()
	}
}

func keyList(action kit.Action) string {
	if len(action.Keys) == 0 {
		return ":"
	}
	names := make([]string, len(action.Keys))
	for i, key := range action.Keys {
		names[i] = keyName(key)
	}
	return strings.Join(names, " ")
}

// distinct leaves out an action that another pane of the screen has too, keeping the one that is available.
func distinct(actions []kit.Action) []kit.Action {
	var kept []kit.Action
	for _, action := range actions {
		switch at := slices.IndexFunc(kept, func(k kit.Action) bool { return k.Help == action.Help }); {
		case at < 0:
			kept = append(kept, action)
		case action.Reason() == "":
			kept[at] = action
		}
	}
	return kept
}

func (a *app) showHelp() {
	var lines []kit.Text
	section := func(title string, actions []kit.Action) {
		lines = append(lines, kit.Styled(kit.Bold, title))
		for _, action := range distinct(actions) {
			style := kit.Plain
			if action.Reason() != "" {
				style = kit.Muted
			}
			lines = append(lines, kit.Styled(kit.Accent, fmt.Sprintf("  %-14s", keyList(action))).Add(style, action.Help))
		}
	}
	if !a.host.Covered() && a.hasViews() {
		lines = append(lines, kit.Styled(kit.Plain, a.views[a.current].purpose), nil)
	}
	section("Here", a.screenActions())
	lines = append(lines, nil)
	views := kit.Action{Keys: []string{"1–" + strconv.Itoa(len(a.views))}, Help: "Go to a view"}
	section("Everywhere", append([]kit.Action{views}, a.commonActions()[len(a.views):]...))
	a.host.Report("Keys", lines...)
}

func (a *app) showPalette() {
	var choices []kit.Choice
	for _, action := range distinct(a.actions()) {
		choice := kit.Choice{Label: action.Help, Muted: action.Reason() != "", Choose: func() {
			if reason := action.Reason(); reason != "" {
				a.host.Say(reason)
			} else {
				action.Do()
			}
		}}
		if len(action.Keys) > 0 {
			choice.Detail = keyList(action)
		}
		choices = append(choices, choice)
	}
	a.host.Pick(&kit.Picker{Title: "Actions", Choices: choices})
}

func (a *app) showHistory() {
	h := a.host
	kit.Run(h, func(ctx context.Context) ([]kit.Text, error) {
		steps, err := h.Workspace.History(ctx)
		return historyLines(steps), err
	}, func(lines []kit.Text, err error) {
		if h.Fail(err); err == nil {
			h.Report("History, newest first", lines...)
		}
	})
}

func historyLines(steps []store.Step) []kit.Text {
	if len(steps) == 0 {
		return []kit.Text{kit.Styled(kit.Muted, "Every edit will be listed here. u undoes one, and ctrl+r redoes it.")}
	}
	var lines []kit.Text
	for _, step := range steps {
		line := kit.Styled(kit.Muted, step.Time.Local().Format("2006-01-02 15:04  "))
		if step.Undone {
			line = line.Add(kit.Muted, "undone: ").Add(kit.Muted|kit.Strike, step.Summary)
		} else {
			line = line.Add(kit.Plain, step.Summary)
		}
		lines = append(lines, line)
	}
	return lines
}
