package ui

import (
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
)

func TestHelpAndPaletteComeFromTheActions(t *testing.T) {
	d := openLeases(t)
	d.press("7", "?")
	d.see(`ctrl\+r.redo`)
	d.press("esc", ":", "history of", "enter")
	d.see("Every edit will be listed here")
}

func TestReopeningReturnsToTheView(t *testing.T) {
	d := openLeases(t)
	d.press("5")
	d = d.reopen()
	if d.app.current != 4 {
		t.Errorf("reopened at view %d", d.app.current+1)
	}
}

func TestKeysTypedFastAreSeparateKeys(t *testing.T) {
	d := openLeases(t)
	d.send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("25")})
	if d.app.current != 4 {
		t.Errorf("at view %d", d.app.current+1)
	}
}

func TestATinyWindowGetsAMessage(t *testing.T) {
	d := openLeases(t)
	d.send(tea.WindowSizeMsg{Width: 20, Height: 5})
	if !strings.Contains(d.screen(), "Window too small") {
		t.Error(d.screen())
	}
}
