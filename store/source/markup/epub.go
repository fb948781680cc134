package markup

import (
	"errors"
	"path"
	"strings"

	"upwrite/store/source/omit"
)

// EPUB reads a book's chapters in their order, without its table of contents.
func EPUB(data []byte) (Text, error) {
	b, err := openBundle(data)
	if err != nil {
		return Text{}, err
	}
	container, err := b.part("META-INF/container.xml")
	if err != nil {
		return Text{}, err
	}
	contentsPath := attribute(child(container, "container", "rootfiles", "rootfile"), "full-path")
	if contentsPath == "" {
		return Text{}, errors.New("is damaged: it does not say where its contents are")
	}
	contents, err := b.part(contentsPath)
	if err != nil {
		return Text{}, err
	}
	type chapter struct{ name, kind, properties string }
	chapters := map[string]chapter{}
	for _, item := range elements(contents, "item") {
		name := resolve(contentsPath, attribute(item, "href"))
		chapters[attribute(item, "id")] = chapter{name, attribute(item, "media-type"), attribute(item, "properties")}
	}
	var book Text
	read := map[string]bool{"": true}
	for _, reference := range elements(contents, "itemref") {
		c := chapters[attribute(reference, "idref")]
		switch {
		case read[c.name]:
		case strings.Contains(c.properties, "nav"):
			book.LeftOut.Add(omit.Navigation, "the table of contents")
		case !strings.Contains(c.kind, "html"):
			book.LeftOut.AddText(omit.Picture, path.Base(c.name))
		default:
			root, err := b.part(c.name)
			if err != nil {
				return Text{}, err
			}
			text := wholePage(root)
			book.Paragraphs = append(book.Paragraphs, text.Paragraphs...)
			book.LeftOut.Merge(text.LeftOut)
		}
		read[c.name] = true
	}
	return book, nil
}
