package markup

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"
)

// HTML reads a web page's article, without the navigation around it.
func HTML(text string) ([]string, error) {
	root, err := parseHTML(text)
	if err != nil {
		return nil, err
	}
	return article(root), nil
}

func parseHTML(text string) (*html.Node, error) {
	root, err := html.Parse(strings.NewReader(text))
	if err != nil {
		return nil, errTooDeep // the parser recovers from everything else
	}
	return root, nil
}

func htmlRole(node *html.Node) role {
	if isHidden(node) {
		return skipped
	}
	switch node.Data {
	case "head", "title", "script", "style", "noscript", "template", "svg", "iframe", "object", "video", "audio", "canvas",
		"button", "select", "textarea", "dialog", "nav", "rt", "rp", "annotation":
		return skipped
	case "br":
		return lineBreak
	case "pre":
		return preformatted
	case "p", "div", "h1", "h2", "h3", "h4", "h5", "h6", "li", "ul", "ol", "dl", "dt", "dd", "blockquote", "address", "hr", "center",
		"table", "caption", "tr", "td", "th", "figure", "figcaption", "details", "summary", "form", "fieldset", "legend",
		"body", "main", "article", "section", "header", "footer", "aside":
		return block
	}
	return inline
}

// isHidden covers what a reader does not see, and the marks that lead to notes and back.
func isHidden(node *html.Node) bool {
	return slices.ContainsFunc(node.Attr, func(attr html.Attribute) bool {
		switch attr.Key {
		case "hidden":
			return true
		case "aria-hidden":
			return attr.Val == "true"
		case "style":
			return strings.Contains(strings.ReplaceAll(attr.Val, " ", ""), "display:none")
		case "role", "type":
			return slices.Contains([]string{"noteref", "backlink", "pagebreak"}, strings.TrimPrefix(attr.Val, "doc-"))
		}
		return false
	})
}

// extent is how much text is under a node, and how much of it is in links.
type extent struct{ text, linked, links int }

func measure(node *html.Node, extents map[*html.Node]extent) extent {
	if node.Type == html.TextNode {
		return extent{text: len(strings.TrimSpace(node.Data))}
	}
	var sum extent
	if htmlRole(node) == skipped {
		return sum
	}
	for inner := range node.ChildNodes() {
		e := measure(inner, extents)
		sum = extent{sum.text + e.text, sum.linked + e.linked, sum.links + e.links}
	}
	if node.Data == "a" && attribute(node, "href") != "" {
		sum.linked, sum.links = sum.text, 1
	}
	extents[node] = sum
	return sum
}

func (e extent) prose() int { return e.text - e.linked }

// article narrows a page to its main part where it marks one, and leaves out what surrounds the text.
func article(root *html.Node) []string {
	extents := map[*html.Node]extent{}
	whole := measure(root, extents).prose()
	roots := []*html.Node{root}
	for _, name := range []string{"main", "article"} {
		parts, size := elements(roots[0], name), 0
		for _, part := range parts {
			size += extents[part].prose()
		}
		if 3*size > whole {
			roots, whole = parts, size
		}
	}
	return gather(func(node *html.Node) role {
		if e := extents[node]; 2*e.prose() < whole && isChrome(node, e, roots[0] == root) {
			return skipped
		}
		return htmlRole(node)
	}, roots...)
}

func isChrome(node *html.Node, e extent, wholePage bool) bool {
	switch attribute(node, "role") {
	case "navigation", "banner", "contentinfo", "complementary", "search", "dialog":
		return true
	case "doc-footnote", "doc-endnotes", "note":
		return false
	}
	switch node.Data {
	case "footer", "form":
		return true
	case "aside":
		return !strings.Contains(attribute(node, "class"), "note")
	case "header":
		return wholePage && (e.links > 0 || elements(node, "nav") != nil || elements(node, "h1") == nil)
	case "div", "ul", "table", "td":
		names := strings.FieldsFunc(strings.ToLower(attribute(node, "class")+" "+attribute(node, "id")), func(r rune) bool { return !unicode.IsLetter(r) })
		// A section's id is often made from its heading, which may be about anything.
		return e.links >= 3 && 4*e.linked > 3*e.text || slices.ContainsFunc(names, isChromeName) && !slices.Contains(names, "section")
	}
	return false
}

// isChromeName knows what the authors of pages call the parts around an article.
func isChromeName(name string) bool {
	switch name {
	case "nav", "navbar", "navigation", "menu", "sidebar", "footer", "masthead", "breadcrumb", "breadcrumbs",
		"cookie", "cookies", "share", "social", "advert", "ads", "related", "pagination", "newsletter":
		return true
	}
	return false
}
