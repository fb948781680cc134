package mail

import (
	"errors"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"upwrite/store/source/markup"
	"upwrite/store/source/omit"
)

// linesOfHTML writes a body in HTML as plain mail would have it, with > before what it quotes.
func linesOfHTML(text string, leftOut *omit.List) (string, error) {
	root, err := html.Parse(strings.NewReader(text))
	if err != nil {
		return "", errors.New("is nested too deeply") // the parser recovers from everything else
	}
	markQuotations(root)
	var page strings.Builder
	if err := html.Render(&page, root); err != nil {
		return "", err
	}
	read, err := markup.Fragment(page.String())
	leftOut.Merge(read.LeftOut)
	paragraphs, quoted := read.Paragraphs, false
	for i, paragraph := range paragraphs {
		switch {
		case paragraph == quoteOpens || paragraph == quoteCloses:
			quoted, paragraphs[i] = paragraph == quoteOpens, ""
		case quoted:
			paragraphs[i] = "> " + strings.ReplaceAll(paragraph, "\n", "\n> ")
		}
	}
	return strings.Join(paragraphs, "\n\n"), err
}

// Two of Unicode's noncharacters, which are kept for a program's own use.
const quoteOpens, quoteCloses = "\ufdd0", "\ufdd1"

// markQuotations puts a paragraph before and after each quoted message. A plain blockquote is only an indent.
func markQuotations(node *html.Node) {
	for child := node.FirstChild; child != nil; child = child.NextSibling {
		cites := slices.ContainsFunc(child.Attr, func(a html.Attribute) bool {
			return a.Key == "type" && a.Val == "cite" || a.Key == "class" && strings.Contains(a.Val, "_quote")
		})
		if child.Data != "blockquote" || !cites {
			markQuotations(child)
			continue
		}
		child.InsertBefore(paragraphOf(quoteOpens), child.FirstChild)
		child.AppendChild(paragraphOf(quoteCloses))
	}
}

func paragraphOf(text string) *html.Node {
	p := &html.Node{Type: html.ElementNode, Data: "p"}
	p.AppendChild(&html.Node{Type: html.TextNode, Data: text})
	return p
}
