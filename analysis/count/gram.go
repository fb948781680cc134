package count

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"upwrite/analysis/corpus"
	"upwrite/analysis/intern"
	"upwrite/analysis/query"
	"upwrite/analysis/say"
	"upwrite/analysis/work"
)

// MaxLength is the most words in a Gram.
const MaxLength = 64

// Gram is a run of words, whatever punctuation stands between them.
type Gram struct {
	Count, Documents int32
	at, length       int32 // of its first use, in the index's IDs
}

// Length is the number of its words.
func (g Gram) Length() int { return int(g.length) }

func (w *Words) idsOf(g Gram) []int32 { return w.IDs[g.at : g.at+g.length] }

// Text writes a gram in its words' usual spellings.
func (w *Words) Text(g Gram) string { return w.Join(w.idsOf(g)) }

// Hits finds the very places that a gram was counted in, overlapping ones too.
func (w *Words) Hits(ctx context.Context, scope *corpus.Scope, g Gram) (hits []query.Hit, err error) {
	sought := w.idsOf(g)
	for p := range w.Corpus.Paragraphs {
		if !scope.Has(p) || ctx.Err() != nil {
			continue
		}
		ids := w.Words(p)
		var spans []corpus.Span
		for at := range len(ids) - len(sought) + 1 {
			if ids[at] != sought[0] || !slices.Equal(ids[at:at+len(sought)], sought) {
				continue
			}
			if spans == nil {
				spans = w.Spans(p)
			}
			span := corpus.Span{Start: spans[at].Start, End: spans[at+len(sought)-1].End}
			hits = append(hits, query.Hit{Paragraph: int32(p), Span: span})
		}
	}
	return hits, ctx.Err()
}

// GramOptions says which runs to list.
type GramOptions struct {
	Shortest, Longest int
	Least             int // the fewest uses
}

// Grams is a word list, or a list of n-grams.
type Grams struct {
	*Words
	List  []Gram // commonest first, and then as they first appear
	Total int    // words in scope
}

// PerMillion is a gram's uses for each million words.
func (g *Grams) PerMillion(gram Gram) float64 { return perMillion(int(gram.Count), g.Total) }

func perMillion(count, words int) float64 {
	if words == 0 {
		return 0
	}
	return 1e6 * float64(count) / float64(words)
}

// Grams counts the runs of words in scope.
func (w *Words) Grams(ctx context.Context, scope *corpus.Scope, options GramOptions) (*Grams, error) {
	t, err := w.newTrie(ctx, scope, options)
	if err != nil {
		return nil, err
	}
	list := slices.DeleteFunc(t.grams, func(g Gram) bool {
		return g.Length() < options.Shortest || int(g.Count) < max(options.Least, 1)
	})
	slices.SortFunc(list, func(a, b Gram) int {
		if a.Count != b.Count {
			return int(b.Count - a.Count)
		}
		return int(cmp.Or(a.at-b.at, a.length-b.length))
	})
	return &Grams{w, slices.Clone(list), t.total}, ctx.Err()
}

// trie numbers runs of words. A word's number is its id; a longer run is found by the number of
// all its words but the last, and that word.
type trie struct {
	*Words
	grams      []Gram
	longer     intern.Table
	paragraphs []int32 // in scope
	total      int     // their words
}

// newTrie counts one length at a time. A run is counted only where both the runs one word shorter
// inside it are common enough, so long runs cost little.
func (w *Words) newTrie(ctx context.Context, scope *corpus.Scope, options GramOptions) (*trie, error) {
	if options.Shortest < 1 || options.Longest > MaxLength {
		return nil, fmt.Errorf("the length must be from 1 to %d words", MaxLength)
	}
	t := &trie{Words: w, grams: make([]Gram, len(w.Vocabulary))}
	t.paragraphs, t.total = w.paragraphsIn(scope)
	// A run takes about 64 bytes. In prose, over half of the runs of three words are new, and a tenth recur.
	runs := min(options.Longest-1, 4) * t.total / 2
	if options.Least > 1 {
		runs /= 4
	}
	if err := work.Afford("counting runs in "+say.Count(t.total, "word"), 4*t.total+64*runs); err != nil {
		return nil, err
	}
	t.longer = intern.New(min(options.Longest-1, 1) * t.total / 8)
	numbers := make([]int32, 0, t.total) // by word in scope: the run that starts there, or Absent
	for _, p := range t.paragraphs {
		numbers = append(numbers, w.Words(int(p))...)
	}
	lastDocument := make([]int32, len(t.grams)) // by run, plus one
	for length := 1; length <= options.Longest; length++ {
		rest := numbers
		for i, p := range t.paragraphs {
			if i%1024 == 0 {
				work.Report(ctx, (float64(length-1)+float64(i)/float64(len(t.paragraphs)))/float64(options.Longest))
				if ctx.Err() != nil {
					return nil, ctx.Err()
				}
			}
			start, end := w.Range(int(p))
			own := rest[:end-start]
			rest = rest[end-start:]
			if length > 1 {
				t.extend(own, w.IDs[start:end], length, int32(options.Least))
				lastDocument = append(lastDocument, make([]int32, len(t.grams)-len(lastDocument))...)
			}
			document := w.Corpus.Paragraphs[p].Doc + 1
			for at, number := range own {
				if number == intern.Absent {
					continue
				}
				g := &t.grams[number]
				if g.Count == 0 {
					g.at, g.length = start+int32(at), int32(length)
				}
				g.Count++
				if lastDocument[number] != document {
					lastDocument[number] = document
					g.Documents++
				}
			}
		}
	}
	return t, nil
}

// extend replaces the numbers of a paragraph's runs by those of the runs one word longer.
func (t *trie) extend(numbers, ids []int32, length int, least int32) {
	common := func(number int32) bool {
		return number != intern.Absent && (least <= 1 || t.grams[number].Count >= least)
	}
	for at, number := range numbers {
		numbers[at] = intern.Absent
		if at+length > len(ids) || !common(number) || !common(numbers[at+1]) {
			continue
		}
		slot, added := t.longer.Add(intern.Pair(number, ids[at+length-1]))
		if added {
			t.grams = append(t.grams, Gram{})
		}
		numbers[at] = int32(len(t.Vocabulary)) + slot.Number()
	}
}

// child returns the number of a run with one more word, or Absent.
func (t *trie) child(number, id int32) int32 {
	found := t.longer.Number(intern.Pair(number, id))
	if found == intern.Absent {
		return found
	}
	return int32(len(t.Vocabulary)) + found
}
