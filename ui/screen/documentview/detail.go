package documentview

import (
	"strings"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/knowledge"
	"upwrite/analysis/say"
	"upwrite/analysis/suggest"
	"upwrite/ui/kit"
	"upwrite/ui/part/coding"
	"upwrite/ui/part/quote"
)

// detail is the pane that shows the document under the cursor, and the text behind its cell.
type detail struct {
	pager kit.Pager
	shown document
	about concept.ID
}

// draw shows the record over the text where there is room. Otherwise it shows the text on a
// concept's column, and the record elsewhere.
func (t *detail) draw(c kit.Canvas, p *documents, d document, roomy bool) {
	if d == nil {
		c.Pane("", "", false)
		return
	}
	id := p.subject().concept
	if t.shown != d || t.about != id {
		*t = detail{shown: d, about: id}
	}
	note, below := "", c
	if id != concept.Root {
		note = standing(p.layout.Value.base.Standing(id), c.W-6)
	}
	if roomy {
		c, below = c.SplitY(c.H * 3 / 5)
	}
	title, text := evidence(p, d, id, (below.W-4)*(below.H-2)/3)
	if !roomy && id != concept.Root {
		t.pager.Draw(c.Pane(title, note, false).Inset(1, 0), text)
		return
	}
	if roomy {
		quote.Draw(below.Pane(title, note, false).Inset(1, 0), text)
	}
	t.pager.Draw(c.Pane(quote.Elided(d.Name, c.W-6), "", false).Inset(1, 0), record(p, d, roomy)...)
}

// evidence is the text behind the cursor's cell, begun late enough for its passage to show in some cells.
func evidence(p *documents, d document, id concept.ID, cells int) (title string, text kit.Text) {
	base, held := p.layout.Value.base, d.Holding(id)
	paragraph, span := p.passage(d)
	whole := base.Corpus.Paragraphs[paragraph].Text
	if int(span.End-span.Start) == len(whole) {
		span = corpus.Span{}
	}
	text = quote.Around(whole, span, cells)
	if f, ok := p.filling(d); ok {
		return strings.TrimSuffix(p.subject().slot.Name+": "+f.Text()+" · "+f.Status(), " · "), text
	}
	switch {
	case id == concept.Root:
		return "Its opening", text
	case held.Presence == suggest.Lacks:
		return base.Tree.Path(id), kit.Styled(kit.Muted,
			"It probably lacks this: no passage has more than a slight chance.")
	case held.First < 0:
		return base.Tree.Path(id), kit.Styled(kit.Muted,
			"It may have this: confirm some examples, so that documents can be ruled out.")
	}
	heading := base.Tree.Concept(id).Name
	if base.Corpus.Noun() == "paragraph" {
		heading += " · " + quote.Place(base.Corpus, paragraph)
	}
	return heading + " · " + held.Mark(), text
}

// standing says how many documents have a concept, may have it and lack it, and the estimate if that fits.
func standing(s knowledge.Standing, cells int) string {
	text := say.Number(s.Has()-s.Suggested) + " confirmed, " + say.Number(s.Suggested) + " suggested, " +
		say.Number(s.MayHave) + " may, " + say.Number(s.Lacks) + " lack it"
	estimate := "; about " + s.About() + " in all"
	if !s.Estimated() || kit.Width(text+estimate) > cells {
		return text
	}
	return text + estimate
}

// record is a document as its structure, its columns, its concepts and the values of their slots.
func record(p *documents, d document, roomy bool) []kit.Text {
	base := p.layout.Value.base
	head := kit.Styled(kit.Plain, say.Count(d.End-d.Start, "paragraph")).Add(kit.Muted,
		", "+say.Number(d.Named)+" in concepts")
	if d.Text != "" && (!roomy || base.Corpus.Noun() != "paragraph") {
		head = kit.Styled(kit.Plain, d.Text)
	}
	blocks := []kit.Text{head}
	if d.Structure != "" {
		blocks = append(blocks, kit.Styled(kit.Muted, "structure  ").Add(kit.Plain, d.Structure))
	}
	var fields kit.Text
	for _, field := range d.Fields {
		if line := kit.Styled(kit.Muted, field.Name+" ").Add(kit.Plain, field.Value+"   "); roomy {
			blocks = append(blocks, line)
		} else {
			fields = append(fields, line...)
		}
	}
	if fields != nil {
		blocks = append(blocks, fields)
	}
	if base.Tree.Len() == 0 {
		return append(blocks, kit.Styled(kit.Muted, "Each concept will be a column here. "+noConcepts))
	}
	var flow kit.Text
	if roomy {
		blocks = append(blocks, nil)
	}
	for _, held := range d.Concepts() {
		dot := holdingText(held)
		line := kit.Text{dot[len(dot)-1]}.Add(coding.Hue(held.Concept), " "+base.Tree.Concept(held.Concept).Name)
		for _, slot := range p.layout.Arg.slots.Of(held.Concept) {
			f, _ := slot.First(d, base.Scope)
			line = line.Add(kit.Muted, "  "+slot.Name+": ").Add(kit.Plain, f.Text())
		}
		if roomy {
			blocks = append(blocks, line)
		} else {
			flow = append(flow, line.Add(kit.Plain, "  ")...)
		}
	}
	return append(blocks, flow)
}
