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

	steps   []Step  // all its concepts
	guesses []guess // what else it might be, if it is doubtful
	inside  []guess // the concepts of its sentences, if it is long enough to hold several clauses
}

type guess struct {
	step       Step
	confidence float32
}

func (r *Reading) settle(g guess) {
	r.Step, r.Confidence, r.Settled, r.steps, r.guesses = g.step, g.confidence, true, []Step{g.step}, nil
	r.Status = min(r.Status, Changed)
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
	switch {
	case r.Nearest >= 0 && r.Changes == 0:
		r.Status = Standard
	case r.Nearest >= 0 && r.Shared >= edited:
		r.Status = Changed
	case !familiar(space, space.Index.Read(text), point.Terms, firstParagraphs(space, point.Neighbours)):
		return r
	}
	if b.ByClusters() {
		b.cluster(&r, space, point.Neighbours)
	} else {
		b.label(&r, labels, point)
		r.inside = b.inside(labels, text)
	}
	if r.Step != None {
		r.Status = min(r.Status, Changed)
	}
	return r
}

func (b *Base) label(r *Reading, labels *suggest.Labels, point vector.Point) {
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
		if label.Confidence >= belongs {
			r.steps = append(r.steps, b.numbers[label.Concept])
		}
	}
	if len(r.steps) > 0 {
		r.Step, r.Confidence = r.steps[0], found[0].Confidence
	}
	if len(found) == 0 || found[0].Status == suggest.Unsure {
		for _, g := range guesses {
			r.guesses = append(r.guesses, guess{b.numbers[g.Concept], g.Confidence})
		}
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
		if cluster, ok := b.clusterOf(int(r.Nearest)); ok {
			r.Step, r.Confidence = Step(cluster), 1
		}
	} else {
		votes, total := map[int]float32{}, float32(0)
		for _, link := range neighbours {
			total += link.Similarity
		}
		for _, link := range neighbours {
			cluster, ok := b.clusterOf(int(space.Paragraphs(int(link.Row))[0]))
			if !ok {
				continue
			}
			if votes[cluster] += link.Similarity / total; votes[cluster] > max(r.Confidence, belongs) {
				r.Step, r.Confidence = Step(cluster), votes[cluster]
			}
		}
	}
	if r.Step != None {
		r.steps = []Step{r.Step}
	}
}

// nearestKnown compares a text with the paragraphs around it that share most of its words, and
// returns the one from which it differs least.
func nearestKnown(space *vector.Space, judge *judge, text string, neighbours []vector.Link) (int32, Comparison) {
	const mostRepeats, mostCompared = 2000, 4
	type candidate struct {
		paragraph int32
		shared    float32
	}
	x := space.Index
	words := slices.Sorted(slices.Values(x.Read(text)))
	var (
		candidates []candidate
		other      []int32
	)
	for i, link := range neighbours {
		repeats := space.Paragraphs(int(link.Row))
		for _, p := range repeats[:min(len(repeats), max(1, mostRepeats>>(2*i)))] {
			if x.First(int(p)) == int(p) {
				other = append(other[:0], x.Words(int(p))...)
				slices.Sort(other)
				candidates = append(candidates, candidate{p, sharedWords(words, other)})
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.shared, a.shared) })
	nearest, best := int32(-1), Comparison{}
	for _, c := range candidates[:min(len(candidates), mostCompared)] {
		if nearest >= 0 && (best.Changes == 0 || c.shared < edited) {
			break
		}
		if comparison := judge.compare(x.Corpus.Paragraphs[c.paragraph].Text, text); nearest < 0 || comparison.Shared > best.Shared {
			nearest, best = c.paragraph, comparison
		}
	}
	return nearest, best
}

// sharedWords is the share of two sorted lists of words that they have in common.
func sharedWords(a, b []int32) float32 {
	shared, total := 0, len(a)+len(b)
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] < b[0]:
			a = a[1:]
		case a[0] > b[0]:
			b = b[1:]
		default:
			shared, a, b = shared+2, a[1:], b[1:]
		}
	}
	return float32(shared) / float32(max(total, 1))
}

func firstParagraphs(space *vector.Space, links []vector.Link) []int32 {
	paragraphs := make([]int32, len(links))
	for i, link := range links {
		paragraphs[i] = space.Paragraphs(int(link.Row))[0]
	}
	return paragraphs
}

// familiar reports whether a text is of any kind that some known paragraphs are. Vectors cannot
// tell: they drop the words that the corpus lacks, and put what is left somewhere.
func familiar(space *vector.Space, words []int32, terms []vector.Term, known []int32) bool {
	return familiarity(space, words, terms, known) >= 0.12
}

func familiarity(space *vector.Space, words []int32, terms []vector.Term, known []int32) float32 {
	var overlap, strange float32
	for _, p := range known {
		overlap = max(overlap, vector.Overlap(terms, space.Terms(int(p))))
	}
	for _, id := range words {
		if id == word.Unknown {
			strange++
		}
	}
	share := 1 - strange/float32(max(len(words), 1))
	return overlap * share * share * share
}
