package cluster

import (
	"cmp"
	"slices"

	"upwrite/analysis/corpus"
	"upwrite/analysis/word"
	"upwrite/analysis/work"
)

// Why is what ties a paragraph to its cluster.
type Why struct {
	// Phrases are the cluster's phrases that the paragraph holds, best first.
	Phrases []string
	// Like is the paragraph of the core that it most resembles; for one of the core, itself.
	Like int
	// Words are the most telling ones that it shares with Like, if that is another paragraph.
	Words []string
	// Marks are where the Phrases stand in its text, or else the Words; ascending and apart.
	Marks []corpus.Span
}

// Why explains the paragraph at an index. It is empty for one in no cluster.
func (s *Set) Why(paragraph int) Why {
	why := Why{Like: paragraph}
	cluster, ok := s.Of(paragraph)
	if !ok {
		return why
	}
	c, x := s.Clusters[cluster], s.Tree.space.Index
	words := x.Words(paragraph)
	var marked []phrase
	for _, p := range c.phrases {
		if p.in(words) {
			why.Phrases, marked = append(why.Phrases, p.text), append(marked, p)
		}
	}
	spans := x.Spans(paragraph)
	if like := s.likest(c, paragraph); s.Tree.space.Row(like) != s.Tree.space.Row(paragraph) {
		why.Like = like
		for _, id := range s.shared(paragraph, like) {
			at := slices.Index(words, id)
			if at < 0 {
				continue // it is a number, in which repeats may differ
			}
			why.Words = append(why.Words, spans[at].Of(x.Corpus.Paragraphs[paragraph].Text))
			if why.Phrases == nil {
				marked = append(marked, phrase{words: []int32{id}})
			}
		}
	}
	for at := range words {
		for _, p := range marked {
			if p.at(words, at) {
				why.Marks = joinSpan(why.Marks, corpus.Span{Start: spans[at].Start, End: spans[at+len(p.words)-1].End})
			}
		}
	}
	return why
}

// joinSpan appends a span that starts no earlier than the last, joining the two if they overlap.
func joinSpan(spans []corpus.Span, span corpus.Span) []corpus.Span {
	if last := len(spans) - 1; last >= 0 && span.Start <= spans[last].End {
		spans[last].End = max(spans[last].End, span.End)
		return spans
	}
	return append(spans, span)
}

// likest returns the paragraph of a cluster's core that is nearest to a paragraph. It looks at a
// bounded number, the most typical, unless the paragraph is itself of the core.
func (s *Set) likest(c Cluster, paragraph int) int {
	const searched = 500
	space := s.Tree.space
	row := space.Row(paragraph)
	like, most := c.Typical(), float32(-1)
	for i, member := range c.Members {
		other := space.Row(int(member.Paragraph))
		if !member.Core {
			break
		}
		if other == row {
			return paragraph
		}
		if i >= searched {
			continue
		}
		if similarity := space.Plain(row).Dot(space.Plain(other)); similarity > most {
			like, most = int(member.Paragraph), similarity
		}
	}
	return like
}

// shared returns the few most telling words that two paragraphs have in common.
func (s *Set) shared(paragraph, other int) []int32 {
	const most = 4
	space := s.Tree.space
	theirs := slices.Sorted(slices.Values(space.Words(space.Row(other))))
	words := slices.Compact(slices.Sorted(slices.Values(space.Words(space.Row(paragraph)))))
	words = slices.DeleteFunc(words, func(id int32) bool {
		_, held := slices.BinarySearch(theirs, id)
		return !held || id == word.Unknown || s.Tree.usage.words[id].number || s.Tree.usage.words[id].common
	})
	return work.Top(words, most, func(a, b int32) int { return cmp.Compare(space.Weight(b), space.Weight(a)) })
}
