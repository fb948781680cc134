package kit

import (
	"slices"
	"strings"
	"unicode"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/sahilm/fuzzy"

	"upwrite/analysis/corpus"
	"upwrite/ui/kit/keys"
)

// Choice is an entry in a Picker.
type Choice struct {
	Label  string
	Detail string // set to the right
	Muted  bool
	Choose func() // called after the picker has closed
}

// Picker is a dialog in which the expert narrows some choices, up to a few thousand, by fuzzy search.
type Picker struct {
	Title   string
	Choices []Choice
	// Other, if set, offers a last choice made from what is typed, such as a new concept.
	Other func(typed string) Choice

	host    *Host
	field   *Field
	list    List
	matches []pickerMatch
}

type pickerMatch struct {
	Choice
	at []int // bytes of the label
}

// Pick opens a picker.
func (h *Host) Pick(p *Picker) {
	p.host, p.field = h, NewField("")
	p.narrow()
	h.Push(p)
}

func (p *Picker) narrow() {
	typed := corpus.Clean(p.field.Text())
	labels := make([]string, len(p.Choices))
	p.matches = nil
	for i, choice := range p.Choices {
		labels[i] = choice.Label
		if typed == "" {
			p.matches = append(p.matches, pickerMatch{Choice: choice})
		}
	}
	// A label that merely has the letters somewhere comes last, so that enter on a new name never picks it.
	var abbreviated, scattered []pickerMatch
	for _, match := range fuzzy.Find(typed, labels) {
		switch found := (pickerMatch{p.Choices[match.Index], match.MatchedIndexes}); {
		case Matches(match.Str, typed):
			p.matches = append(p.matches, found)
		case abbreviates(typed, match.Str):
			abbreviated = append(abbreviated, found)
		default:
			scattered = append(scattered, found)
		}
	}
	p.matches = append(p.matches, abbreviated...)
	if p.Other != nil && typed != "" {
		p.matches = append(p.matches, pickerMatch{Choice: p.Other(typed)})
	}
	p.matches = append(p.matches, scattered...)
	p.list.Cursor = 0
	p.list.SetCount(len(p.matches))
}

// abbreviates reports whether what is typed is the starts of some of a label's words, as "govl" is of "Governing law".
func abbreviates(typed, label string) bool {
	words := func(text string) []string {
		return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
			return unicode.IsSpace(r) || unicode.IsPunct(r)
		})
	}
	letters := strings.Join(words(typed), "")
	reached := make([]bool, len(letters)+1)
	reached[0] = true
	for _, word := range words(label) {
		for from := len(letters) - 1; from >= 0; from-- {
			for n := 0; reached[from] && n < len(word) && from+n < len(letters) && word[n] == letters[from+n]; n++ {
				reached[from+n+1] = true
			}
		}
	}
	return reached[len(letters)]
}

// Actions implements Screen.
func (p *Picker) Actions() []Action {
	choose := func() {
		p.host.Close(p)
		p.matches[p.list.Cursor].Choose()
	}
	return []Action{
		{Key: keys.Open, Hint: "choose", Help: "Choose", Do: choose,
			Unavailable: Unless(func() bool { return len(p.matches) > 0 }, "nothing matches")},
		{Key: keys.Up, Hint: "move", Help: "Move up", Do: func() { p.list.Move(-1) }},
		{Key: keys.Down, Hint: "move", Help: "Move down", Do: func() { p.list.Move(1) }},
		{Key: keys.PageUp, Help: "Move a page up", Do: func() { p.list.Move(-p.list.PageSize()) }},
		{Key: keys.PageDown, Help: "Move a page down", Do: func() { p.list.Move(p.list.PageSize()) }},
		{Key: keys.Back, Hint: "cancel", Help: "Cancel", Do: func() { p.host.Close(p) }},
	}
}

// Type implements Dialog.
func (p *Picker) Type(key tea.KeyMsg) {
	if p.field.Type(key) {
		p.narrow()
	}
}

// Sync implements Screen.
func (p *Picker) Sync() {}

// Draw implements Screen.
func (p *Picker) Draw(c Canvas) {
	c.Dim()
	note := "type to search"
	if p.Other != nil && len(p.Choices) == 0 {
		note = "type a name"
	}
	box := c.Dialog(p.Title, note, 76, min(max(len(p.Choices)+1, 4), 20)+4)
	p.field.Draw(box.Sub(box.Print(0, 0, Accent, "› "), 0, box.W, 1))
	box.Rule(1, "")
	_, box = box.SplitY(2)
	p.list.Draw(box, true, func(row Canvas, i int) {
		match, style := p.matches[i], Plain
		if match.Muted {
			style = Muted
		}
		label, detail := row.SplitX(row.W - min(Width(match.Detail)+1, row.W/2))
		detail.PrintRight(0, Muted, match.Detail)
		x := 1
		for at, r := range match.Label {
			if x > label.W {
				break
			}
			if slices.Contains(match.at, at) {
				x = label.Print(x, 0, Accent|Bold, string(r))
			} else {
				x = label.Print(x, 0, style, string(r))
			}
		}
	})
}
