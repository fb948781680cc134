package ui

import (
	"context"

	"upwrite/store"
	"upwrite/ui/kit"
)

func (a *app) showHistory() {
	h := a.host
	kit.Run(h, func(ctx context.Context) ([]kit.Text, error) {
		steps, err := h.Workspace.History(ctx)
		return historyLines(steps), err
	}, func(lines []kit.Text, err error) {
		h.Fail(err)
		if err == nil {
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
		if step.Who != "" {
			line = line.Add(kit.Muted, " · "+step.Who)
		}
		lines = append(lines, line)
	}
	return lines
}
