package word

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"upwrite/analysis/corpus"
	"upwrite/analysis/intern"
	"upwrite/analysis/work"
)

// Index is a corpus as word ids. A paragraph whose text repeats an earlier one shares its words,
// so IDs holds each distinct text once. It is immutable.
type Index struct {
	Corpus *corpus.Corpus
	Split  corpus.Splitter

	Vocabulary []string // folded words by id, in order of first appearance
	Distinct   []int32  // the paragraphs that repeat no earlier one, ascending
	IDs        []int32  // the words of the Distinct paragraphs, end to end
	Gaps       []Gap    // what stands before each of IDs

	titles []int32 // by word: see IsName
	ids    map[string]int32
	text   []int32 // by paragraph: its text's place in Distinct
	starts []int32 // by text: where its words start in IDs
	// copies lists paragraphs grouped by text, and copyStarts where each group starts.
	copies, copyStarts []int32
}

const paragraphsPerBatch = 256

// NewIndex cuts every distinct paragraph into words and numbers them.
func NewIndex(ctx context.Context, c *corpus.Corpus, split corpus.Splitter) (*Index, error) {
	// A word takes five bytes in its batch and five in the index, and about as many in the text.
	const perByte, perParagraph = 2, 64
	if err := work.Afford("reading the words", perByte*c.Bytes+perParagraph*len(c.Paragraphs)); err != nil {
		return nil, err
	}
	x := &Index{Corpus: c, Split: split, ids: map[string]int32{}}
	x.groupRepeats()
	x.starts = make([]int32, len(x.Distinct)+1)
	readers := make([]reader, work.Workers())
	for i := range readers {
		readers[i].numbers = intern.New(1 << 10)
	}
	batches := make([]batch, (len(x.Distinct)+paragraphsPerBatch-1)/paragraphsPerBatch)
	err := work.Each(ctx, len(x.Distinct), paragraphsPerBatch, func(worker, lo, hi int) {
		r := &readers[worker]
		r.ids, r.gaps = r.ids[:0], r.gaps[:0]
		known := len(r.spellings)
		for text := lo; text < hi; text++ {
			x.starts[text+1] = r.read(split, c.Paragraphs[x.Distinct[text]].Text)
		}
		batches[lo/paragraphsPerBatch] = batch{r, slices.Clone(r.spellings[known:]), slices.Clone(r.ids),
			slices.Clone(r.gaps)}
	})
	if err != nil {
		return nil, err
	}
	for text := range x.Distinct {
		x.starts[text+1] += x.starts[text]
	}
	return x, x.join(work.Stage(ctx, 1, 1), batches)
}

// reader numbers the spellings that one worker meets.
type reader struct {
	numbers   intern.Table // by intern.KeyOf
	spellings []string
	uses      []int32 // by number: inside sentences
	global    []int32 // by number: the word's id, which join fills in

	spans []corpus.Span
	ids   []int32
	gaps  []Gap
	_     [64]byte // keeps two readers, side by side in a slice, off one cache line
}

// batch is a run of paragraphs in one reader's numbers.
type batch struct {
	reader *reader
	fresh  []string // the spellings that the reader first met here
	ids    []int32
	gaps   []Gap
}

func (r *reader) read(split corpus.Splitter, text string) (words int32) {
	r.spans = split(r.spans[:0], text)
	for i, span := range r.spans {
		slot, added := r.numbers.Add(intern.KeyOf(text, int(span.Start), int(span.End)))
		if added {
			r.spellings, r.uses = append(r.spellings, strings.Clone(span.Of(text))), append(r.uses, 0)
		}
		number, gap := slot.Number(), Start
		if i > 0 {
			gap = Space
			if between := text[r.spans[i-1].End:span.Start]; between != " " {
				gap = GapOf(between)
			}
		}
		if gap < Stop {
			r.uses[number]++
		}
		r.ids, r.gaps = append(r.ids, number), append(r.gaps, gap)
	}
	return int32(len(r.spans))
}

// join renumbers the batches in reading order, so that ids do not depend on who read what.
func (x *Index) join(ctx context.Context, batches []batch) error {
	for _, b := range batches {
		for _, spelling := range b.fresh {
			id := x.number(Fold(spelling))
			x.titles[id] += titleVote(spelling) * b.reader.uses[len(b.reader.global)]
			b.reader.global = append(b.reader.global, id)
		}
	}
	total := x.starts[len(x.Distinct)]
	x.IDs, x.Gaps = make([]int32, total), make([]Gap, total)
	return work.Each(ctx, len(batches), 1, func(_, i, _ int) {
		b, start := batches[i], x.starts[i*paragraphsPerBatch]
		ids := x.IDs[start:]
		for at, number := range b.ids {
			ids[at] = b.reader.global[number]
		}
		copy(x.Gaps[start:], b.gaps)
	})
}

func (x *Index) number(folded string) int32 {
	id, known := x.ids[folded]
	if !known {
		id = int32(len(x.Vocabulary))
		x.ids[folded] = id
		x.Vocabulary, x.titles = append(x.Vocabulary, folded), append(x.titles, 0)
	}
	return id
}

func (x *Index) groupRepeats() {
	paragraphs := x.Corpus.Paragraphs
	seen := make(map[string]int32, len(paragraphs))
	x.text = make([]int32, len(paragraphs))
	for p, paragraph := range paragraphs {
		text, known := seen[paragraph.Text]
		if !known {
			text = int32(len(seen))
			seen[paragraph.Text] = text
		}
		x.text[p] = text
	}
	x.listCopies(len(seen))
}

// listCopies lists the paragraphs that have each of so many texts.
func (x *Index) listCopies(texts int) {
	x.copyStarts = make([]int32, texts+1)
	for _, text := range x.text {
		x.copyStarts[text+1]++
	}
	for text := range texts {
		x.copyStarts[text+1] += x.copyStarts[text]
	}
	x.copies = make([]int32, len(x.text))
	next := slices.Clone(x.copyStarts)
	for p, text := range x.text {
		x.copies[next[text]] = int32(p)
		next[text]++
	}
	x.Distinct = make([]int32, texts)
	for text := range texts {
		x.Distinct[text] = x.copies[x.copyStarts[text]]
	}
}

// Range returns where a paragraph's words stand in IDs and Gaps.
func (x *Index) Range(paragraph int) (start, end int32) {
	text := x.text[paragraph]
	return x.starts[text], x.starts[text+1]
}

// Words returns a paragraph's word ids. The caller must not change them.
func (x *Index) Words(paragraph int) []int32 {
	start, end := x.Range(paragraph)
	return x.IDs[start:end:end]
}

// Spans returns where each of a paragraph's words stands in its text. It splits the text again.
func (x *Index) Spans(paragraph int) []corpus.Span {
	return x.Split(nil, x.Corpus.Paragraphs[paragraph].Text)
}

// Place returns the place in Distinct of the paragraph that has the same text as this one.
func (x *Index) Place(paragraph int) int { return int(x.text[paragraph]) }

// First returns the first paragraph with the same text as this one, which may be itself.
func (x *Index) First(paragraph int) int { return int(x.Distinct[x.text[paragraph]]) }

// Copies returns all the paragraphs with the same text as this one, itself included, ascending.
func (x *Index) Copies(paragraph int) []int32 {
	text := x.text[paragraph]
	return x.copies[x.copyStarts[text]:x.copyStarts[text+1]:x.copyStarts[text+1]]
}

// titleVote is for a spelling with a capital and then a small letter, and three times as much
// against one that starts small. One in capitals throughout says nothing.
func titleVote(spelling string) int32 {
	first, size := utf8.DecodeRuneInString(spelling)
	second, _ := utf8.DecodeRuneInString(spelling[size:])
	switch {
	case unicode.IsLower(first):
		return -3
	case unicode.IsUpper(first) && unicode.IsLower(second):
		return 1
	}
	return 0
}

// IsName reports whether the corpus writes a word as a name: with a capital in three of four
// uses inside sentences.
func (x *Index) IsName(id int32) bool { return x.titles[id] > 0 }

// ID looks up a word in any spelling.
func (x *Index) ID(spelling string) (id int32, ok bool) {
	id, ok = x.ids[Fold(spelling)]
	return id, ok
}

// Unknown is the id that Read gives to a word that the corpus lacks.
const Unknown int32 = -1

// Read cuts a clean text into words as the corpus was cut, and returns their ids.
func (x *Index) Read(text string) []int32 {
	spans := x.Split(nil, text)
	ids := make([]int32, len(spans))
	for i, span := range spans {
		id, ok := x.ID(span.Of(text))
		if !ok {
			id = Unknown
		}
		ids[i] = id
	}
	return ids
}
