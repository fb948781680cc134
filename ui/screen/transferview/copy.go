package transferview

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"

	"upwrite/analysis/say"
	"upwrite/ui/kit"
)

// mostCopied is the bytes that fit, once encoded, in the 100,000 that the stricter terminals take.
const mostCopied = 74_000

// copySelection asks the terminal to set the clipboard (OSC 52), so that over SSH it is the
// clipboard of the computer that the expert sits at.
func copySelection(h *kit.Host) {
	var text string
	if screen, ok := h.Top().(kit.Copier); ok {
		text = screen.Selection()
	}
	kit.Run(h, func(context.Context) (string, error) {
		request, err := clipboardRequest(text, os.Getenv("TMUX") != "")
		if err != nil {
			return "", err
		}
		if !term.IsTerminal(os.Stdout.Fd()) {
			return "", errors.New("there is no terminal to copy through")
		}
		_, err = os.Stdout.WriteString(request) // one write, so that it cannot fall inside a frame
		return "sent " + say.Count(utf8.RuneCountInString(text), "character") + " to the clipboard", err
	}, func(outcome string, err error) {
		h.Fail(err)
		if err == nil {
			h.Say(outcome)
		}
	})
}

func clipboardRequest(text string, inTmux bool) (string, error) {
	switch {
	case text == "":
		return "", errors.New("nothing is selected here")
	case len(text) > mostCopied:
		return "", fmt.Errorf("terminals copy at most %d kB: press E to export it", mostCopied/1000)
	}
	// A control character would come alive when pasted in a terminal.
	request := ansi.SetSystemClipboard(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\t' && r != '\n' {
			return unicode.ReplacementChar
		}
		return r
	}, text))
	if inTmux {
		// It heeds the one form under set-clipboard, and the other under allow-passthrough.
		request += ansi.TmuxPassthrough(request)
	}
	return request, nil
}
