package exchange

import (
	"errors"
	"slices"
	"strings"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
)

// codebookColumns is where a table has a codebook's columns, or -1.
type codebookColumns struct{ concept, description, synonyms, id int }

func findCodebookColumns(columns []string) codebookColumns {
	find := func(names ...string) int {
		for _, name := range names {
			at := slices.IndexFunc(columns, func(column string) bool {
				return strings.EqualFold(corpus.Clean(column), name)
			})
			if at >= 0 {
				return at
			}
		}
		return -1
	}
	return codebookColumns{
		concept:     find("concept", "path", "name", "code", "label"),
		description: find("description", "definition"),
		synonyms:    find("synonyms", "other names", "alt_names"),
		id:          find("id"),
	}
}

func cellAt(row []string, at int) string {
	if at < 0 || at >= len(row) {
		return ""
	}
	return corpus.Clean(row[at])
}

// HoldsCodebook reports whether a table lists concepts, and not the paragraphs in them. A codebook may
// number its rows, and those numbers must not be taken for paragraphs: it names each concept once.
func HoldsCodebook(columns []string, rows [][]string) bool {
	at := findCodebookColumns(columns)
	if at.concept < 0 || at.description < 0 && at.synonyms < 0 && len(columns) > 1 {
		return false
	}
	if at.id < 0 {
		return true
	}
	seen := map[string]bool{}
	for _, row := range rows {
		seen[cellAt(row, at.concept)] = true
	}
	hasStatus := slices.ContainsFunc(columns, func(column string) bool { return strings.EqualFold(column, "status") })
	return len(seen) == len(rows) && !hasStatus
}

// ReadCodebookTable reads a table of concepts by their paths, with any descriptions and synonyms.
func ReadCodebookTable(columns []string, rows [][]string) (Vocabulary, error) {
	at := findCodebookColumns(columns)
	var v Vocabulary
	type place struct {
		parent concept.ID
		name   string
	}
	ids := map[place]concept.ID{}
	for _, row := range rows {
		id := concept.Root
		for _, name := range concept.SplitPath(cellAt(row, at.concept)) {
			if name == "" {
				continue
			}
			key := place{id, name}
			if ids[key] == concept.Root {
				ids[key] = v.add(concept.Concept{Parent: id, Name: name})
			}
			id = ids[key]
		}
		if id == concept.Root {
			continue
		}
		c := &v.Concepts[id-1]
		c.Description = strings.TrimSpace(c.Description + " " + cellAt(row, at.description))
		for name := range strings.FieldsFuncSeq(cellAt(row, at.synonyms), func(r rune) bool {
			return r == '|' || r == ';'
		}) {
			c.AltNames = append(c.AltNames, strings.TrimSpace(name))
		}
	}
	if v.Concepts == nil {
		return v, errors.New("no row names a concept")
	}
	return v, nil
}
