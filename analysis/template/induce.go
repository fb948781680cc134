package template

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"upwrite/analysis/corpus"
	"upwrite/analysis/word"
	"upwrite/analysis/work"
)

// These bound the work on huge sets and paragraphs.
const (
	sampleSize  = 96   // distinct texts that shape a template
	finalists   = 5    // of those, tried as the model
	mostWords   = 400  // of a model
	mostBytes   = 8000 // of a paragraph that are searched for values
	mostCounted = 4000 // distinct texts whose values are in Slot.Values
)

// New finds the template of some paragraphs, given by their indexes. Repeats count once in shaping it.
func New(ctx context.Context, index *word.Index, paragraphs []int32) (*Template, error) {
	var texts [][]int32 // the paragraphs, grouped by text
	places := map[int]int{}
	for _, p := range paragraphs {
		place, known := places[index.Place(int(p))]
		if !known {
			place, places[index.Place(int(p))] = len(texts), len(texts)
			texts = append(texts, nil)
		}
		texts[place] = append(texts[place], p)
	}
	if len(texts) == 0 {
		return Literal(index.Split, ""), nil
	}
	sample := work.Evenly(texts, sampleSize)
	words := make([][]int32, len(sample))
	for i, text := range sample {
		p := int(text[0])
		opening := clip(index.Corpus.Paragraphs[p].Text)
		spans := index.Split(nil, opening)
		all := index.Words(p)
		all = all[min(len(all), numbering(opening, spans)):min(len(all), len(spans))]
		words[i] = all[:min(len(all), mostWords)]
	}
	candidates := mostTypical(words, finalists)
	ballots := make([]ballot, len(candidates))
	err := work.Each(ctx, len(candidates), 1, func(_, i, _ int) {
		model := candidates[i]
		ballots[i] = vote(words[model], slices.Delete(slices.Clone(words), model, model+1))
	})
	if err != nil {
		return nil, err
	}
	best := 0
	for i, b := range ballots {
		if b.worth > ballots[best].worth {
			best = i
		}
	}
	t := cut(index, int(sample[candidates[best]][0]), ballots[best])
	return t, t.countValues(ctx, index.Corpus, work.Evenly(texts, mostCounted))
}

// cut makes a template from a paragraph and the votes on its words.
func cut(index *word.Index, model int, b ballot) *Template {
	text := clip(index.Corpus.Paragraphs[model].Text)
	spans := index.Split(nil, text)
	if numbering(text, spans) > 0 {
		start := spans[1].Start
		text, spans = text[start:], spans[1:]
		for i := range spans {
			spans[i] = corpus.Span{Start: spans[i].Start - start, End: spans[i].End - start}
		}
	}
	if n := len(b.kept); len(spans) > n {
		text, spans = text[:spans[n].Start], spans[:n]
	}
	var fixed []corpus.Span
	var slots []Slot
	for at := 0; at < len(spans); at++ {
		slot, from := Slot{at: len(fixed), plain: true}, at
		slot.paused = at > 0 && word.GapOf(text[spans[at-1].End:spans[at].Start]) >= word.Pause
		for ; at < len(spans) && b.varies[at]; at++ {
			slot.plain = slot.plain && (at == from || word.GapOf(text[spans[at-1].End:spans[at].Start]) < word.Pause)
		}
		if at > from {
			slot.Span = word.Stretch(text, spans[from:at])
			slots = append(slots, slot)
		} else if b.voters > 1 && 2*b.inserted[at] > b.voters {
			slot.Span = corpus.Span{Start: spans[at].Start, End: spans[at].Start}
			slots = append(slots, slot)
		}
		fixed = append(fixed, spans[at:min(at+1, len(spans))]...)
	}
	t := newTemplate(index.Split, model, text, fixed)
	t.Slots = slots
	t.nameSlots()
	return t
}

// countValues fills in the Values of every slot, and judges the template, from paragraphs grouped by text.
func (t *Template) countValues(ctx context.Context, c *corpus.Corpus, texts [][]int32) error {
	readings := make([]reading, len(texts))
	err := work.Each(ctx, len(texts), 16, func(_, lo, hi int) {
		for i := lo; i < hi; i++ {
			readings[i] = t.read(clip(c.Paragraphs[texts[i][0]].Text))
		}
	})
	if err != nil {
		return err
	}
	// The first count teaches the slots their usual values, by which the second finds where others end.
	t.tally(readings, texts)
	for s := range t.Slots {
		slot := &t.Slots[s]
		slot.usual = map[string]int{}
		numbers := 0
		for _, value := range slot.Values {
			if strings.ContainsFunc(value.Text, unicode.IsDigit) {
				numbers++
			}
			if len(value.Paragraphs) > 1 {
				slot.usual[word.Fold(value.Text)] = len(value.Paragraphs)
			}
		}
		slot.counts = 2*numbers >= len(slot.Values)
	}
	t.tally(readings, texts)
	t.judge(readings, texts)
	return nil
}

func (t *Template) tally(readings []reading, texts [][]int32) {
	values := make([][]string, len(readings))
	for i, r := range readings {
		values[i] = t.valuesOf(r)
	}
	for s := range t.Slots {
		slot, places := &t.Slots[s], map[string]int{}
		slot.Values = nil
		for i, paragraphs := range texts {
			if value := values[i][s]; value != "" {
				place, known := places[word.Fold(value)]
				if !known {
					place, places[word.Fold(value)] = len(slot.Values), len(slot.Values)
					slot.Values = append(slot.Values, Value{Text: value})
				}
				slot.Values[place].Text = max(slot.Values[place].Text, value) // lower case sorts last
				slot.Values[place].Paragraphs = append(slot.Values[place].Paragraphs, paragraphs...)
			}
		}
		slices.SortStableFunc(slot.Values, func(a, b Value) int { return len(b.Paragraphs) - len(a.Paragraphs) })
	}
}
