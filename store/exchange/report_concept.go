package exchange

import (
	"cmp"
	"slices"
	"strings"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/knowledge"
	"upwrite/analysis/say"
	"upwrite/analysis/suggest"
	"upwrite/analysis/template"
)

type conceptSection struct {
	concept.Concept
	knowledge.Standing
	Paragraphs   suggest.Tally
	Path, Colour string
	Depth        int
	Provenance   []provenance // of documents
	Bar          shares
	Where        [20]float64 // its paragraphs by how far into their documents they stand, with the tallest at 1
	Usually      []piece
	Slots        []slotSection

	Having, Possible list[holder]
	Lacking          list[string]
}

// shares are parts of all the documents.
type shares struct{ Checked, Accepted, Suggested, Possible float64 }

// Has is the share that has a concept.
func (s shares) Has() float64 { return s.Checked + s.Accepted + s.Suggested }

// holder is a document with the passages that it is counted for.
type holder struct {
	Doc, Mark, Class string
	Kinds            string // the concepts below, where the passages are in those
	Quotes           []quotation
	More             int // paragraphs
}

type quotation struct {
	Pieces      []piece
	Mark, Class string
	Doc, Who    string
	Place       int // of its paragraph, from 1; 0 in a document that has no other
}

func classOf(status suggest.Status, how concept.How) string {
	if how.Unread() {
		return "accepted"
	}
	return status.String()
}

func (p *reportPage) conceptSection(c concept.Concept, depth int) *conceptSection {
	standing := p.Standing(c.ID)
	s := &conceptSection{
		Concept: c, Standing: standing, Paragraphs: p.Counts.Total(c.ID), Path: p.Tree.Path(c.ID),
		Colour: p.colours[c.ID],
		Depth:  depth, Provenance: provenanceOf(standing.Confirmed),
	}
	all, by := len(p.Documents), standing.Confirmed
	s.Bar = shares{
		share(by[concept.Read]+by[concept.Import], all), share(by[concept.Cluster]+by[concept.Bulk], all),
		share(standing.Suggested, all), share(standing.MayHave, all),
	}
	p.listHolders(s)
	p.locate(s)
	t := p.Templates.Of(c.ID)
	for _, each := range t.Pieces {
		if each.Kind == template.Filled {
			s.Usually = append(s.Usually, piece{"slot", cmp.Or(t.Slots[each.Slot].Name, each.Text)})
		} else {
			s.Usually = append(s.Usually, piece{"same", each.Text})
		}
	}
	for _, slot := range t.Slots {
		s.Slots = append(s.Slots, p.slotSection(slot))
	}
	return s
}

// listHolders sorts the documents into those that have the concept, the firmest first, may have it, and lack it.
func (p *reportPage) listHolders(s *conceptSection) {
	holders := p.holders[s.ID]
	slices.SortStableFunc(holders, func(a, b *knowledge.Document) int {
		x, y := a.Holding(s.ID), b.Holding(s.ID)
		x.Confirmed, x.Suggested = y.Confirmed, y.Suggested // so that equals stay in the order read
		return knowledge.ByFirmness(x, y)
	})
	room := p.longest
	s.Having = listOf(holders[:s.Has()], p.longest, func(d *knowledge.Document) holder {
		// Paragraphs beyond each document's first share the room that is left.
		h := p.holder(d, s.ID, 1+max(0, room-s.Has()))
		room -= max(0, len(h.Quotes)-1)
		return h
	})
	possible := slices.Clip(holders[s.Has():])
	s.Lacking.Of = s.Lacks
	for _, d := range p.Documents {
		if len(s.Lacking.Entries) == min(p.longest, s.Lacks) && len(possible) >= min(p.longest, s.MayHave) {
			break
		}
		switch h := d.Holding(s.ID); {
		case h.Presence == suggest.Lacks && len(s.Lacking.Entries) < p.longest:
			s.Lacking.Entries = append(s.Lacking.Entries, d.Name)
		case h.Presence == suggest.MayHave && h.First < 0:
			possible = append(possible, d)
		}
	}
	s.Possible = listOf(possible, p.longest, func(d *knowledge.Document) holder { return p.holder(d, s.ID, 1) })
	s.Possible.Of = s.MayHave
}

func (p *reportPage) holder(d *knowledge.Document, id concept.ID, paragraphs int) holder {
	held := d.Holding(id)
	h := holder{Doc: d.Name, Mark: held.Mark(), Class: classOf(held.Status(), held.How)}
	switch {
	case held.Presence == suggest.MayHave && !p.Unsure:
		return h
	case held.Presence == suggest.Has && !held.Own:
		h.Kinds = strings.Join(p.Kinds(d, id), "; ")
		return h
	}
	evidence := p.Evidence(d, id, paragraphs)
	for _, e := range evidence {
		q := p.quotation(e.Paragraph, e.Mark(), classOf(e.Status, e.How))
		q.Pieces, q.Who = []piece{{"same", say.Shorten(p.Words(e), quotedLength)}}, e.Who
		h.Quotes = append(h.Quotes, q)
	}
	h.More = max(0, held.Paragraphs()-paragraphs)
	return h
}

func (p *reportPage) quotation(paragraph int, mark, class string) quotation {
	d := p.Corpus.DocumentOf(paragraph)
	q := quotation{Mark: mark, Class: class, Doc: d.Name}
	if d.End-d.Start > 1 {
		q.Place = paragraph - d.Start + 1
	}
	return q
}

// locate spreads each paragraph over the part of its document that it takes up.
func (p *reportPage) locate(s *conceptSection) {
	if !p.HasPlaces() {
		return
	}
	bins := len(s.Where)
	for _, m := range p.Labels.Members(s.ID, suggest.Suggested) {
		if !p.Scope.Has(int(m.Paragraph)) {
			continue
		}
		d := p.Corpus.DocumentOf(int(m.Paragraph))
		at, length := int(m.Paragraph)-d.Start, d.End-d.Start
		from := at * bins / length
		to := max(from+1, (at+1)*bins/length)
		for bin := from; bin < to; bin++ {
			s.Where[bin] += 1 / float64(to-from)
		}
	}
	if tallest := slices.Max(s.Where[:]); tallest > 0 {
		for bin := range s.Where {
			s.Where[bin] /= tallest
		}
	}
}

type slotSection struct {
	*knowledge.Slot
	Noun           string // what is counted
	Found, Given   int
	Unsure         int
	Values         list[valueRow]
	NotFound       valueRow
	WithoutConcept int
}

type valueRow struct {
	Text    string
	Written []string // where the expert has merged them
	Size    int
	Share   float64 // of the commonest
	Quotes  list[quotation]
}

func (p *reportPage) slotSection(slot *knowledge.Slot) slotSection {
	tally := p.tallies[slot]
	s := slotSection{Slot: slot, Noun: slot.Noun(), Found: tally.Found, WithoutConcept: len(tally.Without)}
	counts, largest := tally.ForReading(), 0
	for _, count := range counts {
		largest = max(largest, tally.Size(count))
		for _, f := range count.Fillings {
			if f.Given && f.Value != nil {
				s.Given++
			} else if f.Unsure() {
				s.Unsure++
			}
		}
	}
	// Each value has a quotation, and the commoner ones share what room is left.
	spare := min(1, share(max(0, p.longest-len(counts)), len(slot.Fillings)))
	if len(slot.Fillings) <= p.longest {
		spare = 1
	}
	row := func(count knowledge.Count) valueRow {
		r := valueRow{Text: count.Text(), Size: tally.Size(count), Share: share(tally.Size(count), largest)}
		if count.Value != nil && count.Value.Merged {
			r.Written = count.Value.Written
		}
		r.Quotes = listOf(count.Fillings, 1+int(spare*float64(len(count.Fillings))), p.quoteValue)
		return r
	}
	s.Values, s.NotFound = listOf(counts[:len(counts)-1], p.longest, row), row(tally.NotFound())
	return s
}

// quoteValue gives the sentence that holds a value, or the start of a paragraph that has none.
func (p *reportPage) quoteValue(f knowledge.Filling) quotation {
	const context = 300 // characters on each side
	class := f.Status()
	if f.Given {
		class = suggest.Confirmed.String()
	}
	q, text := p.quotation(int(f.Paragraph), f.Status(), class), p.Corpus.Paragraphs[f.Paragraph].Text
	if f.Span.Start == f.Span.End {
		q.Pieces = []piece{{"same", say.Shorten(text, 2*context)}}
		return q
	}
	around := corpus.Span{End: int32(len(text))}
	for sentence := range corpus.Sentences(text) {
		if sentence.Start <= f.Span.Start {
			around.Start = sentence.Start
		}
		if sentence.End >= f.Span.End {
			around.End = sentence.End
			break
		}
	}
	before := text[around.Start:f.Span.Start]
	if letters := []rune(before); len(letters) > context {
		before = "…" + string(letters[len(letters)-context:])
	}
	q.Pieces = []piece{{"same", before}, {"slot", f.Span.Of(text)},
		{"same", say.Shorten(text[f.Span.End:around.End], context)}}
	return q
}
