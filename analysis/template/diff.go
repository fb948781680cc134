package template

import (
	"unicode/utf8"

	"upwrite/analysis/corpus"
	"upwrite/analysis/word"
)

// Kind says how a piece of text stands to a template.
type Kind uint8

// The kinds. All but Removed are parts of the text compared.
const (
	Same    Kind = iota // the template says it too
	Filled              // it fills a slot
	Added               // the template does not say it
	Removed             // only the template says it
)

// Piece is a run of text of one kind.
type Piece struct {
	Kind Kind
	Text string
	Slot int // of a Filled piece
}

// reading is a text aligned with a template's fixed words.
type reading struct {
	text  string
	spans []corpus.Span
	hunks []Hunk
}

func (t *Template) read(text string) reading {
	r := reading{text: text, spans: t.split(nil, text)}
	if t.Model >= 0 {
		r.spans = r.spans[numbering(text, r.spans):]
	}
	words := make([]int32, len(r.spans))
	for i, span := range r.spans {
		number, known := t.numbers[word.Fold(span.Of(text))]
		words[i] = number
		if !known {
			words[i] = word.Unknown
		}
	}
	r.hunks = coarsened(Align(t.fixed, words))
	return r
}

// filling is the words of a text, from lo up to hi, that fill a slot.
type filling struct{ slot, lo, hi int }

// fillings finds the values in the nth hunk. A value stands between the fixed words on each side of
// its slot. Where the text has those of one side only, it is a usual value or runs to punctuation.
func (t *Template) fillings(r reading, n int) (found []filling) {
	const longestLoose = 6
	h, matchedFrom, matchedTo := r.hunks[n], 0, len(t.fixed)
	if n > 0 {
		matchedFrom = r.hunks[n-1].A1
	}
	if n+1 < len(r.hunks) {
		matchedTo = r.hunks[n+1].A0
	}
	lo := h.B0
	for s, slot := range t.Slots {
		if lo == h.B1 {
			break
		}
		// One word in common may be chance.
		follows, precedes := slot.at == h.A0 && h.A0-matchedFrom > 1, slot.at == h.A1 && matchedTo-h.A1 > 1
		inside := slot.at > 0 && slot.at < len(t.fixed)
		enclosed := h.A0 == h.A1 && slot.at == h.A0 && (inside || follows || precedes)
		f, ok := filling{s, lo, h.B1}, false
		switch {
		case enclosed && (!slot.plain || inside && f.hi-f.lo <= longestLoose):
			ok = true
		case follows && inside && slot.counts:
			// "Six" alone would be wrong for "six months" where the template says "days".
			ok = h.A1 == h.A0+1 && f.hi-f.lo <= longestLoose
		case follows && (slot.paused || !r.pause(lo)):
			f.hi, ok = r.valueEnd(slot, lo, min(h.B1, lo+longestLoose))
		case precedes:
			for f.lo = h.B1 - 1; f.lo > lo && !r.pause(f.lo); {
				f.lo--
			}
			ok = f.hi-f.lo <= longestLoose && r.pause(f.lo)
		}
		if ok {
			found, lo = append(found, f), f.hi
		}
	}
	return found
}

// pause reports whether punctuation, or an end of the text, comes before a word.
func (r reading) pause(before int) bool {
	return before == 0 || before == len(r.spans) ||
		word.GapOf(r.text[r.spans[before-1].End:r.spans[before].Start]) >= word.Pause
}

// valueEnd ends a value that starts at lo: after the most usual one there, or else at punctuation.
func (r reading) valueEnd(slot Slot, lo, limit int) (hi int, ok bool) {
	most := 0
	for end := lo + 1; end <= limit; end++ {
		count := slot.usual[word.Fold(r.span(lo, end).Of(r.text))]
		if count > most || !ok && r.pause(end) {
			hi, ok, most = end, true, count
		}
	}
	return hi, ok
}

func (r reading) span(lo, hi int) corpus.Span {
	return word.Stretch(r.text, r.spans[lo:hi])
}

// Values returns what a text has in each slot: "" where it has nothing, or lacks the words around it.
func (t *Template) Values(text string) []string { return t.valuesOf(t.read(clip(text))) }

// Spans says where Values stand.
func (t *Template) Spans(text string) []corpus.Span { return t.spansOf(t.read(clip(text))) }

func (t *Template) spansOf(r reading) []corpus.Span {
	spans := make([]corpus.Span, len(t.Slots))
	for n := range r.hunks {
		for _, f := range t.fillings(r, n) {
			spans[f.slot] = r.span(f.lo, f.hi)
		}
	}
	return spans
}

func (t *Template) valuesOf(r reading) []string {
	values := make([]string, len(t.Slots))
	for i, span := range t.spansOf(r) {
		values[i] = span.Of(r.text)
	}
	return values
}

// Diff compares a text with the template, word by word. Letter case and punctuation make no difference.
func (t *Template) Diff(text string) (pieces []Piece) {
	r, done := t.read(text), int32(0)
	same := func(upTo int32) {
		if upTo > done {
			pieces, done = append(pieces, Piece{Kind: Same, Text: text[done:upTo]}), upTo
		}
	}
	take := func(kind Kind, slot, lo, hi int) {
		if lo < hi {
			span := r.span(lo, hi)
			same(span.Start)
			pieces, done = append(pieces, Piece{kind, text[done:span.End], slot}), span.End
		}
	}
	for n, h := range r.hunks {
		remove := func(before int) {
			if h.A0 == h.A1 {
				return
			}
			if before < len(r.spans) {
				same(r.spans[before].Start)
			} else {
				same(int32(len(text)))
			}
			gone := word.Stretch(t.Text, t.spans[h.A0:h.A1])
			pieces = append(pieces, Piece{Kind: Removed, Text: gone.Of(t.Text)})
		}
		fillings, lo := t.fillings(r, n), h.B0
		if len(fillings) > 0 && t.Slots[fillings[0].slot].at == h.A0 && fillings[0].lo == lo {
			take(Filled, fillings[0].slot, lo, fillings[0].hi)
			lo, fillings = fillings[0].hi, fillings[1:]
		}
		remove(lo)
		for _, f := range fillings {
			take(Added, 0, lo, f.lo)
			take(Filled, f.slot, f.lo, f.hi)
			lo = f.hi
		}
		take(Added, 0, lo, h.B1)
	}
	same(int32(len(text)))
	return pieces
}

func clip(text string) string {
	if len(text) <= mostBytes {
		return text
	}
	end := mostBytes
	for end > 0 && !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end]
}
