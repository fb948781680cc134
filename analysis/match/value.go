package match

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"upwrite/analysis/corpus"
	"upwrite/analysis/redline"
	"upwrite/analysis/template"
)

// longestValue is the most tokens of a name, date or amount.
const longestValue = 12

// role is what a token may be in a value.
type role uint8

const (
	meaning role = iota // no part of one
	leading             // a word that goes before names, as "the" and "of" do
	weak                // an ordinary word with a capital, which may be part of a name
	name
	figure // a number, a currency, a month beside its day, or a blank to fill in
)

// side is one of two texts that are compared.
type side struct {
	redline.Text
	*Library
	shapes []shape
}

func (l *Library) side(text redline.Text) side {
	spans := make([]corpus.Span, len(text.Tokens))
	for i, token := range text.Tokens {
		spans[i] = token.Span
	}
	return side{text, l, shapesOf(nil, text.Source, spans)}
}

func (s side) habit(at int) habit {
	spelling := strings.TrimSuffix(strings.TrimSuffix(s.Spelling(at), "'s"), "’s")
	id, known := s.index.ID(spelling)
	if !known {
		return habit{}
	}
	return s.habits()[id]
}

// isRare reports whether the corpus hardly has a word, or keeps it to one of many documents.
func (s side) isRare(at int) bool {
	const uses, manyDocuments = 2, 5
	h := s.habit(at)
	return h.count <= uses || h.doc >= 0 && len(s.index.Corpus.Documents) >= manyDocuments
}

func (s side) shape(at int) shape {
	if at < 0 || at >= len(s.shapes) {
		return sign
	}
	return s.shapes[at]
}

func (s side) role(at int) role {
	shape := s.shapes[at]
	if shape == sign {
		r, _ := utf8.DecodeRuneInString(s.Spelling(at))
		if unicode.Is(unicode.Sc, r) || s.isBlank(at) {
			return figure
		} else if r == '&' {
			return weak
		}
		return meaning
	}
	h := s.habit(at)
	before, after := s.shape(at-1) == number, s.shape(at+1) == number
	switch {
	case shape == number, h.spellsNumber, at < s.Numbering():
		return figure
	case shape == capital && (before || after), shape == opening && after && (at == 0 || before) && h.lower == 0:
		return figure
	case shape == caseless && s.isRare(at), shape == capital && h.capital >= h.lower:
		return name
	case (shape == opening || shape == capitals) && (h.capital > h.lower || s.isCapitalElsewhere(at)):
		return name
	case shape == capitals && s.inNameOfCapitals(at) && h.lower == 0 && s.isRare(at):
		return name
	case shape == capital, s.inNameOfCapitals(at):
		return weak
	case 6*h.beforeCapital > h.count:
		return leading
	}
	return meaning
}

func (s side) isCapitalElsewhere(at int) bool {
	for i, key := range s.Keys {
		if key == s.Keys[at] && s.shapes[i] == capital {
			return s.habit(at).lower == 0
		}
	}
	return false
}

// inNameOfCapitals reports whether a word is one of a few in capitals, in a text that is not.
func (s side) inNameOfCapitals(at int) bool {
	const longest = 6
	lo, hi := at, at
	for hi-lo <= longest && s.shape(hi) == capitals {
		hi++
	}
	for hi-lo <= longest && s.shape(lo-1) == capitals {
		lo--
	}
	return hi > at && hi-lo >= 2 && hi-lo <= longest && slices.Contains(s.shapes, lower)
}

// mixture counts the roles in one side of an edit.
type mixture struct {
	roles [figure + 1]int
	first role
}

func (s side) read(lo, hi int) (r mixture) {
	for at := hi - 1; at >= lo; at-- {
		r.first = s.role(at)
		r.roles[r.first]++
	}
	return r
}

func (r mixture) isValue() bool { return r.roles[meaning] == 0 && r.roles[name]+r.roles[figure] > 0 }

func (r mixture) isFigures() bool { return r.roles[name]+r.roles[weak] == 0 }

// isBlank reports whether a token stands for a value that is to be filled in, or was struck out.
func (s side) isBlank(at int) bool { return strings.ContainsAny(s.Spelling(at)[:1], "_*") }

// widen takes in the values on both sides of some tokens: a date or an address is one place.
func (s side) widen(lo, hi int) (from, to int) {
	from, to = lo, hi
	for from > 0 && lo-from < longestValue && s.role(from-1) >= name {
		from--
	}
	for to < len(s.Keys) && to-hi < longestValue && s.role(to) >= name {
		to++
	}
	return from, to
}

// judgement decides which edits between a known text and a new one only put one value for another.
type judgement struct {
	known, fresh side
	// variants gives the places where other known texts differ from the known one, with what each has there.
	variants func() []variant
	// stillUsed reports whether the new document goes on using a word as one of its own names.
	stillUsed func(spelling string) bool
}

// variant says that a known text has something else in place of some tokens of another.
type variant struct {
	lo, hi int
	filler uint64
}

// variantsOf aligns a known text with others like it.
func variantsOf(known redline.Text, others []redline.Text) []variant {
	var variants []variant
	for _, other := range others {
		for _, h := range template.Align(known.Keys, other.Keys) {
			if min(h.A1-h.A0, h.B1-h.B0) > 0 && h.Longer() <= longestValue {
				variants = append(variants, variant{h.A0, h.A1, other.Keys[h.B0]})
			}
		}
	}
	return variants
}

// fillers counts the different things that other known texts have in a place.
func (j judgement) fillers(lo, hi int) int {
	var fillers []uint64
	for _, v := range j.variants() {
		if v.lo < hi && lo < v.hi && !slices.Contains(fillers, v.filler) {
			fillers = append(fillers, v.filler)
		}
	}
	return len(fillers)
}

// isFilled reports whether every edit is one of values, in a place where the corpus varies too.
func (j judgement) isFilled(edits []redline.Edit) bool {
	// openPlace is how many different words a place must hold for any new one to be a value, such as a user's name.
	const openPlace = 4
	type demand struct{ lo, hi, fillers int }
	var demands []demand
	for _, e := range edits {
		h := e.Tokens
		switch {
		case renumbers(e, j.known.Text, j.fresh.Text):
		case j.isValue(h):
			lo, hi := j.known.widen(h.A0, h.A1)
			demands = append(demands, demand{lo, hi, 1})
		case h.A1-h.A0 == 1 && h.B1-h.B0 == 1 && j.fresh.shapes[h.B0] != sign && j.fresh.isRare(h.B0):
			demands = append(demands, demand{h.A0, h.A1, openPlace})
		default:
			return false
		}
	}
	return !slices.ContainsFunc(demands, func(d demand) bool { return j.fillers(d.lo, d.hi) < d.fillers })
}

// isValue reports whether an edit reads as one name, date or amount for another.
func (j judgement) isValue(h template.Hunk) bool {
	was, now := j.known.read(h.A0, h.A1), j.fresh.read(h.B0, h.B1)
	switch {
	case h.A0 == h.A1:
		return j.fresh.lengthens(now, h.B0, h.B1)
	case h.B0 == h.B1:
		return j.known.lengthens(was, h.A0, h.A1)
	case !was.isValue() || !now.isValue():
		return false
	case j.fresh.isBlank(h.B0), was.isFigures() != now.isFigures() && !j.known.isBlank(h.A0):
		return false
	case was.first == leading && now.first == leading: // "by Acme" is not "to Zenith"
		return false
	}
	return was.roles[name] == 0 || !j.changesParty(h)
}

// lengthens reports whether words that only come or go are more of a name that stands beside them.
func (s side) lengthens(r mixture, lo, hi int) bool {
	beside := lo > 0 && s.role(lo-1) == name || hi < len(s.Keys) && s.role(hi) == name
	return beside && r.isValue() && r.roles[leading] == 0 && s.shapes[lo] != caseless
}

// changesParty reports whether a name gives way although it is still in use. Then nobody has been
// renamed: a right or a duty has gone to someone else.
func (j judgement) changesParty(h template.Hunk) bool {
	for at := h.A0; at < h.A1; at++ {
		inUse := slices.Contains(j.fresh.Keys, j.known.Keys[at]) || j.stillUsed(j.known.Spelling(at))
		if !inUse && j.known.role(at) == name {
			return false
		}
	}
	return true
}
