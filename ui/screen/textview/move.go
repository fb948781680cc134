package textview

import (
	"context"
	"errors"

	"upwrite/analysis/corpus"
	"upwrite/analysis/say"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
)

func (v *View) moveActions() []kit.Action {
	moves := func(key *keys.Key, help string, move func(way int), way int) kit.Action {
		return kit.Action{Key: key, Help: help, Do: func() { move(way) }}
	}
	return append(kit.MoveActions(func() kit.Mover { return v }),
		moves(keys.Right, "Go to the next character, or word in plain reading", v.byCharacter, 1),
		moves(keys.Left, "Go to the previous character, or word in plain reading", v.byCharacter, -1),
		moves(keys.FarRight, "Go to the next chunk, or sentence in plain reading", v.byChunk, 1),
		moves(keys.FarLeft, "Go to the previous chunk, or sentence in plain reading", v.byChunk, -1),
		moves(keys.NextParagraph, "Go to the next "+v.host.State.Corpus.Noun(), v.byParagraph, 1),
		moves(keys.PreviousParagraph, "Go to the previous "+v.host.State.Corpus.Noun(), v.byParagraph, -1),
		moves(keys.NextDocument, "Go to the next document", v.byDocument, 1),
		moves(keys.PreviousDocument, "Go to the previous document", v.byDocument, -1),
		kit.Action{Key: keys.GoTo, Help: "Go to a document by its name", Do: v.pickDocument},
	)
}

func (v *View) goTo(at place) {
	v.cursor, v.column = at, -1
	if v.anchor != nil && v.anchor.paragraph != at.paragraph {
		v.anchor = nil
	}
}

// Move moves the cursor by lines, keeping to its column.
func (v *View) Move(lines int) {
	way := 1
	if lines < 0 {
		way = -1
	}
	switch {
	case lines >= kit.Far:
		if p, ok := v.page.neighbour(len(v.page.corpus.Paragraphs), -1); ok {
			v.goTo(v.page.last(p))
		}
	case lines <= -kit.Far:
		if p, ok := v.page.neighbour(-1, 1); ok {
			v.goTo(place{p, 0})
		}
	default:
		found, column := v.page.lines(v.cursor, way, way*lines), v.column
		if column < 0 {
			column = kit.Width(v.page.text(v.cursor.paragraph)[found[0].start:v.cursor.offset])
		}
		v.goTo(v.page.atColumn(found[len(found)-1], column))
		v.column = column
	}
}

// PageSize is the number of lines in sight, less one to read on from.
func (v *View) PageSize() int { return v.visible - 1 }

func (v *View) byCharacter(way int) {
	if v.plain {
		v.byUnit(wordsOf, way)
		return
	}
	at, _ := v.page.step(v.cursor, way)
	v.goTo(at)
}

// longestChunk is how far from the cursor, in bytes, a chunk is followed.
const longestChunk = 1 << 10

func (v *View) byChunk(way int) {
	if v.plain {
		v.byUnit(corpus.Sentences, way)
		return
	}
	for range longestChunk {
		v.byCharacter(way)
		if a := v.analysis(); a == nil || a.Starts(v.cursor.paragraph, v.cursor.offset, v.tuner.Threshold()) {
			return
		}
	}
}

func (v *View) byParagraph(way int) {
	p := v.cursor.paragraph
	if way > 0 || v.cursor.offset == 0 {
		p, _ = v.page.neighbour(p, way)
	}
	v.goTo(place{p, 0})
}

func (v *View) byDocument(way int) {
	c := v.page.corpus
	document := c.DocumentOf(v.cursor.paragraph)
	from := document.End - 1
	if way < 0 {
		from = document.Start
	}
	switch p, ok := v.page.neighbour(from, way); {
	case way < 0 && v.cursor != place{document.Start, 0}:
		v.goTo(place{document.Start, 0})
	case ok:
		v.goTo(place{c.DocumentOf(p).Start, 0})
	default:
		v.host.Say("there are no more documents that way")
	}
}

// pickDocument offers the documents nearest the cursor; the picker finds any other by what is typed.
func (v *View) pickDocument() {
	const offered = 2000
	c, picker := v.page.corpus, &kit.Picker{Title: "Go to a document"}
	first := max(0, min(int(c.Paragraphs[v.cursor.paragraph].Doc)-offered/2, len(c.Documents)-offered))
	for doc := first; doc < min(first+offered, len(c.Documents)); doc++ {
		if d := c.Documents[doc]; d.Start < d.End && v.page.scope.HasDocument(doc) {
			picker.Choices = append(picker.Choices, kit.Choice{
				Label: d.Name, Detail: say.Count(d.End-d.Start, "paragraph"), Choose: func() {
					v.goToIn(c, place{d.Start, 0})
				},
			})
		}
	}
	if len(c.Documents) > offered {
		picker.Other = func(typed string) kit.Choice {
			return kit.Choice{Label: typed, Detail: "search all the names", Choose: func() { v.findDocument(typed) }}
		}
	}
	v.host.Pick(picker)
}

// goToIn goes to a place that was chosen some time ago, unless the corpus has changed since.
func (v *View) goToIn(c *corpus.Corpus, at place) {
	if c == v.page.corpus {
		v.goTo(at)
	}
}

func (v *View) findDocument(name string) {
	pg := v.page
	kit.Run(v.host, func(context.Context) (int, error) {
		for doc, d := range pg.corpus.Documents {
			if d.Start < d.End && pg.scope.HasDocument(doc) && kit.Matches(d.Name, name) {
				return d.Start, nil
			}
		}
		return 0, errors.New("no document's name holds " + say.Quoted(name))
	}, func(paragraph int, err error) {
		v.host.Fail(err)
		if err == nil {
			v.goToIn(pg.corpus, place{paragraph, 0})
		}
	})
}
