package match

import (
	"fmt"
	"slices"
	"strings"

	"upwrite/analysis/say"
)

// Fact is a line of a document's summary.
type Fact struct {
	Label, Text string
	Alarming    bool
	Minor       bool // it can be left out where there is little room
}

// Summary says what the document was compared with and what it lacks, what matters most first.
func (d Document) Summary() []Fact {
	var facts []Fact
	if e := d.Earlier; e != nil && e.SameForm {
		facts = append(facts, Fact{Label: "Same form as", Text: e.Name})
	} else if e != nil {
		facts = append(facts, Fact{Label: "Version of", Text: e.Name})
	}
	missing, doubtful := d.Missing(), d.Doubtful()
	if missing != nil {
		facts = append(facts, Fact{Label: "Missing", Text: strings.Join(missing, ", "), Alarming: true})
	}
	if doubtful != nil {
		facts = append(facts, Fact{Label: "Doubtful", Text: strings.Join(doubtful, ", ")})
	}
	if missing == nil && doubtful == nil && len(d.findings) > 0 {
		facts = append(facts, Fact{Label: "Missing", Text: "no concept that such documents usually have"})
	}
	if d.Earlier != nil && d.Earlier.Breaks > 0 {
		text := "paragraphs break differently in " + say.Count(d.Earlier.Breaks, "place") + ", which is no change"
		facts = append(facts, Fact{Label: "Layout", Text: text, Minor: true})
	}
	if e := d.Structure; e != nil {
		verb := "follows"
		if !d.Fits {
			verb = "follows none; nearest is"
		}
		text := fmt.Sprintf(
			"%s %s (%s; %s alike)",
			verb,
			e.Name,
			say.Count(e.Documents, "document"),
			say.Percent(d.Correspondence),
		)
		facts = append(facts, Fact{Label: "Structure", Text: text, Minor: true})
	}
	if steps := d.OutOfOrder(); steps != nil {
		facts = append(facts, Fact{Label: "Out of order", Text: strings.Join(d.Terms.Paths(steps), ", "), Minor: true})
	}
	return facts
}

// Tally is how many paragraphs of a document are of one kind.
type Tally struct {
	Word  string
	Count int
}

// Word is a paragraph's status as it is read: a change to its number alone is told from the others.
func (p Paragraph) Word() string {
	if p.Renumbered {
		return "renumbered"
	}
	return p.Status.String()
}

// Plainly is a paragraph's Word for a reader. Of a version, "standard" would suggest that the terms are usual ones.
func (d Document) Plainly(word string) string {
	if d.Earlier != nil && word == Standard.String() {
		return "the same"
	}
	return word
}

// Departs reports whether a reader who is looking for changes should stop at the paragraph.
func (p Paragraph) Departs() bool { return p.Status != Standard && (!p.Renumbered || p.Moved) }

// Tallies counts the paragraphs of each kind that such a document can have, the changes first for a version.
func (d Document) Tallies() []Tally {
	statuses := []Status{Standard, Filled, Changed, Novel}
	if d.Earlier != nil {
		statuses = []Status{Changed, Added, Removed, Moved, Standard}
	}
	var tallies []Tally
	for _, status := range statuses {
		tallies = append(tallies, Tally{Word: status.String()})
	}
	for _, p := range d.Paragraphs {
		at := slices.IndexFunc(tallies, func(t Tally) bool { return t.Word == p.Word() })
		if at < 0 {
			at, tallies = len(tallies), append(tallies, Tally{Word: p.Word()})
		}
		tallies[at].Count++
	}
	return tallies
}

// Place says where a paragraph is, or where it was.
func (p Paragraph) Place() string {
	switch {
	case p.Status == Removed:
		return "was ¶ " + say.Number(p.Was)
	case p.Moved:
		return "¶ " + say.Number(p.Number) + ", moved from ¶ " + say.Number(p.Was)
	}
	return "¶ " + say.Number(p.Number)
}
