package cluster

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"upwrite/analysis/vector"
	"upwrite/analysis/word"
)

// Reason is why a paragraph is set aside.
type Reason uint8

// The reasons.
const (
	kept Reason = iota
	NoWords
	Furniture
	Fragment
	NotProse
	NoSubject
	Unlike
	excluded // by Options.Include; Set.Aside does not list these
)

func (r Reason) String() string {
	return [...]string{
		kept:      "clustered",
		NoWords:   "only numbers or marks",
		Furniture: "repeated from page to page",
		Fragment:  "too short beside the rest",
		NotProse:  "a table, list or signature block",
		NoSubject: "a short reply with no subject",
		Unlike:    "unlike any other paragraph",
		excluded:  "left out of this clustering",
	}[r]
}

// sieve tells page furniture and fragments from text. Each of its tests is against the corpus
// itself, so that where short or repeated lines are the rule, they are the text.
type sieve struct {
	space *vector.Space
	usage *usage
	// prose is set if the corpus is mostly full paragraphs, with at most a minority of repeats.
	prose    bool
	brief    int // words in a row that must name one of the subjects
	subjects subjects
	shortest int // words in a paragraph that is no fragment
}

func newSieve(space *vector.Space, u *usage) sieve {
	const neverFragment, mostFragments = 8, 0.4
	s := sieve{space: space, usage: u}
	lengths := make([]int, space.Rows())
	repeated := 0
	for row := range lengths {
		lengths[row] = len(space.Words(row))
		if s.recursInDocuments(row) {
			repeated += lengths[row] * len(space.Paragraphs(row))
		}
	}
	// A log that comes as a table has no line twice in a document, and may have long ones.
	log := space.Style().Formulaic && space.Index.Corpus.Noun() != "paragraph"
	s.prose = u.inParagraphs() && repeated < u.Total/4 && !log
	if s.prose {
		slices.Sort(lengths)
		s.shortest = min(neverFragment, u.typical/10, lengths[int(mostFragments*float64(len(lengths)))])
	}
	if brief := briefWords(space, u); brief >= max(s.shortest, 1) { // or all brief rows are fragments
		s.brief, s.subjects = brief, findSubjects(space, brief)
	}
	return s
}

func (s sieve) reason(row int) Reason {
	lettered := 0
	for _, id := range s.space.Index.Words(int(s.space.Paragraphs(row)[0])) {
		if !s.usage.words[id].number {
			lettered++
			if lettered > s.usage.typical {
				break
			}
		}
	}
	switch {
	case lettered == 0 && (s.prose || !s.placed(row)):
		return NoWords
	case s.prose && lettered <= s.usage.typical && s.recursInDocuments(row):
		return Furniture
	case lettered < s.shortest:
		return Fragment
	case s.prose && s.isBrokenUp(row):
		return NotProse
	case s.isBrief(row) && !s.subjects.named(s.space, row):
		return NoSubject
	case !s.placed(row):
		return Unlike
	}
	return kept
}

// isBrief is false of a stock message with numbers in it, which is no reply.
func (s sieve) isBrief(row int) bool {
	return s.brief > 0 && len(s.space.Words(row)) <= s.brief && s.space.Mass(row) == 1
}

func (s sieve) placed(row int) bool { return !s.space.Smooth(row).IsZero() }

// recursInDocuments reports whether the documents that hold a row hold it several times each.
func (s sieve) recursInDocuments(row int) bool {
	const times = 3
	paragraphs := s.space.Paragraphs(row)
	return len(paragraphs) >= times && len(paragraphs) >= times*countDocuments(s.space, paragraphs)
}

// countDocuments counts the documents of some paragraphs, which are ascending.
func countDocuments(space *vector.Space, paragraphs []int32) (documents int) {
	last := int32(none)
	for _, p := range paragraphs {
		if doc := space.Index.Corpus.Paragraphs[p].Doc; doc != last {
			last = doc
			documents++
		}
	}
	return documents
}

// isBrokenUp reports whether a row lacks the common words that hold sentences together, and has
// numbers, punctuation and capitals in their place. Prose in another language only lacks the words.
func (s sieve) isBrokenUp(row int) bool {
	x, p := s.space.Index, int(s.space.Paragraphs(row)[0])
	start, end := x.Range(p)
	words, joining, breaks := int(end-start), 0, 0
	for at := start; at < end; at++ {
		w := s.usage.words[x.IDs[at]]
		if w.common && at+1 < end && x.Gaps[at+1] == word.Space {
			joining++
		}
		if w.number || x.Gaps[at] >= word.Pause {
			breaks++
		}
	}
	const leastJoining, mostBreaks = 1.0 / 6, 0.7 // for each word, in prose
	if float64(joining) >= leastJoining*float64(words) {
		return false
	}
	for token := range strings.SplitSeq(x.Corpus.Paragraphs[p].Text, " ") {
		if first, _ := utf8.DecodeRuneInString(token); unicode.IsUpper(first) {
			breaks++
		}
	}
	return float64(breaks) > mostBreaks*float64(words)
}
