package suggest

import (
	"cmp"
	"slices"

	"upwrite/analysis/concept"
)

// Review lists the undecided labels of a concept and those below it, or of all concepts for Root,
// with first those whose answers would teach most: doubtful, and like many others that are.
// Concepts take turns, a question's neighbours wait, and its repeats come last.
func (l *Labels) Review(top concept.ID) []Member {
	first, end := l.span(top)
	type question struct {
		Member
		worth float32
	}
	doubts := l.doubts()
	var questions []question
	asked, waiting := make([]int32, l.space.Rows()), make([]int32, l.space.Rows()) // by row: a class plus one
	for k := first; k < end; k++ {
		start := len(questions)
		for _, p := range l.members[k] {
			label, _ := l.In(int(p), l.classes[k].id)
			if label.Status != Confirmed {
				questions = append(questions, question{Member{p, label}, doubt(label) * doubts[l.space.Row(int(p))]})
			}
		}
		own := questions[start:]
		slices.SortStableFunc(own, func(a, b question) int { return cmp.Compare(b.worth, a.worth) })
		turn := 0
		for i, q := range own {
			switch row := l.space.Row(int(q.Paragraph)); {
			case asked[row] == k+1:
				own[i].worth = 0
				continue
			case waiting[row] == k+1:
				own[i].worth /= 4
			default:
				turn++
				for _, link := range l.space.Neighbours(row) {
					waiting[link.Row] = k + 1
				}
			}
			asked[l.space.Row(int(q.Paragraph))] = k + 1
			own[i].worth /= float32(turn) + mass(len(l.classes[k].confirmed)+len(l.classes[k].rejected))
		}
	}
	slices.SortStableFunc(questions, func(a, b question) int { return cmp.Compare(b.worth, a.worth) })
	members := make([]Member, len(questions))
	for i, q := range questions {
		members[i] = q.Member
	}
	return members
}

// doubt is greatest a little above even odds, since a yes teaches more than a no.
func doubt(label Label) float32 {
	c := label.Confidence
	return c * c * (1 - c)
}

// doubts says for each row how much doubt its answer would bear on: its own, and that of the rows
// that have it as a neighbour.
func (l *Labels) doubts() []float32 {
	doubts := make([]float32, l.space.Rows())
	for row := range doubts {
		label, _ := l.Best(int(l.space.Paragraphs(row)[0]))
		doubts[row] += 0.1 + doubt(label)*mass(len(l.space.Paragraphs(row)))
		for _, link := range l.space.Neighbours(row) {
			doubts[link.Row] += doubt(label) * link.Similarity
		}
	}
	// Bare headings are doubtful and all alike, but an answer about one says little of any full paragraph.
	full := float32(max(1, l.space.TypicalWords()/4))
	for row := range doubts {
		fullness := min(1, float32(len(l.space.Words(row)))/full)
		doubts[row] *= fullness * fullness
	}
	return doubts
}
