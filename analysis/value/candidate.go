package value

import (
	"cmp"
	"slices"
)

// form is how a candidate was found: as a Kind of quantity, as a name, or as a stretch.
type form uint8

const (
	nameForm    = form(Text)
	stretchForm = nameForm + 1
)

// forms is a set of them.
type forms uint16

func (s forms) has(f form) bool { return s&(1<<f) != 0 }

func kindsOf(kinds ...Kind) forms {
	var set forms
	for _, kind := range kinds {
		set |= 1 << kind
	}
	return set
}

// candidate is a run that might be the value.
type candidate struct {
	run
	form form
	lead int // the tokens before it that only lead up to it, as "State of" does
}

// article counts the "the" before a token, which comes and goes with the value: "of the Netherlands", "of Spain".
func (l line) article(before int) int {
	if l.at(before-1).id == theWord {
		return 1
	}
	return 0
}

// quantities appends the dates and numbers of a line that are of the wanted kinds.
func (l line) quantities(found []candidate, wanted forms) []candidate {
	add := func(from, to int, kind Kind) {
		if wanted.has(form(kind)) {
			found = append(found, candidate{run{from, to}, form(kind), l.article(from)})
		}
	}
	dateEnd := 0
	for at := 0; at < len(l.tokens); {
		if wanted.has(form(Date)) && at >= dateEnd {
			if d, ok := l.date(at); ok {
				add(at, d.end, Date)
				dateEnd = d.end
			}
		}
		q, ok := l.quantity(at)
		if !ok {
			if l.tokens[at].class == digits {
				at = l.digitsEnd(at) // no part of "10.0.0.1" is a number
			} else {
				at++
			}
			continue
		}
		if q.kind != Number {
			add(at, q.end, q.kind)
		}
		first := at
		if unit, end := l.currency(at); unit != "" {
			first = end
		}
		if n, ok := l.number(first); ok {
			add(first, n.end, Number)
		}
		if m, ok := l.measure(first); ok {
			add(first, m.end, Measure)
		}
		at = q.end
	}
	return found
}

// stretches describes values that are neither quantities nor names, by how the examples begin and end.
type stretches struct {
	opens, closes table[bool] // see line.opening and line.closing
	inner         table[bool] // the marks inside the examples
	before, after table[bool] // the tokens next to the examples
	plain         bool        // some example is letters alone
	words         int         // in the longest example
}

// opening tells how a run may start at a token: after a space, after some mark, or where letters meet digits.
func (l line) opening(i int) hash { return l.boundary(i, i-1) }

// closing is the same for the end of a run, before a token.
func (l line) closing(i int) hash { return l.boundary(i, i) }

func (l line) boundary(i, outside int) hash {
	switch t := l.at(outside); {
	case !l.at(i).glued:
		return spaceBoundary
	case t.class == mark && outside == i && !l.at(i+1).glued, t.class == mark && outside < i && !t.glued:
		return spaceBoundary // the comma after a word, or the bracket before one
	case t.class == mark:
		return t.id
	case t.class == glyph:
		return spaceBoundary
	}
	return innerBoundary
}

const (
	spaceBoundary hash = iota + 1
	innerBoundary
)

func (s *stretches) admit(l line, r run) {
	if s.words == 0 {
		*s = stretches{opens: setOf(), closes: setOf(), inner: setOf(), before: setOf(), after: setOf()}
	}
	s.opens[l.opening(r.from)], s.closes[l.closing(r.to)] = true, true
	s.before[l.at(r.from-1).id], s.after[l.at(r.to).id] = true, true
	for _, t := range l.tokens[r.from:r.to] {
		if t.class == mark {
			s.inner[t.id] = true
		}
	}
	s.plain = s.plain || l.isPlain(r)
	s.words = max(s.words, l.words(r))
}

func (l line) isPlain(r run) bool {
	return !slices.ContainsFunc(l.tokens[r.from:r.to], func(t token) bool { return !t.isLetters() })
}

// words counts what stands between spaces, or the characters of a script that has none.
func (l line) words(r run) int {
	n := 1
	for _, t := range l.tokens[r.from+1 : r.to] {
		if !t.glued || t.class == glyph {
			n++
		}
	}
	return n
}

const (
	// freeWords is the longest stretch that is tried anywhere. A longer one must start or end as an example does.
	freeWords = 3
	// stretchTokens bounds the work on a line of symbols without spaces.
	stretchTokens = 120
)

func (s *stretches) find(found []candidate, l line) []candidate {
	longest := 2*s.words + 1
	for from, first := range l.tokens {
		if !s.opens[l.opening(from)] || first.class == mark && !s.inner[first.id] {
			continue
		}
		anchored := s.before[l.at(from-1).id]
		words := 0
		for to := from + 1; to <= min(len(l.tokens), from+stretchTokens); to++ {
			last := l.tokens[to-1]
			if words == 0 || !last.glued || last.class == glyph {
				words++
			}
			if words > longest || words > freeWords && !anchored {
				break
			}
			if last.class == mark && !s.inner[last.id] {
				if l.endsSentence(to - 1) {
					break
				}
				continue
			}
			fits := words <= min(s.words, freeWords) || anchored && (s.after[l.at(to).id] || l.at(to).class == mark)
			if fits && s.closes[l.closing(to)] && (s.plain || !l.isPlain(run{from, to})) {
				found = append(found, candidate{run: run{from, to}, form: stretchForm})
			}
		}
	}
	return found
}

// finder lists the candidates of a line: the runs that have the form of some example.
type finder struct {
	forms     forms
	names     *names
	stretches stretches
}

// admit makes sure that runs like an example are candidates, in the narrowest form that it has.
func (f *finder) admit(l line, example run) {
	all := f.names.find(l.quantities(nil, ^forms(0)), l)
	key := l.parse(example).Key
	narrowest := stretchForm
	for _, c := range all {
		if c.form < narrowest && c.overlaps(example) && l.parse(c.run).Key == key {
			narrowest = c.form
		}
	}
	f.forms |= 1 << narrowest
	if narrowest == stretchForm {
		f.stretches.admit(l, example)
	}
}

// find lists candidates in reading order, each run once.
func (f *finder) find(spent []candidate, l line) []candidate {
	found := spent[:0]
	if f.forms&(1<<nameForm-1) != 0 {
		found = l.quantities(found, f.forms)
	}
	if f.forms.has(nameForm) {
		found = f.names.find(found, l)
	}
	if f.forms.has(stretchForm) {
		found = f.stretches.find(found, l)
	}
	slices.SortFunc(found, func(a, b candidate) int {
		return cmp.Or(a.from-b.from, a.to-b.to, cmp.Compare(a.form, b.form))
	})
	return slices.CompactFunc(found, func(a, b candidate) bool { return a.run == b.run })
}
