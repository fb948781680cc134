package audit

import (
	"cmp"
	"fmt"
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/say"
	"upwrite/analysis/suggest"
)

// Score compares one concept's suggestions with known labels, in paragraphs.
type Score struct {
	Path                       string
	Labelled, Suggested, Right int
}

// Precision is the share of the suggested that have the label.
func (s Score) Precision() float64 { return float64(s.Right) / float64(max(1, s.Suggested)) }

// Recall is the share of the labelled that are suggested.
func (s Score) Recall() float64 { return float64(s.Right) / float64(max(1, s.Labelled)) }

// Confusion counts the paragraphs with one label whose best guess is another concept, or "" for none.
type Confusion struct {
	Label, Guess string
	Paragraphs   int
	Example      int // an index
}

// Scores is how the guesses fare against known labels.
type Scores struct {
	Concepts   []Score
	Confusions []Confusion // commonest first
	// Compared counts the labelled paragraphs that are undecided, and Right those whose best guess is one of
	// their labels. Taught counts those left out because the expert has confirmed them.
	Compared, Right, Taught int
}

func (s Scores) String() string {
	line := fmt.Sprintf("the best guess is right for %s of the %s labelled and undecided",
		say.Percent(float64(s.Right)/float64(max(1, s.Compared))), say.Number(s.Compared))
	if s.Taught > 0 {
		line += "; the " + say.Number(s.Taught) + " confirmed are left out"
	}
	return line
}

// Against scores labels by a tree that has the same concepts, and perhaps more, with the truth for decisions.
func Against(labels *suggest.Labels, truth *concept.Tree, scope *corpus.Scope) Scores {
	c := labels.Corpus()
	known, scores := map[int][]concept.ID{}, map[concept.ID]*Score{}
	var scored []concept.ID
	for d := range truth.Decisions() {
		if scores[d.Concept] == nil {
			scores[d.Concept], scored = &Score{Path: truth.Path(d.Concept)}, append(scored, d.Concept)
		}
		if p, present := c.Index(d.Paragraph); present && scope.Has(p) {
			known[p] = slices.Clip(known[p])
			if d.Verdict == concept.Confirmed {
				known[p] = append(known[p], d.Concept)
			}
		}
	}
	var s Scores
	confusions := map[[2]concept.ID]*Confusion{}
	for p := range c.Paragraphs {
		own, labelled := known[p]
		if !labelled {
			continue
		}
		// The column's concept for a guess is the nearest at or above it that the column uses.
		var best concept.ID
		var suggested []concept.ID
		taught := false
		for _, guess := range labels.Guesses(p) {
			id := guess.Concept
			for id != concept.Root && scores[id] == nil {
				id = truth.Concept(id).Parent
			}
			best, taught = cmp.Or(best, id), taught || id != concept.Root && guess.Status == suggest.Confirmed
			if id != concept.Root && guess.Status == suggest.Suggested && !slices.Contains(suggested, id) {
				suggested = append(suggested, id)
			}
		}
		if taught {
			s.Taught++
			continue
		}
		for _, id := range suggested {
			scores[id].Suggested++
			if slices.Contains(own, id) {
				scores[id].Right++
			}
		}
		for _, id := range own {
			scores[id].Labelled++
		}
		// A column of yes and no has no rival to be confused with, so only a suggestion is a guess.
		if len(scored) == 1 && suggested == nil {
			best = concept.Root
		}
		s.Compared++
		if slices.Contains(own, best) || best == concept.Root && own == nil {
			s.Right++
			continue
		}
		pair := [2]concept.ID{cmp.Or(own...), best}
		if confusions[pair] == nil {
			confusions[pair] = &Confusion{Label: truth.Path(pair[0]), Guess: truth.Path(best), Example: p}
		}
		confusions[pair].Paragraphs++
	}
	for _, id := range scored {
		s.Concepts = append(s.Concepts, *scores[id])
	}
	for _, confusion := range confusions {
		s.Confusions = append(s.Confusions, *confusion)
	}
	slices.SortFunc(s.Confusions, func(a, b Confusion) int {
		return cmp.Or(b.Paragraphs-a.Paragraphs, a.Example-b.Example)
	})
	return s
}
