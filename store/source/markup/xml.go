package markup

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"strings"
	"sync"

	"golang.org/x/net/html"
)

// MaxDepth is how deeply elements may nest. It is also the limit of the HTML parser.
const MaxDepth = 512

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

var entity = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`<!ENTITY\s+([\w.-]+)\s+(?:"([^"]{0,200})"|'([^']{0,200})')`)
})

// parseXML builds a tree of elements by their local names. Entities that a file declares are
// replaced once, not within each other, and nothing outside the file is ever fetched.
func parseXML(text string) (*html.Node, error) {
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	decoder.Strict, decoder.Entity = false, xml.HTMLEntity
	root := &html.Node{Type: html.DocumentNode}
	open, depth := root, 0
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return root, nil
		} else if err != nil {
			return nil, fmt.Errorf("is damaged or incomplete (%w)", err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			if depth++; depth > MaxDepth {
				return nil, errTooDeep
			}
			node := &html.Node{Type: html.ElementNode, Data: token.Name.Local}
			for _, attr := range token.Attr {
				node.Attr = append(node.Attr, html.Attribute{Key: attr.Name.Local, Val: attr.Value})
			}
			open.AppendChild(node)
			open = node
		case xml.EndElement:
			open, depth = open.Parent, depth-1
		case xml.CharData:
			open.AppendChild(&html.Node{Type: html.TextNode, Data: string(token)})
		case xml.Directive:
			if declared := entity().FindAllStringSubmatch(string(token), -1); declared != nil && depth == 0 {
				decoder.Entity = maps.Clone(xml.HTMLEntity)
				for _, match := range declared {
					decoder.Entity[match[1]] = html.UnescapeString(match[2] + match[3])
				}
			}
		}
	}
}

// XML reads TEI, JATS, DocBook and XML in general. An element that holds text of its own is a
// paragraph, and the elements within it are part of that paragraph.
func XML(text string) ([]string, error) {
	root, err := parseXML(text)
	if err != nil {
		return nil, err
	}
	if child(root, "html") != nil {
		return article(root), nil
	}
	inText := map[*html.Node]bool{}
	for node := range root.Descendants() {
		if node.Type == html.TextNode && strings.TrimSpace(node.Data) != "" || node.Type == html.ElementNode && isXMLParagraph(node.Parent.Data) {
			inText[node.Parent] = true
		}
	}
	return gather(func(node *html.Node) role {
		role := xmlRole(node, inText[node.Parent])
		inText[node] = inText[node] || role == inline || role == space
		return role
	}, root), nil
}

// isXMLParagraph names the elements that are paragraphs even when all their text is in their children.
func isXMLParagraph(name string) bool {
	switch name {
	case "p", "para", "ab", "l", "head", "title", "article-title", "td", "th", "cell", "u", "s":
		return true
	}
	return false
}

func xmlRole(node *html.Node, inText bool) role {
	parent := node.Parent.Data
	switch node.Data {
	case "teiHeader", "facsimile", "fw", "del", "rdg", "journal-meta", "ref-list", "tex-math", "object-id", "annotation":
		return skipped
	case "sic", "abbr", "orig":
		if parent == "choice" {
			return skipped
		}
	case "note", "fn", "footnote":
		if inText {
			return note
		}
	case "lb", "pb", "cb", "break":
		if attribute(node, "break") == "no" {
			return skipped
		}
		return space
	case "w":
		if before := node.PrevSibling; before != nil && before.Type == html.ElementNode {
			return space
		}
		return inline
	case "s":
		if inText {
			return space
		}
	case "fig", "table-wrap", "figure":
		if inText {
			return aside
		}
	case "p", "para", "list", "item", "list-item", "table", "td", "th", "cell", "lg", "l", "disp-quote":
		return block
	}
	switch {
	case parent == "article-meta" && node.Data != "title-group" && node.Data != "abstract":
		return skipped
	case inText:
		return inline
	}
	return block
}
