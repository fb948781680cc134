package ui

import (
	tea "github.com/charmbracelet/bubbletea"

	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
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
		actions = append(actions, kit.Action{Key: keys.Views[i], Help: "Go to the " + v.name + " view", Do: func() {
			a.switchTo(i)
		}})
	}
	actions = append(actions,
		kit.Action{Key: keys.Back, Hint: "back", Help: "Come back", Do: func() {
			h.Close(h.Top())
		}, Unavailable: kit.Unless(h.Covered, "this is the view itself")},
		kit.Action{Key: keys.Undo, Help: "Undo", Do: func() { h.Await(h.Workspace.Undo()) }},
		kit.Action{Key: keys.Redo, Help: "Redo", Do: func() { h.Await(h.Workspace.Redo()) }},
		kit.Action{Key: keys.History, Help: "Show the history of edits", Do: a.showHistory},
	)
	actions = append(actions, projectActions(h)...)
	actions = append(actions, a.recordActions()...)
	return append(kit.When(a.hasViews, "nothing is open yet", actions...),
		kit.Action{Key: keys.Stop, Help: "Stop the work in hand, or go on with it", Do: a.stopOrResume},
		kit.Action{Key: keys.Palette, Help: "Search every action", Do: a.showPalette},
		kit.Action{Key: keys.Suspend, Help: "Suspend to the shell", Do: func() { h.Send(tea.Suspend) }},
		kit.Action{Key: keys.Quit, Help: "Quit", Do: a.quit},
		kit.Action{Key: keys.Help, Hint: "help", Help: "Show the keys", Do: a.showHelp},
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
