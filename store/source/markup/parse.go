package markup

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"sync"

	"golang.org/x/net/html"

	"upwrite/analysis/work"
	"upwrite/store/source/omit"
)

// MaxDepth is how deeply elements may nest. It is also the limit of the HTML parser.
const MaxDepth = 512

// mostAttributes keeps the search for one quick. The root of a Word document has about 40.
const mostAttributes = 1000

var errTooDeep = fmt.Errorf("is nested more than %d deep, which is the limit", MaxDepth)

var declaration = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)<(?:\?xml[^>]+encoding|meta[^>]+charset)\s*=\s*["']?([\w:.-]+)`)
})

// DeclaredEncoding returns the encoding that an HTML or XML file names for itself, or "".
func DeclaredEncoding(data []byte) string {
	head, _, _ := bytes.Cut(data[:min(len(data), 64<<10)], []byte("<body"))
	// A declaration that can be read as ASCII is not in UTF-16, whatever it says.
	if match := declaration().FindSubmatch(head); match != nil && !bytes.EqualFold(match[1], []byte("utf-16")) {
		return string(match[1])
	}
	return ""
}

// parseXML builds a tree of elements by their local names, and lists the entities that it could not
// replace. Nothing outside the text is ever fetched.
func parseXML(text string) (*html.Node, omit.List, error) {
	if err := affordTree(text); err != nil {
		return nil, nil, err
	}
	entities, unknown, err := entitiesOf(text)
	if err != nil {
		return nil, nil, err
	}
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	decoder.Strict, decoder.Entity = false, entities
	root := &html.Node{Type: html.DocumentNode}
	open, depth := root, 0
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return root, unknown, nil
		} else if err != nil {
			return nil, nil, fmt.Errorf("is damaged or incomplete (%w)", err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			depth++
			if depth > MaxDepth {
				return nil, nil, errTooDeep
			}
			if len(token.Attr) > mostAttributes {
				return nil, nil, fmt.Errorf("has an element with more than %d attributes, which is the limit",
					mostAttributes)
			}
			node := newElement(token)
			open.AppendChild(node)
			open = node
		case xml.EndElement:
			open, depth = open.Parent, depth-1
		case xml.CharData:
			open.AppendChild(&html.Node{Type: html.TextNode, Data: string(token)})
		}
	}
}

// affordTree refuses markup whose tree would not fit in memory.
func affordTree(text string) error {
	const bytesPerTag, smallText = 200, 1 << 20 // a node, or two for a pair of tags with text between
	if len(text) < smallText {
		return nil
	}
	return work.Afford("reading it", 2*len(text)+bytesPerTag*strings.Count(text, "<"))
}

func newElement(start xml.StartElement) *html.Node {
	node := &html.Node{Type: html.ElementNode, Data: start.Name.Local, Attr: make([]html.Attribute, 0, len(start.Attr))}
	for _, attr := range start.Attr {
		if attr.Name.Space != "xmlns" {
			node.Attr = append(node.Attr, html.Attribute{Key: attr.Name.Local, Val: attr.Value})
		}
	}
	return node
}
