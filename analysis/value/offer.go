package value

import (
	"cmp"
	"slices"

	"upwrite/analysis/corpus"
)

// Steps lists the smallest stretches of a text that a selection can begin and end with: runs of letters, runs of
// digits, and signs that can be part of a value.
func Steps(text string) []corpus.Span {
	l := tokenize(text, nil)
	var steps []corpus.Span
	for i, t := range l.tokens {
		if unit, _ := l.currency(i); t.class != mark || unit != "" || l.is(i, "%") || l.isSign(i) {
			steps = append(steps, t.Span)
		}
	}
	return steps
}

// Likely lists in order what looks like a value before any example is given: dates, quantities and names.
func Likely(text string) []corpus.Span {
	l := tokenize(text, nil)
	f := finder{forms: kindsOf(Date, Period, Money, Percent, Number, Text), names: newNames([]line{l}, nil)}
	found := f.find(nil, l)
	slices.SortStableFunc(found, func(a, b candidate) int { return cmp.Or(a.from-b.from, b.to-a.to) })
	var spans []corpus.Span
	end := 0
	for _, c := range found {
		// What opens a sentence is most likely its number, its heading or its first word.
		opens := c.from == 0 || l.endsSentence(c.from-1) || c.from == end && len(spans) == 0
		switch {
		case c.from < end:
		case opens && (c.form == nameForm || c.form == form(Number)):
			end = c.to
		default:
			spans, end = append(spans, l.span(c.run)), c.to
		}
	}
	return spans
}

// Complete finishes a value of which a pattern has caught only the start. "Thirty" goes on to "thirty (30) days",
// and "the" gives way to the name after it: "State of New York".
func Complete(text string, start corpus.Span) corpus.Span {
	const reach = 300 // bytes
	l := tokenize(text[start.Start:min(len(text), int(start.End)+reach)], nil)
	r := l.cover(corpus.Span{End: start.End - start.Start})
	if r.from == r.to {
		return start
	}
	if r.to == 1 && l.tokens[0].id == theWord && l.at(1).isLetters() {
		r = run{1, 2}
	}
	if d, ok := l.date(r.from); ok {
		r.to = max(r.to, d.end)
	} else if q, ok := l.quantity(r.from); ok {
		r.to = max(r.to, q.end)
	}
	// Capitals that are shouted do not show where a name ends.
	for l.tokens[r.from].class == title {
		next := r.to
		if l.at(next).id == ofWord {
			next++
		} else if l.at(next).glued && (l.is(next, "'") || l.is(next, "’")) && l.at(next+1).glued {
			next += 2
		}
		if l.at(next).class != title {
			break
		}
		r.to = next + 1
	}
	span := l.span(r)
	return corpus.Span{Start: start.Start + span.Start, End: start.Start + span.End}
}

// Candidates lists in order the stretches of a text that the reader chooses among, unless they are nearly all of it.
func (r *Reader) Candidates(text string) []corpus.Span {
	if r.forms == 0 || r.forms.has(stretchForm) {
		return Likely(text)
	}
	l := tokenize(text, nil)
	var spans []corpus.Span
	for _, c := range r.find(nil, l) {
		spans = append(spans, l.span(c.run))
	}
	return spans
}
