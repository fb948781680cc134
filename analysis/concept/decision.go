package concept

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"upwrite/analysis/corpus"
)

// Verdict is where a paragraph or passage stands with a concept.
type Verdict uint8

// The verdicts, weakest first. Their numbers are saved in project files.
const (
	Undecided Verdict = iota
	Nominated         // came with a named cluster from outside its core: suggested until the expert decides
	Rejected
	Confirmed
)

// Decided reports whether the verdict is the expert's own.
func (v Verdict) Decided() bool { return v == Rejected || v == Confirmed }

func (v Verdict) String() string {
	return [...]string{"undecided", "nominated", "rejected", "confirmed"}[v]
}

// How is the way in which a decision was made. The zero How belongs to no decision.
type How uint8

// The ways of deciding, by how much of the expert's attention each shows, least first.
const (
	Cluster How = iota + 1 // it came with a cluster's core, or with a wording
	Bulk                   // it was accepted among many, such as all above a confidence
	Import                 // it came from a table or another program
	Read                   // it was on screen, or named by its id
)

// Hows lists the ways of deciding in the order that tables show them.
var Hows = [...]How{Read, Cluster, Bulk, Import}

var howNames = [...]string{"", "cluster", "bulk", "import", "read"}

func (h How) String() string { return howNames[h] }

// InWords follows a count of decisions: "12 with a cluster".
func (h How) InWords() string {
	return [...]string{"", "with a cluster", "in bulk", "imported", "read"}[h]
}

// Unread reports whether a decision came with many others, so that nobody need have seen its text.
func (h How) Unread() bool { return h == Cluster || h == Bulk }

// ParseHow reads what String writes for a decision.
func ParseHow(name string) (How, error) {
	at := slices.Index(howNames[:], name)
	if at <= 0 {
		return 0, fmt.Errorf("%q is no way of deciding: use read, cluster, bulk or import", name)
	}
	return How(at), nil
}

// MarshalText writes the name.
func (h How) MarshalText() ([]byte, error) { return []byte(h.String()), nil }

// UnmarshalText reads the name.
func (h *How) UnmarshalText(name []byte) (err error) {
	*h, err = ParseHow(string(name))
	return err
}

// Signature says who did something, and when. Either may be unknown, and is then zero.
type Signature struct {
	Who  string `json:"who,omitempty"`
	When int64  `json:"when,omitempty"` // Unix seconds
}

// Time is When in UTC, or the zero Time if that is unknown.
func (s Signature) Time() time.Time {
	if s.When == 0 {
		return time.Time{}
	}
	return time.Unix(s.When, 0).UTC()
}

// Ruling is a verdict with its provenance. That of Undecided is the zero Ruling.
type Ruling struct {
	Verdict Verdict `json:"verdict"`
	How     How     `json:"how,omitempty"`
	Signature
}

// outranks orders rulings by verdict, and then by the attention behind them.
func (r Ruling) outranks(other Ruling) bool {
	return cmp.Or(cmp.Compare(r.Verdict, other.Verdict), cmp.Compare(r.How, other.How)) > 0
}

// Passage is a stretch of a paragraph's text, in bytes. With the zero Span it is the whole paragraph.
type Passage struct {
	Paragraph corpus.ID   `json:"paragraph"`
	Span      corpus.Span `json:"span,omitzero"`
}

// PassageOf names a span of a paragraph. One that covers all its text is the whole paragraph.
func PassageOf(paragraph corpus.Paragraph, span corpus.Span) Passage {
	if span.Start == span.End || span.Start == 0 && int(span.End) == len(paragraph.Text) {
		span = corpus.Span{}
	}
	return Passage{paragraph.ID, span}
}

// Whole reports whether the passage is all of its paragraph.
func (p Passage) Whole() bool { return p.Span == corpus.Span{} }

// In returns the bytes that the passage covers in its paragraph's text.
func (p Passage) In(text string) corpus.Span {
	size := int32(len(text))
	if p.Whole() {
		return corpus.Span{End: size}
	}
	return corpus.Span{Start: min(p.Span.Start, size), End: min(p.Span.End, size)}
}

// Of returns the passage's part of its paragraph's text.
func (p Passage) Of(text string) string { return p.In(text).Of(text) }

// Compare orders passages by paragraph, and in one paragraph the whole first and then by place.
func (p Passage) Compare(other Passage) int {
	return cmp.Or(cmp.Compare(p.Paragraph, other.Paragraph), compareSpans(p.Span, other.Span))
}

func compareSpans(a, b corpus.Span) int {
	return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End))
}

func (p Passage) valid() bool {
	return p.Paragraph >= 0 && (p.Whole() || 0 <= p.Span.Start && p.Span.Start < p.Span.End)
}

// Decision is a ruling on a concept and a paragraph, or a passage of one.
type Decision struct {
	Concept ID
	Passage
	Ruling
}

func (d Decision) valid() bool {
	return d.Passage.valid() && d.Verdict <= Confirmed && d.How <= Read && (d.How == 0) == (d.Verdict == Undecided)
}
