package markup

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
)

// The functions here take a nil node for one that is missing, and find nothing in it.

func lookUp(node *html.Node, name string) (value string, ok bool) {
	if node == nil {
		return "", false
	}
	for _, attr := range node.Attr {
		if attr.Key == name {
			return attr.Val, true
		}
	}
	return "", false
}

func attribute(node *html.Node, name string) string {
	value, _ := lookUp(node, name)
	return value
}

func hasAttribute(node *html.Node, name string) bool {
	_, ok := lookUp(node, name)
	return ok
}

// integer reads a whole number, or returns the fallback.
func integer(text string, fallback int) int {
	n, err := strconv.ParseInt(strings.TrimSpace(text), 10, 32)
	if err != nil {
		return fallback
	}
	return int(n)
}

func isElement(node *html.Node, names ...string) bool {
	return node != nil && node.Type == html.ElementNode && slices.Contains(names, node.Data)
}

// childElements yields the elements directly under a node.
func childElements(parent *html.Node) iter.Seq[*html.Node] {
	return func(yield func(*html.Node) bool) {
		if parent == nil {
			return
		}
		for node := parent.FirstChild; node != nil; node = node.NextSibling {
			if node.Type == html.ElementNode && !yield(node) {
				return
			}
		}
	}
}

// child follows a path of element names down from a node, or returns nil.
func child(node *html.Node, path ...string) *html.Node {
	for _, name := range path {
		if node == nil {
			return nil
		}
		node = node.FirstChild
		for node != nil && (node.Type != html.ElementNode || node.Data != name) {
			node = node.NextSibling
		}
	}
	return node
}

// outermost returns the elements under a node that pass a test, but not those within them.
func outermost(root *html.Node, passes func(*html.Node) bool) []*html.Node {
	var found []*html.Node
	var search func(*html.Node)
	search = func(parent *html.Node) {
		for node := range childElements(parent) {
			if passes(node) {
				found = append(found, node)
			} else {
				search(node)
			}
		}
	}
	search(root)
	return found
}

// elements returns the outermost elements under a node that have one of some names.
func elements(root *html.Node, names ...string) []*html.Node {
	return outermost(root, func(node *html.Node) bool { return slices.Contains(names, node.Data) })
}

// first returns the first element under a node that has one of some names, or nil.
func first(root *html.Node, names ...string) *html.Node {
	if root == nil {
		return nil
	}
	for node := range root.Descendants() {
		if isElement(node, names...) {
			return node
		}
	}
	return nil
}

// prune cuts a definition, such as a style, down to more elements than any real one has. It is searched
// for every paragraph that uses it, so a huge one would make the time grow with the square of the file.
func prune(definition *html.Node) *html.Node {
	left := 400
	var keep func(*html.Node)
	keep = func(parent *html.Node) {
		for node := parent.FirstChild; node != nil; {
			next := node.NextSibling
			if node.Type != html.ElementNode || left == 0 {
				parent.RemoveChild(node)
			} else {
				left--
				keep(node)
			}
			node = next
		}
	}
	if definition != nil {
		keep(definition)
	}
	return definition
}

// previousElement returns the element before a node at the same level, or nil.
func previousElement(node *html.Node) *html.Node {
	node = node.PrevSibling
	for node != nil && node.Type != html.ElementNode {
		node = node.PrevSibling
	}
	return node
}

func nextElement(node *html.Node) *html.Node {
	node = node.NextSibling
	for node != nil && node.Type != html.ElementNode {
		node = node.NextSibling
	}
	return node
}

func textOf(root *html.Node) string {
	if root == nil {
		return ""
	}
	var text strings.Builder
	for node := range root.Descendants() {
		if node.Type == html.TextNode {
			text.WriteString(node.Data)
		} else if node.Data == "br" {
			text.WriteByte('\n')
		}
	}
	return text.String()
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

// oneLine is a node's text with single spaces.
func oneLine(node *html.Node) string { return strings.Join(strings.Fields(textOf(node)), " ") }

// enoughToName is how many bytes of a passage are kept to name it by.
const enoughToName = 200

// opening is the start of a node's text, roughly as it would be read.
func opening(root *html.Node) string {
	var text strings.Builder
	var walk func(*html.Node)
	walk = func(parent *html.Node) {
		for node := parent.FirstChild; node != nil && text.Len() < enoughToName; node = node.NextSibling {
			switch {
			case node.Type == html.TextNode && isBlank(node.Data):
				if text.Len() > 0 && !strings.HasSuffix(text.String(), " ") {
					text.WriteByte(' ')
				}
			case node.Type == html.TextNode:
				text.WriteString(node.Data)
			case isElement(node, "script", "style", "instrText", "delInstrText", "posOffset", "align", "Fallback",
				"change-info", "creator", "creator-initials", "date", "binary-data"):
			case isElement(node, "r", "t", "delText", "rPr", "span", "b", "i", "em", "strong"):
				walk(node)
			case node.Type == html.ElementNode:
				walk(node)
				if text.Len() > 0 && !strings.HasSuffix(text.String(), " ") {
					text.WriteByte(' ')
				}
			}
		}
	}
	walk(root)
	return text.String()
}
