package curate

import (
	"fmt"
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/say"
)

// NameSlot saves a name for the slot of a concept that has a key, or with no name takes it away.
// A name that another slot of the concept has moves to this one.
func NameSlot(id concept.ID, slot concept.Slot) concept.Plan {
	slot.Name = corpus.Clean(slot.Name)
	return func(e *concept.Editor) (string, error) {
		summary := fmt.Sprintf("named a slot of %s %s", say.Quoted(e.Path(id)), say.Quoted(slot.Name))
		if slot.Name == "" {
			summary = "took the name from a slot of " + say.Quoted(e.Path(id))
		}
		return summary, e.Update(id, func(c *concept.Concept) {
			c.Slots = slices.DeleteFunc(c.Slots, func(s concept.Slot) bool { return s.Key == slot.Key || s.Name == slot.Name })
			if slot.Name != "" {
				c.Slots = append(c.Slots, slot)
			}
		})
	}
}
