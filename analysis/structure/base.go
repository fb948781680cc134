package structure

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"upwrite/analysis/concept"
	"upwrite/analysis/work"
)

// Base is the structures of a corpus: those that the project has saved and those found afresh.
type Base struct {
	*Translation
	Options Options
	Level   int // of the tree, from 1 at its top; 0 is every concept as it is
	// Entries has the skeletons and then the runs, each kind with most documents first, then the
	// novel ones, newest first, and then the dismissed.
	Entries []Entry

	lens  lens
	share []float64 // by step: of the documents that have any step, those that have it
}

// Entry is a structure in a Base.
type Entry struct {
	Structure
	Name  string            // the expert's, or one made from the steps that set it apart
	Saved concept.Structure // zero if it is only found
	// Passage is the paragraphs, by index, that a novel one came from. Its one member is their document.
	Passage []int32
	Base    *Base // that it is in, which names its steps

	lens lens
}

// Kind says whether the structure is a skeleton or a run.
func (s Structure) Kind() concept.StructureKind {
	if s.Run {
		return concept.Run
	}
	return concept.Skeleton
}

// Standing is kept, dismissed, novel or, for a structure that is not saved, found.
func (e Entry) Standing() string { return cmp.Or(string(e.Saved.Standing), "found") }

// Key tells the entry from the others of its Base.
func (e Entry) Key() string {
	if e.Saved.ID != 0 {
		return fmt.Sprint(e.Saved.ID)
	}
	return fmt.Sprint(e.Kind(), e.Steps)
}

// NewBase finds the structures of a translation at a level, and joins the saved ones to them.
// A found structure gives way to a kept or dismissed one that is nearly the same.
func NewBase(
	ctx context.Context,
	t *Translation,
	saved []concept.Structure,
	level int,
	options Options,
) (*Base, error) {
	b := &Base{Translation: t, Options: options, Level: level, lens: t.lensAt(level, nil)}
	documents := b.lens.readAll(t.Documents)
	b.share = shares(documents, len(t.steps), t.inScope)
	found, err := Find(work.Stage(ctx, 0, 0.9), documents, options)
	if err != nil {
		return nil, err
	}
	for _, s := range slices.Backward(saved) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		entry, ok := b.recall(s)
		if !ok {
			continue
		}
		b.Entries = append(b.Entries, entry)
		if s.Standing != concept.Novel {
			found = slices.DeleteFunc(found, func(f Structure) bool { return f.Run == entry.Run && entry.covers(f) })
		}
	}
	for _, s := range found {
		b.Entries = append(b.Entries, Entry{Structure: s, Name: b.nameOf(s.Flow), Base: b, lens: b.lens})
	}
	slices.SortStableFunc(b.Entries, func(x, y Entry) int {
		return cmp.Or(x.section()-y.section(), y.Documents-x.Documents)
	})
	return b, nil
}

func (e Entry) section() int {
	switch {
	case e.Saved.Standing == concept.Dismissed:
		return 3
	case e.Saved.Standing == concept.Novel:
		return 2
	case e.Run:
		return 1
	}
	return 0
}

func (e Entry) covers(found Structure) bool {
	const nearlyTheSame = 0.75
	return Align(plain(e.Steps), e.lens.read(sequenceOf(found.Steps...))).Correspondence >= nearlyTheSame
}

// recall finds the text that follows a saved structure. It fails for one that has nothing to show.
func (b *Base) recall(s concept.Structure) (Entry, bool) {
	steps, run := b.stepsOf(s.Steps), s.Kind == concept.Run
	e := Entry{Saved: s, Name: s.Name, Base: b, lens: b.lens}
	for _, id := range s.Paragraphs {
		if index, ok := b.Corpus.Index(id); ok && !b.outside[b.Corpus.Paragraphs[index].Doc] {
			e.Passage = append(e.Passage, int32(index))
		}
	}
	switch {
	case len(steps) > 0 && s.Standing != concept.Novel:
		e.lens = b.lensFor(steps)
		e.Structure = gather(e.lens.readAll(b.Documents), steps, run, b.Options)
	case len(e.Passage) > 0:
		doc := b.Corpus.Paragraphs[e.Passage[0]].Doc
		own := slices.DeleteFunc(slices.Clone(b.Documents[doc]), func(part Part) bool {
			return part.Last < e.Passage[0] || part.First > e.Passage[len(e.Passage)-1]
		})
		e.Structure = assemble(
			steps,
			run,
			[]Member{{Doc: doc, Alignment: Align(plain(steps), b.lensFor(steps).read(own))}},
		)
	default:
		return Entry{}, false
	}
	if e.Name == "" && len(steps) > 0 {
		e.Name = b.nameOf(e.Flow)
	} else if e.Name == "" {
		e.Name = fmt.Sprintf("%.60s", b.Corpus.Paragraphs[e.Passage[0]].Text)
	}
	return e, true
}

// shares gives the share of the documents in scope that have each step. Those with no step at all count:
// without them a project's only concept would be in every document.
func shares(documents []Sequence, steps, inScope int) []float64 {
	share, last := make([]float64, steps), make([]int, steps)
	for doc, sequence := range documents {
		for _, part := range sequence {
			if last[part.Step] != doc+1 {
				last[part.Step] = doc + 1
				share[part.Step]++
			}
		}
	}
	for step := range share {
		share[step] /= float64(max(1, inScope))
	}
	return share
}

// nameOf names a flow by the three steps that it has most often beyond what any document would,
// and by its ends where none stands out.
func (b *Base) nameOf(flow Flow) string {
	last := len(flow.Steps) - 1
	places := make([]int, len(flow.Steps))
	for j := range places {
		places[j] = j
	}
	beyond := func(j int) float64 { return flow.Presence[j] - b.share[flow.Steps[j]] }
	slices.SortStableFunc(places, func(i, j int) int {
		return cmp.Or(cmp.Compare(beyond(j), beyond(i)), min(i, last-i)-min(j, last-j))
	})
	places = places[:min(len(places), 3)]
	var words []string
	for j, step := range flow.Steps {
		switch named, follows := slices.Contains(places, j), slices.Contains(places, j-1); {
		case named && follows:
			words = append(words, "→", b.Name(step))
		case named:
			words = append(words, b.Name(step))
		case follows:
			words = append(words, "…")
		}
	}
	return strings.TrimSuffix(strings.Join(words, " "), " …")
}
