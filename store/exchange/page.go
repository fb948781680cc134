package exchange

import (
	"embed"
	"fmt"
	"html/template"
	"io"

	"upwrite/analysis/concept"
	"upwrite/analysis/say"
	"upwrite/analysis/structure"
)

//go:embed page
var pageFiles embed.FS

// writePage fills a page. Everything from the corpus passes through html/template, which keeps it
// text; the page has no script, and its policy forbids scripts and all fetching besides.
func writePage(w io.Writer, name string, data any) error {
	pages, err := template.New(name).Funcs(template.FuncMap{
		"number": say.Number, "count": say.Count, "percent": say.Percent,
		"width": func(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) },
	}).ParseFS(pageFiles, "page/*")
	if err != nil {
		return err
	}
	return pages.Execute(w, data)
}

// tag is a concept or a cluster as a page shows it.
type tag struct {
	Name, Path, Colour string
	Share              float64 // of documents that have it, where that is shown
}

// tagger makes the tags of a base's steps, in the colours that the tree has in every export.
type tagger struct {
	*structure.Base
	colours map[concept.ID]string
}

func (t tagger) tag(step structure.Step, share float64) tag {
	colour := t.colours[t.Concept(step)]
	if t.ByClusters() {
		colour = palette[int(step)%len(palette)]
	}
	return tag{t.Name(step), t.Path(step), colour, share}
}

func (t tagger) flow(flow structure.Flow) []tag {
	tags := make([]tag, len(flow.Steps))
	for i, step := range flow.Steps {
		tags[i] = t.tag(step, flow.Presence[i])
	}
	return tags
}

var fitNames = [...]string{structure.Missing: "missing", structure.InOrder: "present", structure.Moved: "moved"}

// place is a step of a flow, as one document holds it.
type place struct {
	tag
	Fit string
}

func placesOf(flow []tag, alignment structure.Alignment) []place {
	places := make([]place, len(alignment.Places))
	for i, p := range alignment.Places {
		places[i] = place{flow[i], fitNames[p.Fit]}
	}
	return places
}

// piece is a stretch of running text, of a kind that the style sheet knows.
type piece struct{ Kind, Text string }

func share(part, whole int) float64 { return float64(part) / float64(max(1, whole)) }

func first[T any](items []T, n int) []T { return items[:min(len(items), n)] }
