package documentview

import (
	"strings"

	"upwrite/analysis/concept"
	"upwrite/analysis/say"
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
	title, text := evidence(p, d, id)
	if !roomy && id != concept.Root {
		t.pager.Draw(c.Pane(title, quote.Elided(d.Name, c.W/2), false).Inset(1, 0), text)
		return
	}
	if roomy {
		var below kit.Canvas
		c, below = c.SplitY(c.H * 3 / 5)
		quote.Draw(below.Pane(title, "", false).Inset(1, 0), text)
	}
	t.pager.Draw(c.Pane(quote.Elided(d.Name, c.W-6), "", false).Inset(1, 0), record(p, d, roomy)...)
}

func evidence(p *documents, d document, id concept.ID) (title string, text kit.Text) {
	base, held := p.layout.Value.base, d.Holding(id)
	text = kit.Styled(kit.Plain, base.Corpus.Paragraphs[p.paragraph(d)].Text)
	switch {
	case id == concept.Root:
		return "Its opening", text
	case held.Paragraphs() == 0:
		return base.Tree.Path(id), kit.Styled(kit.Muted, "No paragraph of this document is confirmed or suggested here.")
	}
	status := "suggested"
	if held.Confirmed > 0 {
		status = "confirmed"
	}
	return base.Tree.Path(id) + " · " + quote.Place(base.Corpus, int(held.First)) + " · " + status, text
}

// record is a document as its structure, its columns, its concepts and the values of their slots.
func record(p *documents, d document, roomy bool) []kit.Text {
	base := p.layout.Value.base
	head := kit.Styled(kit.Plain, say.Count(d.End-d.Start, "paragraph")).Add(kit.Muted, ", "+say.Number(d.Named)+" named")
	if d.Text != "" && !roomy {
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
		for _, slot := range p.layout.Arg.templates.Of(held.Concept).Slots {
			switch values := strings.Join(slot.In(d), "; "); {
			case values == "":
			case slot.Name != "":
				line = line.Add(kit.Muted, "  "+slot.Name+": ").Add(kit.Plain, values)
			default:
				line = line.Add(kit.Muted, "  ‹"+quote.Elided(values, 30)+"›")
			}
		}
		if roomy {
			blocks = append(blocks, line)
		} else {
			flow = append(flow, line.Add(kit.Plain, "  ")...)
		}
	}
	return append(blocks, flow)
}
