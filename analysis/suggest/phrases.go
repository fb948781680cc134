package suggest

import (
	"cmp"
	"math"
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/word"
	"upwrite/analysis/work"
)

const (
	longestPhrase  = 5   // words
	phraseExamples = 48  // paragraphs of a concept that are read for its phrases
	phraseWords    = 300 // of each
)

// frequencies gives each word its share of the corpus's words.
func frequencies(x *word.Index) []float32 {
	counts, frequency := make([]int32, len(x.Vocabulary)), make([]float32, len(x.Vocabulary))
	for _, id := range x.IDs {
		counts[id]++
	}
	for id, count := range counts {
		frequency[id] = float32(count) / float32(len(x.IDs))
	}
	return frequency
}

// gram is a run of word ids, each plus one, and then zeros.
type gram [longestPhrase]int32

// eachGram visits the runs of a paragraph's words that no punctuation divides.
func (l *Learner) eachGram(paragraph int32, visit func(g gram, at, length int)) {
	x := l.space.Index
	start, end := x.Range(int(paragraph))
	words, gaps := x.IDs[start:min(end, start+phraseWords)], x.Gaps[start:end]
	for at := range words {
		var g gram
		for n := 0; n < longestPhrase && at+n < len(words) && (n == 0 || gaps[at+n] < word.Pause); n++ {
			g[n] = words[at+n] + 1
			visit(g, at, n+1)
		}
	}
}

// usage is how many of a concept's examples hold a gram, and where the first does.
type usage struct {
	holders         int
	paragraph, last int32
	at, length      int
}

// sample is the grams of some of a concept's paragraphs.
type sample struct {
	usages          map[gram]usage
	examples, words int
}

// sampleOf reads some examples of a concept and those below it, leaving one paragraph out.
func (l *Labels) sampleOf(top concept.ID, without int32) sample {
	first, end := l.span(top)
	var paragraphs []int32
	for _, c := range l.classes[first:end] {
		for _, row := range c.confirmed {
			paragraphs = append(paragraphs, l.space.Paragraphs(int(row))[0])
		}
	}
	if paragraphs == nil {
		for _, member := range l.Members(top, Suggested) {
			paragraphs = append(paragraphs, member.Paragraph)
		}
	}
	paragraphs = work.Evenly(slices.DeleteFunc(paragraphs, func(p int32) bool { return p == without && len(paragraphs) > 1 }), phraseExamples)
	usages, words := map[gram]usage{}, 0
	for _, p := range paragraphs {
		words += min(len(l.space.Index.Words(int(p))), phraseWords)
		l.eachGram(p, func(g gram, at, length int) {
			u, ok := usages[g]
			if !ok {
				u = usage{paragraph: p, last: -1, at: at, length: length}
			}
			if u.last != p {
				u.holders, u.last = u.holders+1, p
			}
			usages[g] = u
		})
	}
	return sample{usages, len(paragraphs), words}
}

// telling is a gram and how much it says for a concept.
type telling struct {
	usage
	words []int32
	score float32
}

// tell scores a gram by how much more the examples use its words than the corpus does. Words that
// are no commoner there, such as "of the", add nothing and may not stand at its ends.
func (l *Labels) tell(g gram, u usage, s sample) telling {
	frequency, share := l.frequency(), float32(u.holders)/float32(s.examples+1)
	t := telling{usage: u, words: g[:u.length]}
	for i, id := range t.words {
		chance := 1 - math.Exp(-float64(frequency[id-1])*float64(s.words)/float64(s.examples))
		lift := ln(share / float32(chance))
		if lift < 0.6 && (i == 0 || i == u.length-1) {
			return telling{}
		}
		t.score += max(0, min(lift, 3))
	}
	if u.length == 1 {
		t.score /= 2
	}
	t.score *= share
	return t
}

// best picks the n most telling grams that share no telling word.
func (l *Labels) best(tellings []telling, n int) []telling {
	slices.SortFunc(tellings, func(a, b telling) int {
		return cmp.Or(cmp.Compare(b.score, a.score), slices.Compare(a.words, b.words), a.at-b.at)
	})
	var best []telling
	used := map[int32]bool{}
	for _, t := range tellings {
		if len(best) == n || t.score == 0 {
			break
		}
		if !used[t.words[0]] && !used[t.words[len(t.words)-1]] {
			best = append(best, t)
			for _, id := range t.words {
				used[id] = true
			}
		}
	}
	return best
}

func (l *Labels) spanOf(t telling) corpus.Span {
	spans := l.space.Index.Spans(int(t.paragraph))
	return corpus.Span{Start: spans[t.at].Start, End: spans[t.at+t.length-1].End}
}

// Phrases returns up to n phrases typical of a concept and those below it, most typical first.
// It reads a few dozen paragraphs.
func (l *Labels) Phrases(top concept.ID, n int) []string {
	s := l.sampleOf(top, -1)
	var tellings []telling
	for g, u := range s.usages {
		if u.holders >= min(2, s.examples) {
			tellings = append(tellings, l.tell(g, u, s))
		}
	}
	var phrases []string
	for _, t := range l.best(tellings, n) {
		phrases = append(phrases, l.spanOf(t).Of(l.Corpus().Paragraphs[t.paragraph].Text))
	}
	return phrases
}

// Why returns up to n phrases behind a guess, strongest first, as places in the text of the
// paragraph at an index: those that it shares with the concept's paragraphs and the corpus seldom has.
func (l *Labels) Why(paragraph int, id concept.ID, n int) []corpus.Span {
	s := l.sampleOf(id, int32(paragraph))
	var tellings []telling
	l.eachGram(int32(paragraph), func(g gram, at, _ int) {
		if u, ok := s.usages[g]; ok {
			u.paragraph, u.at = int32(paragraph), at
			tellings = append(tellings, l.tell(g, u, s))
		}
	})
	var spans []corpus.Span
	for _, t := range l.best(tellings, n) {
		spans = append(spans, l.spanOf(t))
	}
	return spans
}
