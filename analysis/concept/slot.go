package concept

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"upwrite/analysis/corpus"
)

// Slot is a fact that the expert has named, to be read from a concept's paragraphs: the place, the notice period.
// With neither a Key nor a Pattern it is learnt from its Answers. Its slices are shared, like a Concept's.
type Slot struct {
	// Key finds a place in the concept's template again, by the words around it. One with … in it is a pattern.
	Key     string `json:"key,omitempty"`
	Pattern string `json:"pattern,omitempty"` // a query that marks a value
	Name    string `json:"name"`

	Per     Per        `json:"per,omitempty"`
	Answers []Answer   `json:"answers,omitempty"` // in order of passage
	Merges  []Synonyms `json:"merges,omitempty"`
}

// Per says what has one value of a slot. The zero Per leaves that to be told from the text.
type Per string

// What may have one value.
const (
	PerDocument  Per = "document"
	PerParagraph Per = "paragraph"
)

// Answer is the expert's word on a slot's value in a paragraph. It holds none of the paragraph's text.
type Answer struct {
	Passage        // the value; the whole paragraph where it is Typed, or there is None
	Typed   string `json:"typed,omitempty"` // a value in other words than the paragraph's
	None    bool   `json:"none,omitempty"`
	Signature
}

// Void reports whether the answer has lost its place, as when its words are edited away in the source.
func (a Answer) Void() bool { return a.Whole() && a.Typed == "" && !a.None }

// Synonyms are spellings that the expert has made one value, which is shown as Name or else as the first of them.
type Synonyms struct {
	Spellings []Digest `json:"spellings"`
	Name      string   `json:"name,omitempty"`
}

// Digest stands for a spelling. Unlike a passage it outlives the paragraph that it came from, and unlike a copy
// it leaves no text behind when a document is erased.
type Digest string

// DigestOf makes the digest of a value's key.
func DigestOf(key string) Digest {
	const kept = 8 // bytes: no two of a million spellings will share them
	sum := sha256.Sum256([]byte(key))
	return Digest(hex.EncodeToString(sum[:kept]))
}

// Learnt reports whether the slot's values come from its examples.
func (s Slot) Learnt() bool { return s.Key == "" && s.Pattern == "" }

// AnswersOn lists the answers about a paragraph.
func (s Slot) AnswersOn(paragraph corpus.ID) []Answer {
	from, _ := slices.BinarySearchFunc(s.Answers, paragraph, func(a Answer, id corpus.ID) int {
		return int(a.Paragraph - id)
	})
	to := from
	for to < len(s.Answers) && s.Answers[to].Paragraph == paragraph {
		to++
	}
	return s.Answers[from:to:to]
}

// FindSlot returns the place in Slots of the one with a name, in any letter case, or -1.
func (c Concept) FindSlot(name string) int {
	name = corpus.Clean(name)
	return slices.IndexFunc(c.Slots, func(s Slot) bool { return strings.EqualFold(s.Name, name) })
}

// SameAs reports whether two records, as of two concepts that merge, are of one slot.
func (s Slot) SameAs(other Slot) bool {
	if s.Learnt() || other.Learnt() {
		return strings.EqualFold(s.Name, other.Name)
	}
	return s.Key == other.Key && s.Pattern == other.Pattern
}

// unitedSlots makes one of the records of each slot. Where they differ, the first stands.
func unitedSlots(slots []Slot) []Slot {
	var united []Slot
	for _, s := range slots {
		s.Answers = sortedAnswers(s.Answers)
		at := slices.IndexFunc(united, s.SameAs)
		if at < 0 {
			united = append(united, s)
			continue
		}
		first := united[at]
		more := slices.DeleteFunc(s.Answers, func(a Answer) bool { return len(first.AnswersOn(a.Paragraph)) > 0 })
		united[at].Answers = sortedAnswers(slices.Concat(first.Answers, more))
		for _, merge := range s.Merges {
			if !slices.ContainsFunc(first.Merges, merge.overlaps) {
				united[at].Merges = append(slices.Clip(united[at].Merges), merge)
			}
		}
	}
	return united
}

func (s Synonyms) overlaps(other Synonyms) bool {
	return slices.ContainsFunc(s.Spellings, func(d Digest) bool { return slices.Contains(other.Spellings, d) })
}

func sortedAnswers(answers []Answer) []Answer {
	return slices.SortedStableFunc(slices.Values(answers), func(a, b Answer) int { return a.Compare(b.Passage) })
}

// RelocatedSlots returns slots with their answers moved or dropped. An answer that is at the new place already stands.
func RelocatedSlots(slots []Slot, move Relocation) []Slot {
	slots = slices.Clone(slots)
	for i, s := range slots {
		slots[i].Answers = sortedAnswers(relocatedAll(s.Answers, func(from Passage) (Passage, bool) {
			to, stays := move(from)
			if !stays || to.Paragraph == from.Paragraph {
				return to, stays
			}
			there := s.AnswersOn(to.Paragraph)
			if len(there) == 0 {
				return to, true
			}
			next, remains := move(there[0].Passage)
			return to, !remains || next.Paragraph != to.Paragraph
		}, func(a *Answer) *Passage { return &a.Passage }))
	}
	return slots
}
