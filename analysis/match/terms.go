package match

import (
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/knowledge"
	"upwrite/analysis/structure"
	"upwrite/analysis/suggest"
)

// Terms are what the expert has taught a project, over its whole corpus. They are immutable.
type Terms struct {
	Labels *suggest.Labels
	*structure.Base

	slots  *knowledge.Slots
	counts map[*knowledge.Value]int // of documents
	stated map[*knowledge.Slot]int  // documents that have some value there
}

// NewTerms counts the values of the named slots, which may be nil.
func NewTerms(labels *suggest.Labels, structures *structure.Base, slots *knowledge.Slots) *Terms {
	t := &Terms{labels, structures, slots, map[*knowledge.Value]int{}, map[*knowledge.Slot]int{}}
	for _, slot := range slots.All() {
		var documents []int32
		for _, count := range slot.Tally(nil).Counts {
			if count.Value != nil {
				t.counts[count.Value] = len(count.Documents)
				documents = append(documents, count.Documents...)
			}
		}
		slices.Sort(documents)
		t.stated[slot] = len(slices.Compact(documents))
	}
	return t
}

// valuesIn reads a concept's named slots out of the paragraphs that hold it.
func (t *Terms) valuesIn(id concept.ID, held []passage) (values []Value) {
	const mostValues = 5 // of one slot: a log has one on every line
	for _, slot := range t.slots.Of(id) {
		texts := make([]string, len(held))
		for i, p := range held {
			texts[i] = p.whole.source
		}
		var own []Value
		for _, stated := range slot.Read(texts...) {
			v := Value{slot.Name, stated.Value.Text, Rarity{t.counts[stated.Value], t.stated[slot]}}
			if !slices.Contains(own, v) {
				own = append(own, v)
			}
			// The rarest are kept.
			slices.SortStableFunc(own, func(a, b Value) int { return a.Documents - b.Documents })
			own = own[:min(len(own), mostValues)]
		}
		values = append(values, own...)
	}
	return values
}
