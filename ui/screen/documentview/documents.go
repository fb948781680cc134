package documentview

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/knowledge"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/store/exchange"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/listing"
	"upwrite/ui/part/coding"
	"upwrite/ui/part/quote"
)

// documents is the page with the document-by-concept table.
type documents struct {
	*known
	grid     *grid[document]
	question knowledge.Question  // its slices are replaced, never written to
	asked    *knowledge.Question // a copy, new whenever it changes
	order    ordering
	layout   kit.QueryFor[layoutRequest, *layout]
	detail   detail
}

type layoutRequest struct {
	base      *knowledge.Base
	templates *knowledge.Templates // nil until they are found
	question  *knowledge.Question
	order     ordering
}

func layOut(r *pipeline.Run, asked layoutRequest) (*layout, error) {
	fields, err := pipeline.Columns(r)
	if err != nil {
		return nil, err
	}
	return newLayout(asked.base, asked.templates, fields, *asked.question, asked.order), nil
}

func newDocuments(k *known) *documents {
	const mostFiltered = 2000 // characters of a document that is one paragraph
	g := newGrid(func(d document) string { return strconv.Itoa(d.Index) }, func(d document) string {
		text := d.Name + " " + d.Structure + " " + kit.Fit(d.Text, mostFiltered)
		for _, field := range d.Fields {
			text += " " + field.Value
		}
		return text
	})
	g.Place = "documents"
	return &documents{known: k, grid: g}
}

func (p *documents) title() string { return "Table" }

func (p *documents) Sync() {
	p.need()
	gone := func(id concept.ID) bool { return !p.host.State.Tree.Has(id) }
	p.question.Has, p.question.Lacks = without(p.question.Has, gone), without(p.question.Lacks, gone)
	if !reflect.DeepEqual(p.asked, &p.question) {
		p.asked = new(p.question)
	}
	if p.base.Has {
		p.layout.Need(p.host, layOut, layoutRequest{p.base.Value, p.templates.Value, p.asked, p.order})
	} else {
		p.layout.Reset()
	}
	l := cmp.Or(p.layout.Value, new(layout))
	p.grid.setColumns(l.columns)
	p.grid.Sync(p.host, l.rows)
}

func without(ids []concept.ID, unwanted func(concept.ID) bool) []concept.ID {
	return slices.DeleteFunc(slices.Clone(ids), unwanted)
}

// subject is that of the cursor's column.
func (p *documents) subject() subject {
	if !p.layout.Has {
		return subject{}
	}
	return p.layout.Value.subjects[p.grid.at]
}

func (p *documents) asking() bool { return len(p.question.Has)+len(p.question.Lacks) > 0 }

func (p *documents) Actions() []kit.Action {
	ready := kit.Unless(func() bool { return p.layout.Has }, "the table is not ready yet")
	concepts := kit.Unless(func() bool { return p.host.State.Tree.Len() > 0 }, "there are no concepts yet")
	return slices.Concat(p.grid.columnActions(), []kit.Action{
		{Key: keys.Having, Hint: "has", Help: "Keep the documents that have the concept, or stop doing so", Unavailable: concepts, Do: func() {
			p.ask("Documents that have", &p.question.Has, &p.question.Lacks)
		}},
		{Key: keys.Lacking, Hint: "lacks", Help: "Keep the documents that lack the concept, or stop doing so", Unavailable: concepts, Do: func() {
			p.ask("Documents that lack", &p.question.Lacks, &p.question.Has)
		}},
		{Key: keys.Open, Hint: "read", Help: "Read the document, at the concept under the cursor", Unavailable: p.grid.NeedsRow, Do: func() {
			d, _ := p.grid.Selected()
			p.host.Open.Passage(p.paragraph(d), corpus.Span{})
		}},
		{Key: keys.Sort, Hint: "sort", Help: "Sort by the column under the cursor, or stop doing so", Unavailable: ready, Do: p.sort},
		{Key: keys.Reverse, Help: "Sort by the column under the cursor, in reverse", Unavailable: ready, Do: func() {
			p.sortBy(ordering{p.grid.columns[p.grid.at].key, true})
		}},
		{Key: keys.GoTo, Hint: "find a column", Help: "Find a column of the table by its name", Unavailable: ready, Do: p.findColumn},
		{Help: "Let has and lacks go by confirmed paragraphs only, or not", Do: func() {
			if p.question.ConfirmedOnly = !p.question.ConfirmedOnly; p.question.ConfirmedOnly {
				p.host.Say("has and lacks go by confirmed paragraphs only")
			} else {
				p.host.Say("has and lacks go by suggestions too")
			}
		}},
	}, p.compareActions(), p.recordActions(), p.grid.rowActions(), quote.Unhinted(coding.ParagraphActions(p.host, p.inSight)...), p.detail.pager.ScrollActions(), []kit.Action{{
		Key: keys.Back, Hint: "all documents", Help: "Stop asking what documents have and lack", Unavailable: kit.Unless(p.asking, "all documents are shown"),
		Do: func() { p.question.Has, p.question.Lacks = nil, nil },
	}})
}

// ask toggles the cursor's concept on one side of the question. Off a concept's column, it asks which.
func (p *documents) ask(title string, side, other *[]concept.ID) {
	toggle := func(id concept.ID) {
		same, was := func(x concept.ID) bool { return x == id }, slices.Contains(*side, id)
		if *side, *other = without(*side, same), without(*other, same); !was {
			*side = append(*side, id)
		}
	}
	if id := p.subject().concept; id != concept.Root {
		toggle(id)
		return
	}
	p.host.Pick(&kit.Picker{Title: title, Choices: coding.Choices(p.host.State.Tree, toggle)})
}

func (p *documents) sort() {
	if order := (ordering{key: p.grid.columns[p.grid.at].key}); order != p.order {
		p.sortBy(order)
	} else {
		p.sortBy(ordering{})
	}
}

func (p *documents) sortBy(order ordering) {
	p.order = order
	p.grid.Move(-kit.Far)
}

func (p *documents) findColumn() {
	picker := &kit.Picker{Title: "Go to a column"}
	for i, s := range p.layout.Value.subjects {
		picker.Choices = append(picker.Choices, kit.Choice{Label: s.name, Choose: func() { p.grid.goTo(i) }})
	}
	p.host.Pick(picker)
}

// paragraph is the one behind the cursor's cell, or else the document's first.
func (p *documents) paragraph(d document) int {
	if held := d.Holding(p.subject().concept); held.Paragraphs() > 0 {
		return int(held.First)
	}
	return d.Start
}

// inSight is the paragraph that the detail shows whole: the one behind a concept's cell, or a document's only one.
func (p *documents) inSight() (index int, ok bool) {
	d, ok := p.grid.Selected()
	if !ok {
		return 0, false
	}
	id := p.subject().concept
	return p.paragraph(d), d.End-d.Start == 1 || id != concept.Root && d.Holding(id).Paragraphs() > 0
}

func (p *documents) Listing() func() exchange.Table {
	if !p.layout.Has {
		return nil
	}
	base, templates, rows := p.layout.Arg.base, p.layout.Arg.templates, p.grid.Rows()
	return func() exchange.Table { return listing.DocumentRows(base, templates, rows) }
}

func (p *documents) Selection() string {
	d, ok := p.grid.Selected()
	switch s := p.subject(); {
	case !ok:
		return ""
	case s.concept != concept.Root && p.grid.columns[p.grid.at].figure && d.Holding(s.concept).Paragraphs() > 0:
		return p.host.State.Corpus.Paragraphs[p.paragraph(d)].Text
	default:
		return s.text(d)
	}
}

// heading says which documents are shown: "12 of 510 documents have X and lack Y".
func (p *documents) heading() string {
	l := p.layout.Value
	if !p.asking() {
		return say.Count(len(l.rows), "document")
	}
	var parts []string
	for verb, ids := range [][]concept.ID{p.question.Has, p.question.Lacks} {
		for _, id := range ids {
			parts = append(parts, [...]string{"have ", "lack "}[verb]+p.host.State.Tree.Concept(id).Name)
		}
	}
	heading := say.Number(len(l.rows)) + " of " + say.Count(len(l.base.Documents), "document") + " " + strings.Join(parts, " and ")
	if p.question.ConfirmedOnly {
		heading += ", confirmed"
	}
	return heading
}

func (p *documents) Draw(c kit.Canvas) {
	if !p.layout.Has {
		p.base.Waiting(c.Pane("Documents", "", true), "reading the documents")
		return
	}
	const besideFrom = 150
	table, aside := c.SplitY(c.H - max(5, c.H/4))
	if c.W >= besideFrom {
		table, aside = c.SplitX(c.W - 56)
	}
	note := p.grid.Note()
	if p.host.State.Tree.Len() > 0 {
		note = strings.TrimPrefix(note+" · ● confirmed ○ suggested", " · ")
	}
	inside := table.Pane(p.heading(), note, true)
	if p.grid.draw(inside); len(p.layout.Value.rows) == 0 {
		_, empty := inside.SplitY(inside.H / 3)
		empty.Notice("No document fits", "Press esc to see them all.")
	}
	d, _ := p.grid.Selected()
	p.detail.draw(aside, p, d, c.W >= besideFrom)
}
