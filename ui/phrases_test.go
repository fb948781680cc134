package ui

import (
	"regexp"
	"testing"

	"upwrite/analysis/testtext"
)

func openPhrases(t *testing.T) *driver {
	d := open(t, testtext.OpticksPath(t))
	d.press("3")
	d.see(`[\d,]+ phrases`)
	d.press("/", "oil of vitriol", "enter")
	d.see(`▸ Oil of Vitriol `)
	return d
}

func TestAPhraseLeadsToItsConcordanceAndPassage(t *testing.T) {
	d := openPhrases(t)
	count := d.see(`▸ Oil of Vitriol +(\d+)`)[1]
	d.press("enter")
	d.see("“Oil of Vitriol” · " + count + " places in 1 document")
	d.press("s", "s")
	d.see("sorted by right")
	d.press("f", "ctrl+u", "itrio", "enter")
	d.see(`“itrio” · \d\d places`)
	d.press(":Match whole")
	d.see("It is nowhere in the text")
	d.press(":Match whole")
	d.see(`▸ .*itrio`)
	d.press("enter")
	d.see("b bars")
	d.press("b")
	d.see(`threshold`)
}

func TestBansAndPinsAreSavedAndUndone(t *testing.T) {
	d := openPhrases(t)
	d.press("B")
	d.lose(`▸ Oil of Vitriol +\d`)
	d.press("esc", ":Pin a phrase", "the Moon", "enter")
	d.see(`◆ the Moon`)
	d = d.reopen()
	d.see(`\d phrases`)
	d.press("g")
	d.see(`◆ the Moon`)
	d.press(":Show the banned")
	d.see(`(?s)1 banned phrase.*▸ Oil of Vitriol`)
	d.press("B")
	d.lose(`1 banned phrase`)
}

func TestAPinIsLiftedWhateverItsSpelling(t *testing.T) {
	d := openPhrases(t)
	d.press("esc", ":Pin a phrase", "window shut", "enter")
	d.see(`◆ Window-shut`)
	d.press("g", "P")
	d.lose(`◆`)
}

func TestFewerPhrasesOfEachLength(t *testing.T) {
	d := openPhrases(t)
	before := d.see(`([\d,]+ phrases) · the best 2,000`)[1]
	d.press("{", "[")
	d.see(`the best 100 of each length`)
	d.lose(regexp.QuoteMeta(before))
}

func TestAPhraseBecomesARule(t *testing.T) {
	d := openPhrases(t)
	d.press("c", "enter", "5")
	d.see(`rule +Oil of Vitriol`)
}
