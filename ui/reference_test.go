package ui

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"upwrite/analysis/concept"
	"upwrite/analysis/testtext"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/part/valuing"
	"upwrite/ui/screen/conceptview"
	"upwrite/ui/screen/concordance"
	"upwrite/ui/screen/intake"
	"upwrite/ui/screen/matchview"
	"upwrite/ui/screen/recordview"
	"upwrite/ui/screen/review"
)

// namedActions is a screen's title in the reference, and all that it can do.
type namedActions struct {
	name    string
	actions []kit.Action
}

// everyScreen lists the views, and every screen that opens over them.
func everyScreen(a *app) []namedActions {
	h, screens := a.host, []namedActions{{"Everywhere", a.commonActions()}}
	for _, v := range a.views {
		screens = append(screens, namedActions{v.name, v.screen.Actions()})
	}
	return append(screens,
		namedActions{"Concordance", concordance.New(h, "").Actions()},
		namedActions{"Review", review.New(h, concept.Root).Actions()},
		namedActions{"Audit", review.NewAudit(h, concept.Root).Actions()},
		namedActions{"Scores against a column", review.NewScores(h, "").Actions()},
		namedActions{"Agreement", review.NewAgreement(h).Actions()},
		namedActions{"Disagreements", review.NewDisagreements(h, nil).Actions()},
		namedActions{"More like this", review.NewSimilar(h, 0).Actions()},
		namedActions{"Drafted tree", conceptview.NewDraft(h).Actions()},
		namedActions{"Decisions", recordview.NewDecisions(h, concept.Root, false).Actions()},
		namedActions{"Notes", recordview.NewNotes(h).Actions()},
		namedActions{"Changed paragraphs", conceptview.NewDisplaced(h).Actions()},
		namedActions{"Match and compare", matchview.New(h).Actions()},
		namedActions{"Selecting a value", valuing.NewSelector(h).Actions()},
		namedActions{"File picker", intake.NewFilePicker(h, "Choose", nil).Actions()},
	)
}

func TestKeyReference(t *testing.T) {
	screens := everyScreen(openLeases(t).app)
	var page strings.Builder
	page.WriteString("# Keys\n\nEach key has one meaning. `?` shows those that work where you are, and `:` finds any action by name. " +
		"The wheel scrolls, and a click selects a view, pane or row.\n\n" +
		"A prompt shows the text that it offers as selected: typing replaces it, and an arrow or `backspace` edits it.\n")
	for _, group := range []keys.Group{keys.Moving, keys.Lists, keys.Looking, keys.Tuning, keys.Naming,
		keys.Everywhere} {
		fmt.Fprintf(&page, "\n## %s\n\n| Key | Meaning | Where |\n|---|---|---|\n", group)
		for _, k := range keys.All {
			if k.Group == group {
				names := strings.ReplaceAll(strings.Join(k.Names(), "` `"), "|", `\|`)
				fmt.Fprintf(&page, "| `%s` | %s | %s |\n", names, k.Meaning, where(screens, k))
			}
		}
	}
	page.WriteString("\n## Under `:`\n\nThese have no key. Press `:` and type a few letters of the name.\n")
	for _, screen := range screens {
		heading := "\n### " + screen.name + "\n\n"
		for _, action := range distinct(screen.actions) {
			if action.Key == nil {
				page.WriteString(heading + "- " + action.Help + "\n")
				heading = ""
			}
		}
	}
	testtext.Generated(t, "../docs/keys.md", page.String())
}

func where(screens []namedActions, k *keys.Key) string {
	const mostNamed = 4
	var names []string
	for _, screen := range screens {
		if slices.ContainsFunc(screen.actions, func(a kit.Action) bool { return a.Key == k && a.Do != nil }) {
			names = append(names, screen.name)
		}
	}
	switch {
	case len(names) == 0:
		return "Dialogs"
	case names[0] == screens[0].name:
		return names[0]
	case len(names) > mostNamed:
		return "Most screens"
	}
	return strings.Join(names, ", ")
}

func TestTheKeysAreFewAndEachHasOneMeaning(t *testing.T) {
	const learnable = 110
	meanings := map[string]string{}
	for _, k := range keys.All {
		for _, name := range k.Keys() {
			if meanings[name] != "" {
				t.Errorf("%q means both %q and %q", name, meanings[name], k.Meaning)
			}
			meanings[name] = k.Meaning
		}
	}
	if len(keys.All) > learnable {
		t.Errorf("there are %d keys", len(keys.All))
	}
}

func TestEveryViewsHelpFitsASmallWindow(t *testing.T) {
	d := openLeases(t)
	d.press("4")
	d.see(`\d clusters`)
	d.press("c", "enter")
	d.see("✓ Made")
	d.send(tea.WindowSizeMsg{Width: 80, Height: 24})
	for view, v := range d.app.views {
		d.press(fmt.Sprint(view + 1))
		for range 2 {
			d.settle()
			d.press("?")
			if screen := d.screen(); !strings.Contains(screen, "q\u00a0quit") {
				t.Errorf("the help of the %s view does not fit:\n%s", v.name, screen)
			}
			d.press("esc", "tab")
		}
	}
}

// A view's key comes before a common one, so it must not hide one by accident.
func TestNoViewTakesACommonKey(t *testing.T) {
	a := openLeases(t).app
	for _, v := range a.views {
		for _, action := range v.screen.Actions() {
			for _, common := range a.commonActions() {
				if action.Key != nil && action.Key != keys.Back && action.Key == common.Key {
					t.Errorf("in the %s view, %q hides %q", v.name, action.Help, common.Help)
				}
			}
		}
	}
}
