package workspace

import (
	"cmp"
	"slices"
	"strings"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/say"
	"upwrite/store"
)

// Displaced is a paragraph that changed or was removed in its source, with the expert's decisions
// on it. They stay as they are until the expert carries them over or lets them go.
type Displaced struct {
	store.Retired
	Decisions []concept.Decision
	// Successor is the paragraph that it most likely became, or nil if it seems to be removed.
	Successor *corpus.Paragraph
}

// Displaced lists the displaced paragraphs by ID. Its cost grows with the number of decisions.
func (s State) Displaced() []Displaced {
	if len(s.Text.Retired) == 0 {
		return nil
	}
	decisions := map[corpus.ID][]concept.Decision{}
	for decision := range s.Tree.Decisions() {
		if _, present := s.Corpus.Index(decision.Paragraph); !present && decision.Verdict.Decided() {
			decisions[decision.Paragraph] = append(decisions[decision.Paragraph], decision)
		}
	}
	var displaced []Displaced
	for _, retired := range s.Text.Retired {
		if made := decisions[retired.ID]; made != nil {
			displaced = append(displaced, Displaced{retired, made, s.successor(retired)})
		}
	}
	return displaced
}

// successor looks among the source's newer paragraphs, around the old one's place, for one with most of its words.
func (s State) successor(retired store.Retired) *corpus.Paragraph {
	const reach, leastShared = 40, 0.4
	source := s.Text.Sources[retired.Source]
	if source.Start == source.End {
		return nil
	}
	start, end := s.Corpus.Documents[source.Start].Start, s.Corpus.Documents[source.End-1].End
	// The paragraph that stood in its place may have gone since, and then one stood in that one's.
	near, found := s.Corpus.Index(retired.Near)
	for hops, last := 0, retired; !found && hops < reach; hops++ {
		at, gone := slices.BinarySearchFunc(s.Text.Retired, last.Near, func(r store.Retired, id corpus.ID) int { return cmp.Compare(r.ID, id) })
		if !gone {
			return nil
		}
		last = s.Text.Retired[at]
		near, found = s.Corpus.Index(last.Near)
	}
	var best *corpus.Paragraph
	old, bestShare := pieces(retired.Text), leastShared
	for index := max(start, near-reach); index < min(end, near+reach); index++ {
		if candidate := &s.Corpus.Paragraphs[index]; candidate.ID >= retired.Since {
			if share := sharedShare(old, pieces(candidate.Text)); share > bestShare {
				best, bestShare = candidate, share
			}
		}
	}
	return best
}

// pieces is a text's runs of four characters, which stand for its words in any script.
func pieces(text string) map[[4]rune]bool {
	set := map[[4]rune]bool{}
	var piece [4]rune
	for _, r := range strings.ToLower(text) {
		piece = [4]rune{piece[1], piece[2], piece[3], r}
		set[piece] = true
	}
	return set
}

func sharedShare(a, b map[[4]rune]bool) float64 {
	shared := 0
	for piece := range a {
		if b[piece] {
			shared++
		}
	}
	return 2 * float64(shared) / float64(len(a)+len(b))
}

// Carry moves the decisions of displaced paragraphs to their successors, where they have one.
// A decision already made on a successor stands.
func Carry(displaced ...Displaced) concept.Plan {
	return settle("carried over the decisions on ", slices.DeleteFunc(slices.Clone(displaced), func(d Displaced) bool { return d.Successor == nil }))
}

// Release lets go of the decisions of displaced paragraphs.
func Release(displaced ...Displaced) concept.Plan {
	displaced = slices.Clone(displaced)
	for i := range displaced {
		displaced[i].Successor = nil
	}
	return settle("let go of the decisions on ", displaced)
}

func settle(verb string, displaced []Displaced) concept.Plan {
	return func(e *concept.Editor) (string, error) {
		for _, d := range displaced {
			for _, decision := range d.Decisions {
				verdict := e.Verdict(decision.Concept, d.ID)
				if d.Successor != nil && !e.Verdict(decision.Concept, d.Successor.ID).Decided() {
					if err := e.Decide(decision.Concept, verdict, d.Successor.ID); err != nil {
						return "", err
					}
				}
				if err := e.Decide(decision.Concept, concept.Undecided, d.ID); err != nil {
					return "", err
				}
			}
		}
		return verb + say.Count(len(displaced), "changed paragraph"), nil
	}
}

// Fate is "changed" or "removed".
func (d Displaced) Fate() string {
	if d.Successor == nil {
		return "removed"
	}
	return "changed"
}

// InWords spells out the decisions.
func (d Displaced) InWords(tree *concept.Tree) []string {
	var words []string
	for _, decision := range d.Decisions {
		words = append(words, decision.Verdict.String()+" as "+say.Quoted(tree.Path(decision.Concept)))
	}
	return words
}
