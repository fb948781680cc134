package markup

import (
	"cmp"
	"path"
	"strings"

	"golang.org/x/net/html"

	"upwrite/store/source/omit"
)

// ODT reads an OpenDocument text in the same way as DOCX reads Word's.
func ODT(data []byte) (Text, error) {
	b, err := openBundle(data)
	if err != nil {
		return Text{}, err
	}
	return readOpenDocument(b, "")
}

type odtReader struct {
	gatherer
	bundle    bundle
	folder    string // within the bundle, of a document that is embedded
	styles    odtStyles
	numbering odtNumbering
	controls  map[string]*html.Node // of forms, by id
}

func readOpenDocument(b bundle, folder string) (Text, error) {
	content, err := b.part(path.Join(folder, "content.xml"))
	if err != nil {
		return Text{}, err
	}
	styles, err := b.optionalPart(path.Join(folder, "styles.xml"))
	if err != nil {
		return Text{}, err
	}
	return readOpenParts(b, folder, content, styles), nil
}

// readOpenParts reads a document's content. Styles is nil if the content holds them all.
func readOpenParts(b bundle, folder string, content, styles *html.Node) Text {
	o := &odtReader{bundle: b, folder: folder, styles: newODTStyles(styles, content)}
	o.numbering = newODTNumbering(o.styles)
	o.controls = map[string]*html.Node{}
	o.element = o.read
	o.children(cmp.Or(first(content, "body"), content))
	o.endParagraph()
	for _, header := range outermost(first(cmp.Or(styles, content), "master-styles"), isODTHeader) {
		o.leaveOut(omit.Header, header)
	}
	return o.finish()
}

func isODTHeader(node *html.Node) bool {
	return strings.HasPrefix(node.Data, "header") || strings.HasPrefix(node.Data, "footer")
}

func (o *odtReader) read(node *html.Node) {
	switch node.Data {
	case "p", "h":
		o.paragraph(node)
	case "span", "a":
		o.look = o.styles.apply(o.look, "text", attribute(node, "style-name"))
		o.children(node)
	case "s", "tab":
		o.writeLiteral(" ")
	case "line-break":
		o.lineBreak()
	case "list":
		o.numbering.inList(node, func() { o.children(node) })
	case "list-item", "list-header", "numbered-paragraph":
		o.numbering.inItem(node, func() { o.children(node) })
	case "section":
		if attribute(node, "display") == "none" || attribute(node, "is-hidden") == "true" {
			o.leaveOut(hiddenText, node)
		} else {
			o.children(node)
		}
	case "note":
		o.note(child(node, "note-body"))
	case "tracked-changes":
		for _, deletion := range elements(node, "deletion") {
			o.leaveOut(deletedText, deletion)
		}
	case "annotation":
		o.leaveOut(comment, node)
	case "ruby-text":
		o.leaveOut(rubyText, node)
	case "math":
		o.formula(node)
	case "number", "desc", "binary-data", "script": // a number is a copy of the one worked out here
	default:
		o.field(node)
	}
}

func (o *odtReader) paragraph(node *html.Node) {
	if attribute(child(node, "hidden-paragraph"), "is-hidden") == "true" {
		o.leaveOut(hiddenText, node)
		return
	}
	o.startParagraph()
	o.look = o.styles.apply(o.look, "paragraph", attribute(node, "style-name"))
	label := o.numbering.next(node)
	o.children(node)
	if !o.look.hidden || o.hasText() {
		o.label = label
	}
	o.endParagraph()
}

// field reads the fields of forms and templates.
func (o *odtReader) field(node *html.Node) {
	switch node.Data {
	case "placeholder":
		o.leaveOut(placeholder, node)
	case "content-control":
		if attribute(node, "showing-place-holder") == "true" && attribute(node, "checkbox") != "true" {
			o.leaveOut(placeholder, node)
		} else {
			o.children(node)
		}
	case "hidden-text":
		o.look.hidden = o.look.hidden || attribute(node, "is-hidden") == "true"
		o.write(cmp.Or(textOf(node), attribute(node, "string-value")))
	case "fieldmark", "fieldmark-start":
		o.wordField(node)
	case "forms":
		for _, control := range outermost(node, func(n *html.Node) bool { return hasAttribute(n, "id") }) {
			o.controls[attribute(control, "id")] = control
		}
	case "control":
		o.control(o.controls[attribute(node, "control")])
	default:
		o.drawing(node)
	}
}

// wordField reads a field of a Word form, as LibreOffice keeps it.
func (o *odtReader) wordField(node *html.Node) {
	parameters := map[string][]string{}
	for _, parameter := range elements(node, "param") {
		name := attribute(parameter, "name")
		parameters[name] = append(parameters[name], attribute(parameter, "value"))
	}
	value := func(name string) string { return cmp.Or(parameters[name]...) }
	switch path.Ext(attribute(node, "type")) {
	case ".FORMCHECKBOX":
		o.tickBox(value("Checkbox_Checked") == "true")
	case ".FORMDROPDOWN":
		entries, chosen := parameters["Dropdown_ListEntry"], integer(value("Dropdown_Selected"), 0)
		if 0 <= chosen && chosen < len(entries) {
			o.writeLiteral(entries[chosen])
		}
	}
}

func (o *odtReader) control(node *html.Node) {
	if node == nil {
		return
	}
	delete(o.controls, attribute(node, "id")) // it is drawn once
	either := func(name string) string { return cmp.Or(attribute(node, "current-"+name), attribute(node, name)) }
	switch node.Data {
	case "checkbox", "radio":
		o.tickBox(either("state") == "checked" || either("selected") == "true")
		o.writeLiteral(attribute(node, "label") + " ")
	case "listbox":
		for _, option := range elements(node, "option") {
			if attribute(option, "current-selected") == "true" {
				o.writeLiteral(" " + attribute(option, "label") + " ")
			}
		}
	case "button":
		o.leftOut.AddText(omit.Control, attribute(node, "label"))
	case "password":
	default:
		o.writeLiteral(" " + cmp.Or(either("value"), attribute(node, "label"), opening(node)) + " ")
	}
}

// drawing reads what is placed in the text, and looks into any other element.
func (o *odtReader) drawing(node *html.Node) {
	switch node.Data {
	case "frame":
		o.frame(node)
	case "custom-shape", "rect", "ellipse", "circle", "caption", "polygon", "path", "line", "connector", "g":
		o.aside(node)
	case "title":
		// That of a drawing is not shown; a field that shows the document's title has the same name.
		if isElement(node.Parent, "p", "h", "span", "a") {
			o.children(node)
		}
	default:
		// The source of an index holds the patterns from which its body was made.
		if !strings.HasSuffix(node.Data, "-source") {
			o.children(node)
		}
	}
}

// frame reads the first of a frame's contents. Any others are pictures of the same.
func (o *odtReader) frame(node *html.Node) {
	description := cmp.Or(textOf(child(node, "title")), textOf(child(node, "desc")), attribute(node, "name"))
	content := first(node, "text-box", "object", "object-ole", "image", "plugin", "table")
	switch {
	case isElement(content, "text-box", "table"):
		o.aside(content)
	case isElement(content, "image"):
		o.count(omit.Picture, description)
	case isElement(content, "object"):
		o.object(content, description)
	case content != nil:
		o.count(embedded, description)
	}
}

// object reads an embedded formula or text.
func (o *odtReader) object(node *html.Node, description string) {
	folder := path.Join(o.folder, attribute(node, "href"))
	content := node
	if node.FirstChild == nil && strings.HasPrefix(folder, o.folder) && len(folder) > len(o.folder) {
		content, _ = o.bundle.part(path.Join(folder, "content.xml")) // if it fails, it is counted below
	}
	switch body := first(content, "body", "math"); {
	case isElement(body, "math"):
		o.formula(body)
	case child(body, "text") != nil:
		o.include(readOpenParts(o.bundle, folder, content, nil))
	default:
		o.count(embedded, description)
	}
}
