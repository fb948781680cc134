// Package cluster groups paragraphs of one kind, and says what each group is.
//
// Grow divides a vector space into many small leaves and records the order in which they merge.
// That takes a moment, once. Cutting the Tree into any number of clusters is then quick, and gives
// a Set: each cluster with its label, the core that shares its phrases, and the rest that resemble it.
package cluster

import (
	"context"
	"math"
	"slices"

	"upwrite/analysis/vector"
	"upwrite/analysis/word"
	"upwrite/analysis/work"
)

// Options say what to cluster. The zero value is everything.
type Options struct {
	// Include, if set, picks the paragraphs to cluster, by index. It is called once for each.
	Include func(paragraph int) bool
	// Banned phrases draw no paragraphs together, and are in no label.
	Banned []string
	// Pinned phrases each get a cluster, whose core is the paragraphs that hold them.
	Pinned []string
}

// Tree holds the clusters of a corpus at every grain. It is immutable.
type Tree struct {
	points
	usage    *usage
	included []bool   // by paragraph; nil for all
	reasons  []Reason // by row
	pins     []pin
	// By row, since they are asked for in no order: its first paragraph's document, and its fullness,
	// which is 1 for half the typical length or more, and less for a shorter row.
	documents []int32
	fullness  []float32

	leaves [][]int32 // rows
	merges []merge
}

// pin is a pinned phrase and the rows that hold it and no earlier one.
type pin struct {
	phrase
	rows []int32
}

// mostLeaves bounds the cost of merging, whatever the size of the corpus.
const mostLeaves = 1500

// Grow builds the tree of a space.
func Grow(ctx context.Context, space *vector.Space, options Options) (*Tree, error) {
	t, rows, err := prepare(work.Stage(ctx, 0, 0.2), space, options)
	if err != nil {
		return nil, err
	}
	// Small corpora are divided further, down to single rows, so that the dial has somewhere to go.
	const rowsPerLeaf, fewestLeaves, steps = 8, 200, 3
	leaves := min(max(len(rows)/rowsPerLeaf, fewestLeaves), mostLeaves)
	if space.Style().Formulaic {
		leaves = min(len(rows), mostLeaves) // any row may be an event of its own
	}
	groups, err := t.divide(work.Stage(ctx, 0.2, 0.5), rows, leaves)
	if err != nil {
		return nil, err
	}
	groups, err = t.settle(work.Stage(ctx, 0.5, 0.7), groups, steps)
	if err != nil {
		return nil, err
	}
	sums := make([][]float32, len(groups))
	for i, g := range groups {
		t.leaves = append(t.leaves, g.rows)
		sums[i], _ = t.sum(g.rows)
	}
	t.merges, err = mergeAll(work.Stage(ctx, 0.7, 1), sums, space.Style().Formulaic)
	return t, err
}

// prepare makes a tree without leaves, and returns the rows that the leaves are to hold.
func prepare(ctx context.Context, space *vector.Space, options Options) (*Tree, []int32, error) {
	var banned [][]int32
	for _, text := range options.Banned {
		banned = append(banned, wordsOf(space.Index, text))
	}
	space, err := space.Without(work.Stage(ctx, 0, 0.7), banned)
	if err != nil {
		return nil, nil, err
	}
	n := space.Rows()
	t := &Tree{
		points: points{space, make([]float32, n), make([]bool, n)}, usage: newUsage(space),
		reasons: make([]Reason, n), documents: make([]int32, n), fullness: make([]float32, n),
	}
	for row := range n {
		t.documents[row] = space.Index.Corpus.Paragraphs[space.Paragraphs(row)[0]].Doc
		t.fullness[row] = min(1, float32(len(space.Words(row))+1)/float32(t.usage.typical/2+1))
	}
	if options.Include != nil {
		t.included = make([]bool, len(space.Index.Corpus.Paragraphs))
		for p := range t.included {
			t.included[p] = options.Include(p)
		}
	}
	for _, text := range options.Pinned {
		t.pins = append(t.pins, pin{phrase: phrase{text: text, words: wordsOf(space.Index, text)}})
	}
	sieve, pinOf := newSieve(space, t.usage), make([]int, n)
	err = work.Each(work.Stage(ctx, 0.7, 1), n, 512, func(_, lo, hi int) {
		for row := lo; row < hi; row++ {
			t.weights[row], t.reasons[row] = t.weigh(row), sieve.reason(row)
			pinOf[row] = slices.IndexFunc(t.pins, func(p pin) bool { return p.in(space.Words(row)) })
			if len(t.paragraphs(int32(row))) == 0 {
				t.reasons[row] = excluded
			} else if pinOf[row] != none {
				t.reasons[row], t.pinned[row] = kept, true
			}
		}
	})
	var rows []int32
	for row, reason := range t.reasons {
		if t.pinned[row] {
			t.pins[pinOf[row]].rows = append(t.pins[pinOf[row]].rows, int32(row))
		} else if reason == kept {
			rows = append(rows, int32(row))
		}
	}
	t.pins = slices.DeleteFunc(t.pins, func(p pin) bool { return p.rows == nil })
	return t, rows, err
}

// wordsOf returns a phrase's word ids, or none if the corpus lacks one of its words.
func wordsOf(x *word.Index, text string) []int32 {
	if words := x.Read(text); !slices.Contains(words, word.Unknown) {
		return words
	}
	return nil
}

// weigh gives a row its say. In formulaic text that is its number of repeats. Otherwise it counts
// for as much as other documents have
// its like: one whose neighbours are far, or all from a few documents, shows a habit and not a kind.
func (t *Tree) weigh(row int) float32 {
	if t.space.Style().Formulaic {
		return float32(len(t.paragraphs(int32(row))))
	}
	c, links := t.space.Index.Corpus, t.space.Neighbours(row)
	documents := make([]int32, 0, vector.Degree)
	closeness := 0.05
	for _, link := range links {
		if doc := t.documents[link.Row]; !slices.Contains(documents, doc) {
			documents = append(documents, doc)
		}
		closeness += float64(link.Similarity) / vector.Degree
	}
	spread := float64(len(documents)+1) / float64(min(len(links), len(c.Documents))+1)
	// Copies show that a wording is usual, but must not swamp the others of its kind.
	copies := max(math.Sqrt(float64(len(t.paragraphs(int32(row))))), float64(t.space.Mass(row)))
	return float32(spread * spread * closeness * float64(t.fullness[row]) * copies)
}

// paragraphs returns those of a row that are included.
func (t *Tree) paragraphs(row int32) []int32 {
	all := t.space.Paragraphs(int(row))
	leftOut := func(p int32) bool { return !t.included[p] }
	if t.included == nil || !slices.ContainsFunc(all, leftOut) {
		return all
	}
	return slices.DeleteFunc(slices.Clone(all), leftOut)
}

// Added counts the paragraphs that came after the model was fitted. They start no cluster of their own.
func (t *Tree) Added() int { return t.space.Added() }

// Most is the greatest number of clusters that the tree can be cut into.
func (t *Tree) Most() int { return len(t.leaves) + len(t.pins) }

// Suggested is the number of clusters that suits the corpus. Each cluster has a price, and merging
// stops when it would add more scatter than that. The price is a share of all the scatter, lower
// in a larger corpus; a few clear kinds give just that many clusters.
func (t *Tree) Suggested() int {
	rows, scatter := float32(0), 0.0
	for _, leaf := range t.leaves {
		for _, row := range leaf {
			rows += t.space.Mass(int(row))
		}
	}
	for _, m := range t.merges {
		scatter += float64(m.Cost)
	}
	share := 0.16
	if t.space.Style().Formulaic {
		share /= 2 // a log has a long tail of events, and each is wanted by itself
	}
	price := scatter * share / math.Sqrt(float64(rows+1))
	made := slices.IndexFunc(t.merges, func(m merge) bool { return float64(m.Cost) > price })
	if made < 0 {
		made = len(t.merges)
	}
	return t.Most() - made
}
