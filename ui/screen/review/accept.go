package review

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"upwrite/analysis/curate"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/analysis/suggest"
	"upwrite/analysis/work"
	"upwrite/ui/kit"
)

// AskAccept asks for a confidence, and confirms in one step the guesses that reach it among some members.
func AskAccept(h *kit.Host, list func(*pipeline.Run) ([]curate.Member, error)) {
	type guesses struct {
		members     []curate.Member
		confidences []float64 // ascending
	}
	var listed *guesses
	state := h.State.State
	kit.Run(h, func(ctx context.Context) (*guesses, error) {
		members, err := list(h.Workspace.Run(ctx, state))
		g := &guesses{members: members}
		for _, m := range members {
			if !m.Rejected && m.Status != suggest.Confirmed {
				g.confidences = append(g.confidences, float64(m.Confidence))
			}
		}
		slices.Sort(g.confidences)
		return g, err
	}, func(g *guesses, err error) {
		listed = g
		h.Fail(err)
	})

	h.Ask(&kit.Prompt{
		Title: "Confirm all guesses that are at least this likely, in percent", Text: "90",
		Advice: func(typed string) string {
			least, err := parsePercent(typed)
			if err != nil || listed == nil {
				return ""
			}
			below, _ := slices.BinarySearch(listed.confidences, least)
			wrong := 0.0
			const most = 2000 // that are added up at each key
			taken := listed.confidences[below:]
			sample := work.Evenly(taken, most)
			for _, confidence := range sample {
				wrong += (1 - confidence) * float64(len(taken)) / float64(len(sample))
			}
			return fmt.Sprintf("That is %s of %s, and about %s may be wrong. They are recorded as unread. One u takes them all back.",
				say.Number(len(taken)), say.Number(len(listed.confidences)), say.Number(int(math.Ceil(wrong))))
		},
		Submit: func(typed string) error {
			least, err := parsePercent(typed)
			switch {
			case err != nil:
				return err
			case listed == nil:
				return errors.New("they are still being counted: press enter again")
			}
			h.Edit(curate.Accept(listed.members, least))
			return nil
		},
	})
}

func parsePercent(typed string) (float64, error) {
	percent, err := strconv.ParseFloat(strings.Trim(typed, " %"), 64)
	// A fraction such as 0.9 was not meant as under one percent, which would confirm nearly everything.
	if err != nil || percent != 0 && !(1 < percent && percent <= 100) {
		return 0, errors.New("give a percentage, such as 90")
	}
	return percent / 100, nil
}
