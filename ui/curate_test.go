package ui

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/analysis/testtext"
)

// outline waits until the tree's paths, in order, are those wanted.
func (d *driver) outline(want string) {
	d.Helper()
	d.until("the tree "+want, func() bool {
		var paths []string
		for c := range d.state().Tree.Walk(concept.Root) {
			paths = append(paths, d.state().Tree.Path(c.ID))
		}
		return strings.Join(paths, ", ") == want && !d.app.host.Workspace.Saving()
	})
}

// teach confirms a kind of clause, by its place in testtext.Clauses, in the first few leases.
func (d *driver) teach(kind, leases int) {
	d.Helper()
	var paragraphs []corpus.Paragraph
	for lease := range leases {
		paragraphs = append(paragraphs, d.state().Corpus.Paragraphs[lease*len(testtext.Clauses)+kind])
	}
	name := testtext.Clauses[kind].Name
	if _, err := d.app.host.Workspace.Edit(curate.NewConcept(concept.Root, name,
		curate.ParagraphsEvidence(paragraphs...)))(); err != nil {
		d.Fatal(err)
	}
	d.until(name, func() bool { _, ok := d.state().Tree.Child(concept.Root, name); return ok })
}

func TestTheTreeIsEditedByKeyboardAndUndoneAfterReopening(t *testing.T) {
	d := openLeases(t)
	d.press("5")
	for _, name := range []string{"Money", "Profit/loss", "家賃"} {
		d.press("c", concept.JoinPath([]string{name}), "enter")
		d.see("▸ +• " + name)
	}
	d.press("c", "Money", "enter")
	d.see("There is already a concept")
	d.press("esc", "shift+up")
	d.outline(`Money, 家賃, Profit\/loss`)
	d.see("Moved")
	d.press("space", "space", ">")
	d.outline(`Money, Money/家賃, Money/Profit\/loss`)
	d.see("Nested")
	d.press("m", "Income", "enter")
	d.outline(`Money, Income, Income/家賃, Income/Profit\/loss`)
	d.see("▸ +• 家賃")
	d.press("e", "ctrl+u", "Rent", "enter", "<")
	d.outline(`Money, Income, Income/Profit\/loss, Rent`)
	d.see("Unnested")
	d.press(":Merge", "money", "enter")
	d.see("also +Rent")
	d.press("j", "h")
	d.lose("Profit")
	d.press("d")
	d.outline("Money")

	d = d.reopen()
	d.press("u", "u")
	d.outline(`Money, Income, Income/Profit\/loss, Rent`)
	d.press("ctrl+r")
	d.outline(`Money, Income, Income/Profit\/loss`)
	d.press("U")
	d.see("undone: deleted “Income” and 1 concept inside")
}

func TestReviewTakesAnswersAtTypingSpeedAndAsksAgainAfterUndo(t *testing.T) {
	d := openLeases(t)
	d.teach(0, 3)
	d.teach(6, 3)
	decisions := func() int { return len(slices.Collect(d.state().Tree.Decisions())) }
	d.press("5", ":Review the suggestions for all")
	d.see(`Is this \w+\?`)
	d.press("yyxy")
	last := d.see(`\w+\.txt · ¶ \d`)[0]
	d.press("x")
	d.until("five decisions", func() bool { return decisions() == 6+5 })
	d.press("u")
	d.see("(?s)" + last + ".*Answered 4")

	d.press("t")
	d.see(`That is [1-9]\d* of`)
	d.press("enter")
	d.see(`Confirmed \d+ paragraphs as .* at least 90% sure`)
	d.press("u")
	d.until("one step back", func() bool { return decisions() == 6+4 })
}

func TestARuleSuggestsAndSplitMovesParagraphs(t *testing.T) {
	d := openLeases(t)
	d.press("5", "c", "Law", "enter")
	d.see("Ranked by its name alone")
	d.press("p", "govern* by the laws, -Ontario")
	d.see(`(?s)Catches [1-9]\d paragraphs in .*governed by the laws`)
	d.press("enter")
	d.see(`0 confirmed, [1-9]\d suggested`)
	d.press("enter")
	d.see("caught by a rule")
	d.press("space", "space", "|", "Foreign", "enter")
	d.see(`Foreign +2 `)
	d.press("L")
	d.see(`(?s)More like this.*\d+% .*governed by the laws`)
}

func TestDecisionsOnAChangedParagraphAreKeptAndPutBeforeTheExpert(t *testing.T) {
	leases := testtext.Leases(40)
	folder := testtext.Folder(t, leases)
	d := open(t, folder)
	d.teach(0, 1)
	d.teach(1, 1)
	d.teach(6, 1)
	revised := slices.Concat([]string{"A new opening line.", leases[0][0] + " Cash is refused."}, leases[0][1:6])
	if err := os.WriteFile(filepath.Join(folder, "00.txt"), []byte(strings.Join(revised, "\n\n")), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := d.app.host.Workspace.Grow(t.Context(), []string{folder}, d.request.Options); err != nil {
		t.Fatal(err)
	}
	d.press("5")
	d.see("2 paragraphs that you decided on changed or went")
	d.see(`Deposit +1 `)
	d.press("X")
	d.see(`(?s)changed +The tenant.*removed +This lease.*Cash is refused`)
	d.press("y")
	d.lose("changed +The tenant")
	d.press("esc")
	d.see(`(?s)1 paragraph that you decided on.*Rent +1 `)
}

func TestADraftedTreeIsAcceptedByBranchAndThenWhole(t *testing.T) {
	d := openLeases(t)
	d.press("5", "T")
	d.see(`▸ +▾ \w`)
	d.press("e", "ctrl+u", "First", "enter", "y")
	d.see(`✓ First`)
	first := d.state().Tree.Len()
	d.press("t")
	d.until("the rest", func() bool { return d.state().Tree.Len() > first })
	tree, confirmed := d.state().Tree, map[corpus.ID]int{}
	for decision := range tree.Decisions() {
		confirmed[decision.Paragraph]++
		if confirmed[decision.Paragraph] > 1 {
			t.Fatalf("paragraph %d is in two concepts", decision.Paragraph)
		}
	}
	if top := tree.Children(concept.Root)[0]; tree.Concept(top).Name != "First" || len(tree.Below(top)) != first-1 {
		t.Errorf("the first branch is now %s", tree.Path(top))
	}
	d.press("u")
	d.until("one step back", func() bool { return d.state().Tree.Len() == first })
}
