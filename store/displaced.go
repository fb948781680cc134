package store

import (
	"cmp"
	"slices"
	"strings"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
)

// Displaced lists the displaced paragraphs by ID. Its cost grows with the number of decisions.
func (t *Text) Displaced(tree *concept.Tree) []curate.Displaced {
	if len(t.Retired) == 0 {
		return nil
	}
	decisions := map[corpus.ID][]concept.Decision{}
	for decision := range tree.Decisions() {
		if _, present := t.Corpus.Index(decision.Paragraph); !present && decision.Verdict.Decided() {
			decisions[decision.Paragraph] = append(decisions[decision.Paragraph], decision)
		}
	}
	var displaced []curate.Displaced
	for _, retired := range t.Retired {
		if made := decisions[retired.ID]; made != nil {
			displaced = append(displaced, curate.Displaced{
				ID: retired.ID, Document: retired.Document, Text: retired.Text, Decisions: made, Successor: t.successor(retired),
			})
		}
	}
	return displaced
}

// successor looks among the source's newer paragraphs, around the old one's place, for one with most of its words.
func (t *Text) successor(retired Retired) *corpus.Paragraph {
	const reach, leastShared = 40, 0.4
	source := t.Sources[retired.Source]
	if source.Start == source.End {
		return nil
	}
	start, end := t.Corpus.Documents[source.Start].Start, t.Corpus.Documents[source.End-1].End
	// The paragraph that stood in its place may have gone since, and then one stood in that one's.
	near, found := t.Corpus.Index(retired.Near)
	for hops, last := 0, retired; !found && hops < reach; hops++ {
		at, gone := slices.BinarySearchFunc(t.Retired, last.Near, func(r Retired, id corpus.ID) int { return cmp.Compare(r.ID, id) })
		if !gone {
			return nil
		}
		last = t.Retired[at]
		near, found = t.Corpus.Index(last.Near)
	}
	var best *corpus.Paragraph
	old, bestShare := pieces(retired.Text), leastShared
	for index := max(start, near-reach); index < min(end, near+reach); index++ {
		if candidate := &t.Corpus.Paragraphs[index]; candidate.ID >= retired.Since {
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
