// Package markup reads the documents that mark their paragraphs: HTML, Markdown, XML, Word,
// OpenDocument and EPUB.
//
// Each is parsed into the same kind of tree. A reader for the format walks the tree and tells a
// gatherer what a person would see, and what it passes over. Notes follow the main text.
package markup

import (
	"upwrite/analysis/corpus"
	"upwrite/store/source/omit"
)

// Text is what was read of one document.
type Text struct {
	Paragraphs []string // with \n for a line break inside one
	LeftOut    omit.List

	// A patent has these too.
	Name     string // its number
	Fields   []corpus.Field
	Sections []string // the part of the patent that each paragraph is in
}

// The things that several formats leave out.
var (
	hiddenText    = omit.Kind{One: "hidden passage", Many: "hidden passages"}
	struckText    = omit.Kind{One: "struck-out passage", Many: "struck-out passages"}
	deletedText   = omit.Kind{One: "deleted passage", Many: "deleted passages"}
	placeholder   = omit.Kind{One: "prompt of an unfilled field", Many: "prompts of unfilled fields"}
	comment       = omit.Kind{One: "comment", Many: "comments"}
	rubyText      = omit.Kind{One: "pronunciation guide", Many: "pronunciation guides"}
	embedded      = omit.Kind{One: "embedded object", Many: "embedded objects"}
	unknownSymbol = omit.Kind{One: "unknown symbol", Many: "unknown symbols"}
)
