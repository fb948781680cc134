package listing

import (
	"strings"

	"upwrite/analysis/concept"
	"upwrite/analysis/curate"
)

// Changed lists the decided paragraphs that changed or went. Tree gives the names of concepts.
func Changed(tree *concept.Tree) Fields[curate.Displaced] {
	return Fields[curate.Displaced]{
		Count("id", func(d curate.Displaced) int { return int(d.ID) }),
		Text("doc", func(d curate.Displaced) string { return d.Document }),
		Text("fate", curate.Displaced.Fate),
		Text("decisions", func(d curate.Displaced) string { return strings.Join(d.InWords(tree), ", ") }),
		Text("text", func(d curate.Displaced) string { return d.Text }),
		Text("now", func(d curate.Displaced) string {
			if d.Successor == nil {
				return ""
			}
			return d.Successor.Text
		}),
	}
}
