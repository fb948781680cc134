package suggest

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/work"
)

// source is why a text is an example, most trusted first.
type source uint8

const (
	answered source = iota // the expert read it, or brought it from a table
	unread                 // it came with a cluster, or in bulk
	caught                 // by a rule
)

// What an example from each source teaches, beside an answer.
var sourceWeights = [...]float32{answered: 1, unread: 0.3, caught: 0.15}

// example is a text, or a span of it, that is or is not in a concept.
type example struct {
	source source
	text   int32
	span   corpus.Span // zero for all of it
	yes    bool
}

func (e example) compare(other example) int {
	return cmp.Or(
		cmp.Compare(e.source, other.source), cmp.Compare(e.text, other.text),
		cmp.Compare(e.span.Start, other.span.Start), cmp.Compare(e.span.End, other.span.End),
		cmp.Compare(e.sign(), other.sign()),
	)
}

func (e example) sign() float32 {
	if e.yes {
		return 1
	}
	return -1
}

// lesson is all that the expert has said of one concept. What is learnt depends on nothing else.
type lesson struct {
	names       []string
	description string
	examples    []example // in order of compare
	effort      effort
}

// effort bounds the work on one concept, so that all of them together cost about the same however many they are.
type effort struct {
	examples   int // of each verdict
	background int // passages drawn from the corpus
	postings   int // the times that its terms may occur in the corpus
	faint      float32
}

// effortFor goes by steps, so that adding a concept seldom has the others learnt again.
func effortFor(concepts int) effort {
	switch {
	case concepts <= 100:
		return effort{examples: 1500, background: 1000, postings: math.MaxInt, faint: 0.005}
	case concepts <= 500:
		return effort{examples: 150, background: 300, postings: 1_000_000, faint: 0.02}
	}
	return effort{examples: 30, background: 100, postings: 150_000, faint: slight}
}

// trim orders the examples and keeps as many as the effort allows, the most trusted first.
func (l *lesson) trim() {
	slices.SortFunc(l.examples, example.compare)
	l.examples = slices.Compact(l.examples)
	var kept []example
	for _, yes := range []bool{true, false} {
		room := l.effort.examples
		for from := answered; from <= caught && room > 0; from++ {
			if from == caught {
				const mostCaught = 60
				room = min(room, mostCaught)
			}
			some := slices.DeleteFunc(slices.Clone(l.examples), func(e example) bool {
				return e.yes != yes || e.source != from
			})
			some = work.Evenly(some, room)
			kept, room = append(kept, some...), room-len(some)
		}
	}
	l.examples = kept
}

// count is the number of examples with a verdict, from a source or a more trusted one.
func (l *lesson) count(yes bool, least source) (n int) {
	for _, e := range l.examples {
		if e.yes == yes && e.source <= least {
			n++
		}
	}
	return n
}

// digest is equal for equal inputs to learning.
type digest [sha256.Size]byte

func (l *lesson) digest() digest {
	data := fmt.Appendf(nil, "%q %q %v", l.names, l.description, l.effort)
	for _, e := range l.examples {
		for _, n := range [...]int32{int32(e.source), e.text, e.span.Start, e.span.End, int32(e.sign())} {
			data = binary.LittleEndian.AppendUint32(data, uint32(n))
		}
	}
	return sha256.Sum256(data)
}

func exampleOf(d concept.Decision, text int) example {
	e := example{source: answered, text: int32(text), span: d.Span, yes: d.Verdict == concept.Confirmed}
	if d.How.Unread() {
		e.source = unread
	}
	return e
}

// exampleText returns the passages that an example is about.
func (b *library) exampleText(e example) text {
	if e.span == (corpus.Span{}) {
		return b.texts[e.text]
	}
	paragraph := b.index.Corpus.Paragraphs[b.index.Distinct[e.text]]
	w, _ := b.read(concept.Passage{Span: e.span}.Of(paragraph.Text))
	return b.textOf(w, false)
}

// nameTerms returns the terms of a name or description that the corpus has.
func (b *library) nameTerms(name string) []term {
	w, _ := b.read(corpus.Clean(strings.ReplaceAll(name, "_", " ")))
	seen, _ := b.termSets.Get().(*termSet)
	defer b.termSets.Put(seen)
	return slices.DeleteFunc(b.appendTerms(nil, w, seen), func(t term) bool { return t == unknownTerm })
}

// ofRows reports whether each document is a single paragraph, as in a table of reports.
func (b *library) ofRows() bool { return b.index.Corpus.Noun() != "paragraph" }
