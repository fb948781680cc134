package review

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"upwrite/analysis/curate"
	"upwrite/analysis/say"
	"upwrite/analysis/suggest"
	"upwrite/ui/kit"
)

// AskAccept asks for a confidence, and confirms in one step the guesses among members that reach it.
func AskAccept(h *kit.Host, members []curate.Member) {
	var confidences []float64 // ascending; nil until they are sorted
	kit.Run(h, func(context.Context) ([]float64, error) {
		sorted := []float64{}
		for _, m := range members {
			if !m.Rejected && m.Status != suggest.Confirmed {
				sorted = append(sorted, float64(m.Confidence))
			}
		}
		slices.Sort(sorted)
		return sorted, nil
	}, func(sorted []float64, _ error) { confidences = sorted })

	h.Ask(&kit.Prompt{
		Title: "Confirm all guesses that are at least this sure, in percent", Text: "90",
		Advice: func(typed string) string {
			least, err := parsePercent(typed)
			if err != nil || confidences == nil {
				return ""
			}
			below, _ := slices.BinarySearch(confidences, least)
			return "That is " + say.Number(len(confidences)-below) + " of " + say.Number(len(confidences)) + ". One u takes them all back."
		},
		Submit: func(typed string) error {
			least, err := parsePercent(typed)
			if err == nil {
				h.Edit(curate.Accept(members, least))
			}
			return err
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
