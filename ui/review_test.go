package ui

import (
	"strings"
	"testing"
)

// answerAbout says yes to the question on screen if it holds some words, and else no.
func (d *driver) answerAbout(words string) {
	d.Helper()
	question := d.see(`(?s)Is this \w+\?.*?\.txt · ¶`)[0]
	if strings.Contains(question, words) {
		d.press("y")
	} else {
		d.press("x")
	}
}

func TestANameIsReviewedToItsEndAndThenAudited(t *testing.T) {
	d := openLeases(t)
	d.press("5", "c", "Pets", "enter", ":Describe", "no animals may be kept", "enter")
	d.see(`(?s)Ranked by its name alone.*· \d+% +No \w+ or other animals`)
	d.press("r")
	d.see("None found yet")
	for range 60 {
		d.until("a question or the end", func() bool {
			return strings.Contains(d.screen(), "Is this") || strings.Contains(d.screen(), "own view")
		})
		if !strings.Contains(d.screen(), "Is this") {
			break
		}
		d.answerAbout("other animals")
		d.until("saving", func() bool { return !d.app.host.Workspace.Saving() })
	}
	d.see(`More answers are unlikely to help`)
	d.see(`\d+ confirmed, \d+ suggested; about 4\d in all`)

	d.press("enter")
	d.see("0 of 60 answered")
	d.lose("likely")
	for range 60 {
		d.answerAbout("other animals")
	}
	d.see(`(?s)Precision +100% \(\d+–100%\).*Recall +100%.*Count +40 \(\d+–\d+\)`)
	d.press("esc")
	d.see(`audit +precision 100%`)
}
