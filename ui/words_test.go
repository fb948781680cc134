package ui

import (
	"testing"

	"upwrite/analysis/pipeline"
	"upwrite/analysis/testtext"
)

func TestUnspacedTextOpensOnItsWordsWhichCanBeCutAndJoined(t *testing.T) {
	d := open(t, testtext.Folder(t, [][]string{{"我们今天去学校", "他们今天在学校", "我们明天去公园"}}))
	d.see("discovered words")
	d.see("too short to learn")
	first := func() string {
		words, err := pipeline.Lexicon(d.app.host.Workspace.Run(t.Context(), d.state()))
		if err != nil {
			t.Fatal(err)
		}
		const text = "我们今天去学校"
		return words.Cut(nil, text)[0].Of(text)
	}
	d.press("l")
	for range 3 {
		wasCut, said := first() == "我", "Cut “我"
		if wasCut {
			said = "Joined “我们"
		}
		d.press(":Cut the word before")
		d.see(said)
		if isCut := first() == "我"; isCut == wasCut {
			t.Fatalf("the text still starts with %q", first())
		}
		d.see("│ " + first() + ` +\d`)
	}
}

func TestAListOfKnownWordsIsChosenFromTheFiles(t *testing.T) {
	d := open(t, testtext.Folder(t, [][]string{{"我们今天去学校", "他们今天在学校", "我们明天去公园"}}))
	t.Chdir(testtext.Folder(t, [][]string{{"公园"}}))
	d.see("discovered words")
	d.press(":Use a list of known")
	d.see("00.txt")
	d.press("G", "enter")
	d.see("guided by 00.txt")
	d.see(`│ 公园 +1`)
	d.press(":Stop using the list")
	d.see("from the text alone")
}
