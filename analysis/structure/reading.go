package structure

import (
	"cmp"
	"context"
	"slices"

	"upwrite/analysis/suggest"
	"upwrite/analysis/vector"
	"upwrite/analysis/word"
	"upwrite/analysis/work"
)

// Status says how a new paragraph stands to the known ones.
type Status uint8

// The statuses.
const (
	Standard Status = iota // says what a known one says, slots apart
	Changed                // belongs to a concept, or is a known one edited, but says something else
	Novel                  // neither
)

func (s Status) String() string { return [...]string{"standard", "changed", "novel"}[s] }

// Reading is what is made of one new paragraph.
type Reading struct {
	Text       string
	Status     Status
	Step       Step // its concept, or None
	Confidence float32
	Settled    bool // it was doubtful, and the closest structure lacked its concept
	Moved      bool // the closest structure has its concept elsewhere
	// Nearest is the index of the known paragraph that it is compared with, or -1.
	Nearest int32
	Comparison

	steps   []Step  // its concepts, unless it is doubtful
	guesses []guess // what it might be, if it is doubtful
	inside  []guess // the concepts of its sentences, if it is long enough to hold several clauses
}

type guess struct {
	step       Step
	confidence float32
}

func (r *Reading) settle(g guess) {
	if len(r.steps) == 0 {
		r.Step, r.Confidence, r.Settled, r.Status = g.step, g.confidence, true, min(r.Status, Changed)
	}
	r.steps, r.guesses = append(slices.Clip(r.steps), g.step), nil // repeats share their slices
}

// belongs is the least confidence at which a new paragraph is read as its best guess.
const belongs = 0.5

// read reads each distinct text once.
func (b *Base) read(ctx context.Context, labels *suggest.Labels, texts []string) ([]Reading, error) {
	x := labels.Space().Index
	first, twins := make(map[string]int, len(texts)), slices.Repeat([]int32{-1}, len(texts))
	for i, text := range slices.Backward(texts) {
		first[text] = i
	}
	for _, p := range x.Distinct {
		if i, ok := first[x.Corpus.Paragraphs[p].Text]; ok {
			twins[i] = p
		}
	}
	readings, judge := make([]Reading, len(texts)), newJudge(x)
	err := work.Each(ctx, len(texts), 8, func(_, lo, hi int) {
		for i := lo; i < hi; i++ {
			if first[texts[i]] == i {
				readings[i] = b.readOne(labels, judge, texts[i], twins[i])
			}
		}
	})
	for i, text := range texts {
		readings[i] = readings[first[text]]
	}
	return readings, err
}

// readOne reads a text, which has a twin if the corpus holds the very same.
func (b *Base) readOne(labels *suggest.Labels, judge *judge, text string, twin int32) Reading {
	space := labels.Space()
	point := space.Place(text)
	r := Reading{Text: text, Status: Novel, Step: None, Nearest: twin}
	if twin >= 0 {
		r.Comparison = judge.compare(text, text)
	} else {
		r.Nearest, r.Comparison = nearestKnown(space, judge, text, point.Neighbours)
	}
	known := familiarity(space, space.Index.Read(text), point.Terms, firstParagraphs(space, point.Neighbours))
	switch {
	case r.Nearest >= 0 && r.Changes == 0:
		r.Status = Standard
	case r.Nearest >= 0 && r.Shared >= edited:
		r.Status = Changed
	case known < alien, known < familiar/2 && b.ByClusters():
		return r
	}
	if b.ByClusters() {
		b.cluster(&r, space, point.Neighbours)
	} else {
		b.label(&r, labels, point, known >= familiar)
		r.inside = b.inside(labels, text)
	}
	if r.Step != None {
		r.Status = min(r.Status, Changed)
	}
	return r
}

func (b *Base) label(r *Reading, labels *suggest.Labels, point vector.Point, isFamiliar bool) {
	found, guesses := labels.Read(r.Text, point)
	// The expert's word on a known paragraph goes for the same paragraph slightly changed.
	if r.Status != Novel {
		if known := labels.Of(int(r.Nearest)); r.Status == Standard || len(known) > 0 && known[0].Status >= suggest.Suggested {
			found = known
		}
		guesses = slices.DeleteFunc(guesses, func(g suggest.Label) bool {
			return labels.Tree().Verdict(g.Concept, b.Corpus.Paragraphs[r.Nearest].ID).Decided()
		})
	}
	for _, label := range found {
		if label.Status >= suggest.Suggested {
			r.steps = append(r.steps, b.numbers[label.Concept])
		}
	}
	if len(r.steps) > 0 {
		r.Step, r.Confidence = r.steps[0], found[0].Confidence
		return
	}
	if len(guesses) == 0 || len(labels.Space().Index.Read(r.Text)) < shortestPassage {
		return // a heading is like its clause, and is no sign that the clause is there
	}
	// Where nearly all the paragraphs around it have concepts, it has one too, and they say which.
	votes, named := vote(labels.Space(), point.Neighbours, func(p int) (Step, bool) {
		label, ok := labels.Best(p)
		return b.numbers[label.Concept], ok && label.Status >= suggest.Suggested
	})
	if !isFamiliar {
		named = 0
	}
	for _, g := range guesses {
		step := b.numbers[g.Concept]
		r.guesses = append(r.guesses, guess{step, max(g.Confidence, (g.Confidence+votes[step])/2*named)})
	}
	best := slices.MaxFunc(r.guesses, func(x, y guess) int { return cmp.Compare(x.confidence, y.confidence) })
	if best.confidence >= belongs || named >= suggest.Confident {
		r.Step, r.Confidence = best.step, best.confidence
	}
	if best.confidence >= belongs && named >= suggest.Confident {
		r.steps = []Step{best.step}
	}
}

// inside labels the sentences of a long paragraph. Where a file has lost its paragraph breaks, a
// clause that is there must not be reported as missing.
func (b *Base) inside(labels *suggest.Labels, text string) []guess {
	const shortest, mostWords = 20, 2000
	space := labels.Space()
	spans := space.Index.Split(nil, text)
	if spans = spans[:min(len(spans), mostWords)]; len(spans) < 3*shortest {
		return nil
	}
	var guesses []guess
	start := 0
	for end := shortest; end <= len(spans); end++ {
		if end < len(spans) && (end-start < shortest || word.GapOf(text[spans[end-1].End:spans[end].Start]) < word.Stop) {
			continue
		}
		sentence := text[spans[min(start, len(spans)-shortest)].Start:spans[end-1].End]
		found, _ := labels.Read(sentence, space.Place(sentence))
		for _, label := range found {
			if label.Status >= suggest.Suggested {
				guesses = append(guesses, guess{b.numbers[label.Concept], label.Confidence})
			}
		}
		start = end
	}
	return guesses
}

// cluster gives a paragraph the cluster of the one that it repeats, or else of most of its neighbours.
func (b *Base) cluster(r *Reading, space *vector.Space, neighbours []vector.Link) {
	if r.Status != Novel {
		neighbours = []vector.Link{{Row: int32(space.Row(int(r.Nearest))), Similarity: 1}}
	}
	votes, _ := vote(space, neighbours, func(p int) (Step, bool) {
		cluster, ok := b.clusterOf(p)
		return Step(cluster), ok
	})
	for step, share := range votes {
		if share > 0.51 { // of one step at most
			r.Step, r.Confidence, r.steps = step, share, []Step{step}
		}
	}
}

// vote gives the share of some neighbours that is in each step, and in any.
func vote(space *vector.Space, neighbours []vector.Link, stepOf func(paragraph int) (Step, bool)) (votes map[Step]float32, named float32) {
	var total float32
	for _, link := range neighbours {
		total += link.Similarity
	}
	votes = map[Step]float32{}
	for _, link := range neighbours {
		if step, ok := stepOf(int(space.Paragraphs(int(link.Row))[0])); ok {
			votes[step] += link.Similarity / total
			named += link.Similarity / total
		}
	}
	return votes, named
}
