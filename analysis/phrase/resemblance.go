package phrase

import (
	"math"

	"upwrite/analysis/word"
	"upwrite/analysis/work"
)

// reach is how many words on each side of an occurrence, within its paragraph, are its surroundings.
const reach = 24

// weighWords weighs each word by its rarity among paragraphs, damped where it keeps to few documents.
func (t *text) weighWords() {
	tallies := make([]word.Holders, len(t.usage.Counts))
	for _, p := range t.Distinct {
		doc := t.documentOf[p]
		for _, id := range t.Words(int(p)) {
			tallies[id].Meet(p, doc)
		}
	}
	t.weights = make([]float32, len(tallies))
	for id, w := range tallies {
		if w.Paragraphs == 1 || !hasLetter(t.Vocabulary[id]) {
			continue // a time or a serial number makes no two lines less alike
		}
		rarity := math.Log(float64(len(t.Distinct)+1) / float64(w.Paragraphs))
		t.weights[id] = float32(rarity * math.Sqrt(t.spread(int(w.Paragraphs), int(w.Documents))))
	}
	var anywhere []int32
	for _, at := range work.Spaced(len(t.IDs), 1024) {
		anywhere = append(anywhere, int32(at))
	}
	t.baseline = t.newResembler().resemblance(anywhere, 0)
}

// resembler measures how alike the surroundings of some occurrences are. It is one worker's scratch.
type resembler struct {
	*text
	cells          []cell // by word
	round          uint32 // counts the surroundings read
	touched, words []int32
}

// cell keeps together what is needed of a word, so that each word costs one visit to memory.
type cell struct {
	weight, sum float32
	round       uint32 // in which it was last met
}

func (t *text) newResembler() *resembler {
	r := &resembler{text: t, cells: make([]cell, len(t.weights))}
	for id, weight := range t.weights {
		r.cells[id].weight = weight
	}
	return r
}

func (t *text) newResemblers() []*resembler {
	all := make([]*resembler, work.Workers())
	for i := range all {
		all[i] = t.newResembler()
	}
	return all
}

// cohesion is the resemblance of a sample of occurrences beyond that of any two places.
func (r *resembler) cohesion(sample []int32, length int32) float64 {
	return max(0, r.resemblance(sample, length)-r.baseline)
}

// resemblance is the mean cosine between the surroundings of all pairs of occurrences, without the
// words of the phrase itself. Each meets the running sum of those before it, so the cost is linear.
func (r *resembler) resemblance(sample []int32, length int32) float64 {
	var total float32
	for _, at := range sample {
		r.round++
		for _, id := range r.IDs[at : at+length] {
			r.cells[id].round = r.round
		}
		place := r.placeOf(at)
		start, end := r.texts[place].start, r.texts[place+1].start
		r.words = r.words[:0]
		var squares float32
		for _, id := range r.IDs[max(start, at-reach):min(end, at+length+reach)] {
			if c := &r.cells[id]; c.round != r.round {
				c.round, r.words = r.round, append(r.words, id)
				squares += c.weight * c.weight
			}
		}
		if squares == 0 {
			continue
		}
		scale := float32(1 / math.Sqrt(float64(squares)))
		for _, id := range r.words {
			c := &r.cells[id]
			total += c.sum * c.weight * scale
			c.sum += c.weight * scale
		}
		r.touched = append(r.touched, r.words...)
	}
	for _, id := range r.touched {
		r.cells[id].sum = 0
	}
	r.touched = r.touched[:0]
	return float64(total) / float64(max(1, len(sample)*(len(sample)-1)/2))
}
