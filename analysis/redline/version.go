package redline

import (
	"context"
	"slices"

	"upwrite/analysis/corpus"
	"upwrite/analysis/template"
	"upwrite/analysis/work"
)

// Paragraph is what became of a paragraph from one version of a document to the next.
type Paragraph struct {
	// From and To are its places in each, counting from 0. From is -1 if it was added, and To if it was removed.
	From, To int
	Diff
	Moved bool
	// Renumbered says that its one edit is to its number, which moved to or from another paragraph.
	Renumbered bool
}

// Revision is every difference between two versions of a document.
type Revision struct {
	// Paragraphs are those of the new version in order, with each removed one where it stood.
	Paragraphs []Paragraph
	// Breaks counts the places where one version breaks a paragraph that the other runs on, as a PDF
	// does at the end of a page. The words on both sides are compared as if it did not.
	Breaks int
}

// Revise compares two versions of a document, given as their paragraphs.
//
// Paragraphs that are the same are paired first, those in order before the others. The old ones
// that are left are cut where the new ones are, and paired with those most like them. The heaviest
// set of pairs that do not cross is in order, and the rest have moved.
func Revise(ctx context.Context, split corpus.Splitter, older, newer []string) (Revision, error) {
	r := reviser{split: split, ids: map[uint64]int32{}}
	r.older, r.newer = r.readAll(older), r.readAll(newer)
	r.pairSame()
	breaks := r.recut()
	if breaks > 0 {
		r.pairSame()
	}
	err := r.pairAlike(work.Stage(ctx, 0, 0.5))
	if err != nil {
		return Revision{}, err
	}
	paragraphs, err := r.list(work.Stage(ctx, 0.5, 1))
	return Revision{Paragraphs: paragraphs, Breaks: breaks}, err
}

type reviser struct {
	split        corpus.Splitter
	ids          map[uint64]int32 // of words, by key
	isNumber     []bool           // by id
	older, newer []part
}

// part is a paragraph of one version, or of the old one as the new one would break it.
type part struct {
	Text
	place   int           // of its paragraph
	spans   []corpus.Span // of its words
	words   []int32       // their ids, whatever their letter case
	key     uint64        // of all its tokens
	partner int           // in the other version, or -1
}

func (r *reviser) readAll(texts []string) []part {
	parts := make([]part, len(texts))
	for i, text := range texts {
		parts[i] = r.read(text, i)
	}
	return parts
}

func (r *reviser) read(text string, place int) part {
	p := part{place: place, spans: r.split(nil, text)}
	p.Text = Cut(text, p.spans, Exact)
	for _, key := range p.Keys {
		p.key = mix(p.key + key)
	}
	p.words = make([]int32, len(p.spans))
	for i, span := range p.spans {
		key := keyOf(span.Of(text), Words)
		id, known := r.ids[key]
		if !known {
			id = int32(len(r.ids))
			r.ids[key] = id
			r.isNumber = append(r.isNumber, HasDigit(span.Of(text)))
		}
		p.words[i] = id
	}
	return p
}

func (r *reviser) pair(i, j int) { r.older[i].partner, r.newer[j].partner = j, i }

// pairSame starts afresh, and pairs the parts that do not differ.
func (r *reviser) pairSame() {
	keys := func(parts []part) []uint64 {
		keys := make([]uint64, len(parts))
		for i := range parts {
			keys[i], parts[i].partner = parts[i].key, -1
		}
		return keys
	}
	for _, run := range runs(keys(r.older), keys(r.newer)) {
		for k := range run.length {
			r.pair(run.a+k, run.b+k)
		}
	}
	free := map[uint64][]int{}
	for _, i := range unpaired(r.older) {
		free[r.older[i].key] = append(free[r.older[i].key], i)
	}
	for _, j := range unpaired(r.newer) {
		same := free[r.newer[j].key]
		if len(same) > 0 {
			r.pair(same[0], j)
			free[r.newer[j].key] = same[1:]
		}
	}
}

// run is a stretch that two sequences have in common.
type run struct{ a, b, length int }

func runs[T comparable](a, b []T) []run {
	var found []run
	i, j := 0, 0
	for _, h := range append(template.Align(a, b), template.Hunk{A0: len(a), B0: len(b)}) {
		if h.A0 > i {
			found = append(found, run{i, j, h.A0 - i})
		}
		i, j = h.A1, h.B1
	}
	return found
}

func unpaired(parts []part) []int {
	var places []int
	for i, p := range parts {
		if p.partner < 0 {
			places = append(places, i)
		}
	}
	return places
}

// inOrder returns the pairs that have not moved. Where two have changed places, the shorter has.
func (r *reviser) inOrder() []template.Tie {
	var ties []template.Tie
	for i, p := range r.older {
		if p.partner >= 0 {
			ties = append(ties, template.Tie{A: i, B: p.partner, Weight: 1 + len(p.words)})
		}
	}
	return template.Ordered(ties)
}

// list puts the paragraphs in reading order, with their diffs.
func (r *reviser) list(ctx context.Context) ([]Paragraph, error) {
	var paragraphs []Paragraph
	i, j := 0, 0
	for _, tie := range append(r.inOrder(), template.Tie{A: len(r.older), B: len(r.newer)}) {
		for ; i < tie.A; i++ {
			if r.older[i].partner < 0 {
				paragraphs = append(paragraphs, Paragraph{From: i, To: -1})
			}
		}
		for ; j <= tie.B && j < len(r.newer); j++ {
			partner := r.newer[j].partner
			paragraphs = append(paragraphs, Paragraph{From: partner, To: j, Moved: partner >= 0 && j < tie.B})
		}
		i++
	}
	oldNumbers, newNumbers := numbers(r.older), numbers(r.newer)
	err := work.Each(ctx, len(paragraphs), 64, func(_, lo, hi int) {
		for k := lo; k < hi; k++ {
			p := &paragraphs[k]
			var older, newer Text
			if p.From >= 0 {
				older, p.From = r.older[p.From].Text, r.older[p.From].place
			}
			if p.To >= 0 {
				newer = r.newer[p.To].Text
			}
			p.Diff = Compare(older, newer)
			shifted := oldNumbers[numberOf(newer)] || newNumbers[numberOf(older)]
			p.Renumbered = shifted && len(p.Edits) > 0 && sameButForNumber(older, newer)
		}
	})
	return paragraphs, err
}

func numberOf(t Text) string { return t.span(0, t.Numbering()).Of(t.Source) }

func numbers(parts []part) map[string]bool {
	used := map[string]bool{}
	for _, p := range parts {
		used[numberOf(p.Text)] = true
	}
	return used
}

func sameButForNumber(older, newer Text) bool {
	a, b := older.Numbering(), newer.Numbering()
	return a > 0 && b > 0 && slices.Equal(older.Keys[a:], newer.Keys[b:])
}
