package documentview

import (
	"cmp"
	"fmt"
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/knowledge"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/word"
	"upwrite/store/exchange"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/listing"
)

// The panes of the page of values.
const (
	slotPane kit.Focus = iota
	valuePane
	placePane
	valuePanes = iota
)

// values is the page that says what values each slot takes, and where, and on which the expert corrects them.
type values struct {
	host   *kit.Host
	focus  kit.Focus
	slots  kit.Table[*slotRow]
	counts kit.Table[countRow]
	places kit.Table[listing.Place]
	// The unnamed slots come later than the named, whose answers they must not hold up.
	templates kit.Query[*knowledge.Templates]
	rows      kit.QueryFor[*knowledge.Templates, []*slotRow]
	wanted    string // the slot just named, to go to once it is in the rows
	shown     string // the slot and value whose places are listed

	// ranks keeps the places in the order of doubt that they had on entering their pane. Each answer changes the
	// doubts, and rows would otherwise move under the cursor.
	ranks   *placeRanks
	asked   placeRequest
	listed  []listing.Place
	ordered kit.QueryFor[placeRequest, []listing.Place]
}

type slotRow struct {
	*listing.SlotTally
	concept  string // its name
	template knowledge.Template
	counts   []countRow
	largest  int // of the counts of one value
}

type countRow struct {
	listing.ValueCount
	slot *slotRow
	all  bool
}

type placeRanks struct{ byParagraph map[int32]int }

type placeRequest struct {
	slot  *slotRow
	value string
	ranks *placeRanks
}

func slotKey(id concept.ID, label string) string { return fmt.Sprint(id, " ", word.Fold(label)) }

func (r *slotRow) key() string { return slotKey(r.Concept, r.Label()) }

func (r countRow) key() string {
	if r.Value == nil {
		return "\n" + r.Shown()
	}
	return r.Value.Key
}

func newValues(h *kit.Host) *values {
	p := &values{host: h}
	p.slots = kit.Table[*slotRow]{
		Place: "slots", Key: (*slotRow).key,
		Fields: listing.Via(listing.SlotFields, func(r *slotRow) *listing.SlotTally { return r.SlotTally }),
		Columns: []kit.Column[*slotRow]{
			{Title: "Name", Field: "slot", Draw: drawSlotName},
			{Title: "Concept", Field: "concept", Draw: drawSlotConcept},
			{Title: "Found", Field: "found", Width: 6, From: 34},
			{Title: "Not found", Field: "not_found", Width: 9, From: 56, Style: kit.Muted},
			{Title: "Values", Field: "values", Width: 6, From: 70, Style: kit.Muted},
		},
	}
	p.counts = kit.Table[countRow]{
		Key: countRow.key,
		Columns: []kit.Column[countRow]{
			{Title: "Value", Text: countRow.Shown, Compare: compareCounts, Draw: drawValue},
			{Title: "Count", Width: 7, Value: func(r countRow) float64 { return float64(r.size()) }},
			{Width: 10, From: 36, Draw: drawBar},
		},
	}
	p.places = kit.Table[listing.Place]{
		Headless: true, Fields: listing.PlaceFields,
		Key: func(place listing.Place) string { return fmt.Sprint(place.Paragraph, place.Nth) },
		Match: func(place listing.Place, filter string) bool {
			name := place.Corpus.DocumentOf(int(place.Paragraph)).Name
			return kit.Matches(place.Status()+" "+place.Text()+" "+name+" "+place.Origin().Text, filter)
		},
		Columns: []kit.Column[listing.Place]{{Draw: drawPlace}},
	}
	return p
}

func (p *values) title() string { return "Values" }

func slotRows(r *pipeline.Run, templates *knowledge.Templates) ([]*slotRow, error) {
	named, err := pipeline.Slots(r)
	if err != nil {
		return nil, err
	}
	var rows []*slotRow
	for _, slot := range slices.Concat(named.All(), templates.Unnamed()) {
		if !r.Tree().Has(slot.Concept) {
			continue
		}
		tally := listing.NewSlotTally(r.Corpus(), r.Tree(), slot, r.Scope())
		if slot.Name == "" && tally.Found == 0 {
			continue
		}
		row := &slotRow{SlotTally: tally, concept: r.Tree().Concept(slot.Concept).Name,
			template: templates.Of(slot.Concept)}
		row.counts = []countRow{{listing.ValueCount{SlotTally: tally, Label: "all, doubtful first"}, row, true}}
		for _, count := range tally.ValueCounts() {
			row.counts = append(row.counts, countRow{count, row, false})
			if count.Value != nil {
				row.largest = max(row.largest, tally.Size(count.Count))
			}
		}
		// What is missing matters most, and must not be lost below a thousand values.
		notFound := len(tally.Counts)
		row.counts = slices.Concat(row.counts[:1], row.counts[notFound:], row.counts[1:notFound])
		rows = append(rows, row)
	}
	return rows, nil
}

func (r countRow) size() int {
	switch {
	case r.all:
		return r.Found + r.Size(r.NotFound())
	case r.Label != "":
		return len(r.Documents)
	}
	return r.Size(r.Count)
}

func compareCounts(a, b countRow) int { return knowledge.CompareValues(a.Value, b.Value) }

// placesOf lists where a value stands: in the order of some ranks, and else the doubtful first.
func placesOf(count countRow, ranks *placeRanks) []listing.Place {
	places := count.Places(count.Fillings)
	if count.all {
		places = count.AllPlaces()
	}
	rank := func(place listing.Place) int {
		if ranks == nil {
			return 0
		}
		return ranks.byParagraph[place.Paragraph]
	}
	slices.SortStableFunc(places, func(a, b listing.Place) int {
		return cmp.Or(rank(a)-rank(b), knowledge.ByDoubt(a.Filling, b.Filling))
	})
	return places
}

func (p *values) Sync() {
	h := p.host
	p.templates.Need(h, pipeline.Templates)
	p.rows.Need(h, slotRows, p.templates.Value)
	if p.wanted != "" && p.rows.Fresh() {
		p.slots.Select(p.wanted)
		p.wanted = ""
	}
	p.slots.Sync(h, p.rows.Value)
	slot, ok := p.slots.Selected()
	if !ok {
		slot = new(slotRow)
	}
	if p.focus == slotPane {
		p.counts.Move(-kit.Far)
		p.counts.Unmark()
	}
	p.counts.Sync(h, slot.counts)
	p.syncPlaces()
}

// fewPlaces is the most that are put in order on the screen's goroutine, so that moving over values does not flicker.
const fewPlaces = 2000

func (p *values) syncPlaces() {
	count, ok := p.counts.Selected()
	if !ok {
		p.shown, p.listed, p.asked = "", nil, placeRequest{}
		p.places.Sync(p.host, nil)
		return
	}
	shown := count.slot.key() + count.key()
	if shown != p.shown {
		p.listed = nil // or a key could answer for the value that was selected before
		p.ordered.Reset()
	}
	if shown != p.shown || p.focus != placePane {
		p.ranks, p.shown = nil, shown
		p.places.Move(-kit.Far)
	}
	asked := placeRequest{count.slot, count.key(), p.ranks}
	if count.all && len(count.slot.Fillings) > fewPlaces || len(count.Fillings) > fewPlaces {
		p.ordered.Need(p.host, func(*pipeline.Run, placeRequest) ([]listing.Place, error) {
			return placesOf(count, asked.ranks), nil
		}, asked)
		p.listed = p.ordered.Value
	} else if asked != p.asked {
		p.listed = placesOf(count, p.ranks)
	}
	p.asked = asked
	p.places.Sync(p.host, p.listed)
}

// holdOrder keeps the first places in their order from now on. Nobody checks more in one sitting.
func (p *values) holdOrder() {
	const held = 2000
	if p.ranks != nil {
		return
	}
	p.ranks = &placeRanks{map[int32]int{}}
	for i, place := range p.listed[:min(held, len(p.listed))] {
		p.ranks.byParagraph[place.Paragraph] = i - held
	}
}

func (p *values) Actions() []kit.Action {
	in := func(pane kit.Focus) func() bool { return func() bool { return p.focus == pane } }
	return slices.Concat(
		kit.When(in(placePane), "that works on the paragraphs below: press enter", p.placeActions()...),
		kit.When(in(valuePane), "that works on the values: press tab", p.valueActions()...),
		kit.When(in(slotPane), "that works on the names: press tab", p.slotActions()...),
		p.newSlotActions(),
		[]kit.Action{
			{
				Key: keys.Open, Hint: "open", Help: "Go to the values, their paragraphs, and then the text",
				Unavailable: p.places.NeedsRow, Do: p.open,
			},
			{
				Key: keys.Back, Help: "Go back to the values, and then to the names", Do: func() { p.focus-- },
				Unavailable: kit.Unless(func() bool { return p.focus > slotPane }, "this is the list of names"),
			},
		},
		p.focus.Actions(valuePanes),
		kit.MoveActions(func() kit.Mover { return [...]kit.Mover{&p.slots, &p.counts, &p.places}[p.focus] }),
	)
}

func (p *values) open() {
	if p.focus < placePane {
		p.focus++
		return
	}
	place, _ := p.places.Selected()
	p.host.Open.Passage(int(place.Paragraph), place.Span)
}

func (p *values) Listing() func() exchange.Table {
	switch p.focus {
	case slotPane:
		return p.slots.Listing()
	case placePane:
		return p.places.Listing()
	}
	rows := p.counts.Rows()
	return func() exchange.Table {
		counted := slices.DeleteFunc(slices.Clone(rows), func(r countRow) bool { return r.all })
		return listing.Via(listing.ValueCountFields, func(r countRow) listing.ValueCount {
			return r.ValueCount
		}).Table(counted)
	}
}

func (p *values) Selection() string {
	switch place, ok := p.places.Selected(); {
	case p.focus == placePane && ok:
		return place.Origin().Text
	case p.focus == valuePane:
		return p.counts.Selection()
	}
	return p.slots.Selection()
}
