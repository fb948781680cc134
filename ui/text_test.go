package ui

import (
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/testtext"
	"upwrite/ui/kit"
)

func TestTheThresholdMovesAtOnceAndIsSaved(t *testing.T) {
	d := openLeases(t)
	automatic := d.see(`threshold (\d\.\d\d) auto`)[1]
	chunks := d.see(`╰ [\d,]+ chunks`)[0]
	d.press(":Cut as the paper")
	d.see("threshold 3.50 paper")
	before := d.app.View()
	d.press("{", "{", "{", "{", "{", "{", "]")
	if !strings.Contains(d.screen(), "threshold 2.05") ||
		strings.Count(d.app.View(), "\x1b") == strings.Count(before, "\x1b") {
		t.Errorf("not cut again in the same frame:\n%s", d.screen())
	}
	d.lose(chunks)
	d.press(":Raise the order", ":Raise the order", ":Raise the order", ":Raise the order", ":Raise the order",
		":Raise the order", ":Raise the order", ":Raise the order", ":Lower the order")
	d.see("entropy · order 7")

	d = d.reopen()
	d.see(`order 7 ─+ threshold 2.05`)
	d.press("0")
	d.see("threshold " + automatic + " auto")
}

func TestEachBarStandsOverItsCharacter(t *testing.T) {
	d := open(t, testtext.Folder(t, [][]string{{"first", "漢字 and น้ำ, é"}}))
	d.see("threshold")
	rows := strings.Split(d.screen(), "\n")
	for y, row := range rows {
		if before, _, found := strings.Cut(row, "漢字"); found {
			bars := []rune(rows[y-1])[kit.Width(before):]
			if width := kit.Width("漢字 and น้ำ, é"); bars[0] != bars[1] || bars[width-1] == ' ' || bars[width] != ' ' {
				t.Errorf("the bars are out of step:\n%s\n%s", rows[y-1], row)
			}
			return
		}
	}
	t.Error(d.screen())
}

func TestPlayingMovesOnAndStopsAtTheEnd(t *testing.T) {
	d := open(t, testtext.Folder(t, [][]string{{"One paragraph.", "And another."}}))
	d.press(".", ".", "space")
	d.see("▶ 120 characters a second")
	d.see("paragraph. ¶ And")
	d.lose("▶")
	d.see("¶ 2 of 2")
}

func TestFindingAndJumping(t *testing.T) {
	d := open(t, testtext.Folder(t, [][]string{{"Alpha", "a needle"}, {"Beta", "Gamma", "NEEDLE here"}}))
	d.press("/", "needle", "enter")
	d.see(`00.txt · ¶ 2 of 2`)
	d.press("n")
	d.see(`01.txt · ¶ 3 of 3`)
	d.press("n")
	d.see("from the other end")
	d.press("N")
	d.see(`¶ 3 of 3`)
	d.press("/", "absent", "enter")
	d.see("is not in the text")
	d.press("ctrl+p")
	d.see(`01.txt · ¶ 1 of 3`)
	d.press("o", "00", "enter", ")")
	d.see(`00.txt · ¶ 2 of 2`)
	d.press(":Strip")
	d.see("ANEEDLE")
	d.reopen().see(`00.txt · ¶ 2 of 2`)
}

func TestAParagraphIsCodedFromTheText(t *testing.T) {
	d := openLeases(t)
	d.press("c", "ctrl+u", "Opening", "enter")
	d.see("✓ Opening")
	d.send(tea.WindowSizeMsg{Width: 200, Height: 50})
	d.see(`┃.* ✓ Opening`)
}

func TestAPinnedWordIsObeyed(t *testing.T) {
	d := open(t, testtext.Folder(t, [][]string{{"我们今天去学校", "他们今天在学校", "我们明天去公园"}}))
	d.see("discovered words")
	d.press("l", "v", "l", "P")
	d.see(`│ 们今 +\d`)
	if d.state().Tree.Mark(concept.WordMark, "们今") != concept.Confirmed {
		t.Error("the pin is not in the project")
	}
	d.press(":Forbid the chunk")
	d.lose(`│ 们今 +\d`)
}

func TestFromAChunkToItsPassageAndBack(t *testing.T) {
	d := openLeases(t)
	d.press("2")
	d.see(`Chunk +Count`)
	d.press("enter")
	d.see(`1 of \d`)
	d.lose("Upwrite experiment")
	d.press("enter")
	d.press("b")
	d.see("next: ")
	d.press("esc", "esc")
	d.see("Upwrite experiment")
}

func TestAcceptedSeparatorsCutTheTextAndMakeTheWords(t *testing.T) {
	d := openLeases(t)
	d.press("2", "tab")
	d.see("space +separator")
	d.press("y")
	d.see("space +✓ accepted")
	d.press(":Cut by the accepted")
	d.see(`accepted separators ·`)
	d.see(`100.0%`)
	d.press(":Choose the words", "accepted", "enter")
	split, err := pipeline.Splitter(d.app.host.Workspace.Run(t.Context(), d.state()))
	if err != nil {
		t.Fatal(err)
	}
	if words := split(nil, "half-way home"); len(words) != 2 || words[0] != (corpus.Span{End: 8}) {
		t.Errorf("the words are %v", words)
	}
	d.press("u")
	d.until("the usual words", func() bool { return pipeline.WordSourceOf(d.state()) == pipeline.UsualWords })
}

func TestTheExperimentDrawsItsCurve(t *testing.T) {
	d := openLeases(t)
	d.press("2", ":Leave rare", "enter")
	d.see("seen over 10 times")
	d.do("Run the upwrite experiment")
	d.see(`▼ lowest \d+\.\d+ at \d`)
	d.press(":Stop the upwrite")
	d.see("stopped · entropy")
}

func BenchmarkThresholdKeyInOneLongParagraph(b *testing.B) {
	var book strings.Builder
	for _, paragraph := range testtext.Opticks(b).Paragraphs {
		book.WriteString(paragraph.Text + " ")
	}
	d := open(b, testtext.Folder(b, [][]string{{strings.Repeat(book.String(), 20)}}))
	d.send(tea.WindowSizeMsg{Width: 200, Height: 50})
	d.see("threshold")
	d.press("G", "pgup")
	for b.Loop() {
		d.press("]", "k", "[")
	}
}

func TestPlainReadingCodesASelectedSentenceAndShowsItInTheMargin(t *testing.T) {
	const sentence = "Mr. Hale pays $2,000, in advance."
	d := open(t, testtext.Folder(t, [][]string{{"The lease starts in May. " + sentence + " Pets are welcome.",
		"Signed"}}))
	d.see("threshold")
	d.press("b")
	d.lose("threshold|▁")
	d.press("shift+right", "l", "v", "v", "c", "Rent", "enter")
	d.see(`┃ The lease .* ✓ Rent`)
	paragraph, tree := d.state().Corpus.Paragraphs[0], d.state().Tree
	decisions := tree.DecisionsOn(tree.Children(concept.Root)[0], paragraph.ID)
	if len(decisions) != 1 || decisions[0].Of(paragraph.Text) != sentence {
		t.Errorf("the decisions are %v", decisions)
	}
	d.press("h", "h", "h", "h", "v", "h", "a", "Amount", "enter")
	d.see(`the passage “\$2,000”`)
	d.press("b")
	d.see("threshold")
}
