package cluster

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"upwrite/analysis/word"
)

// joiner stands between the phrases of a label.
const joiner = " · "

// label gives each cluster its best phrase, and a second where the first is brief or is much like
// another cluster's. The second is one that those others lack.
func (s *Set) label() {
	const brief = 20            // characters
	rivals := map[int32][]int{} // by the best word of the first phrase
	for i, c := range s.Clusters {
		if len(c.phrases) > 0 {
			rivals[c.phrases[0].head()] = append(rivals[c.phrases[0].head()], i)
		}
	}
	taken := namesTaken{}
	for i := range s.Clusters {
		c := &s.Clusters[i]
		if len(c.phrases) == 0 {
			c.Label = s.opening(c.Typical())
		} else {
			first := c.phrases[0]
			c.Label = first.text
			others := rivals[first.head()]
			if !c.Pinned && (len(others) > 1 || len(first.words) == 1 || utf8.RuneCountInString(first.text) < brief) {
				c.Label = s.twoPhrases(i, others)
			}
		}
		c.Label = taken.unique(c.Label)
	}
}

// namesTaken counts the uses of each name, whatever its letter case.
type namesTaken map[string]int

// unique returns a name, with a number after it if it is taken.
func (taken namesTaken) unique(name string) string {
	folded := word.Fold(name)
	taken[folded]++
	if taken[folded] > 1 {
		return taken.unique(fmt.Sprintf("%s (%d)", name, taken[folded]))
	}
	return name
}

// head is the word that is worth most.
func (p phrase) head() int32 {
	if p.worth == nil {
		return p.words[0]
	}
	return p.words[slices.Index(p.worth, slices.Max(p.worth))]
}

func (s *Set) twoPhrases(cluster int, rivals []int) string {
	phrases := s.Clusters[cluster].phrases
	first := phrases[0]
	// "pipe and" would only spoil "pipe".
	rest := slices.DeleteFunc(slices.Clone(phrases[1:]), func(p phrase) bool {
		return first.in(p.words) && s.Tree.usage.leadsOn(p.words[len(p.words)-1])
	})
	if len(rest) == 0 {
		return first.text
	}
	second := rest[max(0, slices.IndexFunc(rest, func(p phrase) bool {
		return !slices.ContainsFunc(rivals[:min(len(rivals), 20)], func(rival int) bool {
			theirs := s.Clusters[rival].phrases
			alike := func(q phrase) bool { return q.head() == p.head() && q.share > p.share/2 }
			return rival != cluster && slices.ContainsFunc(theirs[:min(len(theirs), leadingPhrases)], alike)
		})
	}))]
	if first.in(second.words) {
		return second.text
	}
	return first.text + joiner + second.text
}

// opening is the first few words of a paragraph, for a cluster whose members share no phrase.
func (s *Set) opening(paragraph int) string {
	const most = 40 // characters
	text := s.Tree.space.Index.Corpus.Paragraphs[paragraph].Text
	characters := 0
	for at := range text {
		characters++
		if characters > most {
			return text[:at] + "…"
		}
	}
	return text
}
