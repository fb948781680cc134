// Package qda reads a REFI-QDA project (.qdpx), as NVivo, ATLAS.ti, MAXQDA and QualCoder export it:
// its sources as documents, their variables as fields, and its codes, codings and notes as a tree.
package qda

import (
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/store/source/omit"
)

// The fields that a project adds to those of its variables.
const (
	CaseField = "case"
	SetField  = "set"
)

var (
	unreadSource  = omit.Kind{One: "source without text", Many: "sources without text"}
	lostCoding    = omit.Kind{One: "coding that is on no text", Many: "codings that are on no text"}
	strayCoding   = omit.Kind{One: "coding whose code is missing", Many: "codings whose codes are missing"}
	lostNote      = omit.Kind{One: "note whose file is missing", Many: "notes whose files are missing"}
	lostCase      = omit.Kind{One: "case without text", Many: "cases without text"}
	noteOnNothing = omit.Kind{One: "note that is on no text", Many: "notes that are on no text"}
	codeSet       = omit.Kind{One: "set of codes or notes", Many: "sets of codes or notes"}
	lostLink      = omit.Kind{One: "link", Many: "links"}
	lostGraph     = omit.Kind{One: "diagram", Many: "diagrams"}
)

// Options say how to read.
type Options struct {
	Unit     corpus.Unit
	Speakers bool // a source that is laid out as turns is read as turns
	// Document returns the texts of a PDF or a Word file that the project has no plain text for.
	Document func(name string, data []byte) ([]string, error)
}

// Project is what a .qdpx holds. It may have codes and no documents.
type Project struct {
	Documents []corpus.Draft
	Work      *Work
	Note      string
	LeftOut   omit.List
}

// Work is the codes, codings and notes of a project.
type Work struct {
	tree   *concept.Tree
	corpus *corpus.Corpus // whose paragraphs the tree names
	notes  []curate.Note
}

// Onto finds the work's text in a corpus.
func (w *Work) Onto(ours *corpus.Corpus) Found {
	return Found{curate.NewColleague(w.tree, w.corpus, ours), w.notes}
}

// Found is Work whose text has been looked for in a corpus.
type Found struct {
	colleague curate.Colleague
	Notes     []curate.Note // that its Outcome starts with
}

// Import brings the work into that corpus's tree. It changes no decision that is there.
func (f Found) Import(e *concept.Editor) (curate.Outcome, error) {
	outcome, err := f.colleague.Import(e)
	outcome.Notes = slices.Concat(f.Notes, outcome.Notes)
	return outcome, err
}

// reader holds a project while it is read.
type reader struct {
	*project
	Options
	archive archive
	leftOut omit.List
	texts   []*text
	stray   []*selection // that are on no text
}

// text is a document in the making.
type text struct {
	corpus.Draft
	raw     string    // as it is in the file, where positions count
	owners  []*source // the source, and its parts that hold this text
	first   int       // the number of its first paragraph among all
	placed  []*selection
	quoting []*selection // known only by their words
}

// Read reads the bytes of a project.
func Read(data []byte, options Options) (Project, error) {
	members, p, err := openArchive(data)
	if err != nil {
		return Project{}, err
	}
	r := &reader{project: p, Options: options, archive: members}
	r.findTexts()
	places := r.placeSelections()
	r.setFields(places)
	read := Project{}
	for _, t := range r.texts {
		read.Documents = append(read.Documents, t.Draft)
	}
	read.Work, read.Note, err = r.work(corpus.New(read.Documents), places)
	for _, graph := range r.Graphs {
		r.leftOut.Add(lostGraph, omit.Excerpt(graph.Name))
	}
	read.LeftOut = r.leftOut
	return read, err
}
