package markup

import (
	"cmp"

	"golang.org/x/net/html"
)

// htmlList counts the items of a numbered list.
type htmlList struct {
	format     string
	next, step int
}

// numbered returns nil for a list without numbers, and for one whose numbers are left to a style sheet.
func (h *htmlReader) numbered(node *html.Node) *htmlList {
	sample, styled := map[string]string{
		"decimal": "1", "lower-alpha": "a", "lower-latin": "a", "upper-alpha": "A", "upper-latin": "A",
		"lower-roman": "i", "upper-roman": "I", "decimal-leading-zero": "01", "none": "",
	}[cmp.Or(styleOf(node, "list-style-type"), styleOf(node, "list-style"))]
	if !styled {
		sample = attribute(node, "type")
		if sample == "" && !hasAttribute(node, "class") {
			sample = "1"
		}
	}
	if node.Data != "ol" || sample == "" || h.inNotes {
		return nil
	}
	if hasAttribute(node, "reversed") {
		return &htmlList{sampledFormat(sample), integer(attribute(node, "start"), len(elements(node, "li"))), -1}
	}
	return &htmlList{sampledFormat(sample), integer(attribute(node, "start"), 1), 1}
}

func (h *htmlReader) item(node *html.Node) {
	h.endParagraph()
	if h.list != nil {
		number := integer(attribute(node, "value"), h.list.next)
		h.label, h.list.next = numeral(number, h.list.format)+".", number+h.list.step
	}
	h.block(node)
}
