package markup

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"

	"upwrite/store/source/omit"
	"upwrite/store/source/prose"
	"upwrite/store/source/symbol"
)

// look is how text is set, as far as that changes what it says.
type look struct {
	hidden, struck bool
	script         prose.Script
	font           *symbol.Font // nil for a font of ordinary letters
}

// flow is a sequence of paragraphs, of which the last is still open.
type flow struct {
	paragraphs []string
	asides     []string // follow the open paragraph
	label      string   // the open paragraph's automatic number
	lines      []string // of the open paragraph
	line       []byte   // as in the source, where a line end is only space
	shifted    []byte   // the end of the line, while it is raised or lowered
	shift      prose.Script
	runOn      bool // the next paragraph continues the open one
}

// gatherer collects the paragraphs that a reader finds as it walks a tree.
type gatherer struct {
	element func(*html.Node) // the format's reader

	flow
	look    look
	notes   []string
	leftOut omit.List
	// Editors cut a passage into runs at whim, so what is dropped is counted once the passage ends.
	dropping omit.Kind
	dropped  []byte
}

// finish returns all that was gathered.
func (g *gatherer) finish() Text {
	g.endParagraph()
	return Text{Paragraphs: append(g.paragraphs, g.notes...), LeftOut: g.leftOut}
}

func (g *gatherer) children(parent *html.Node) {
	if parent == nil {
		return
	}
	for node := parent.FirstChild; node != nil; node = node.NextSibling {
		switch node.Type {
		case html.TextNode:
			g.write(node.Data)
		case html.ElementNode:
			outer := g.look
			g.element(node)
			g.look = outer
		}
	}
}

// write adds text in the present look.
func (g *gatherer) write(text string) {
	if g.look.font != nil {
		text = g.translate(text, g.look.font)
	}
	g.writeLiteral(text)
}

// writeLiteral adds text that is in Unicode whatever the font.
func (g *gatherer) writeLiteral(text string) {
	switch {
	case text == "":
	case g.look.hidden:
		g.drop(hiddenText, text)
	case g.look.struck && isBlank(text):
		g.dropped = append(g.dropped, ' ')
		g.add(text) // the words on either side still stand apart
	case g.look.struck:
		g.drop(struckText, text)
	default:
		if len(g.dropped) > 0 && !isBlank(text) {
			g.endDropped()
		}
		g.add(text)
	}
}

func (g *gatherer) add(text string) {
	if g.look.script != g.shift {
		g.endShift()
		g.shift = g.look.script
	}
	if g.shift == prose.Level {
		g.line = append(g.line, text...)
	} else {
		g.shifted = append(g.shifted, text...)
	}
}

func (g *gatherer) endShift() {
	if len(g.shifted) > 0 {
		const context = 2 * utf8.UTFMax
		before := string(g.line[max(0, len(g.line)-context):])
		g.line = append(g.line, g.shift.Spell(before, string(g.shifted))...)
		g.shifted = g.shifted[:0]
	}
}

func (g *gatherer) translate(text string, font *symbol.Font) string {
	return strings.Map(func(code rune) rune {
		r := font.Rune(code)
		if r == utf8.RuneError {
			g.leftOut.Add(unknownSymbol, font.Describe(code))
		}
		return r
	}, text)
}

// drop leaves out a piece of a passage.
func (g *gatherer) drop(kind omit.Kind, text string) {
	if kind != g.dropping {
		g.endDropped()
		g.dropping = kind
	}
	if len(g.dropped) < enoughToName && (len(g.dropped) > 0 || !isBlank(text)) {
		g.dropped = append(g.dropped, text...)
	}
}

func (g *gatherer) endDropped() {
	if len(g.dropped) > 0 {
		g.leftOut.AddText(g.dropping, string(g.dropped))
		g.dropped = g.dropped[:0]
	}
}

// leaveOut counts an element that is not read, if it holds any text.
func (g *gatherer) leaveOut(kind omit.Kind, node *html.Node) {
	g.endDropped()
	g.leftOut.AddText(kind, opening(node))
}

// count counts something that has no text, by its description or the name of its file.
func (g *gatherer) count(kind omit.Kind, name string) {
	if isBlank(name) {
		g.leftOut.Add(kind, "")
	} else {
		g.leftOut.AddText(kind, name)
	}
}

// tickBox writes a box as Word draws it, apart from the words around it.
func (g *gatherer) tickBox(ticked bool) {
	if ticked {
		g.writeLiteral(" ☒ ")
	} else {
		g.writeLiteral(" ☐ ")
	}
}

// block reads an element that starts and ends a paragraph.
func (g *gatherer) block(node *html.Node) {
	g.startParagraph()
	g.children(node)
	g.endParagraph()
}

// spaced reads an element that stands apart from the words around it.
func (g *gatherer) spaced(node *html.Node) {
	g.write(" ")
	g.children(node)
	g.write(" ")
}

// apart returns the paragraphs that a function reads, and leaves the open paragraph as it was.
func (g *gatherer) apart(read func()) []string {
	outer, outerLook := g.flow, g.look
	g.flow, g.look = flow{}, look{hidden: g.look.hidden}
	read()
	g.endParagraph()
	paragraphs := g.paragraphs
	g.flow, g.look = outer, outerLook
	return paragraphs
}

// aside reads an element whose paragraphs follow the one in which it stands.
func (g *gatherer) aside(node *html.Node) {
	paragraphs := g.apart(func() { g.children(node) })
	g.asides = append(g.asides, paragraphs...)
}

// note reads an element whose paragraphs go to the end.
func (g *gatherer) note(node *html.Node) {
	paragraphs := g.apart(func() { g.children(node) })
	g.notes = append(g.notes, paragraphs...)
}

// include puts another document's text after the open paragraph.
func (g *gatherer) include(text Text) {
	g.asides = append(g.asides, text.Paragraphs...)
	g.leftOut.Merge(text.LeftOut)
}

func (g *gatherer) lineBreak() {
	if g.look.hidden {
		return
	}
	// Two breaks in a row are how many people end a paragraph.
	heldText := g.endLine()
	if !heldText {
		g.startParagraph()
	}
}

func (g *gatherer) endLine() (heldText bool) {
	g.endShift()
	if len(g.line) == 0 {
		return false
	}
	line := strings.TrimSpace(prose.Unwrap(strings.ReplaceAll(string(g.line), "\u00ad", "")))
	g.line = g.line[:0]
	if line != "" {
		g.lines = append(g.lines, line)
	}
	return line != ""
}

// hasText reports whether anything has been written in the open paragraph.
func (g *gatherer) hasText() bool {
	if !bytes.ContainsFunc(g.line, isInk) {
		g.line = g.line[:0] // so that a long run of spaces is looked at once
	}
	return len(g.lines) > 0 || len(g.line) > 0 || bytes.ContainsFunc(g.shifted, isInk)
}

func isInk(r rune) bool { return !unicode.IsSpace(r) }

// startParagraph ends the open paragraph, unless it runs on. A number waits for the text that it is for.
func (g *gatherer) startParagraph() {
	if !g.runOn && (g.label == "" || g.hasText()) {
		g.endParagraph()
	}
	g.runOn = false
}

func (g *gatherer) endParagraph() {
	g.endLine()
	g.endDropped()
	paragraph := strings.Join(g.lines, "\n")
	if g.label != "" {
		paragraph = strings.TrimSpace(g.label + " " + paragraph)
	}
	if paragraph != "" {
		g.paragraphs = append(g.paragraphs, paragraph)
	}
	g.paragraphs = append(g.paragraphs, g.asides...)
	g.lines, g.asides, g.label, g.runOn = g.lines[:0], nil, "", false
}
