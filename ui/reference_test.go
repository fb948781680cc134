package ui

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"upwrite/analysis/concept"
	"upwrite/analysis/testtext"
	"upwrite/ui/kit"
	"upwrite/ui/screen/conceptview"
	"upwrite/ui/screen/concordance"
	"upwrite/ui/screen/intake"
	"upwrite/ui/screen/review"
	"upwrite/ui/screen/structureview"
)

func TestKeyReference(t *testing.T) {
	a := openLeases(t).app
	h, everywhere := a.host, slices.Concat(kit.MoveActions(nil), a.commonActions())
	var page strings.Builder
	page.WriteString("# Keys\n\n`?` shows the keys of the screen that you are on, and `:` searches them by name; an action shown with `:` has no key of its own. " +
		"Where a key appears twice, the pane in focus decides. The wheel scrolls, and a click selects a view, pane or row.\n")
	section := func(title, about string, actions []kit.Action) {
		fmt.Fprintf(&page, "\n## %s\n\n%s\n\n| Keys | Action |\n|---|---|\n", title, about)
		var rows []string
		for _, action := range actions {
			row := fmt.Sprintf("| `%s` | %s |\n", strings.NewReplacer(" ", "` `", "|", `\|`).Replace(keyList(action)), action.Help)
			common := slices.ContainsFunc(everywhere, func(c kit.Action) bool { return c.Help == action.Help })
			if !slices.Contains(rows, row) && (!common || title == "Everywhere") {
				rows = append(rows, row)
			}
		}
		page.WriteString(strings.Join(rows, ""))
	}
	section("Everywhere", "In a prompt, `ctrl+u` clears the line, `enter` accepts and `esc` cancels.", everywhere)
	for i, v := range a.views {
		section(fmt.Sprint(i+1, " ", v.name), v.purpose, v.screen.Actions())
	}
	section("Concordance", "Every place where a string stands.", concordance.New(h, "").Actions())
	section("Review", "One guess at a time, those that teach most first.", review.New(h, concept.Root).Actions())
	section("More like this", "The paragraphs nearest to one.", review.NewSimilar(h, 0).Actions())
	section("Drafted tree", "A tree proposed over the clusters.", conceptview.NewDraft(h).Actions())
	section("Changed paragraphs", "Decisions whose paragraphs changed or went.", conceptview.NewDisplaced(h).Actions())
	section("Match", "A new text, read in the project's terms.", structureview.NewMatch(h).Actions())
	section("Start", "Recent projects and a file picker.", intake.NewStart(h).Actions())
	section("File picker", "For adding, matching and importing.", intake.NewFilePicker(h, "Choose", nil).Actions())
	testtext.Generated(t, "../docs/keys.md", page.String())
}

// A view's key comes before a common one, so it must not hide one by accident.
func TestNoViewTakesACommonKey(t *testing.T) {
	a := openLeases(t).app
	for _, v := range a.views {
		for _, action := range v.screen.Actions() {
			for _, common := range a.commonActions() {
				if slices.ContainsFunc(action.Keys, func(key string) bool { return key != "esc" && slices.Contains(common.Keys, key) }) {
					t.Errorf("in the %s view, %q hides %q", v.name, action.Help, common.Help)
				}
			}
		}
	}
}
