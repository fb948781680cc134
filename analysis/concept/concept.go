// Package concept holds everything that the expert has decided: the tree of concepts, the decisions
// on paragraphs and passages, notes, the structure base, and the marks on words, phrases and separators.
//
// A Tree is immutable. An Editor makes the next Tree and the Edit that leads to it; the store saves
// Edits, and undoes one by applying its inverse.
package concept

import (
	"strings"

	"upwrite/analysis/corpus"
)

// ID names a concept, a note or a saved structure for life.
type ID int64

// Root is the parent of the concepts at the top of the tree. It is no concept itself.
const Root ID = 0

// Concept is a named node in the expert's tree. Its slices are shared: replace them, never write to them.
// A field that points into the text must take part in Concept.relocated.
type Concept struct {
	ID     ID     `json:"id"`
	GUID   string `json:"guid"` // its identifier in exports
	Parent ID     `json:"parent"`
	Rank   int    `json:"rank"` // its place among its siblings
	Name   string `json:"name"`

	Description string   `json:"description,omitempty"`
	AltNames    []string `json:"alt_names,omitempty"`
	Rules       []Rule   `json:"rules,omitempty"`
	Slots       []Slot   `json:"slots,omitempty"`
	// Preferred are the wordings that new documents are held to.
	Preferred []Passage `json:"preferred,omitempty"`
	Audit     Audit     `json:"audit,omitempty"`
}

// StructureKind tells a whole document's order of concepts from a shorter one.
type StructureKind string

// The kinds of structure.
const (
	Skeleton StructureKind = "skeleton"
	Run      StructureKind = "run"
)

// Standing is why a structure is saved.
type Standing string

// The standings of a saved structure.
const (
	Kept      Standing = "kept"
	Dismissed Standing = "dismissed"
	Novel     Standing = "novel" // appended by the program, for the expert to review
)

// Structure is an entry in the structure base. Its steps follow merges and deletions of concepts.
type Structure struct {
	ID         ID            `json:"id"`
	Name       string        `json:"name,omitempty"`
	Kind       StructureKind `json:"kind"`
	Standing   Standing      `json:"standing"`
	Steps      []ID          `json:"steps,omitempty"`
	Paragraphs []corpus.ID   `json:"paragraphs,omitempty"` // the passage that a novel one came from
}

// JoinPath writes names as a path. A slash or backslash inside a name gets a backslash before it.
func JoinPath(names []string) string {
	var path strings.Builder
	for i, name := range names {
		if i > 0 {
			path.WriteByte('/')
		}
		for j := range len(name) {
			if name[j] == '/' || name[j] == '\\' {
				path.WriteByte('\\')
			}
			path.WriteByte(name[j])
		}
	}
	return path.String()
}

// SplitPath reads the clean names of a path. Any other backslash than JoinPath writes stands for itself.
func SplitPath(path string) []string {
	var (
		names []string
		name  []byte
	)
	for i := 0; i < len(path); i++ {
		switch {
		case path[i] == '/':
			names, name = append(names, corpus.Clean(string(name))), name[:0]
			continue
		case strings.HasPrefix(path[i:], `\/`), strings.HasPrefix(path[i:], `\\`):
			i++
		}
		name = append(name, path[i])
	}
	return append(names, corpus.Clean(string(name)))
}
