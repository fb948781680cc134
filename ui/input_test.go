package ui

import (
	"testing"
	"time"

	"upwrite/analysis/pipeline"
	"upwrite/ui/kit"
)

func TestTypingMeantForAFilterNeverRunsAsCommands(t *testing.T) {
	d := openLeases(t)
	d.press("5", "/", "quite wrong", "enter")
	d.press("7", "]", "f", "quite 1 wrong", "esc")
	d.catchUp(time.Millisecond)
	if d.quit || d.app.current != 6 || pipeline.Cut.Of(d.state()) != (pipeline.Cutting{}) {
		t.Errorf("the letters ran as commands:\n%s", d.screen())
	}
}

func TestAPromptEditsOfferedTextAndHoldsTheTerminalsCursor(t *testing.T) {
	d := openLeases(t)
	d.press("5", "c", "ab cd", "left", "alt+d", "home", "alt+d", "語")
	line := d.see(`(?m)^(.*)語 c `)
	if caret := d.app.caret.Load(); caret == nil || caret.X != kit.Width(line[1]+"語") {
		t.Errorf("the cursor is at %v:\n%s", caret, d.screen())
	}
	d.press("enter")
	d.see("Made “語 c”|Made \"語 c\"")
	d.press("e", "Other", "enter")
	d.see(`to .Other.`)
	if d.app.caret.Load() != nil {
		t.Error("the cursor outlived the prompt")
	}
}

func TestALetterOfAnotherLayoutGetsAHint(t *testing.T) {
	d := openLeases(t)
	d.press("о")
	d.see("switch the keyboard")
}
