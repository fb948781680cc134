package listing

import (
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/knowledge"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/value"
	"upwrite/store/exchange"
)

// SlotTally is a slot with its values in the documents in scope.
type SlotTally struct {
	*knowledge.Slot
	knowledge.Tally
	Path   string // of its concept
	Corpus *corpus.Corpus
}

// NewSlotTally counts a slot's values in a scope.
func NewSlotTally(c *corpus.Corpus, tree *concept.Tree, slot *knowledge.Slot, scope *corpus.Scope) *SlotTally {
	return &SlotTally{slot, slot.Tally(scope), tree.Path(slot.Concept), c}
}

// SlotFields lists slots.
var SlotFields = Fields[*SlotTally]{
	Text("concept", func(s *SlotTally) string { return s.Path }),
	Text("slot", func(s *SlotTally) string { return s.Label() }),
	Text("source", func(s *SlotTally) string { return s.Source() }),
	Count("values", func(s *SlotTally) int { return len(s.Counts) - 1 }),
	Count("found", func(s *SlotTally) int { return s.Found }),
	Count("not_found", func(s *SlotTally) int { return s.Size(s.NotFound()) }),
}

// ValueCount is a row of a slot's values.
type ValueCount struct {
	*SlotTally
	knowledge.Count
	// Label stands in for the value in a row that is about no one value.
	Label string
}

// Shown is the value, "not found", or the row's Label.
func (v ValueCount) Shown() string {
	if v.Label != "" {
		return v.Label
	}
	return v.Text()
}

// ValueCounts lists the values for reading, "not found", and then the documents without the concept if there are any.
func (s *SlotTally) ValueCounts() []ValueCount {
	var rows []ValueCount
	for _, count := range s.ForReading() {
		rows = append(rows, ValueCount{SlotTally: s, Count: count})
	}
	if len(s.Without) > 0 {
		rows = append(rows, ValueCount{s, knowledge.Count{Documents: s.Without}, knowledge.WithoutConcept})
	}
	return rows
}

// ValueCountFields lists values with their documents.
var ValueCountFields = Fields[ValueCount]{
	Text("concept", func(v ValueCount) string { return v.Path }),
	Text("slot", func(v ValueCount) string { return v.Slot.Label() }),
	Text("value", ValueCount.Shown),
	Count("documents", func(v ValueCount) int { return len(v.Documents) }),
	Value("docs", func(v ValueCount) any {
		names := make([]string, len(v.Documents))
		for i, doc := range v.Documents {
			names[i] = v.Corpus.Documents[doc].Name
		}
		return names
	}),
	Value("found", func(v ValueCount) any { return v.Value != nil }),
	Count("paragraphs", func(v ValueCount) int { return len(v.Fillings) }),
	Count("given", func(v ValueCount) int { return v.Given }),
	Value("written", func(v ValueCount) any {
		if v.Value == nil {
			return []string(nil)
		}
		return v.Value.Written
	}),
}

// Place is a value where it stands, or a paragraph in which none was found.
type Place struct {
	*SlotTally
	knowledge.Filling
}

// Origin is the paragraph.
func (p Place) Origin() corpus.Paragraph { return p.Corpus.Paragraphs[p.Paragraph] }

// Places lists some of a slot's fillings.
func (s *SlotTally) Places(fillings []knowledge.Filling) []Place {
	places := make([]Place, len(fillings))
	for i, f := range fillings {
		places[i] = Place{s, f}
	}
	return places
}

// AllPlaces lists the fillings that were counted, in reading order.
func (s *SlotTally) AllPlaces() []Place {
	var fillings []knowledge.Filling
	for _, count := range s.Counts {
		fillings = append(fillings, count.Fillings...)
	}
	slices.SortFunc(fillings, knowledge.InReadingOrder)
	return s.Places(fillings)
}

// PlaceFields lists values one by one, in a table that can be corrected and imported: see exchange.ReadValues.
var PlaceFields = Fields[Place]{
	Value("id", func(p Place) any { return int(p.Origin().ID) }),
	Text("doc", func(p Place) string { return p.Corpus.DocumentOf(int(p.Paragraph)).Name }),
	Text("concept", func(p Place) string { return p.Path }),
	Text("slot", func(p Place) string { return p.Label() }),
	Text("value", Place.Text),
	Text("status", Place.Status),
	Text("written", func(p Place) string { return p.Span.Of(p.Origin().Text) }),
	Text("kind", func(p Place) string {
		if p.Value == nil {
			return ""
		}
		return p.Value.Kind.String()
	}),
	Value("number", func(p Place) any {
		if p.Value == nil || p.Value.Kind == value.Text {
			return nil
		}
		return p.Value.Size
	}),
	Text("text", func(p Place) string { return p.Origin().Text }),
	Text("exported", Place.Text),
}

// NamedSlots counts the named slots in the documents in scope.
func NamedSlots(r *pipeline.Run) ([]*SlotTally, error) {
	slots, err := pipeline.Slots(r)
	var tallies []*SlotTally
	for _, slot := range slots.All() {
		tallies = append(tallies, NewSlotTally(r.Corpus(), r.Tree(), slot, r.Scope()))
	}
	return tallies, err
}

// Values lists each value of each named slot where it stands.
func Values(r *pipeline.Run) (exchange.Table, error) {
	tallies, err := NamedSlots(r)
	return ValueTable(tallies), err
}

// ValueTable is Values for some slots.
func ValueTable(tallies []*SlotTally) exchange.Table {
	var places []Place
	for _, tally := range tallies {
		places = append(places, tally.AllPlaces()...)
	}
	table := PlaceFields.Table(places)
	table.Title = "Values"
	return table
}

// ValueCountTable lists the ValueCounts of some slots.
func ValueCountTable(tallies []*SlotTally) exchange.Table {
	var rows []ValueCount
	for _, tally := range tallies {
		rows = append(rows, tally.ValueCounts()...)
	}
	return ValueCountFields.Table(rows)
}
