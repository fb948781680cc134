// Package markup reads the documents that mark their paragraphs: HTML, Markdown, XML, DOCX, ODT and EPUB.
//
// Each is parsed into the same kind of tree, and says what role each element plays. One walk then
// gathers the paragraphs, with \n for a line break inside one. Notes follow the main text.
package markup

import (
	"strings"

	"golang.org/x/net/html"

	"upwrite/store/source/prose"
)

// role is what an element does to the text.
type role int

const (
	inline       role = iota // its text runs on
	block                    // it starts and ends a paragraph
	opener                   // it starts a paragraph that runs on past its end
	aside                    // its paragraphs follow the one in which it stands
	note                     // its paragraphs go to the end
	preformatted             // it holds plain text
	skipped
	space
	hyphen
	lineBreak
)

type gatherer struct {
	roleOf func(*html.Node) role

	paragraphs, asides, notes []string
	lines                     []string        // of the open paragraph
	line                      strings.Builder // as in the source, where a line end is only space
	runOn                     bool            // the next block continues the open paragraph
}

// gather returns the paragraphs under some nodes.
func gather(roleOf func(*html.Node) role, roots ...*html.Node) []string {
	g := gatherer{roleOf: roleOf}
	for _, root := range roots {
		g.children(root)
		g.endParagraph()
	}
	return append(g.paragraphs, g.notes...)
}

func (g *gatherer) children(parent *html.Node) {
	for node := range parent.ChildNodes() {
		switch node.Type {
		case html.TextNode:
			g.line.WriteString(node.Data)
		case html.ElementNode:
			g.element(node)
		}
	}
}

func (g *gatherer) element(node *html.Node) {
	switch role := g.roleOf(node); role {
	case inline:
		g.children(node)
	case block, opener:
		if !g.runOn {
			g.endParagraph()
		}
		g.runOn = false
		g.children(node)
		if g.runOn = role == opener; !g.runOn {
			g.endParagraph()
		}
	case aside:
		g.asides = append(g.asides, gather(g.roleOf, node)...)
	case note:
		g.notes = append(g.notes, gather(g.roleOf, node)...)
	case preformatted:
		g.endParagraph()
		g.paragraphs = append(g.paragraphs, prose.Paragraphs(textOf(node))...)
	case space:
		g.line.WriteByte(' ')
		g.children(node)
	case hyphen:
		g.line.WriteByte('-')
	case lineBreak:
		// Two breaks in a row are how many people end a paragraph.
		if !g.endLine() {
			g.endParagraph()
		}
	}
}

func (g *gatherer) endLine() (heldText bool) {
	line := strings.TrimSpace(prose.Unwrap(strings.ReplaceAll(g.line.String(), "\u00ad", "")))
	g.line.Reset()
	if line != "" {
		g.lines = append(g.lines, line)
	}
	return line != ""
}

func (g *gatherer) endParagraph() {
	if g.endLine(); len(g.lines) > 0 {
		g.paragraphs = append(g.paragraphs, strings.Join(g.lines, "\n"))
	}
	g.paragraphs = append(g.paragraphs, g.asides...)
	g.lines, g.asides = g.lines[:0], nil
}

func textOf(root *html.Node) string {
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

func attribute(node *html.Node, name string) string {
	for _, attr := range node.Attr {
		if attr.Key == name {
			return attr.Val
		}
	}
	return ""
}

// child follows a path of element names down from a node, or returns nil.
func child(parent *html.Node, path ...string) *html.Node {
	if len(path) == 0 {
		return parent
	}
	for node := range parent.ChildNodes() {
		if node.Type == html.ElementNode && node.Data == path[0] {
			return child(node, path[1:]...)
		}
	}
	return nil
}

// elements returns the outermost elements of a name under a node.
func elements(root *html.Node, name string) []*html.Node {
	var found []*html.Node
	for node := range root.ChildNodes() {
		if node.Type == html.ElementNode && node.Data == name {
			found = append(found, node)
		} else {
			found = append(found, elements(node, name)...)
		}
	}
	return found
}
