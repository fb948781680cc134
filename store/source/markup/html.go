package markup

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"

	"upwrite/store/source/omit"
	"upwrite/store/source/prose"
	"upwrite/store/source/symbol"
)

// HTML reads a web page's main content, without the navigation around it.
func HTML(text string) (Text, error) {
	root, err := parseHTML(text)
	if err != nil {
		return Text{}, err
	}
	return mainContent(root), nil
}

// Fragment reads all of some HTML that has no page around it, such as a message or a table's cell.
func Fragment(text string) (Text, error) {
	root, err := parseHTML(text)
	if err != nil {
		return Text{}, err
	}
	return wholePage(root), nil
}

func parseHTML(text string) (*html.Node, error) {
	if err := affordTree(text); err != nil {
		return nil, err
	}
	// What a page offers in the place of scripts is parsed like the rest, so that it can be named.
	root, err := html.ParseWithOptions(strings.NewReader(text), html.ParseOptionEnableScripting(false))
	if err != nil {
		return nil, errTooDeep // the parser recovers from everything else
	}
	return root, nil
}

type htmlReader struct {
	gatherer
	panels                      map[string]bool // the ids of what a click would open
	surround                    *surroundings   // nil if the whole page is read
	list                        *htmlList       // the innermost that is open, if it is numbered
	inHeading, inClaim, inNotes bool
}

func newHTMLReader(root *html.Node) *htmlReader {
	h := &htmlReader{panels: panelsOf(root)}
	h.element = h.read
	return h
}

func wholePage(root *html.Node) Text {
	h := newHTMLReader(root)
	h.children(root)
	return h.finish()
}

func (h *htmlReader) read(node *html.Node) {
	switch {
	case isSilent(node):
		return
	case h.isHidden(node):
		h.leaveOut(hiddenText, node)
		return
	case node.Data == "nav" || h.surround.holds(node):
		h.leaveOut(omit.Navigation, node)
		return
	}
	h.look = h.look.withElement(node)
	switch node.Data {
	case "br":
		h.lineBreak()
	case "pre":
		h.startParagraph()
		h.paragraphs = append(h.paragraphs, prose.Paragraphs(textOf(node))...)
	case "rt":
		h.leaveOut(rubyText, node)
	case "math":
		h.formula(node)
	case "img", "svg", "canvas":
		h.picture(node)
	case "iframe", "frame", "object", "embed", "video", "audio":
		h.count(embedded, cmp.Or(attribute(node, "title"), attribute(node, "src"), attribute(node, "data")))
	case "button", "input", "select", "textarea":
		h.control(node)
	case "ol", "ul", "menu":
		outer := h.list
		h.list = h.numbered(node)
		h.block(node)
		h.list = outer
	case "li":
		h.item(node)
	case "h1", "h2", "h3", "h4", "h5", "h6", "dt", "summary", "legend", "th":
		with(&h.inHeading, func() { h.block(node) })
	default:
		h.container(node)
	}
}

// with sets a flag while something is read.
func with(flag *bool, read func()) {
	outer := *flag
	*flag = true
	read()
	*flag = outer
}

func (h *htmlReader) container(node *html.Node) {
	// Patent offices' pages set a claim's clauses as blocks within blocks.
	isClaim := node.Data == "claim-text" || attribute(node, "class") == "claim-text"
	switch {
	case isClaim && h.inClaim:
		h.spaced(node)
	case attribute(node, "class") == "claim" && hasAttribute(node, "num"), isClaim:
		with(&h.inClaim, func() { h.block(node) })
	case attribute(node, "role") == "doc-endnotes":
		with(&h.inNotes, func() { h.block(node) })
	case isBlock(node):
		h.block(node)
	default:
		h.children(node)
	}
}

func isBlock(node *html.Node) bool {
	switch node.Data {
	case "p", "div", "dl", "dd", "blockquote", "address", "hr", "center", "table", "caption", "tr", "td", "figure",
		"figcaption", "details", "form", "fieldset", "body", "main", "article", "section", "header", "footer", "aside",
		"hgroup", "dialog", "search", "ul", "ol", "li":
		return true
	}
	return false
}

// isSilent covers what is no part of any page's text, and the marks that lead to notes and back.
func isSilent(node *html.Node) bool {
	switch node.Data {
	case "head", "title", "script", "style", "template", "rp", "datalist":
		return true
	}
	switch strings.TrimPrefix(cmp.Or(attribute(node, "role"), attribute(node, "type")), "doc-") {
	case "noteref", "backlink":
		return true
	case "pagebreak":
		return len(opening(node)) < len("page xxxviii")
	}
	return false
}

// styleOf returns a property of an element's own style, in small letters.
func styleOf(node *html.Node, property string) string {
	value := ""
	for declaration := range strings.SplitSeq(attribute(node, "style"), ";") {
		name, declared, _ := strings.Cut(declaration, ":")
		if strings.EqualFold(strings.TrimSpace(name), property) {
			declared, _, _ = strings.Cut(declared, "!")
			value = strings.ToLower(strings.TrimSpace(declared))
		}
	}
	return value
}

// withElement applies what an HTML element says of the look of its text.
func (l look) withElement(node *html.Node) look {
	font := ""
	switch node.Data {
	case "del", "s", "strike":
		l.struck = true
	case "sup":
		l.script = prose.Raised
	case "sub":
		l.script = prose.Lowered
	case "font":
		font = attribute(node, "face")
	}
	if hasAttribute(node, "style") {
		font = cmp.Or(styleOf(node, "font-family"), font)
		lines := styleOf(node, "text-decoration") + styleOf(node, "text-decoration-line")
		l.struck = l.struck || strings.Contains(lines, "line-through")
		if height := styleOf(node, "vertical-align"); height == "super" || height == "sub" {
			l.script = scriptAt(height)
		}
	}
	if font != "" {
		preferred, _, _ := strings.Cut(font, ",")
		l.font = symbol.Named(strings.Trim(preferred, `'" `))
	}
	return l
}

func (h *htmlReader) picture(node *html.Node) {
	description := cmp.Or(attribute(node, "alt"), attribute(node, "aria-label"), opening(node))
	isEmoji := strings.ContainsFunc(description, func(r rune) bool { return unicode.Is(unicode.So, r) }) &&
		!strings.ContainsFunc(description, isOperand)
	switch {
	case isEmoji:
		h.writeLiteral(description)
	case !isBlank(description):
		h.count(omit.Picture, description)
	case node.Data == "img" && !hasAttribute(node, "alt"): // an empty description marks an ornament
		source := attribute(node, "src")
		if strings.HasPrefix(source, "data:") {
			source = ""
		}
		h.count(omit.Picture, strings.Trim(path.Base(source), "."))
	}
}

// control reads what a form shows, and the buttons that are headings or a part of a sentence.
func (h *htmlReader) control(node *html.Node) {
	switch kind := cmp.Or(strings.ToLower(attribute(node, "type")), "text"); {
	case node.Data == "button" && (h.inHeading || isElement(node.Parent, "p")):
		h.children(node)
	case node.Data == "button" && (isToggle(node) || isFolded(nextElement(node))):
		h.block(node)
	case node.Data == "button":
		h.leaveOut(omit.Control, node)
	case node.Data == "textarea":
		h.spaced(node)
	case node.Data == "select":
		options := elements(node, "option")
		chosen := slices.DeleteFunc(slices.Clone(options), func(n *html.Node) bool {
			return !hasAttribute(n, "selected")
		})
		if len(chosen) == 0 && !hasAttribute(node, "multiple") {
			chosen = options[:min(1, len(options))]
		}
		for _, option := range chosen {
			h.spaced(option)
		}
	case kind == "checkbox" || kind == "radio":
		h.tickBox(hasAttribute(node, "checked"))
	case kind == "submit" || kind == "button" || kind == "reset":
		h.leftOut.AddText(omit.Control, attribute(node, "value"))
	case kind != "hidden" && kind != "password" && kind != "image":
		h.writeLiteral(" " + attribute(node, "value") + " ")
	}
}
