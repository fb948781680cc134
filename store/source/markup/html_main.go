package markup

import (
	"strings"

	"golang.org/x/net/html"
)

// mainContent reads a page without what surrounds its text.
func mainContent(root *html.Node) Text {
	h := newHTMLReader(root)
	h.surround = surroundingsOf(root, h.isHidden)
	h.children(root)
	return h.finish()
}

// extent is what is under a node: how much text, how much of it in links, and how many other things.
type extent struct{ text, linked, links, headings, controls int }

func (e extent) prose() int { return e.text - e.linked }

// place is where an element stands in relation to the main content.
type place int8

const (
	outside place = iota
	around        // it holds some of the main content
	inside
)

// surroundings tells a page's main content from the rest.
type surroundings struct {
	extents map[*html.Node]extent
	places  map[*html.Node]place
	whole   int  // the page's prose
	marked  bool // whether the page says where nearly all its content is
}

func surroundingsOf(root *html.Node, isHidden func(*html.Node) bool) *surroundings {
	s := &surroundings{extents: map[*html.Node]extent{}, places: map[*html.Node]place{}}
	s.whole = s.measure(root, isHidden).prose()
	// A page that puts little in its main part is mistaken about it. Articles may be mere teasers, so
	// they must hold more.
	parts := outermost(root, func(node *html.Node) bool {
		return node.Data == "main" || attribute(node, "role") == "main"
	})
	s.marked = 3*s.prose(parts) > s.whole
	if len(parts) == 0 {
		parts = elements(root, "article")
		s.marked = 3*s.prose(parts) > 2*s.whole
	}
	titled := false
	for _, part := range parts {
		s.mark(part)
		titled = titled || first(part, "h1") != nil
	}
	if title := first(root, "h1"); !titled && title != nil && s.extents[title].links == 0 {
		s.mark(title)
	}
	return s
}

func (s *surroundings) measure(node *html.Node, isHidden func(*html.Node) bool) extent {
	if node.Type == html.TextNode {
		return extent{text: len(strings.TrimSpace(node.Data))}
	}
	var sum extent
	switch {
	case isElement(node, "button", "input", "select"):
		return extent{controls: 1}
	case node.Type == html.ElementNode && (isSilent(node) || isHidden(node)):
		return sum
	}
	for inner := range node.ChildNodes() {
		e := s.measure(inner, isHidden)
		sum = extent{sum.text + e.text, sum.linked + e.linked, sum.links + e.links, sum.headings + e.headings,
			sum.controls + e.controls}
	}
	switch {
	case node.Data == "nav", node.Data == "a" && attribute(node, "href") != "":
		sum.linked, sum.links = sum.text, max(1, sum.links)
	case isHeading(node):
		sum.headings++
	}
	s.extents[node] = sum
	return sum
}

func (s *surroundings) prose(parts []*html.Node) int {
	size := 0
	for _, part := range parts {
		size += s.extents[part].prose()
	}
	return size
}

func (s *surroundings) mark(part *html.Node) {
	for node := range part.Ancestors() {
		s.places[node] = around
	}
	s.places[part] = inside
	for node := range part.Descendants() {
		if node.Type == html.ElementNode {
			s.places[node] = inside
		}
	}
}

// holds reports whether an element is among the surroundings. Inside the main content only what the
// page itself calls navigation is; no id or class counts there.
func (s *surroundings) holds(node *html.Node) bool {
	if s == nil {
		return false
	}
	role, e := attribute(node, "role"), s.extents[node]
	switch {
	case s.places[node] == around:
		return false
	case s.places[node] == inside:
		return role == "navigation" || role == "search"
	case s.marked:
		return true
	case 2*e.prose() >= s.whole:
		return false
	}
	switch role {
	case "navigation", "banner", "contentinfo", "complementary", "search", "dialog":
		return true
	case "doc-footnote", "doc-endnotes", "note":
		return false
	}
	return looksLikeSurroundings(node, e)
}

// looksLikeSurroundings judges an element of a page that does not mark its main content.
func looksLikeSurroundings(node *html.Node, e extent) bool {
	linky := 3*e.linked > e.text
	switch node.Data {
	case "footer":
		return !isElement(node.Parent, "blockquote", "section", "figure")
	case "aside":
		return linky || hasName(node, "sidebar")
	case "header":
		return !isElement(node.Parent, "section") && (e.links > 0 || e.headings == 0)
	case "div", "ul", "table", "td", "form":
	default:
		return false
	}
	// A section's id is often made from its heading, which may be about anything.
	isSection := e.headings > 0 && !linky
	switch {
	case e.links >= 3 && 4*e.linked > 3*e.text:
		return true
	case hasName(node, "footer", "sidebar", "navbar", "masthead", "breadcrumb", "breadcrumbs"):
		return true
	case hasName(node, "nav", "navigation", "pagination"):
		return !isSection
	case hasName(node, "menu", "cookie", "cookies", "share", "social", "advert", "ads", "related", "newsletter"):
		return linky || !isSection && (e.controls > 0 || hasName(node, "banner", "bar", "popup", "widget"))
	}
	return false
}
