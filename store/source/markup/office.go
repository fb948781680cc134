package markup

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"strings"

	"golang.org/x/net/html"

	"upwrite/store/source/charset"
	"upwrite/store/source/unpack"
)

// maxPart is the size of the largest XML file within a document. A long novel takes 10 MB.
const maxPart = 200 << 20

// bundle is a document that is a zip archive of XML parts.
type bundle struct{ unpack.Zip }

func openBundle(data []byte) (bundle, error) {
	archive, err := unpack.OpenZip(data, unpack.Allowance(len(data)))
	return bundle{archive}, err
}

func (b bundle) text(name string) (string, error) {
	if info, err := fs.Stat(b, name); err == nil && info.Size() > maxPart {
		return "", fmt.Errorf("its part %s is larger than %d MB, which is the limit", name, maxPart>>20)
	}
	data, err := fs.ReadFile(b, name)
	if err != nil {
		return "", fmt.Errorf("is damaged or of another kind (%w)", err)
	}
	text, err := charset.Decode(data, DeclaredEncoding(data))
	if err != nil {
		return "", fmt.Errorf("its part %s is encrypted or damaged", name)
	}
	return text, nil
}

func (b bundle) part(name string) (*html.Node, error) {
	text, err := b.text(name)
	if err != nil {
		return nil, err
	}
	return parseXML(text)
}

// DOCX reads a Word document as if its tracked changes were accepted, with its tables, text boxes
// and notes, and without its headers, footers and comments.
func DOCX(data []byte) ([]string, error) {
	b, err := openBundle(data)
	if err != nil {
		return nil, err
	}
	main := "word/document.xml"
	if relations, err := b.part("_rels/.rels"); err == nil {
		for _, relation := range elements(relations, "Relationship") {
			if strings.HasSuffix(attribute(relation, "Type"), "/officeDocument") {
				main = strings.TrimPrefix(attribute(relation, "Target"), "/")
			}
		}
	}
	var parts []*html.Node
	for _, name := range []string{main, "word/footnotes.xml", "word/endnotes.xml"} {
		part, err := b.part(name)
		if name != main && errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return nil, err
		}
		// Only <t> holds the document's text: the rest is layout, measures and field codes.
		for node := range part.Descendants() {
			if node.Type == html.TextNode && node.Parent.Data != "t" {
				node.Data = ""
			}
		}
		parts = append(parts, part)
	}
	return gather(wordRole, parts...), nil
}

func wordRole(node *html.Node) role {
	switch node.Data {
	case "p":
		if child(node, "pPr", "rPr", "del") != nil || child(node, "pPr", "rPr", "moveFrom") != nil {
			return opener // the mark that ends it is deleted
		}
		return block
	case "tr":
		if child(node, "trPr", "del") != nil {
			return skipped
		}
	case "r":
		if hidden := child(node, "rPr", "vanish"); hidden != nil && attribute(hidden, "val") != "0" && attribute(hidden, "val") != "false" {
			return skipped
		}
	case "del", "moveFrom", "pPr", "rPr", "Fallback", "rt":
		return skipped
	case "txbxContent":
		return aside
	case "tab", "ptab":
		return space
	case "br", "cr":
		return lineBreak
	case "noBreakHyphen":
		return hyphen
	}
	return inline
}

// ODT reads an OpenDocument text in the same way as DOCX reads Word's.
func ODT(data []byte) ([]string, error) {
	b, err := openBundle(data)
	if err != nil {
		return nil, err
	}
	content, err := b.part("content.xml")
	if err != nil {
		return nil, err
	}
	return gather(openDocumentRole, elements(content, "body")...), nil
}

func openDocumentRole(node *html.Node) role {
	switch node.Data {
	case "p", "h":
		return block
	case "tracked-changes", "annotation", "note-citation", "ruby-text", "desc", "binary-data", "table-of-content-source", "forms":
		return skipped
	case "title":
		if node.Parent.Data == "frame" {
			return skipped
		}
	case "note":
		return note
	case "frame", "custom-shape":
		return aside
	case "s", "tab":
		return space
	case "line-break":
		return lineBreak
	}
	return inline
}

// EPUB reads a book's chapters in their order, without its table of contents.
func EPUB(data []byte) ([]string, error) {
	b, err := openBundle(data)
	if err != nil {
		return nil, err
	}
	container, err := b.part("META-INF/container.xml")
	if err != nil {
		return nil, err
	}
	rootfile := child(container, "container", "rootfiles", "rootfile")
	if rootfile == nil {
		return nil, errors.New("is damaged: it does not say where its contents are")
	}
	contentsPath := attribute(rootfile, "full-path")
	contents, err := b.part(contentsPath)
	if err != nil {
		return nil, err
	}
	chapters := map[string]string{}
	for _, item := range elements(contents, "item") {
		href, err := url.PathUnescape(attribute(item, "href"))
		if err == nil && strings.Contains(attribute(item, "media-type"), "html") && !strings.Contains(attribute(item, "properties"), "nav") {
			chapters[attribute(item, "id")] = path.Join(path.Dir(contentsPath), href)
		}
	}
	var paragraphs []string
	read := map[string]bool{"": true}
	for _, reference := range elements(contents, "itemref") {
		name := chapters[attribute(reference, "idref")]
		if read[name] {
			continue
		}
		read[name] = true
		chapter, err := b.part(name)
		if err != nil {
			return nil, err
		}
		paragraphs = append(paragraphs, gather(htmlRole, chapter)...)
	}
	return paragraphs, nil
}
