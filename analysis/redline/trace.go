package redline

import (
	"hash/maphash"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"upwrite/analysis/corpus"
	"upwrite/analysis/template"
)

// Trace follows the words of one reading of a file into another. The second may have restored or
// dropped some, and may have cut, joined and ordered its paragraphs otherwise.
type Trace struct {
	older, newer traced
	partner      []int32 // by old word, the new one or nowhere
	taken        []bool  // by new word
}

const nowhere = -1

// traced is the words of a reading. A paragraph that is in both readings is one word, to anchor the rest.
type traced struct {
	words      []uint64
	spans      []corpus.Span
	paragraphs []int32 // by word
	starts     []int   // by paragraph, its first word; and one more
}

// NewTrace pairs the words of two readings. Paragraphs with the same ID are taken to be the same.
func NewTrace(older, newer []corpus.Paragraph) *Trace {
	readings := map[corpus.ID]int{}
	for _, reading := range [][]corpus.Paragraph{older, newer} {
		for _, p := range reading {
			readings[p.ID]++
		}
	}
	seed := maphash.MakeSeed()
	t := &Trace{older: wordsOf(older, readings, seed), newer: wordsOf(newer, readings, seed)}
	t.partner, t.taken = make([]int32, len(t.older.words)), make([]bool, len(t.newer.words))
	for i := range t.partner {
		t.partner[i] = nowhere
	}
	// What is in order is paired first. What is left may have moved, as the cells of a table do.
	at := template.Hunk{}
	end := template.Hunk{A0: len(t.partner), B0: len(t.taken)}
	for _, hunk := range append(template.Align(t.older.words, t.newer.words), end) {
		t.pair(at.A1, at.B1, hunk.A0-at.A1)
		at = hunk
	}
	for _, length := range []int{8, 3, 2} {
		t.pairMoved(length)
	}
	return t
}

func wordsOf(paragraphs []corpus.Paragraph, readings map[corpus.ID]int, seed maphash.Seed) traced {
	var t traced
	for i, p := range paragraphs {
		t.starts = append(t.starts, len(t.words))
		add := func(word uint64, start, end int) {
			t.words, t.paragraphs = append(t.words, word), append(t.paragraphs, int32(i))
			t.spans = append(t.spans, corpus.Span{Start: int32(start), End: int32(end)})
		}
		if readings[p.ID] > 1 {
			add(maphash.Comparable(seed, p.ID), 0, len(p.Text))
			continue
		}
		start := -1
		for at, r := range p.Text + " " {
			inWord := unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r)
			if start >= 0 && (!inWord || corpus.Unspaced(r)) {
				add(maphash.String(seed, strings.ToLower(norm.NFKC.String(p.Text[start:at]))), start, at)
				start = -1
			}
			if inWord && start < 0 {
				start = at
			}
		}
	}
	t.starts = append(t.starts, len(t.words))
	return t
}

func (t *Trace) pair(from, to, length int) {
	for i := range length {
		t.partner[from+i], t.taken[to+i] = int32(to+i), true
	}
}

// pairMoved pairs the runs of free words that each reading has as often as the other, in order.
func (t *Trace) pairMoved(length int) {
	oldFree := func(i int) bool { return t.partner[i] == nowhere }
	newFree := func(i int) bool { return !t.taken[i] }
	from, runs := freeRuns(t.older.words, length, oldFree)
	to, _ := freeRuns(t.newer.words, length, newFree)
	for _, run := range runs {
		if len(from[run]) != len(to[run]) {
			continue
		}
		for n, i := range from[run] {
			j := to[run][n]
			for i < len(t.partner) && j < len(t.taken) && oldFree(i) && newFree(j) &&
				t.older.words[i] == t.newer.words[j] {
				t.pair(i, j, 1)
				i, j = i+1, j+1
			}
		}
	}
}

// freeRuns returns where each run of free words starts, by its hash, and the hashes in the order first met.
func freeRuns(words []uint64, length int, isFree func(int) bool) (starts map[uint64][]int, runs []uint64) {
	const multiplier = 0x9e3779b97f4a7c15
	starts = map[uint64][]int{}
	free := 0
	for i := range words {
		free++
		if !isFree(i) {
			free = 0
		}
		if free < length {
			continue
		}
		run := uint64(0)
		for _, word := range words[i+1-length : i+1] {
			run = run*multiplier + word
		}
		if starts[run] == nil {
			runs = append(runs, run)
		}
		starts[run] = append(starts[run], i+1-length)
	}
	return starts, runs
}

// Landing is the paragraph of the new reading in which some old words now are.
type Landing struct {
	Paragraph int
	// Shared means that much of it came from other paragraphs.
	Shared bool
}

// Find says where a span of an old paragraph went. It fails if the words are mostly gone, or are
// spread over several paragraphs.
func (t *Trace) Find(paragraph int, span corpus.Span) (Landing, bool) {
	landed := map[int32]int{}
	all, paired, best := 0, 0, int32(nowhere)
	for i := t.older.starts[paragraph]; i < t.older.starts[paragraph+1]; i++ {
		if t.older.spans[i].End <= span.Start || t.older.spans[i].Start >= span.End {
			continue
		}
		all++
		if t.partner[i] == nowhere {
			continue
		}
		to := t.newer.paragraphs[t.partner[i]]
		paired++
		landed[to]++
		if landed[to] > landed[best] {
			best = to
		}
	}
	if best == nowhere || 3*landed[best] < 2*paired {
		return Landing{}, false
	}
	start, end := t.newer.starts[best], t.newer.starts[best+1]
	inherited := 0
	for _, taken := range t.taken[start:end] {
		if taken {
			inherited++
		}
	}
	// A few words may be shared by chance, so of a short text it takes more than half.
	const fewWords = 5
	n := landed[best]
	isMost := func(of int) bool { return 3*n >= 2*of || n >= fewWords && 2*n >= of }
	return Landing{int(best), 3*n < 2*inherited}, isMost(all) || isMost(end-start)
}

var leadingNumber = sync.OnceValue(func() *regexp.Regexp {
	const (
		number = `(?:\d+|[ivxlc]+|[IVXLC]+|[a-z]|[A-Z])`
		marked = `[(\[]?` + number + `(?:\.` + number + `)*[.)\]]`
		named  = `(?i:article|section|clause|chapter|part|schedule|§) ` + number + `(?:\.\d+)*[.:]?`
	)
	// A bare 1.5 is a clause's number only before a capital: 1.5 million is not.
	return regexp.MustCompile(`^(?:(?:` + marked + `|` + named + `) (.)|\d+(?:\.\d+)+ ([\p{Lu}\p{Lo}“"(]))`)
})

// Unnumbered is a paragraph's text without the number of a clause that it starts with.
func Unnumbered(text string) string {
	match := leadingNumber().FindStringSubmatchIndex(text)
	if match == nil {
		return text
	}
	return text[max(match[2], match[4]):]
}
