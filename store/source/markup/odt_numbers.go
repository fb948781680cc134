package markup

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"
)

// odtNumbering counts the items of lists and the numbered headings (OpenDocument 1.3, 5.3 and 16.34).
type odtNumbering struct {
	styles  odtStyles
	byID    map[string]*counters // of lists that a later one may continue
	byStyle map[string]*counters // of the last list in each style
	outline counters

	list odtList    // the innermost that is open
	item *html.Node // the item whose first paragraph has not come yet
}

type odtList struct {
	counters *counters
	style    string
	depth    int
}

func newODTNumbering(styles odtStyles) odtNumbering {
	return odtNumbering{styles: styles, byID: map[string]*counters{}, byStyle: map[string]*counters{}}
}

// inList reads a list.
func (n *odtNumbering) inList(node *html.Node, read func()) {
	outer := n.list
	if !isElement(node.Parent, "list-item", "list-header") {
		n.list = odtList{} // a list in a note or a frame starts afresh
	}
	n.list.style = cmp.Or(attribute(node, "style-name"), n.list.style, n.listStyleOf(first(node, "p", "h")))
	n.list.depth++
	if n.list.counters == nil {
		n.list.counters = n.byID[attribute(node, "continue-list")]
		if n.list.counters == nil && attribute(node, "continue-numbering") == "true" {
			n.list.counters = n.byStyle[n.list.style]
		}
		n.list.counters = cmp.Or(n.list.counters, &counters{})
		n.byStyle[n.list.style] = n.list.counters
	}
	if id := attribute(node, "id"); id != "" {
		n.byID[id] = n.list.counters
	}
	read()
	n.list = outer
}

func (n *odtNumbering) listStyleOf(paragraph *html.Node) string {
	style, _ := n.styles.inherited("paragraph", attribute(paragraph, "style-name"), "list-style-name")
	return style
}

// inItem reads an item of a list, or a numbered paragraph that stands alone.
func (n *odtNumbering) inItem(node *html.Node, read func()) {
	outer := n.list
	if node.Data == "numbered-paragraph" {
		id := attribute(node, "list-id")
		n.byID[id] = cmp.Or(n.byID[id], &counters{})
		style := cmp.Or(attribute(node, "style-name"), n.listStyleOf(first(node, "p", "h")))
		n.list = odtList{n.byID[id], style, integer(attribute(node, "level"), 1)}
	}
	n.list.style = cmp.Or(attribute(node, "style-override"), n.list.style)
	n.item = node
	read()
	n.item, n.list = nil, outer
}

// next counts a paragraph or a heading and returns its number, or "" if it has none.
func (n *odtNumbering) next(paragraph *html.Node) string {
	item := n.item
	n.item = nil
	saved := oneLine(cmp.Or(child(paragraph, "number"), child(item, "number")))
	switch {
	case item == paragraph.Parent && item.Data != "list-header" && n.list.counters != nil:
		style := n.styles.byName[[2]string{"list-style", n.list.style}]
		count := n.list.counters
		if style == n.styles.outline {
			count = &n.outline
		}
		return cmp.Or(countODT(count, style, n.list.depth, attribute(item, "start-value")), saved)
	case paragraph.Data != "h" || attribute(paragraph, "is-list-header") == "true":
		return saved
	case isElement(paragraph.Parent, "list-item", "list-header"):
		return saved
	}
	// A heading's style turns its number off by naming no list.
	list, named := n.styles.inherited("paragraph", attribute(paragraph, "style-name"), "list-style-name")
	if named && list == "" {
		return saved
	}
	depth := integer(attribute(paragraph, "outline-level"), 1)
	return cmp.Or(countODT(&n.outline, n.styles.outline, depth, attribute(paragraph, "start-value")), saved)
}

// countODT counts an item at a depth from 1, with the number that it asks for, if any.
func countODT(count *counters, style *html.Node, depth int, startValue string) string {
	var levels [listLevels]*html.Node
	for definition := range childElements(style) {
		levels[min(max(integer(attribute(definition, "level"), 1), 1), listLevels)-1] = definition
	}
	level := min(max(depth, 1), listLevels) - 1
	if startValue != "" {
		count.restart(level, integer(startValue, 1))
	}
	count.advance(level, func(level int) int { return integer(attribute(levels[level], "start-value"), 1) })
	clear(count.started[level+1:])

	definition := levels[level]
	if isElement(definition, "list-level-style-bullet") {
		font := child(definition, "text-properties")
		name := cmp.Or(attribute(font, "font-name"), attribute(font, "font-family"))
		return bulletLabel(attribute(definition, "bullet-char"), name)
	}
	number := func(shown int) string {
		format := sampledFormat(attribute(levels[shown], "num-format"))
		if attribute(levels[shown], "num-letter-sync") == "true" {
			format = strings.Replace(format, "Column", "Letter", 1)
		}
		if format != "none" && attribute(definition, "is-legal") == "true" {
			format = "decimal"
		}
		return numeral(count.values[shown], format)
	}
	return odtLabel(definition, level, number)
}

func odtLabel(definition *html.Node, level int, number func(level int) string) string {
	// LibreOffice keeps Word's patterns beside the standard's prefix and suffix: "%1%(%2%)".
	pattern := attribute(definition, "num-list-format")
	if pattern == "" {
		var shown []string
		for above := max(0, level+1-integer(attribute(definition, "display-levels"), 1)); above <= level; above++ {
			if number(above) != "" {
				shown = append(shown, levelMark(above))
			}
		}
		pattern = attribute(definition, "num-prefix") + strings.Join(shown, ".") + attribute(definition, "num-suffix")
	}
	if len(pattern) > longestLabel {
		return ""
	}
	for above := range level + 1 {
		pattern = strings.ReplaceAll(pattern, levelMark(above), number(above))
	}
	return strings.TrimSpace(pattern)
}

func levelMark(level int) string { return "%" + numeral(level+1, "decimal") + "%" }
