package ui

import (
	"slices"

	"github.com/charmbracelet/bubbles/help"
	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/bubbles/progress"
	"github.com/charmbracelet/bubbles/spinner"
	"github.com/charmbracelet/lipgloss"

	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
)

// footer is the last line: the keys that matter now or a message, and the work in hand.
type footer struct {
	help     help.Model
	bar      progress.Model
	spinner  spinner.Model
	spinning bool // a tick is due, which also redraws the bar
}

func newFooter(theme *kit.Theme) footer {
	const barWidth = 11 // with its percentage
	f := footer{
		help:    help.New(),
		bar:     progress.New(progress.WithWidth(barWidth), progress.WithFillCharacters('━', '─')),
		spinner: spinner.New(spinner.WithSpinner(spinner.MiniDot), spinner.WithStyle(theme.Look(kit.Accent))),
	}
	f.help.ShortSeparator = "  "
	f.help.Styles = help.Styles{ShortKey: theme.Look(kit.Accent | kit.Bold), ShortDesc: theme.Look(kit.Muted)}
	theme.Colour(&f.bar)
	return f
}

func (a *app) viewFooter() string {
	status := a.status()
	room := a.width - lipgloss.Width(status) - 1
	message := a.host.Message()
	if message != nil {
		return " " + a.theme.Line(message, room) + status
	}
	hints := a.footer.help.ShortHelpView(fitted(footerHints(a.actions(), a.host.Typing()), room))
	return " " + lipgloss.PlaceHorizontal(room, lipgloss.Left, hints) + status
}

// status is the right of the footer: what narrows the views, and the work in hand.
func (a *app) status() string {
	const longestNote = 20 // cells, so that all of it leaves room for "? help" in the least window
	note := func(style kit.Style, text string) string {
		line := kit.Styled(style, " "+kit.Fit(text, longestNote+max(0, a.width-80)/4)+" ")
		return a.theme.Line(line, line.Width())
	}
	status, state := "", a.host.State
	if state.Scope != nil {
		status = note(kit.Found, state.Scope.Name)
	}
	job, _ := a.host.Workspace.Progress()
	switch {
	case a.host.Workspace.Saving():
		status += " " + a.footer.spinner.View() + note(kit.Muted, "saving…")
	case job.Label != "" && job.Done == 0:
		status += " " + a.footer.spinner.View() + note(kit.Muted, job.Label)
	case job.Label != "":
		status += note(kit.Muted, job.Label) + a.footer.bar.ViewAs(job.Done) + " "
	case state.SettingsUnsaved != nil:
		status += note(kit.Warn, "settings not saved")
	}
	return status
}

// footerHints gives neighbours with the same hint one binding: "[ ] threshold".
// While letters are being typed, a key goes by its last name: ↓, not j.
func footerHints(actions []kit.Action, typing bool) []key.Binding {
	var hints []key.Binding
	for _, action := range actions {
		if action.Hint == "" || action.Key == nil || action.Reason() != "" {
			continue
		}
		last, names := len(hints)-1, action.Key.Names()
		name := names[0]
		if typing {
			name = names[len(names)-1]
		}
		if last >= 0 && hints[last].Help().Desc == action.Hint {
			hints[last].SetHelp(hints[last].Help().Key+" "+name, action.Hint)
			continue
		}
		hints = append(hints, key.NewBinding(key.WithKeys(action.Key.Keys()...), key.WithHelp(name, action.Hint)))
	}
	return hints
}

// fitted drops hints from the end. The way back and the way to all the others go last.
func fitted(hints []key.Binding, room int) []key.Binding {
	const gaps = 3 // inside a hint and after it
	width := func(hint key.Binding) int { return kit.Width(hint.Help().Key+hint.Help().Desc) + gaps }
	for _, hint := range hints {
		room -= width(hint)
	}
	for _, spared := range [][]string{{keys.Back.String(), keys.Help.String()}, nil} {
		for i := len(hints) - 1; i >= 0 && room < 0; i-- {
			if !slices.Contains(spared, hints[i].Help().Key) {
				room += width(hints[i])
				hints = slices.Delete(hints, i, i+1)
			}
		}
	}
	return hints
}
