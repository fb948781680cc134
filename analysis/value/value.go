// Package value reads facts out of text: it tells which spellings are one value, puts values in order, and learns
// from a few examples where a value stands in a paragraph.
package value

import (
	"cmp"
	"strings"

	"upwrite/analysis/corpus"
	"upwrite/analysis/word"
)

// NotFound is shown in place of a value where there is none.
const NotFound = "not found"

// Kind is what a value is.
type Kind uint8

// The kinds, in the order in which they sort.
const (
	Date Kind = iota
	Period
	Money
	Percent
	Number
	Measure // a number with some other unit
	Text
)

func (k Kind) String() string {
	return [...]string{"date", "period", "money", "percent", "number", "measure", "text"}[k]
}

// Value is a stretch of text, understood.
type Value struct {
	Kind Kind
	// Key is the same for all spellings of the value.
	Key string
	// Text is how to show it: "90 days" for "ninety (90) days". What cannot safely be respelled is as written.
	Text string
	// Respelt is set for a number or date that was understood beyond doubt.
	Respelt bool
	// Size orders values of one kind: an amount, a period in days, or a date as 20200102.
	Size float64
	// Unit is a sum's currency, or the word after a measure.
	Unit string
}

// Parse understands a clean text. It merges only what is certainly the same: "12 months" is not "1 year", and
// neither "1/2/2020" nor "thirty (60) days" is given a meaning that it may not have.
func Parse(text string) Value {
	l := tokenize(text, nil)
	return l.parse(run{0, len(l.tokens)})
}

func (l line) parse(r run) Value {
	if r.from == r.to {
		return Value{Kind: Text}
	}
	// Cut off, so that "90" in "90 days" is read as no more than it is.
	own := line{l.text, l.tokens[r.from:r.to]}
	whole := len(own.tokens)
	v := Value{Kind: Text, Text: l.of(r)}
	if d, ok := own.date(0); ok && d.end == whole {
		v.Kind, v.Size = Date, d.order()
		if !d.doubtful {
			v.Text, v.Respelt = d.spelling(), true
		}
		v.Key = v.Text
		return v
	}
	q, ok := own.quantity(0)
	if !ok || q.end != whole {
		q, ok = own.measure(0)
	}
	if !ok || q.end != whole {
		v.Key = own.textKey()
		return v
	}
	v.Kind, v.Size = q.kind, q.value
	switch q.kind {
	case Period:
		v.Size *= q.days
	case Money, Measure:
		v.Unit = q.unit
	}
	const exactDigits = 15 // of a float64
	if !q.clash && len(q.digits) <= exactDigits {
		v.Text, v.Respelt = q.spelling(), true
	}
	v.Key = word.Fold(v.Text)
	return v
}

// textKey sets aside letter case, a leading "the", and the punctuation of names: "ACME INC" is "Acme, Inc.".
// Marks beside digits or inside a word count, since they tell codes and addresses apart.
func (l line) textKey() string {
	var key strings.Builder
	parted := false
	for i, t := range l.tokens {
		text, next := l.word(i), l.at(i+1)
		parted = parted || !t.glued
		switch {
		case i == 0 && t.id == theWord && next.isLetters() && !next.glued:
		case (text == "," || text == ".") && (!next.glued || l.isInitial(i-1) && l.isInitial(i+1)) && len(l.tokens) > 1:
		default:
			if parted && key.Len() > 0 {
				key.WriteByte(' ')
			}
			key.WriteString(word.Fold(text))
			parted = false
		}
	}
	return cmp.Or(key.String(), l.of(run{0, len(l.tokens)}))
}

var theWord = hashOf("the")

func (l line) isInitial(i int) bool {
	t := l.at(i)
	return t.class == capitals && t.End-t.Start == 1
}

// Compare orders values: numbers as numbers, periods by their length, dates by time, and text by the alphabet
// with the numbers in it as numbers.
func Compare(a, b Value) int {
	byUnit := 0
	if a.Kind == Measure {
		byUnit = cmp.Compare(word.Fold(a.Unit), word.Fold(b.Unit))
	}
	return cmp.Or(
		cmp.Compare(a.Kind, b.Kind),
		byUnit,
		cmp.Compare(a.Size, b.Size),
		compareText(a.Key, b.Key),
		cmp.Compare(a.Key, b.Key),
	)
}

// compareText puts "node9" before "node10".
func compareText(a, b string) int {
	const decimals = "0123456789"
	for a != "" && b != "" {
		restA, restB := strings.TrimLeft(a, decimals), strings.TrimLeft(b, decimals)
		if len(restA) == len(a) || len(restB) == len(b) {
			if a[0] != b[0] {
				return cmp.Compare(a[0], b[0])
			}
			a, b = a[1:], b[1:]
			continue
		}
		x, y := strings.TrimLeft(a[:len(a)-len(restA)], "0"), strings.TrimLeft(b[:len(b)-len(restB)], "0")
		if order := cmp.Or(cmp.Compare(len(x), len(y)), cmp.Compare(x, y)); order != 0 {
			return order
		}
		a, b = restA, restB
	}
	return cmp.Compare(len(a), len(b))
}

// Locate finds where a paragraph first states a value, in any spelling: "90 days" finds "ninety (90) days".
func Locate(text, typed string) (corpus.Span, bool) {
	l, wanted := tokenize(text, nil), tokenize(typed, nil)
	if len(wanted.tokens) == 0 {
		return corpus.Span{}, false
	}
	v := wanted.parse(run{0, len(wanted.tokens)})
	for _, c := range l.quantities(nil, kindsOf(v.Kind)) {
		if l.parse(c.run).Key == v.Key {
			return l.span(c.run), true
		}
	}
	// Spellings of a text differ by a few marks at most.
	longest := 2*len(wanted.tokens) + 2
	for from, t := range l.tokens {
		if t.id != wanted.tokens[0].id && t.id != wanted.at(1).id {
			continue
		}
		found := run{}
		for to := from + 1; to <= min(len(l.tokens), from+longest); to++ {
			r := run{from, to}
			if hashOf(l.of(r)) == hashOf(typed) {
				found = r
				break
			}
			if found.to == 0 && v.Kind == Text && l.parse(r).Key == v.Key {
				found = r
			}
		}
		if found.to > 0 {
			return l.span(l.wholeNumbers(found)), true
		}
	}
	return corpus.Span{}, false
}

// Snap makes a selection into a value: whole tokens and whole numbers, without the punctuation at its ends.
func Snap(text string, selected corpus.Span) (corpus.Span, bool) {
	l := tokenize(text, nil)
	r := l.cover(selected)
	for r.from < r.to && l.isLoose(r, r.from) {
		r.from++
	}
	for r.from < r.to && l.isLoose(r, r.to-1) {
		r.to--
	}
	if r.from == r.to {
		return corpus.Span{}, false
	}
	return l.span(l.wholeNumbers(r)), true
}

// isLoose reports whether a token at an end of a run is punctuation that belongs to the sentence.
func (l line) isLoose(r run, i int) bool {
	text := l.of(r)
	switch l.word(i) {
	case ",", ";", ":", `"`, "“", "”", "'", "‘", "’", "。", "，", "、":
		return true
	case ".":
		return !l.isLeadingPoint(i) && !l.isAbbreviation(i-1)
	case "(", ")":
		return strings.Count(text, "(") != strings.Count(text, ")")
	}
	return false
}

// wholeNumbers widens a run that starts or ends inside a number, as "twenty (120) days" does after "one hundred".
// A run that lies within one, as "90" does in "ninety (90)", is what was meant.
func (l line) wholeNumbers(r run) run {
	for _, c := range l.quantities(nil, kindsOf(Number, Period, Money, Percent)) {
		starts := c.from < r.from && r.from < c.to && r.to >= c.to
		if !starts {
			continue
		}
		if n, ok := l.number(c.from); ok && r.from < n.end {
			r.from = c.from
		}
	}
	return r
}
