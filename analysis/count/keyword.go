package count

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"strings"

	"upwrite/analysis/corpus"
	"upwrite/analysis/intern"
	"upwrite/analysis/word"
	"upwrite/analysis/work"
)

// Keyword is a word or phrase that a scope uses at another rate than the rest of the corpus.
type Keyword struct {
	Gram                            // in scope
	Text                            string
	Elsewhere                       int
	PerMillion, PerMillionElsewhere float64
	LogLikelihood                   float64
	LogRatio                        float64 // each 1 is twice the rate
	// Score is the log-likelihood, damped where the scope's documents differ among themselves more than
	// chance allows. So a name that fills one document of many is no keyword.
	Score float64
}

// KeywordOptions says which keywords to list.
type KeywordOptions struct {
	Length  int  // every run of so many words; 0 is words, and the phrases that they keep to
	Avoided bool // those that the scope uses less, not more
}

const (
	// significant is the Score that chance passes one time in twenty.
	significant = 3.84
	// damping is the power of the quasi-Poisson correction. At 1, the textbook's, "franchisee" is no
	// keyword of franchise agreements, because some of them say "you"; at 0 their parties' names are.
	damping = 0.7
	// longestKeyword has room for "change of control" and "State of New York".
	longestKeyword = 4
	// A phrase is listed if it has edgeShare of the uses of both its first and its last word, which
	// "Sir Henry" has and "the moor" has not. It then replaces any part of which it has wholeShare.
	edgeShare, wholeShare = 0.25, 0.8
)

// ErrNoRest says that keywords were asked of the whole corpus.
var ErrNoRest = errors.New("keywords compare a part of the corpus with the rest, and this part is all of it")

// Keywords compares a scope with the rest of the corpus, most distinctive first.
func (w *Words) Keywords(ctx context.Context, scope *corpus.Scope, options KeywordOptions) ([]Keyword, error) {
	_, inside := w.paragraphsIn(scope)
	_, all := w.paragraphsIn(nil)
	if inside == all {
		return nil, ErrNoRest
	}
	typical := scope // the side that uses the words sought
	if options.Avoided {
		typical = scope.Rest(w.Corpus)
	}
	lengths := GramOptions{max(options.Length, 1), cmp.Or(options.Length, longestKeyword), 2}
	t, err := w.newTrie(work.Stage(ctx, 0, 0.6), typical, lengths)
	if err != nil {
		return nil, err
	}
	c := newComparison(t, options.Length)
	if err := c.read(work.Stage(ctx, 0.6, 1), typical); err != nil {
		return nil, err
	}
	var keywords []Keyword
	for _, candidate := range c.candidates {
		k := candidate.keyword(c, all)
		if k.PerMillion <= k.PerMillionElsewhere || k.Score < significant {
			continue
		}
		keywords = append(keywords, k)
	}
	if options.Length == 0 {
		keywords = c.withoutParts(c.withTellingEdges(keywords))
	}
	slices.SortStableFunc(keywords, func(a, b Keyword) int { return cmp.Compare(b.Score, a.Score) })
	for i, k := range keywords {
		k.Text = c.written(k.Gram)
		if options.Avoided {
			k = c.reversed(k)
		}
		keywords[i] = k
	}
	return keywords, nil
}

// comparison counts some runs of a trie on both sides.
type comparison struct {
	*trie
	candidates []candidate
	places     []int32 // by run: its place among the candidates plus one, or 0
	leads      []bool  // by run: a longer candidate starts with it
	documents  int     // on the trie's side
}

type candidate struct {
	Gram
	elsewhere word.Holders
	uses      int     // elsewhere
	squares   float64 // Σ uses² / words, over the documents on the trie's side
	pending   int32   // uses in the document being read
}

func newComparison(t *trie, length int) *comparison {
	c := &comparison{trie: t, places: make([]int32, len(t.grams)), leads: make([]bool, len(t.grams))}
	for number, g := range t.grams {
		if g.Count < 2 || length > 0 && g.Length() != length || length == 0 && !t.isPhrase(g) {
			continue
		}
		c.candidates = append(c.candidates, candidate{Gram: g})
		c.places[number] = int32(len(c.candidates))
		ids := t.idsOf(g)
		for i, prefix := 1, ids[0]; i < len(ids); i++ {
			c.leads[prefix] = true
			prefix = t.child(prefix, ids[i])
		}
	}
	return c
}

func (t *trie) isPhrase(g Gram) bool {
	ids := t.idsOf(g)
	commoner := max(t.grams[ids[0]].Count, t.grams[ids[len(ids)-1]].Count)
	return float64(g.Count) >= edgeShare*float64(commoner) && !slices.Contains(t.Gaps[g.at+1:g.at+g.length], word.Pause)
}

// each calls do for every use of a candidate in a paragraph.
func (c *comparison) each(paragraph int, do func(*candidate)) {
	ids := c.Words.Words(paragraph)
	for at, number := range ids {
		for next := at + 1; number != intern.Absent; next++ {
			if place := c.places[number]; place > 0 {
				do(&c.candidates[place-1])
			}
			if next == len(ids) || !c.leads[number] {
				break
			}
			number = c.child(number, ids[next])
		}
	}
}

func (c *comparison) read(ctx context.Context, side *corpus.Scope) error {
	var met []*candidate
	for doc, document := range c.Corpus.Documents {
		words := 0
		for p := document.Start; p < document.End && ctx.Err() == nil; p++ {
			if !side.Has(p) {
				c.each(p, func(k *candidate) {
					k.uses++
					k.elsewhere.Meet(int32(p), int32(doc))
				})
				continue
			}
			words += len(c.Words.Words(p))
			c.each(p, func(k *candidate) {
				if k.pending == 0 {
					met = append(met, k)
				}
				k.pending++
			})
		}
		for _, k := range met {
			k.squares += float64(k.pending) * float64(k.pending) / float64(words)
			k.pending = 0
		}
		met = met[:0]
		c.documents += min(words, 1)
		work.Report(ctx, float64(document.End)/float64(len(c.Corpus.Paragraphs)))
	}
	return ctx.Err()
}

func (k candidate) keyword(c *comparison, allWords int) Keyword {
	counts := contingency{float64(k.Count), float64(k.uses), float64(c.total), float64(allWords - c.total)}
	unevenness := 1.0
	if c.documents > 1 {
		pearson := k.squares*counts.insideWords/counts.inside - counts.inside
		// One tiny document can inflate Pearson's sum, but a word is never less than a single sighting.
		unevenness = min(max(1, pearson/float64(c.documents-1)), counts.inside)
	}
	return Keyword{
		Gram: k.Gram, Elsewhere: k.uses,
		PerMillion: perMillion(int(k.Count), c.total), PerMillionElsewhere: perMillion(k.uses, allWords-c.total),
		LogLikelihood: counts.logLikelihood(), LogRatio: counts.logRatio(),
		Score: counts.logLikelihood() / math.Pow(unevenness, damping),
	}
}

func (t *trie) numberOf(ids []int32) int32 {
	number := ids[0]
	for _, id := range ids[1:] {
		number = t.child(number, id)
	}
	return number
}

// written gives a phrase as it first stands, with its hyphens and capitals, unless that is as a heading.
func (t *trie) written(g Gram) string {
	if g.length == 1 {
		return t.Text(g)
	}
	paragraph, at := t.ParagraphAt(g.at)
	spans := t.Spans(paragraph)[at:]
	text := t.Corpus.Paragraphs[paragraph].Text[spans[0].Start:spans[g.length-1].End]
	if text == strings.ToUpper(text) {
		return t.Text(g)
	}
	return text
}

// withTellingEdges drops the phrases that begin or end with a word that is not itself twice as
// common in scope, such as "his eye".
func (c *comparison) withTellingEdges(keywords []Keyword) []Keyword {
	telling := map[int32]bool{}
	for _, k := range keywords {
		if k.length == 1 && k.LogRatio >= 1 {
			telling[c.IDs[k.at]] = true
		}
	}
	return slices.DeleteFunc(keywords, func(k Keyword) bool {
		return k.length > 1 && (!telling[c.IDs[k.at]] || !telling[c.IDs[k.at+k.length-1]])
	})
}

// withoutParts drops the words and phrases that seldom stand outside a longer keyword, unless they
// are much the stronger alone.
func (c *comparison) withoutParts(keywords []Keyword) []Keyword {
	covered := map[int32]float64{} // by run: the best score of a keyword that covers it
	for _, k := range keywords {
		ids := c.idsOf(k.Gram)
		for length := 1; length < len(ids); length++ {
			for at := range len(ids) - length + 1 {
				part := c.numberOf(ids[at : at+length])
				if float64(k.Count) >= wholeShare*float64(c.grams[part].Count) {
					covered[part] = max(covered[part], k.Score)
				}
			}
		}
	}
	return slices.DeleteFunc(keywords, func(k Keyword) bool {
		return covered[c.numberOf(c.idsOf(k.Gram))] >= k.Score/2
	})
}

// reversed tells a keyword of the rest from the side of the scope.
func (c *comparison) reversed(k Keyword) Keyword {
	inScope := c.candidates[c.places[c.numberOf(c.idsOf(k.Gram))]-1]
	k.Count, k.Elsewhere, k.Documents = int32(k.Elsewhere), int(k.Count), inScope.elsewhere.Documents
	k.PerMillion, k.PerMillionElsewhere = k.PerMillionElsewhere, k.PerMillion
	k.LogRatio = -k.LogRatio
	return k
}
