package kit

import (
	"io"
	"os"
	"strings"

	"github.com/charmbracelet/bubbles/progress"
	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"

	"upwrite/ui/kit/unasked"
)

func init() { unasked.Restore() }

// Style is how a cell looks: at most one ink and one paper, and any emphasis, joined with |.
type Style uint16

// The inks. Plain and Muted follow the terminal's own text colour; the others are middle tones that
// read on dark and light backgrounds alike, so the background need not be known.
const (
	Plain  Style = iota
	Muted        // secondary text
	Faint        // borders, rules and axes
	Accent       // the one accent colour
	Good         // confirmed, added, standard
	Warn         // suggested, changed, the threshold
	Bad          // rejected, missing, failures
	firstHue
	inks Style = 1<<5 - 1
)

// The papers, which bring their own ink. Without colour they are reverse video.
const (
	Selected Style = (iota + 1) << 5 // the cursor
	Found                            // a match of a search
	Alarm                            // something was not saved
	papers   Style = 3 << 5
)

// The kinds of emphasis, which survive NO_COLOR.
const (
	Bold Style = 1 << (iota + 7)
	Italic
	Underline
	Strike
	Reverse
	styles = 1 << (iota + 7)
)

// Hues is the number of distinct inks that Hue gives.
const Hues = 12

// Hue is the ink of the nth of several things that must be told apart, such as concepts in a strip.
func Hue(n int) Style { return firstHue + Style(n%Hues) }

func colour(rgb, of256, of16 string) lipgloss.CompleteColor {
	return lipgloss.CompleteColor{TrueColor: rgb, ANSI256: of256, ANSI: of16}
}

var inkColours = [...]lipgloss.CompleteColor{
	Faint:    colour("#757b87", "243", "8"),
	Accent:   colour("#2b96c9", "32", "6"),
	Good:     colour("#2f9e63", "35", "2"),
	Warn:     colour("#c4821a", "172", "3"),
	Bad:      colour("#e0524f", "167", "1"),
	firstHue: colour("#3d8be0", "33", "4"),
	colour("#d9792b", "166", "3"), colour("#2f9e63", "35", "2"), colour("#cf5aa8", "169", "5"),
	colour("#1e9e9e", "37", "6"), colour("#a8901a", "136", "3"), colour("#8d72e1", "99", "5"),
	colour("#e0524f", "167", "1"), colour("#74992e", "64", "2"), colour("#5f8ca8", "67", "4"),
	colour("#ad7a5c", "137", "1"), colour("#a873a8", "133", "6"),
}

var paperColours = map[Style][2]lipgloss.CompleteColor{
	Selected: {colour("#ffffff", "231", "15"), colour("#1f6a94", "24", "4")},
	Found:    {colour("#1a1a1a", "16", "0"), colour("#e8b94f", "179", "3")},
	Alarm:    {colour("#ffffff", "231", "15"), colour("#b3312e", "124", "1")},
}

// Theme turns styles into a terminal's escape sequences, each once.
type Theme struct {
	renderer *lipgloss.Renderer
	profile  termenv.Profile
	coloured bool
	escapes  [styles]string
}

// TerminalTheme suits the terminal on standard output, and NO_COLOR.
func TerminalTheme() *Theme {
	return NewTheme(termenv.NewOutput(os.Stdout, termenv.WithTTY(true)).EnvColorProfile())
}

// NewTheme makes the theme for a colour profile.
func NewTheme(profile termenv.Profile) *Theme {
	renderer := lipgloss.NewRenderer(io.Discard)
	// The profile without colour drops emphasis too, which the cursor needs.
	renderer.SetColorProfile(min(profile, termenv.ANSI))
	return &Theme{renderer: renderer, profile: profile, coloured: profile != termenv.Ascii}
}

const reset = "\x1b[m"

// escape switches to a style from any other.
func (t *Theme) escape(style Style) string {
	if t.escapes[style] == "" {
		start, _, _ := strings.Cut(t.Look(style).Render("x"), "x")
		t.escapes[style] = reset + start
	}
	return t.escapes[style]
}

// Look is a style as Lip Gloss has it, for what is drawn outside the canvas.
func (t *Theme) Look(style Style) lipgloss.Style {
	ink, paper := style&inks, style&papers
	look := t.renderer.NewStyle().Bold(style&Bold != 0).Italic(style&Italic != 0).
		Underline(style&Underline != 0).Strikethrough(style&Strike != 0).Reverse(style&Reverse != 0)
	switch {
	case paper != 0 && t.coloured:
		return look.Foreground(paperColours[paper][0]).Background(paperColours[paper][1])
	case paper != 0:
		return look.Reverse(true)
	case ink == Muted, ink == Faint && !t.coloured:
		return look.Faint(true)
	case ink != Plain && t.coloured:
		return look.Foreground(inkColours[ink])
	}
	return look
}

// Colour gives a progress bar the theme's colours.
func (t *Theme) Colour(bar *progress.Model) {
	progress.WithColorProfile(t.profile)(bar)
	bar.FullColor, bar.EmptyColor = inkColours[Accent].TrueColor, inkColours[Faint].TrueColor
	bar.PercentageStyle = t.Look(Muted)
}

// Line renders text at exactly a width. It passes through a frame, so it is as harmless as any other.
func (t *Theme) Line(text Text, width int) string {
	var frame Frame
	frame.Reset(width, 1).PrintText(0, 0, text)
	return frame.Render(t)
}
