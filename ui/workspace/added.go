package workspace

import (
	"fmt"
	"strings"

	"upwrite/analysis/curate"
	"upwrite/analysis/say"
	"upwrite/store"
	"upwrite/store/source"
)

// Added is the outcome of reading sources.
type Added struct {
	store.Growth
	// Files are those read or skipped, in order. Files that were there already, unchanged, may be left out.
	Files []source.File

	// Outgrown means that most of the text came after the model was fitted, and it is for the expert to refit.
	Outgrown bool

	// Remarks are on the codes, codings and notes that came with the text.
	Remarks []curate.Note

	work      []string // what came of those, in words
	unchanged int      // files that were left out for that reason
	sequel    string   // what was done about the new text, in words
	sources   []string
	asked     source.Options
	problems  map[string]string // by path, of the files that had been skipped before
}

// Summary says in a line what came in.
func (a Added) Summary() string {
	parts := append([]string{a.String()}, a.work...)
	if a.sequel != "" {
		parts = append(parts, a.sequel)
	}
	if skipped := len(a.Problems()); skipped > 0 {
		parts = append(parts, "skipped "+say.Count(skipped, "file"))
	}
	return strings.Join(parts, ", ")
}

// Failed reports whether the sources gave no text at all, neither new nor known.
func (a Added) Failed() bool { return a.unchanged == 0 && len(a.Problems()) == len(a.Files) }

// Problems says why each skipped file was skipped.
func (a Added) Problems() []error {
	var problems []error
	for _, file := range a.Files {
		if file.Err != nil {
			problems = append(problems, fmt.Errorf("skipped %s: %w", file.Name, file.Err))
		}
	}
	return problems
}
