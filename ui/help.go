package ui

import (
	"fmt"
	"slices"
	"strings"

	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
)

// showHelp spells out the keys that are particular to the pane in focus, and lists the shared ones in brief.
func (a *app) showHelp() {
	title := "Keys"
	var blocks []kit.Text
	if !a.host.Covered() && a.hasViews() {
		title = a.views[a.current].name
		blocks = append(blocks, kit.Styled(kit.Italic, a.views[a.current].purpose))
	}
	blocks = append(blocks, particularKeys(a.screenActions())...)
	a.host.Report(title, append(blocks, nil, sharedKeys(a.actions()))...)
}

// particularKeys gives a line to each key that works now, or to two that share a hint.
func particularKeys(actions []kit.Action) []kit.Text {
	var rows []kit.Action
	var names []string
	listed := map[*keys.Key]bool{}
	for _, action := range actions {
		k := action.Key
		if k == nil || listed[k] || action.Reason() != "" {
			continue
		}
		if (k.Help().Desc != "" || k.Group == keys.Moving) && !isLoneRight(k, actions) {
			continue
		}
		listed[k] = true
		last := len(rows) - 1
		if last >= 0 && action.Hint != "" && action.Hint == rows[last].Hint {
			names[last], rows[last].Help = names[last]+" "+k.String(), either(rows[last].Help, action.Help)
			continue
		}
		rows, names = append(rows, action), append(names, k.String())
	}
	lines := make([]kit.Text, len(rows))
	for i, row := range rows {
		name := strings.Replace(names[i], " shift+", " ", 1)
		lines[i] = kit.Styled(kit.Accent|kit.Bold, fmt.Sprintf("%-10s", name)).Add(kit.Plain, row.Help)
	}
	return lines
}

// isLoneRight reports whether a key is l on a screen with no h. There it does not move, but skips a question, say.
func isLoneRight(k *keys.Key, actions []kit.Action) bool {
	isLeft := func(action kit.Action) bool { return action.Key == keys.Left }
	return k == keys.Right && !slices.ContainsFunc(actions, isLeft)
}

// either joins two sentences around what they share: "Lower / raise the threshold".
func either(first, second string) string {
	a, b := strings.Fields(first), strings.Fields(strings.ToLower(second[:1])+second[1:])
	start, end := 0, 0
	for start < min(len(a), len(b))-1 && strings.EqualFold(a[start], b[start]) {
		start++
	}
	for start+end < min(len(a), len(b))-1 && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	return strings.Join(a[:len(a)-end], " ") + " / " + strings.Join(b[start:], " ")
}

// sharedKeys runs together those that mean the same on many screens, as far as they work on this one.
func sharedKeys(actions []kit.Action) kit.Text {
	const glue = "\u00a0" // keeps a key on the line of its words
	text := kit.Styled(kit.Accent|kit.Bold, "1–7"+glue).Add(kit.Muted, "view  ")
	last := ""
	for _, k := range keys.All {
		brief := k.Help().Desc
		if brief == "" || !slices.ContainsFunc(actions, func(action kit.Action) bool {
			return action.Key == k && action.Do != nil
		}) {
			continue
		}
		if isLoneRight(k, actions) {
			continue
		}
		if brief == last {
			text = text[:len(text)-1]
		}
		text, last = text.Add(kit.Accent|kit.Bold, k.String()+glue).Add(kit.Muted,
			strings.ReplaceAll(brief, " ", glue)+"  "), brief
	}
	return text
}

func (a *app) showPalette() {
	var choices []kit.Choice
	for _, action := range distinct(a.actions()) {
		choice := kit.Choice{Label: action.Help, Muted: action.Reason() != "", Choose: func() {
			reason := action.Reason()
			if reason != "" {
				a.host.Say(reason)
				return
			}
			action.Do()
		}}
		if action.Key != nil {
			choice.Detail = action.Key.String()
		}
		choices = append(choices, choice)
	}
	a.host.Pick(&kit.Picker{Title: "Actions", Choices: choices})
}

// distinct leaves out an action that another pane of the screen has too, keeping the one that is available.
func distinct(actions []kit.Action) []kit.Action {
	var kept []kit.Action
	for _, action := range actions {
		at := slices.IndexFunc(kept, func(k kit.Action) bool { return k.Help == action.Help })
		switch {
		case at < 0:
			kept = append(kept, action)
		case action.Reason() == "":
			kept[at] = action
		}
	}
	return kept
}
