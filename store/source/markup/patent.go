package markup

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/net/html"

	"upwrite/store/source/omit"
)

// Patents come in four families of XML, which name the same parts differently: WIPO's ST.36 (the
// United States since 2005, the EPO and WIPO), ST.32 (United States grants of 2001 to 2004, and the
// EPO's front page), the United States applications of 2001 to 2004, and ST.96.

// The sections of a patent.
const (
	frontPage          = "front page"
	titleSection       = "title"
	abstractSection    = "abstract"
	descriptionSection = "description"
	claimsSection      = "claims"
)

// sectionOf returns the section that a child of a patent's element is, or "".
func sectionOf(node *html.Node) string {
	name := strings.ToLower(node.Data)
	switch {
	case strings.Contains(name, "biblio") || name == "sdobi":
		return frontPage
	case strings.HasSuffix(name, "abstract") || name == "sdoab":
		return abstractSection
	case strings.HasSuffix(name, "description") || name == "sdode":
		return descriptionSection
	case strings.HasSuffix(name, "claims") || name == "sdocl":
		return claimsSection
	}
	return ""
}

func isPatent(node *html.Node) bool {
	name := strings.ToLower(node.Data)
	if !strings.Contains(name, "patent") && name != "patdoc" && name != "exchange-document" {
		return false
	}
	for part := range childElements(node) {
		if sectionOf(part) != "" {
			return true
		}
	}
	return false
}

// readPatents reads each patent in a file, and counts any text between them as left out.
func readPatents(root *html.Node, patents []*html.Node) []Text {
	texts := make([]Text, len(patents))
	for i, patent := range patents {
		texts[i] = readPatent(patent)
		patent.Parent.RemoveChild(patent)
	}
	texts[0].LeftOut.AddText(metadata, opening(root))
	return texts
}

type patentReader struct {
	gatherer
	inParagraph bool
	// printsNumbers is whether the paragraphs' numbers are printed. United States grants do not show theirs.
	printsNumbers bool
}

func readPatent(patent *html.Node) Text {
	p := &patentReader{printsNumbers: patent.Data != "us-patent-grant"}
	p.element = p.read
	var sections []string
	endSection := func(name string) {
		p.endParagraph()
		for len(sections) < len(p.paragraphs) {
			sections = append(sections, name)
		}
	}
	front := frontOf(patent)
	title := titleOf(patent, front)
	p.paragraphs = p.apart(func() { p.paragraph(title, "") })
	endSection(titleSection)
	facts := factsOf(patent, front, strings.Join(p.paragraphs, " "), &p.leftOut)
	for part := range childElements(patent) {
		switch section := sectionOf(part); {
		case part == front, part.Data == "us-claim-statement":
		case isElement(part, "ep-reference-list", "search-report-data"):
			p.leaveOut(referenceSet, part)
		default:
			p.block(part)
			endSection(cmp.Or(section, descriptionSection))
		}
	}
	text := p.finish()
	text.Name, text.Fields, text.Sections = facts.number(), facts, sections
	return text
}

// frontOf returns a patent's front page. If it has none, one is made of the short items beside its sections.
func frontOf(patent *html.Node) *html.Node {
	parts := slices.Collect(childElements(patent))
	at := slices.IndexFunc(parts, func(part *html.Node) bool { return sectionOf(part) == frontPage })
	front := &html.Node{Type: html.ElementNode}
	if at >= 0 {
		front = parts[at]
	}
	for _, part := range parts {
		isItem := sectionOf(part) == "" && isLeaf(part) && len(textOf(part)) < enoughToName &&
			!isElement(part, "p", "heading", "us-claim-statement")
		if at < 0 && isItem || isElement(part, "title", "invention-title") {
			patent.RemoveChild(part)
			front.AppendChild(part)
		}
	}
	return front
}

func (p *patentReader) read(node *html.Node) {
	p.look.script = cmp.Or(xmlScript(node), p.look.script)
	switch name := strings.ToLower(node.Data); name {
	case "p", "paragraph", "para":
		p.paragraph(node, p.paragraphNumber(node))
	case "heading", "h", "row", "tr":
		p.paragraph(node, "")
	case "claim", "clm":
		p.paragraph(node, claimNumber(node))
	case "table", "tables", "table-cwu":
		outer := p.inParagraph
		p.inParagraph = false
		p.aside(node)
		p.inParagraph = outer
	case "math":
		p.formula(node)
	case "img", "image", "emi":
		p.count(omit.Picture, cmp.Or(attribute(node, "file"), attribute(node, "FILE")))
	case "del":
		p.leaveOut(deletedText, node)
	case "claim-text", "claimtext", "claimnumber", "clmstep", "entry", "td", "li", "dt", "dd", "br", "number":
		p.spaced(node)
	default:
		switch {
		case node.Parent.Data == "claim" && isElement(node.PrevSibling, node.Data, "preamble", "number", "num"):
			p.spaced(node) // a clause, by some other name
		case p.inParagraph || name == "pdat":
			p.children(node)
		default:
			p.loose(node)
		}
	}
}

// loose reads an element outside any paragraph, which is one itself if it holds text.
func (p *patentReader) loose(node *html.Node) {
	for inner := range node.ChildNodes() {
		if inner.Type == html.TextNode && !isBlank(inner.Data) {
			p.paragraph(node, "")
			return
		}
	}
	p.block(node)
}

// paragraph reads a paragraph or a claim whole, with the lists and clauses within it.
func (p *patentReader) paragraph(node *html.Node, number string) {
	if p.inParagraph {
		p.spaced(node)
		return
	}
	p.endParagraph()
	with(&p.inParagraph, func() { p.children(node) })
	if p.hasText() {
		p.label = number
	}
	p.endParagraph()
}

func (p *patentReader) paragraphNumber(node *html.Node) string {
	number := cmp.Or(attribute(node, "num"), attribute(node, "pNumber"))
	inAbstract := sectionOf(node.Parent) == abstractSection
	if !p.printsNumbers || inAbstract || integer(number, 0) <= 0 || strings.HasPrefix(oneLine(node), "[") {
		return ""
	}
	return "[" + number + "]"
}

// claimNumber gives a claim its number where its text does not start with it, as in the EPO's.
func claimNumber(node *html.Node) string {
	number := integer(attribute(node, "num"), 0)
	start := strings.TrimSpace(opening(node))
	if number <= 0 || start == "" || unicode.IsDigit(rune(start[0])) {
		return ""
	}
	return strconv.Itoa(number) + "."
}
