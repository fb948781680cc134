package documentview

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"upwrite/analysis/concept"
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
	quoted   quoted
}

type layoutRequest struct {
	base     *knowledge.Base
	slots    *knowledge.Slots // nil until they are found
	question *knowledge.Question
	order    ordering
}

func layOut(_ *pipeline.Run, asked layoutRequest) (*layout, error) {
	return newLayout(asked.base, asked.slots, *asked.question, asked.order), nil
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
	for _, side := range p.sides() {
		*side = without(*side, gone)
	}
	if !reflect.DeepEqual(p.asked, &p.question) {
		p.asked = new(p.question)
	}
	if p.base.Has {
		p.layout.Need(p.host, layOut, layoutRequest{p.base.Value, p.named.Value, p.asked, p.order})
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

func (p *documents) asking() bool { return p.question.Asks() }

func (p *documents) sides() [3]*[]concept.ID {
	return [...]*[]concept.ID{&p.question.Has, &p.question.MayHave, &p.question.Lacks}
}

func (p *documents) Actions() []kit.Action {
	ready := kit.Unless(func() bool { return p.layout.Has }, "the table is not ready yet")
	concepts := kit.Unless(func() bool { return p.host.State.Tree.Len() > 0 }, "there are no concepts yet")
	return slices.Concat(p.grid.columnActions(), []kit.Action{
		{Key: keys.Having, Hint: "has", Help: "Keep those that have the concept; again, that may have it",
			Unavailable: concepts, Do: func() {
				p.ask("Documents that have", &p.question.Has, &p.question.MayHave)
			}},
		{Key: keys.Lacking, Hint: "lacks", Help: "Keep the documents that lack the concept, or stop doing so",
			Unavailable: concepts, Do: func() {
				p.ask("Documents that lack", &p.question.Lacks)
			}},
		{Key: keys.Open, Hint: "read", Help: "Read the document, at the concept under the cursor",
			Unavailable: p.grid.NeedsRow, Do: func() {
				d, _ := p.grid.Selected()
				p.host.Open.Passage(p.passage(d))
			}},
		{Key: keys.Sort, Hint: "sort", Help: "Sort by the column under the cursor, or stop doing so",
			Unavailable: ready, Do: p.sort},
		{Key: keys.Reverse, Help: "Sort by the column under the cursor, in reverse", Unavailable: ready, Do: func() {
			p.sortBy(ordering{p.grid.columns[p.grid.at].key, true})
		}},
		{Key: keys.GoTo, Hint: "find a column", Help: "Find a column of the table by its name", Unavailable: ready,
			Do: p.findColumn},
		{Help: "Let has and lacks go by confirmed paragraphs only, or not", Do: func() {
			p.question.ConfirmedOnly = !p.question.ConfirmedOnly
			if p.question.ConfirmedOnly {
				p.host.Say("has and lacks go by confirmed paragraphs only")
			} else {
				p.host.Say("has and lacks go by suggestions too")
			}
		}},
	}, p.cellActions(), p.compareActions(), p.recordActions(), p.grid.rowActions(),
		quote.Unhinted(coding.ParagraphActions(p.host, p.inSight)...), p.detail.pager.ScrollActions(), []kit.Action{{
			Key: keys.Back, Hint: "all documents", Help: "Stop asking what documents have and lack",
			Unavailable: kit.Unless(p.asking, "all documents are shown"),
			Do:          func() { p.question = knowledge.Question{ConfirmedOnly: p.question.ConfirmedOnly} },
		}})
}

// ask moves the cursor's concept through some sides of the question, and then out of it. Off a concept's column, it
// asks which.
func (p *documents) ask(title string, steps ...*[]concept.ID) {
	toggle := func(id concept.ID) {
		next := 1 + slices.IndexFunc(steps, func(side *[]concept.ID) bool { return slices.Contains(*side, id) })
		for _, side := range p.sides() {
			*side = without(*side, func(other concept.ID) bool { return other == id })
		}
		if next < len(steps) {
			*steps[next] = append(*steps[next], id)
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

func (p *documents) Listing() func() exchange.Table {
	if !p.layout.Has {
		return nil
	}
	grid, rows := listing.Grid{Base: p.layout.Arg.base, Slots: p.layout.Arg.slots}, p.grid.Rows()
	return func() exchange.Table {
		sheet, _ := grid.Sheet(context.Background(), rows) // it fails only if the context ends
		return sheet.Table
	}
}

func (p *documents) Selection() string {
	d, ok := p.grid.Selected()
	switch s := p.subject(); {
	case !ok, !p.layout.Has: // the old rows stay until the new ones are arranged
		return ""
	case s.slot == nil && d.Holding(s.concept).First >= 0:
		paragraph, span := p.passage(d)
		return span.Of(p.host.State.Corpus.Paragraphs[paragraph].Text)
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
	for verb, ids := range p.sides() {
		for _, id := range *ids {
			parts = append(parts, [...]string{"have ", "may have ", "lack "}[verb]+p.host.State.Tree.Concept(id).Name)
		}
	}
	heading := say.Number(len(l.rows)) + " of " + say.Count(len(l.base.Documents), "document") + " " +
		strings.Join(parts, " and ")
	if p.question.ConfirmedOnly {
		return heading + ", confirmed"
	}
	return heading + ", guesses included"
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
		note = strings.TrimPrefix(note+" · ● confirmed ◐ unread ○ suggested ? may have · lacks", " · ")
	}
	inside := table.Pane(p.heading(), note, true)
	p.grid.draw(inside)
	if len(p.layout.Value.rows) == 0 {
		_, empty := inside.SplitY(inside.H / 3)
		empty.Notice("No document fits", "Press esc to see them all.")
	}
	d, _ := p.grid.Selected()
	p.detail.draw(aside, p, d, c.W >= besideFrom)
}
