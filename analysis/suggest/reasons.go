package suggest

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/word"
	"upwrite/analysis/work"
)

// sentenceWords is the least that is shown as a sentence, so that a heading or "Inc." does not end one.
const sentenceWords = 14

// finderOf returns the finder of a concept, or nil.
func (m *Model) finderOf(id concept.ID) *finder {
	if first, end := m.span(id); first < end && id != concept.Root {
		return m.classes[first].finder
	}
	return nil
}

// bestRun finds which of the runs of some words a finder scores highest.
func (m *Model) bestRun(f *finder, w words, least int) (from, to int) {
	var best float32
	seen, _ := m.library.termSets.Get().(*termSet)
	defer m.library.termSets.Put(seen)
	for start, end := range w.cuts(least) {
		terms := m.library.appendTerms(nil, w.slice(start, end), seen)
		var sum float32
		for _, id := range terms {
			sum += f.weight(id)
		}
		if score := sum / sqrt(m.library.square(terms)+m.library.pivot); to == 0 || score > best {
			from, to, best = start, end, score
		}
	}
	return from, to
}

// PassageIn returns the sentence of a clean text that says most for a concept, or all of the text.
func (m *Model) PassageIn(content string, id concept.ID) corpus.Span {
	return m.passageIn(content, nil, id)
}

// passageIn takes the ids of the text's words, if they are known.
func (m *Model) passageIn(content string, ids []int32, id concept.ID) corpus.Span {
	f := m.finderOf(id)
	if f == nil {
		return corpus.Span{End: int32(len(content))}
	}
	spans := m.Index().Split(nil, content)
	w := m.library.wordsAt(content, spans, ids)
	start, end := m.bestRun(f, w, passageWords)
	from, to := m.bestRun(f, w.slice(start, end), sentenceWords)
	return sentence(content, spans, start+from, start+to)
}

// sentence returns the span of some words with the punctuation that belongs to them.
func sentence(content string, spans []corpus.Span, from, to int) corpus.Span {
	// What stands between two sentences is divided at its last space.
	boundary := func(at int) int32 {
		between := content[spans[at-1].End:spans[at].Start]
		if space := strings.LastIndexFunc(between, unicode.IsSpace); space >= 0 {
			return spans[at-1].End + int32(space)
		}
		return spans[at].Start
	}
	span := corpus.Span{End: int32(len(content))}
	if to < len(spans) {
		span.End = boundary(to)
	}
	if from > 0 {
		span.Start = boundary(from)
		span.Start = span.End - int32(len(strings.TrimLeftFunc(span.Of(content), unicode.IsSpace)))
	}
	return span
}

// Passage returns the part of a paragraph that decides whether it is in a concept or one below it: the
// passage that the expert confirmed, or else the sentence that says most.
func (l *Labels) Passage(paragraph int, top concept.ID) corpus.Span {
	p := l.Corpus().Paragraphs[paragraph]
	id := cmp.Or(l.Under(paragraph, top).Concept, top)
	if d := l.tree.Decision(id, p.ID); d.Verdict == concept.Confirmed && !d.Whole() {
		return d.In(p.Text)
	}
	return l.passageIn(p.Text, l.Index().Words(paragraph), id)
}

// reason is a run of words and how much it says for a concept.
type reason struct {
	span  corpus.Span
	score float32
}

// reasons finds the runs of a text that say most for a concept, best first and without overlap.
func (m *Model) reasons(f *finder, content string, n int) []reason {
	const longest, mostWords, weakest = 4, 2000, 0.25
	w, spans := m.library.read(content)
	w = w.slice(0, min(len(spans), mostWords))
	// Each word has its own terms' weight, and half of each pair that it is in.
	scores, joined := make([]float32, len(w.ids)), make([]bool, len(w.ids))
	for at := range w.ids {
		stem, form, pair := m.library.termsAt(w, at)
		scores[at] = f.weight(stem) + f.weight(form)
		if half := f.weight(pair) / 2; half > 0 {
			scores[at-1], scores[at], joined[at] = scores[at-1]+half, scores[at]+half, w.gaps[at] < word.Pause
		}
	}
	var found []reason
	seen := map[string]bool{}
	for len(found) < n && len(scores) > 0 {
		peak := slices.Max(scores)
		if peak <= 0 || len(found) > 0 && peak < weakest*found[0].score {
			break
		}
		from := slices.Index(scores, peak)
		to := from + 1
		for to-from < longest && to < len(scores) && joined[to] && scores[to] > 0 {
			to++
		}
		for to-from < longest && joined[from] && scores[from-1] > 0 {
			from--
		}
		// A run may pass through a slight word, as "change of control" does, but not end on one.
		for scores[to-1] < weakest*peak {
			to--
		}
		for scores[from] < weakest*peak {
			from++
		}
		clear(scores[from:to])
		span := corpus.Span{Start: spans[from].Start, End: spans[to-1].End}
		if folded := word.Fold(span.Of(content)); !seen[folded] {
			found, seen[folded] = append(found, reason{span, peak}), true
		}
	}
	return found
}

// Why returns up to n phrases behind a guess, strongest first, as places in the text of the paragraph at an index.
func (l *Labels) Why(paragraph int, top concept.ID, n int) []corpus.Span {
	f := l.finderOf(cmp.Or(l.Under(paragraph, top).Concept, top))
	if f == nil {
		return nil
	}
	var spans []corpus.Span
	for _, r := range l.reasons(f, l.Corpus().Paragraphs[paragraph].Text, n) {
		spans = append(spans, r.span)
	}
	return spans
}

// Phrases returns up to n phrases typical of a concept and those below it, most typical first: the
// commonest reasons among a few dozen of its paragraphs.
func (l *Labels) Phrases(top concept.ID, n int) []string {
	const read, each = 48, 4
	scores, spellings := map[string]float32{}, map[string]string{}
	for _, member := range work.Evenly(l.Members(top, Suggested), read) {
		content := l.Corpus().Paragraphs[member.Paragraph].Text
		for rank, span := range l.Why(int(member.Paragraph), member.Concept, each) {
			folded := word.Fold(span.Of(content))
			scores[folded] += 1 / float32(1+rank)
			spellings[folded] = max(spellings[folded], span.Of(content)) // lower case sorts last
		}
	}
	ranked := slices.SortedFunc(maps.Keys(scores), func(a, b string) int {
		return cmp.Or(cmp.Compare(scores[b], scores[a]), cmp.Compare(a, b))
	})
	var kept, phrases []string
	for _, folded := range ranked {
		overlaps := func(other string) bool {
			return strings.Contains(other, folded) || strings.Contains(folded, other)
		}
		if len(kept) < n && !slices.ContainsFunc(kept, overlaps) {
			kept, phrases = append(kept, folded), append(phrases, spellings[folded])
		}
	}
	return phrases
}
