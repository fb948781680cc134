package match

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"upwrite/analysis/say"
	"upwrite/analysis/structure"
)

// Verdict says how a document stands to a concept.
type Verdict uint8

// The verdicts.
const (
	Absent   Verdict = iota // it has next to no chance of being there
	Doubtful                // it may be there
	Unusual                 // it is there, but as a known wording edited, far from all of them, or not as preferred
	Reworded                // it is there in words of its own, as near to the known ones as they are to each other
	Valued                  // it is there in known words, with other values
	Usual                   // it is there in known words
)

func (v Verdict) String() string {
	return [...]string{"absent", "doubtful", "unusual", "reworded", "filled", "usual"}[v]
}

// Rarity counts the known documents that have something, of those that could.
type Rarity struct {
	Documents int `json:"documents"`
	Of        int `json:"of"`
}

func (r Rarity) share() float64 { return float64(r.Documents) / float64(max(1, r.Of)) }

func (r Rarity) String() string { return say.Number(r.Documents) + " of " + say.Number(r.Of) }

// Value is a name, date or amount in a concept's text.
type Value struct {
	Slot string `json:"slot,omitempty"` // its name, if the expert has given it one
	Text string `json:"value"`
	Rarity
}

func (v Value) String() string {
	if v.Slot == "" {
		return v.Text
	}
	return v.Slot + ": " + v.Text
}

// Finding is what a document says of one concept.
type Finding struct {
	structure.Expectation
	Path    string
	Verdict Verdict
	Chance  float32 // that the document has the concept or, if it does, that this paragraph is it
	Lost    bool    // the earlier version had it, in words that are gone

	// Paragraph is the place in Document.Paragraphs of the one that departs most, of a doubtful concept's
	// best candidate, or of the one that an absent concept lost from the earlier version. Else it is -1.
	Paragraph  int
	Paragraphs int  // that hold the concept
	Compared        // that paragraph, or of a long one the passage that counts, with the closest wording
	Preferred  bool // that wording is one that the expert prefers

	// Wording counts the documents that word it much like this, of those that have the concept.
	Wording Rarity
	// Rarer is the share of those documents that have a closer relative among the rest than this has.
	Rarer  float64
	Values []Value
}

// Missing reports whether the document should have the concept, and lacks it.
func (f Finding) Missing() bool { return f.Verdict == Absent && f.Expected }

// Status is the verdict in a word, which tells an absence that matters from one that does not.
func (f Finding) Status() string {
	if f.Missing() {
		return "missing"
	}
	return f.Verdict.String()
}

// NeedsReading reports whether the finding is one that the expert should look at.
func (f Finding) NeedsReading() bool {
	return f.Verdict != Usual && (f.Verdict > Doubtful || f.Expected)
}

// Departure orders findings. Its whole part is the kind, from an expected concept that is not there
// down to one that few documents have anyway, and its fraction says how far it goes within the kind.
func (f Finding) Departure() float64 {
	const almost = 0.99
	commonness := f.Wording.share()
	for _, v := range f.Values {
		commonness = min(commonness, v.share())
	}
	var kind, how float64
	switch {
	case f.Lost:
		kind, how = 8, 1-float64(f.Chance)
	case f.Missing():
		kind, how = 7, f.Share
	case f.Verdict == Doubtful && f.Expected:
		kind, how = 6, f.Share*float64(1-f.Chance)
	case f.Verdict == Unusual && f.Preferred:
		kind, how = 5, 1-float64(f.Diff.Shared)
	case f.Verdict == Unusual && f.Diff.Shared >= touched:
		kind, how = 4, 1-float64(f.Diff.Shared)
	case f.Verdict == Unusual:
		kind, how = 4, f.Rarer
	case f.Verdict == Reworded:
		kind, how = 3, f.Rarer
	case f.Verdict == Valued:
		kind, how = 3, 1-commonness
	case f.Verdict == Usual:
		kind, how = 2, 1-commonness
	case f.Verdict == Doubtful:
		kind, how = 1, float64(f.Chance)
	default:
		how = f.Share
	}
	return kind + almost*how
}

func sortFindings(findings []Finding) {
	slices.SortStableFunc(findings, func(a, b Finding) int { return cmp.Compare(b.Departure(), a.Departure()) })
}

// Reason says in a line what the verdict rests on. It gives counts, and quotes only the new document.
func (f Finding) Reason() string {
	var parts []string
	for _, v := range f.Values {
		parts = append(parts, fmt.Sprintf("%s (in %s)", v, v.Rarity))
	}
	others := say.Percent(f.Share) + " of such documents have it"
	if f.Lost {
		others = "the earlier version's wording is gone"
	}
	switch {
	case f.Verdict == Absent:
		return others
	case f.Verdict == Doubtful && f.Paragraph < 0:
		return "the concept has no examples yet to go by"
	case f.Verdict == Doubtful:
		return say.Percent(float64(f.Chance)) + " likely to be there; " + others
	case f.Preferred && f.Verdict == Unusual:
		parts = append(parts, "not the preferred wording, "+say.Percent(min(0.99, float64(f.Diff.Shared)))+" the same")
	case f.Preferred && f.Verdict == Valued:
		parts = append(parts, "the preferred wording with other values")
	case f.Preferred:
		parts = append(parts, "the preferred wording")
	case f.Verdict == Unusual && f.Diff.Shared >= touched:
		parts = append(parts, "a known wording with "+say.Count(len(f.Diff.Edits), "edit"))
	case f.Verdict <= Reworded && f.Wording.Of >= fewWordings:
		adjective, share := "rarer", f.Rarer
		if share < 0.5 {
			adjective, share = "commoner", 1-share
		}
		documents := say.Percent(min(share, 0.99)) + " of " + say.Count(f.Wording.Of, "document")
		parts = append(parts, adjective+" wording than in "+documents)
	}
	if f.Wording.Documents > 0 || f.Wording.Of < fewWordings {
		parts = append(parts, "worded like "+f.Wording.String())
	}
	const sure = 0.9 // below this the reader is told that the concept is only a guess
	if f.Chance < sure {
		parts = append(parts, say.Percent(float64(f.Chance))+" likely to be this concept")
	}
	return strings.Join(parts, "; ")
}
