package knowledge

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/say"
	"upwrite/analysis/suggest"
	"upwrite/analysis/template"
	"upwrite/analysis/value"
	"upwrite/analysis/work"
)

// Slots is the slots that the expert has named, read from the whole corpus. It is immutable; a nil Slots has none.
type Slots struct {
	all       []*Slot
	byConcept map[concept.ID][]*Slot
}

// All lists the slots in the order of their concepts. The slice is shared.
func (s *Slots) All() []*Slot {
	if s == nil {
		return nil
	}
	return s.all
}

// Of lists the slots of a concept itself. The slice is shared.
func (s *Slots) Of(id concept.ID) []*Slot {
	if s == nil {
		return nil
	}
	return s.byConcept[id]
}

// Named returns the slot of a concept that has a name, or nil.
func (s *Slots) Named(id concept.ID, name string) *Slot {
	at := slices.IndexFunc(s.Of(id), func(slot *Slot) bool { return strings.EqualFold(slot.Name, corpus.Clean(name)) })
	if at < 0 {
		return nil
	}
	return s.Of(id)[at]
}

// ReadSlots reads each named slot from the paragraphs that are confirmed or suggested in its concept or below it.
// It takes over from an earlier result, which may be nil, the work on slots whose text and answers are the same.
func ReadSlots(ctx context.Context, labels *suggest.Labels, earlier *Slots) (*Slots, error) {
	slots, total := &Slots{byConcept: map[concept.ID][]*Slot{}}, 0
	for c := range labels.Tree().Walk(concept.Root) {
		total += len(c.Slots)
	}
	for c := range labels.Tree().Walk(concept.Root) {
		if len(c.Slots) == 0 {
			continue
		}
		members := membersOf(labels, c.ID)
		for _, saved := range c.Slots {
			done := float64(len(slots.all))
			stage := work.Stage(ctx, done/float64(total), (done+1)/float64(total))
			x, err := extract(stage, labels, c, saved, members, earlier.Of(c.ID))
			if err != nil {
				return nil, fmt.Errorf("reading %s: %w", say.Quoted(saved.Name), err)
			}
			slot := newSlot(c.ID, saved, x)
			slots.all, slots.byConcept[c.ID] = append(slots.all, slot), append(slots.byConcept[c.ID], slot)
		}
	}
	return slots, nil
}

// membersOf lists a concept's paragraphs in reading order.
func membersOf(labels *suggest.Labels, id concept.ID) []member {
	var members []member
	for _, m := range labels.Members(id, suggest.Suggested) {
		members = append(members, member{m.Paragraph, m.Status == suggest.Confirmed})
	}
	slices.SortFunc(members, func(a, b member) int { return int(a.paragraph - b.paragraph) })
	return members
}

func extract(
	ctx context.Context, labels *suggest.Labels, c concept.Concept, saved concept.Slot, members []member,
	earlier []*Slot,
) (*extraction, error) {
	x := &extraction{corpus: labels.Corpus(), saved: saved, members: withAnswered(labels, c.ID, saved, members)}
	for _, old := range earlier {
		if old.serves(x.corpus, saved, x.members) {
			return old.extraction, nil
		}
	}
	index := labels.Index()
	if !saved.Learnt() {
		x.finder = patternFinder(saved, index.Split)
	}
	if saved.Key != "" && !strings.Contains(saved.Key, gap) {
		shape, err := template.New(ctx, index, ownParagraphs(labels)[c.ID])
		if err != nil {
			return nil, err
		}
		// A name whose place the template has lost lives on as a pattern.
		if at, found := shape.Find(saved.Key); found {
			x.finder = templateFinder(shape, at)
			if shape.Slots[at].Fact {
				x.finder, x.seeds = nil, seedsOf(x.corpus, shape, at)
			}
		}
	}
	return x, x.run(ctx)
}

// seedsOf makes examples of a template's commonest values, from which to learn the other wordings too.
func seedsOf(c *corpus.Corpus, shape *template.Template, slot int) []value.Example {
	const enough = 5
	var seeds []value.Example
	values := shape.Slots[slot].Values
	for _, v := range values[:min(enough, len(values))] {
		// A value that does not recur, where others do, is likely a misreading.
		if len(v.Paragraphs) > 1 || len(values[0].Paragraphs) == 1 {
			text := c.Paragraphs[v.Paragraphs[0]].Text
			seeds = append(seeds, value.Example{Text: text, Spans: []corpus.Span{shape.Spans(text)[slot]}})
		}
	}
	return seeds
}

// withAnswered adds the paragraphs that have an answer and have since left the concept, unless they
// were rejected: the expert's word does not come and go with a suggestion.
func withAnswered(labels *suggest.Labels, id concept.ID, saved concept.Slot, members []member) []member {
	byParagraph := func(m member, p int32) int { return int(m.paragraph - p) }
	var more []member
	for _, a := range saved.Answers {
		p, here := labels.Corpus().Index(a.Paragraph)
		if !here || a.Void() || labels.Tree().Verdict(id, a.Paragraph) == concept.Rejected {
			continue
		}
		if _, found := slices.BinarySearchFunc(members, int32(p), byParagraph); !found {
			more = append(more, member{paragraph: int32(p)})
		}
	}
	if more == nil {
		return members
	}
	all := slices.Concat(members, more)
	slices.SortFunc(all, func(a, b member) int { return byParagraph(a, b.paragraph) })
	return slices.Compact(all)
}

// Stated is a slot's value in a text that is not in the corpus.
type Stated struct {
	Slot      *Slot
	Paragraph int // among those that were read
	Span      corpus.Span
	// Value is one of the slot's Values if Known, and else new.
	Value *Value
	Known bool
}

// Read finds the slot's values in the paragraphs that a new document has of its concept.
func (s *Slot) Read(texts ...string) []Stated {
	var found []value.Found
	if s.PerParagraph {
		for p, text := range texts {
			for _, f := range s.finder(text) {
				f.Paragraph = p
				found = append(found, f)
			}
		}
	} else {
		found = s.finder(texts...)
		if s.single() {
			found = found[:min(1, len(found))]
		}
	}
	var stated []Stated
	for _, f := range found {
		written := f.Of(texts[f.Paragraph])
		v, known := s.Find(written)
		if !known {
			v = &Value{Value: value.Parse(written), Written: []string{written}}
		}
		stated = append(stated, Stated{s, f.Paragraph, f.Span, v, known})
	}
	return stated
}
