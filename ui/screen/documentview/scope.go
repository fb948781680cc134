package documentview

import (
	"upwrite/analysis/corpus"
	"upwrite/analysis/group"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/ui/part/scoping"
)

// Offer implements scoping.Offerer for the open page.
func (v *View) Offer() (scoping.Offer, bool) {
	if page, ok := v.pages[v.current()].(scoping.Offerer); ok {
		return page.Offer()
	}
	return scoping.Offer{}, false
}

// Offer is the marked documents or, where the table leaves some out, those that it lists.
func (p *documents) Offer() (scoping.Offer, bool) {
	c, rows, name := p.host.State.Corpus, p.grid.Rows(), "listed"
	if p.grid.HasMarks() {
		rows, name = p.grid.Chosen(), "marked"
	} else if len(rows) == 0 || len(rows) == len(p.host.State.Part().Documents) {
		return scoping.Offer{}, false
	}
	name = say.Count(len(rows), name+" document")
	narrowing := func(r *pipeline.Run, within *corpus.Scope) (*corpus.Scope, error) {
		docs := make([]int32, len(rows))
		for i, row := range rows {
			docs[i] = int32(row.Index)
		}
		return pipeline.Selecting(name, group.Documents(c, docs))(r, within)
	}
	return scoping.Offer{Label: "The " + name, Narrowing: narrowing}, true
}
