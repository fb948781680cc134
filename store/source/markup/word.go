package markup

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"upwrite/store/source/omit"
	"upwrite/store/source/symbol"
)

// DOCX reads a Word document as it would be printed with its tracked changes accepted: with its
// numbers, tables, text boxes, form fields, notes and the documents that it takes in.
func DOCX(data []byte) (Text, error) {
	b, err := openBundle(data)
	if err != nil {
		return Text{}, err
	}
	return readWord(b)
}

// relation leads from one part of a Word document to another.
type relation struct {
	id, kind string // the kind is the last word of its type
	part     string
	external bool
}

func relationsOf(b bundle, part string) ([]relation, error) {
	folder, name := path.Split(part)
	root, err := b.optionalPart(folder + "_rels/" + name + ".rels")
	var relations []relation
	for _, node := range elements(root, "Relationship") {
		relations = append(relations, relation{
			id: attribute(node, "Id"), kind: path.Base(attribute(node, "Type")),
			part: resolve(part, attribute(node, "Target")), external: attribute(node, "TargetMode") == "External",
		})
	}
	return relations, err
}

// related returns the part of a kind, or else where Word usually keeps it.
func related(relations []relation, kind, usual string) string {
	at := slices.IndexFunc(relations, func(r relation) bool { return r.kind == kind })
	if at < 0 {
		return usual
	}
	return relations[at].part
}

type wordReader struct {
	gatherer
	bundle    bundle
	relations map[string]relation // of the part being read, by id
	styles    wordStyles
	numbering wordNumbering

	paragraphStyle string
	fields         []*wordField // those open, outermost first
	autoNumbers    int
	unseenNotes    map[string]bool // by element and id, those whose marks are in text that is left out
}

func readWord(b bundle) (Text, error) {
	relations, err := relationsOf(b, "")
	if err != nil {
		return Text{}, err
	}
	main := related(relations, "officeDocument", "word/document.xml")
	document, err := b.part(main)
	if err != nil {
		return Text{}, err
	}
	relations, err = relationsOf(b, main)
	if err != nil {
		return Text{}, err
	}
	nameOf := func(kind string) string { return related(relations, kind, resolve(main, kind+".xml")) }
	parts := map[string]*html.Node{}
	for _, kind := range []string{"styles", "numbering", "footnotes", "endnotes", "comments"} {
		parts[kind], err = b.optionalPart(nameOf(kind))
		if err != nil {
			return Text{}, err
		}
	}
	w := newWordReader(b, parts["styles"], parts["numbering"])
	w.readPart(main, document)
	w.readPart(nameOf("footnotes"), parts["footnotes"])
	w.readPart(nameOf("endnotes"), parts["endnotes"])
	for _, node := range elements(parts["comments"], "comment") {
		w.leaveOut(comment, node)
	}
	w.countHeaders(relations)
	return w.finish(), nil
}

// readFlatWord reads a Word document that was saved as one XML file, by Word 2003 or by a later one.
func readFlatWord(root *html.Node) (Text, error) {
	b := bundle{parsed: map[string]*html.Node{}, allowance: new(int64)}
	if root.Data == "wordDocument" {
		w := newWordReader(b, child(root, "styles"), nil)
		w.readPart("", child(root, "body"))
		return w.finish(), nil
	}
	for _, part := range elements(root, "part") {
		b.parsed[partKey(attribute(part, "name"))] = child(part, "xmlData")
	}
	return readWord(b)
}

func newWordReader(b bundle, styles, numbering *html.Node) *wordReader {
	w := &wordReader{bundle: b, styles: newWordStyles(styles), unseenNotes: map[string]bool{}}
	w.numbering = newWordNumbering(numbering, w.styles)
	w.element = w.read
	return w
}

func (w *wordReader) readPart(name string, root *html.Node) {
	relations, _ := relationsOf(w.bundle, name) // without them, each embedded part is counted as left out
	w.relations = map[string]relation{}
	for _, r := range relations {
		w.relations[r.id] = r
	}
	w.within(root)
	w.endParagraph()
}

func (w *wordReader) countHeaders(relations []relation) {
	for _, r := range relations {
		if r.kind != "header" && r.kind != "footer" {
			continue
		}
		root, err := w.bundle.part(r.part)
		if err != nil {
			w.count(omit.Header, path.Base(r.part))
			continue
		}
		w.leaveOut(omit.Header, root)
	}
}

// within reads the elements under a node. Only <t> holds the document's text: any other is layout,
// measures and field codes.
func (w *wordReader) within(parent *html.Node) {
	for node := range childElements(parent) {
		outer := w.look
		w.read(node)
		w.look = outer
	}
}

func (w *wordReader) read(node *html.Node) {
	switch node.Data {
	case "p":
		w.paragraph(node)
	case "r":
		w.look = w.styles.lookOf(w.paragraphStyle, child(node, "rPr"))
		w.within(node)
	case "t":
		w.text(textOf(node))
	case "sym":
		w.symbol(attribute(node, "font"), attribute(node, "char"))
	case "symEx":
		code, _ := strconv.ParseInt(attribute(node, "char"), 16, 32)
		w.writeLiteral(string(rune(code)))
	case "tab", "ptab":
		w.writeLiteral(" ")
	case "br", "cr":
		w.lineBreak()
	case "noBreakHyphen":
		w.writeLiteral("-")
	case "oMath":
		w.formula(node)
	case "fldChar", "instrText", "fldSimple":
		w.fieldPart(node)
	case "pPr", "rPr", "sdtPr", "sdtEndPr", "tblPr", "tblGrid", "trPr", "tcPr":
	case "rt":
		w.leaveOut(rubyText, node)
	case "del":
		w.drop(deletedText, opening(node))
		w.unsee(node)
	case "moveFrom": // its text is read where it was moved to
	case "tr", "tc":
		w.rowOrCell(node)
	case "sdt":
		w.contentControl(node)
	case "AlternateContent":
		w.within(understood(node))
	case "footnoteReference", "endnoteReference":
		w.unseenNotes[noteKey(node)] = w.look.hidden
	case "footnote", "endnote":
		w.readNote(node)
	case "hdr", "ftr": // as Word 2003 keeps them
		w.leaveOut(omit.Header, node)
	default:
		w.drawing(node)
	}
}

func (w *wordReader) paragraph(node *html.Node) {
	properties := child(node, "pPr")
	outerStyle := w.paragraphStyle
	w.paragraphStyle = cmp.Or(val(properties, "pStyle"), w.styles.usual)
	mark := child(properties, "rPr")
	markDeleted := child(mark, "del") != nil || child(mark, "moveFrom") != nil
	markHidden := w.styles.lookOf(w.paragraphStyle, mark).hidden
	dropCap := attribute(w.styles.paragraphProperty(w.paragraphStyle, properties, "framePr"), "dropCap")
	isDropCap := dropCap == "drop" || dropCap == "margin"

	w.startParagraph()
	w.within(node)
	// A paragraph whose mark is not shown is one with the next. It has a number only if it is a
	// heading that runs in.
	// Nor has one that only carries the break between two sections.
	isBare := markHidden || child(properties, "sectPr") != nil
	if !markDeleted && !isDropCap && (!isBare || w.hasText()) {
		label := w.numbering.next(w.paragraphStyle, properties)
		w.label = cmp.Or(w.label, label)
	}
	if markDeleted || markHidden || isDropCap {
		if markHidden {
			w.add(" ")
			w.endDropped()
		}
		w.runOn = true
	} else {
		w.endParagraph()
	}
	w.paragraphStyle = outerStyle
}

func (w *wordReader) text(text string) {
	if len(w.fields) > 0 && !isBlank(text) {
		w.fields[len(w.fields)-1].hasResult = true
	}
	if w.look.font == nil && strings.ContainsFunc(text, symbol.IsPrivate) {
		text = strings.Map(w.privateSymbol, text)
	}
	w.write(text)
}

// privateSymbol reads a symbol that has lost its font. Word draws those in Symbol or in Wingdings,
// and the two cannot be told apart, so it stays as it is.
func (w *wordReader) privateSymbol(r rune) rune {
	if symbol.IsPrivate(r) {
		w.leftOut.Add(unknownSymbol, symbol.Unknown("").Describe(r))
	}
	return r
}

func (w *wordReader) symbol(fontName, hexadecimal string) {
	code, _ := strconv.ParseInt(hexadecimal, 16, 32)
	w.writeSymbol(fontName, rune(code))
}

func (w *wordReader) writeSymbol(fontName string, code rune) {
	w.look.font = symbol.Named(fontName)
	if w.look.font == nil && (symbol.IsPrivate(code) || code < ' ') {
		w.look.font, code = symbol.Unknown(fontName), max(code, '!')
	}
	w.write(string(code))
}

func (w *wordReader) rowOrCell(node *html.Node) {
	if child(node, "trPr", "del") != nil || child(node, "tcPr", "cellDel") != nil {
		w.leaveOut(deletedText, node)
		w.unsee(node)
		return
	}
	w.endParagraph()
	w.within(node)
	w.endParagraph()
}

// contentControl reads a field of a modern form. One that is not filled in shows a prompt.
func (w *wordReader) contentControl(node *html.Node) {
	content := child(node, "sdtContent")
	box := child(node, "sdtPr", "checkbox")
	switch {
	case box != nil && first(content, "p") == nil:
		w.tickBox(isOn(child(box, "checked")))
	case box == nil && content != nil && isOn(child(node, "sdtPr", "showingPlcHdr")):
		w.leaveOut(placeholder, content)
	default:
		w.within(content)
	}
}

// understood picks one of several forms of the same content, as ECMA-376 part 3 has it: the first
// choice that needs nothing unknown, or else the fallback.
func understood(alternatives *html.Node) *html.Node {
	isUnknown := func(prefix string) bool { return !slices.Contains([]string{"wps", "wpg", "wpc", "w14", "v"}, prefix) }
	for _, choice := range elements(alternatives, "Choice", "Fallback") {
		if !slices.ContainsFunc(strings.Fields(attribute(choice, "Requires")), isUnknown) {
			return choice
		}
	}
	return child(alternatives, "Choice")
}

// noteKey is the same for a note and for its mark.
func noteKey(node *html.Node) string {
	return strings.TrimSuffix(node.Data, "Reference") + attribute(node, "id")
}

// unsee records the notes whose marks are under a node that is left out.
func (w *wordReader) unsee(node *html.Node) {
	for _, mark := range elements(node, "footnoteReference", "endnoteReference") {
		w.unseenNotes[noteKey(mark)] = true
	}
}

func (w *wordReader) readNote(node *html.Node) {
	switch kind := attribute(node, "type"); {
	case kind != "" && kind != "normal": // the rule above the notes, and the like
	case w.unseenNotes[noteKey(node)]:
		w.leaveOut(hiddenText, node)
	default:
		paragraphs := w.apart(func() { w.within(node) })
		w.notes = append(w.notes, paragraphs...)
	}
}

// val is the value of a property, as Word's are written.
func val(properties *html.Node, name string) string { return attribute(child(properties, name), "val") }

// isOn reads a property that is on or off. One that is present without a value is on.
func isOn(property *html.Node) bool {
	value := attribute(property, "val")
	return property != nil && value != "0" && value != "false" && value != "off"
}
