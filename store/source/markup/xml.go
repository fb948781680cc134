package markup

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"upwrite/analysis/work"
	"upwrite/store/source/omit"
	"upwrite/store/source/prose"
)

var (
	metadata     = omit.Kind{One: "item of metadata", Many: "items of metadata"}
	referenceSet = omit.Kind{One: "list of references", Many: "lists of references"}
	otherReading = omit.Kind{One: "other reading", Many: "other readings"}
	brokenRecord = omit.Kind{One: "record", Many: "records"}
)

// XML reads TEI, JATS, DocBook, patents and XML in general. It returns a text for each patent, and
// otherwise one. Patent offices publish a week's files as one, end to end; those are read in parallel.
func XML(ctx context.Context, text string) ([]Text, error) {
	files := splitXML(text)
	read, failures := make([][]Text, len(files)), make([]error, len(files))
	err := work.Each(ctx, len(files), 1, func(_, i, _ int) { read[i], failures[i] = readXML(files[i]) })
	if err != nil {
		return nil, err
	}
	texts := slices.Concat(read...)
	if len(texts) == 0 {
		return nil, cmp.Or(failures...)
	}
	for i, failure := range failures {
		if failure != nil {
			texts[0].LeftOut.Add(brokenRecord, fmt.Sprintf("number %d %v", i+1, failure))
		}
	}
	return texts, nil
}

// splitXML cuts before each XML declaration that starts a line, unless it is quoted as text.
func splitXML(text string) []string {
	const declaration = "\n<?xml "
	var files []string
	start, end := 0, 0
	quoted := false
	for part := range strings.SplitAfterSeq(text, declaration) {
		end += len(part)
		if quoted || strings.Contains(part, "![CDATA[") || strings.Contains(part, "!--") {
			opens := max(strings.LastIndex(part, "<![CDATA["), strings.LastIndex(part, "<!--"))
			closes := max(strings.LastIndex(part, "]]>"), strings.LastIndex(part, "-->"))
			quoted = opens > closes || quoted && closes < 0
		}
		if cut := end - len(declaration); end < len(text) && !quoted && !isBlank(text[start:cut]) {
			files, start = append(files, text[start:cut]), cut
		}
	}
	return append(files, text[start:])
}

func readXML(text string) ([]Text, error) {
	root, unknown, err := parseXML(text)
	if err != nil {
		return nil, err
	}
	texts := make([]Text, 1)
	office := cmp.Or(child(root, "wordDocument"), child(child(root, "package", "part"), "xmlData"))
	patents := outermost(root, isPatent)
	switch {
	case child(root, "html") != nil:
		texts[0] = mainContent(root)
	case office != nil:
		texts[0], err = readFlatWord(first(root, "wordDocument", "package"))
	case strings.Contains(attribute(child(root, "document"), "mimetype"), "opendocument"):
		texts[0] = readOpenParts(bundle{}, "", root, nil)
	case len(patents) > 0:
		texts = readPatents(root, patents)
	default:
		texts[0] = readElements(root)
	}
	if err != nil {
		return nil, err
	}
	texts[0].LeftOut.Merge(unknown)
	return texts, nil
}

// xmlReader takes an element that holds text of its own for a paragraph, and the elements within it
// for parts of that paragraph.
type xmlReader struct {
	gatherer
	inText map[*html.Node]bool
}

func readElements(root *html.Node) Text {
	x := &xmlReader{inText: map[*html.Node]bool{}}
	x.element = x.read
	for node := range root.Descendants() {
		holdsText := node.Type == html.TextNode && !isBlank(node.Data)
		if holdsText || node.Type == html.ElementNode && isXMLParagraph(node.Parent.Data) {
			x.inText[node.Parent] = true
		}
	}
	x.children(root)
	return x.finish()
}

// isXMLParagraph names the elements that are paragraphs even when all their text is in their children.
func isXMLParagraph(name string) bool {
	switch name {
	case "p", "para", "paragraph", "ab", "l", "head", "heading", "title", "article-title", "td", "th", "cell", "u", "s":
		return true
	}
	return false
}

// lossOf says as what an element is left out, if it is.
func lossOf(node *html.Node) (kind omit.Kind, lost bool) {
	switch node.Data {
	case "teiHeader", "journal-meta", "object-id":
		return metadata, true
	case "ref-list":
		return referenceSet, true
	case "fw":
		return omit.Header, true
	case "del":
		return deletedText, true
	case "strike":
		return struckText, true
	case "rdg":
		return otherReading, true
	case "sic", "abbr", "orig":
		return otherReading, node.Parent.Data == "choice"
	case "tex-math":
		return embedded, child(node.Parent, "math") == nil
	}
	return metadata, node.Parent.Data == "article-meta" && !isElement(node, "title-group", "abstract", "trans-abstract")
}

func (x *xmlReader) read(node *html.Node) {
	if kind, lost := lossOf(node); lost {
		x.leaveOut(kind, node)
		return
	}
	inText := x.inText[node.Parent]
	x.look.script = cmp.Or(xmlScript(node), x.look.script)
	switch name := node.Data; {
	case name == "tex-math": // its MathML stands beside it
	case name == "math":
		x.formula(node)
	case isElement(node, "graphic", "inline-graphic", "imagedata") && node.FirstChild == nil:
		x.count(omit.Picture, cmp.Or(attribute(node, "href"), attribute(node, "url"), attribute(node, "fileref")))
	case isElement(node, "lb", "pb", "cb", "break", "br"):
		if attribute(node, "break") != "no" {
			x.write(" ")
		}
		x.children(node)
	case inText && isElement(node, "note", "fn", "footnote"):
		x.note(node)
	case inText && isElement(node, "fig", "table-wrap", "figure"):
		x.aside(node)
	case isElement(node, "p", "para", "list", "item", "list-item", "table", "td", "th", "cell", "lg", "l",
		"disp-quote"):
		x.block(node)
	case inText || name == "w":
		// Words and sentences that are marked one by one may have no space between their elements.
		if name == "s" || name == "w" && node.PrevSibling != nil && node.PrevSibling.Type == html.ElementNode {
			x.write(" ")
		}
		x.inText[node] = true
		x.children(node)
	default:
		x.block(node)
	}
}

// xmlScript knows how JATS, DocBook, TEI and patents raise and lower text.
func xmlScript(node *html.Node) prose.Script {
	name := node.Data
	if name == "hi" {
		name = strings.TrimPrefix(cmp.Or(attribute(node, "rend"), attribute(node, "rendition")), "#")
	}
	switch name {
	case "sup", "sup2", "super", "superscript", "SP", "Sup":
		return prose.Raised
	case "sub", "sub2", "subscript", "SB", "Sub":
		return prose.Lowered
	}
	return prose.Level
}
