package markup

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/mail"
	"path"
	"strings"

	"golang.org/x/net/html"

	"upwrite/store/source/charset"
	"upwrite/store/source/omit"
	"upwrite/store/source/prose"
)

var errNotRead = errors.New("is of a kind that is not read")

// drawing reads what is placed in a Word document without being its text, and looks into any other element.
func (w *wordReader) drawing(node *html.Node) {
	switch node.Data {
	case "txbxContent":
		if w.look.hidden {
			w.leaveOut(hiddenText, node)
			return
		}
		paragraphs := w.apart(func() { w.within(node) })
		w.asides = append(w.asides, paragraphs...)
	case "textpath": // WordArt
		if text := attribute(node, "string"); !isBlank(text) {
			w.asides = append(w.asides, text)
		}
	case "pic":
		properties := first(node, "cNvPr")
		w.count(omit.Picture, cmp.Or(attribute(properties, "descr"), attribute(properties, "name")))
	case "imagedata":
		w.count(omit.Picture, attribute(node, "title"))
	case "chart":
		w.leftOut.Add(embedded, "a chart")
	case "relIds":
		w.diagram(w.relations[attribute(node, "dm")])
	case "object":
		object := cmp.Or(first(node, "OLEObject", "objectEmbed", "control"), node)
		w.takeIn(w.relations[attribute(object, "id")], cmp.Or(attribute(object, "ProgID"), attribute(object, "name")))
	case "altChunk", "subDoc":
		w.takeIn(w.relations[attribute(node, "id")], "")
		w.endParagraph()
	default:
		w.within(node)
	}
}

// diagram reads the words of a SmartArt drawing.
func (w *wordReader) diagram(data relation) {
	root, err := w.bundle.part(data.part)
	if err != nil {
		w.leftOut.Add(embedded, "a diagram")
		return
	}
	for _, paragraph := range elements(root, "p") {
		if text := oneLine(paragraph); text != "" {
			w.asides = append(w.asides, text)
		}
	}
}

// takeIn reads a document that is a part of this one. One that cannot be read is counted, by its
// description if it has one.
func (w *wordReader) takeIn(r relation, description string) {
	text, err := w.embeddedText(r)
	if err != nil || w.look.hidden {
		w.count(embedded, cmp.Or(description, strings.Trim(path.Base(r.part), ".")))
		return
	}
	w.include(text)
}

func (w *wordReader) embeddedText(r relation) (Text, error) {
	extension := strings.ToLower(path.Ext(r.part))
	isChunk := strings.EqualFold(r.kind, "aFChunk")
	if r.external || !isChunk && extension != ".docx" && extension != ".docm" {
		return Text{}, errNotRead
	}
	data, err := w.bundle.bytes(r.part)
	if err != nil {
		return Text{}, err
	}
	// The name of a chunk says little: libraries call them all afchunk.dat.
	if bytes.HasPrefix(data, []byte("PK")) {
		inner, err := w.bundle.open(data)
		if err != nil {
			return Text{}, err
		}
		return readWord(inner)
	}
	return readChunk(data, extension == ".txt")
}

// readChunk reads a web page, a web archive, Word's own XML or plain text.
func readChunk(data []byte, plain bool) (Text, error) {
	if page, ok := archivedPage(data); ok {
		data = page
	}
	text, err := charset.Decode(data, DeclaredEncoding(data))
	if err != nil {
		return Text{}, err
	}
	start := strings.TrimSpace(text)
	switch {
	case strings.HasPrefix(start, `{\rtf`):
		return Text{}, errNotRead
	case plain || !strings.Contains(start, "<"):
		return Text{Paragraphs: prose.Paragraphs(text)}, nil
	case strings.HasPrefix(start, "<?xml"):
		root, _, err := parseXML(text)
		if err != nil {
			return Text{}, err
		}
		if document := first(root, "wordDocument", "package"); document != nil {
			return readFlatWord(document)
		}
	}
	return Fragment(text)
}

// archivedPage returns the page of a web archive (MHTML), which is its first part.
func archivedPage(data []byte) (page []byte, ok bool) {
	message, err := mail.ReadMessage(bytes.NewReader(data))
	if err != nil {
		return nil, false
	}
	_, parameters, err := mime.ParseMediaType(message.Header.Get("Content-Type"))
	if err != nil {
		return nil, false
	}
	part, err := multipart.NewReader(message.Body, parameters["boundary"]).NextPart()
	if err != nil {
		return nil, false
	}
	var body io.Reader = part // which undoes quoted-printable by itself
	if strings.EqualFold(part.Header.Get("Content-Transfer-Encoding"), "base64") {
		body = base64.NewDecoder(base64.StdEncoding, part)
	}
	page, err = io.ReadAll(body)
	return page, err == nil
}
