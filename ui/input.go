package ui

import (
	"cmp"
	"slices"
	"unicode"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"upwrite/analysis/say"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
)

// apart splits keys that were typed fast and arrived as one message.
func apart(pressed tea.KeyMsg) []tea.KeyMsg {
	if pressed.Type != tea.KeyRunes || pressed.Paste {
		return []tea.KeyMsg{pressed}
	}
	var each []tea.KeyMsg
	for i, r := range pressed.Runes {
		each = append(each, tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}, Alt: pressed.Alt && i == 0})
	}
	return each
}

func (a *app) press(pressed tea.KeyMsg) {
	h := a.host
	h.ClearMessage()
	h.Workspace.Attend()
	if pressed.Type == tea.KeyCtrlC {
		a.quit()
		return
	}
	dialog, inDialog := h.Top().(kit.Dialog)
	if h.Typing() && kit.IsText(pressed) {
		dialog.Type(pressed)
		return
	}
	reason := ""
	for _, action := range a.actions() {
		if action.Key == nil || !key.Matches(pressed, action.Key.Binding) {
			continue
		}
		why := action.Reason()
		if why == "" {
			action.Do()
			return
		}
		reason = cmp.Or(reason, why)
	}
	switch {
	case inDialog && reason == "":
		dialog.Type(pressed)
	case pressed.Alt:
		// Escape and a key typed just after it arrive as one.
		a.press(tea.KeyMsg{Type: tea.KeyEsc})
		a.sync()
		a.press(tea.KeyMsg{Type: pressed.Type, Runes: pressed.Runes})
	case pressed.Type != tea.KeyEsc:
		a.refuse(pressed, reason)
	}
}

// refuse says why a key did nothing.
func (a *app) refuse(pressed tea.KeyMsg, reason string) {
	matches := func(k *keys.Key) bool { return key.Matches(pressed, k.Binding) }
	known := slices.IndexFunc(keys.All, matches)
	if known >= 0 && a.hasViews() && a.host.State.Loading {
		reason = cmp.Or(reason, "the text is still being read")
	}
	switch {
	case slices.ContainsFunc(keys.LeadToTyping, matches):
		reason = say.Sentence(cmp.Or(reason, "that key does nothing here"))
		a.host.Ask(&kit.Prompt{Title: pressed.String(), Inline: true, Advice: func(string) string { return reason }})
	case reason != "":
		a.host.Say(reason)
	case known >= 0 && keys.All[known].Group != keys.Moving:
		a.host.Say("nothing here takes " + keys.All[known].String() + "; ? lists the keys, and : finds any action")
	case !pressed.Paste && len(pressed.Runes) == 1 && unicode.IsLetter(pressed.Runes[0]) &&
		pressed.Runes[0] > unicode.MaxASCII:
		a.host.Say(say.Quoted(string(pressed.Runes)) + " is no key: switch the keyboard to Latin letters")
	}
}

func (a *app) point(mouse tea.MouseMsg) {
	const wheelLines = 3
	if mouse.Action != tea.MouseActionPress {
		return
	}
	switch mouse.Button {
	case tea.MouseButtonLeft:
		a.frame.Click(mouse.X, mouse.Y)
	case tea.MouseButtonWheelDown:
		a.frame.Wheel(mouse.X, mouse.Y, wheelLines)
	case tea.MouseButtonWheelUp:
		a.frame.Wheel(mouse.X, mouse.Y, -wheelLines)
	default:
	}
}
