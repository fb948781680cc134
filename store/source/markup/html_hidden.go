package markup

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"
)

// isHidden reports whether a reader of the page cannot see an element, even with a click.
func (h *htmlReader) isHidden(node *html.Node) bool {
	if len(node.Attr) == 0 || node.Data == "noscript" {
		return isElement(node, "dialog", "noscript")
	}
	hidden := isFolded(node) && !strings.EqualFold(attribute(node, "hidden"), "until-found")
	hidden = hidden || node.Data == "dialog" && !hasAttribute(node, "open")
	// What is kept from screen readers is still on the screen. Within a line it is an icon, or a
	// second form of what stands beside it.
	hidden = hidden || attribute(node, "aria-hidden") == "true" && isElement(node, "span", "i", "a", "svg", "img")
	return hidden && !h.isPanel(node)
}

// isFolded reports whether an element is not shown as the page stands.
func isFolded(node *html.Node) bool {
	return hasAttribute(node, "hidden") || styleOf(node, "display") == "none" || styleOf(node, "visibility") == "hidden"
}

// isPanel reports whether an element is a part of the page that is folded away until it is asked for.
func (h *htmlReader) isPanel(node *html.Node) bool {
	role := attribute(node, "role")
	switch {
	case h.panels[attribute(node, "id")], role == "tabpanel", role == "region":
		return true
	case !isBlock(node):
		return false
	case hasName(node, "accordion", "collapse", "collapsed", "collapsible", "panel", "pane", "answer", "spoiler"):
		return true
	}
	before := previousElement(node)
	if before == nil {
		return false
	}
	return isElement(before, "button", "dt") || isToggle(before) ||
		isHeading(before) && first(before, "button", "a") != nil
}

// panelsOf finds the ids of the elements that a page's controls open.
func panelsOf(root *html.Node) map[string]bool {
	panels := map[string]bool{}
	for node := range root.Descendants() {
		for _, attr := range node.Attr {
			switch attr.Key {
			case "aria-controls", "popovertarget":
				for id := range strings.FieldsSeq(attr.Val) {
					panels[id] = true
				}
			case "href", "data-target", "data-bs-target":
				if len(attr.Val) > 1 && attr.Val[0] == '#' {
					panels[attr.Val[1:]] = true
				}
			}
		}
	}
	return panels
}

// isToggle reports whether an element opens a panel, and so is that panel's heading.
func isToggle(node *html.Node) bool {
	for _, name := range []string{"aria-expanded", "aria-controls", "data-toggle", "data-bs-toggle"} {
		if hasAttribute(node, name) {
			return true
		}
	}
	return attribute(node, "role") == "tab" || attribute(node.Parent, "role") == "heading" ||
		hasName(node, "accordion", "collapsible", "question") ||
		node.Data == "button" && first(node, headings...) != nil
}

var headings = []string{"h1", "h2", "h3", "h4", "h5", "h6"}

func isHeading(node *html.Node) bool { return isElement(node, headings...) }

// hasName reports whether one of some words is in an element's id or classes.
func hasName(node *html.Node, words ...string) bool {
	for _, key := range []string{"class", "id"} {
		names := strings.ToLower(attribute(node, key))
		for name := range strings.FieldsFuncSeq(names, func(r rune) bool { return !unicode.IsLetter(r) }) {
			if slices.Contains(words, name) {
				return true
			}
		}
	}
	return false
}
