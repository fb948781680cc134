package surprise

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"upwrite/analysis/corpus"
	"upwrite/analysis/intern"
	"upwrite/analysis/query"
	"upwrite/analysis/word"
	"upwrite/analysis/work"
)

// A passage is a sentence, or several short ones, or a part of an endless one.
const shortestPassage, longestPassage = 8, 80 // words

// Passages is a corpus cut into passages, each with how hard the rest of the corpus finds it to
// predict. Passages with the same words, whatever their numbers, are one.
type Passages struct {
	Index *word.Index
	Usual float64 // bits for each character, over all the text

	distinct []passage
	uses     []use   // of each distinct paragraph in turn
	starts   []int32 // in uses, by place in Index.Distinct
	spread   float64 // the standard deviation of the passages' rates
}

type passage struct {
	start, end int32 // of its first use, in the index's IDs
	characters int32
	copies     int32
	fold       uint8
	bits       float32
}

// use is a passage in a paragraph, by word.
type use struct{ passage, start, end int32 }

// NewPassages scores every passage.
func NewPassages(ctx context.Context, x *word.Index) (*Passages, error) {
	if err := afford(x.Vocabulary); err != nil {
		return nil, err
	}
	ps := &Passages{Index: x}
	tokens := newTokens(x)
	if err := ps.cut(ctx, tokens); err != nil {
		return nil, err
	}
	work.Report(ctx, 0.1)
	if err := ps.score(work.Stage(ctx, 0.1, 1), tokens); err != nil {
		return nil, err
	}
	bits, characters := 0.0, 0.0
	for _, p := range ps.distinct {
		bits += float64(p.bits)
		characters += float64(p.characters)
	}
	ps.Usual = bits / max(characters, 1)
	for _, p := range ps.distinct {
		off := float64(p.bits)/float64(p.characters) - ps.Usual
		ps.spread += off * off * float64(p.characters) / characters
	}
	ps.spread = math.Sqrt(ps.spread)
	return ps, nil
}

// tokens is what the model reads for each word. All numbers are one token, since a table of
// prices is unpredictable without being odd.
type tokens struct {
	of         []int32
	characters []int32   // with a space
	bits       []float32 // to spell it, were it new
}

func newTokens(x *word.Index) tokens {
	t := tokens{of: make([]int32, len(x.Vocabulary)), characters: make([]int32, len(x.Vocabulary))}
	letters, number := make([][]rune, len(x.Vocabulary)), int32(intern.Absent)
	for id, text := range x.Vocabulary {
		t.of[id], t.characters[id] = int32(id), int32(min(utf8.RuneCountInString(text), longestWord))+1
		if strings.ContainsFunc(text, unicode.IsDigit) && lettersOf(text) == nil {
			if number == intern.Absent {
				number = int32(id)
			}
			t.of[id], t.characters[id] = number, 2
			continue
		}
		letters[id] = []rune(text)[:t.characters[id]-1]
	}
	t.bits = spell(letters)
	return t
}

func (ps *Passages) cut(ctx context.Context, tokens tokens) error {
	x := ps.Index
	known := intern.New(len(x.IDs) / 32)
	foldOf := foldsOf(x.Corpus)
	ps.starts = make([]int32, 1, len(x.Distinct)+1)
	for _, p := range x.Distinct {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		first, last := x.Range(int(p))
		for start, end := first, first; start < last; start = end {
			var hash uint64
			var characters int32
			for end < last && !endsPassage(x.Gaps[end], end-start, last-end) {
				const prime = 0x100000001b3
				hash = (hash + uint64(tokens.of[x.IDs[end]]) + 1) * prime
				hash ^= hash >> 29
				characters += tokens.characters[x.IDs[end]]
				end++
			}
			slot, added := known.Add(hash)
			if added {
				ps.distinct = append(ps.distinct,
					passage{start: start, end: end, characters: characters, fold: foldOf(p, start)})
			}
			ps.distinct[slot.Number()].copies += int32(len(x.Copies(int(p))))
			ps.uses = append(ps.uses, use{slot.Number(), start - first, end - first})
		}
		ps.starts = append(ps.starts, int32(len(ps.uses)))
	}
	return nil
}

func endsPassage(gap word.Gap, words, left int32) bool {
	return left >= shortestPassage && (words >= longestPassage || words >= shortestPassage && gap == word.Stop)
}

// foldsOf deals documents into folds, so that a document is judged by the others. One that is a large
// part of the corpus is dealt out in runs of words, or too little would be left to judge it by.
func foldsOf(c *corpus.Corpus) func(paragraph, at int32) uint8 {
	const run = 500
	large := make([]bool, len(c.Documents))
	for doc, d := range c.Documents {
		bytes := 0
		for _, p := range c.Paragraphs[d.Start:d.End] {
			bytes += len(p.Text)
		}
		large[doc] = bytes > c.Bytes/2
	}
	step := int32(min(max(c.Bytes/(16*folds*folds), 1), run))
	return func(paragraph, at int32) uint8 {
		doc := c.Paragraphs[paragraph].Doc
		if large[doc] {
			return uint8(at / step % folds)
		}
		return uint8(doc % folds)
	}
}

func (ps *Passages) usesIn(paragraph int) []use {
	place := ps.Index.Place(paragraph)
	return ps.uses[ps.starts[place]:ps.starts[place+1]]
}

// Passage is a stretch of text and its surprise.
type Passage struct {
	query.Hit         // its first place in scope
	Bits      float64 // for each character, under a model that has seen neither it nor its copies
	Copies    int     // places in scope, this one too
	Documents int

	of   *Passages
	use  use
	rank float64
}

// Odd lists the n least predictable passages in scope, or all of them for 0.
func (ps *Passages) Odd(scope *corpus.Scope, n int) []Passage {
	return ps.list(scope, n, func(p passage) float64 { return -ps.oddness(p) })
}

// Boilerplate lists the most predictable. Each copy after the first is no surprise at all, so a
// passage's bits are shared among its copies.
func (ps *Passages) Boilerplate(scope *corpus.Scope, n int) []Passage {
	return ps.list(scope, n, func(p passage) float64 {
		return ps.steady(float64(p.bits), float64(p.characters)) / float64(p.copies)
	})
}

// oddness discounts what the corpus says again and again, however strange its words. One copy, as of
// a file that is there twice, makes no difference.
func (ps *Passages) oddness(p passage) float64 {
	return ps.steady(float64(p.bits), float64(p.characters)) / max(1, math.Log2(float64(p.copies)))
}

// steady is a rate drawn towards the usual one, since a few words can be extreme by chance.
func (ps *Passages) steady(bits, characters float64) float64 {
	const usualCharacters = 40
	return (bits + usualCharacters*ps.Usual) / (characters + usualCharacters)
}

func (ps *Passages) list(scope *corpus.Scope, n int, rank func(passage) float64) []Passage {
	// A heading or a page number is neither odd nor boilerplate in any useful way.
	const fewestWords, fewestCharacters = 4, 20
	c := ps.Index.Corpus
	var found []Passage
	places, lastDocument := make([]int32, len(ps.distinct)), make([]int32, len(ps.distinct))
	for p, paragraph := range c.Paragraphs {
		for _, u := range ps.usesIn(p) {
			if !scope.Has(p) || u.end-u.start < fewestWords || ps.distinct[u.passage].characters < fewestCharacters {
				continue
			}
			if places[u.passage] == 0 {
				found = append(found, Passage{Hit: query.Hit{Paragraph: int32(p)}, of: ps, use: u})
				places[u.passage] = int32(len(found))
			}
			passage := &found[places[u.passage]-1]
			passage.Copies++
			if lastDocument[u.passage] != paragraph.Doc+1 {
				lastDocument[u.passage] = paragraph.Doc + 1
				passage.Documents++
			}
		}
	}
	for i := range found {
		scored := ps.distinct[found[i].use.passage]
		found[i].Bits = float64(scored.bits) / float64(scored.characters)
		found[i].rank = rank(scored)
	}
	found = work.Top(found, cmp.Or(n, len(found)), func(a, b Passage) int { return cmp.Compare(a.rank, b.rank) })
	ps.locate(found)
	return found
}

// locate fills in the passages' spans, and cuts each paragraph into words only once.
func (ps *Passages) locate(found []Passage) {
	inOrder := make([]*Passage, len(found))
	for i := range found {
		inOrder[i] = &found[i]
	}
	slices.SortFunc(inOrder, func(a, b *Passage) int { return int(a.Paragraph - b.Paragraph) })
	var spans []corpus.Span
	for i, p := range inOrder {
		text := ps.Index.Corpus.Paragraphs[p.Paragraph].Text
		if i == 0 || p.Paragraph != inOrder[i-1].Paragraph {
			spans = ps.Index.Split(spans[:0], text)
		}
		p.Span = withPunctuation(text, spans, p.use)
	}
}

// withPunctuation gives a passage the marks that touch its first and last words.
func withPunctuation(text string, words []corpus.Span, u use) corpus.Span {
	span, limit := corpus.Span{End: words[u.end-1].End}, int32(len(text))
	if u.start > 0 {
		span.Start = words[u.start].Start
		before := text[words[u.start-1].End:span.Start]
		if space := strings.LastIndexByte(before, ' '); space >= 0 {
			span.Start -= int32(len(before) - space - 1)
		}
	}
	if int(u.end) < len(words) {
		limit = words[u.end].Start
	}
	after, _, _ := strings.Cut(text[span.End:limit], " ")
	span.End += int32(len(after))
	return span
}

// Places lists where a passage stands in scope.
func (p Passage) Places(scope *corpus.Scope) []query.Hit {
	ps := p.of
	var found []Cell
	for paragraph := range ps.Index.Corpus.Paragraphs {
		for _, u := range ps.usesIn(paragraph) {
			if u.passage == p.use.passage && scope.Has(paragraph) {
				found = append(found, Cell{Paragraph: int32(paragraph), use: u})
			}
		}
	}
	return ps.Locate(found)
}
