package value

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"upwrite/analysis/word"
)

var (
	// timeUnits gives each unit's name and its length in days, by which periods are sorted.
	timeUnits = func() table[timeUnit] {
		const year = 365.0
		units := table[timeUnit]{}
		for name, days := range map[string]float64{
			"second": 1.0 / 86400, "minute": 1.0 / 1440, "hour": 1.0 / 24, "day": 1, "week": 7,
			"month": year / 12, "quarter": year / 4, "year": year,
		} {
			units[hashOf(name)], units[hashOf(name+"s")] = timeUnit{name, days}, timeUnit{name, days}
		}
		return units
	}()
	// timeQualifiers stand between a number and its unit, and are part of the value: "5 business days".
	timeQualifiers = setOf("business", "working", "calendar", "consecutive", "full", "clear", "contract", "fiscal",
		"banking", "trading", "additional", "successive")
	currencies = tableOf(map[string]string{
		"dollar": "$", "dollars": "$", "euro": "€", "euros": "€", "eur": "€", "gbp": "£", "usd": "US$", "cad": "CAD",
		"aud": "AUD", "chf": "CHF", "jpy": "JPY", "yen": "JPY", "cny": "CNY", "rmb": "CNY", "yuan": "CNY", "inr": "₹",
		"hkd": "HK$", "sek": "SEK", "nok": "NOK", "dkk": "DKK", "nis": "₪",
	})
	percentWord, perWord, centWord = hashOf("percent"), hashOf("per"), hashOf("cent")
)

type timeUnit struct {
	name string
	days float64
}

// quantity is a number with its unit, if it has one.
type quantity struct {
	number
	kind Kind
	unit string  // "business day", "$", "%", "kb"
	days float64 // in one unit of a period
}

// quantity reads an amount of money, a percentage or a period, or else a bare number.
func (l line) quantity(from int) (quantity, bool) {
	q, ok := l.singleQuantity(from)
	if !ok || q.kind == Number || !l.is(q.end, "(") {
		return q, ok
	}
	// "ten percent (10%)", "One Million Dollars ($1,000,000)"
	again, ok := l.singleQuantity(q.end + 1)
	if !ok || again.kind != q.kind || !l.is(again.end, ")") || (q.digits == "") == (again.digits == "") {
		return q, true
	}
	clash := q.value != again.value
	if q.digits == "" {
		q = again
	}
	q.end, q.clash = again.end+1, clash
	return q, true
}

func (l line) singleQuantity(from int) (quantity, bool) {
	if unit, end := l.currency(from); unit != "" {
		n, ok := l.plainNumber(end)
		return quantity{number: n, kind: Money, unit: unit}, ok
	}
	n, ok := l.number(from)
	if !ok {
		return quantity{}, false
	}
	q := quantity{number: n, kind: Number}
	at := n.end
	switch unit, end := l.currency(at); {
	case unit != "" && l.at(end).class != digits:
		q.kind, q.unit, q.end = Money, unit, end
	case l.is(at, "%") || l.is(at, "％") || l.at(at).id == percentWord:
		q.kind, q.unit, q.end = Percent, "%", at+1
	case l.at(at).id == perWord && l.at(at+1).id == centWord:
		q.kind, q.unit, q.end = Percent, "%", at+2
	default:
		// The bracket is what is left of "(90) days" or "ninety 90) days".
		if l.is(at, "-") || l.is(at, ")") {
			at++
		}
		qualifiers := ""
		for ; timeQualifiers[l.at(at).id]; at++ {
			qualifiers += word.Fold(l.word(at)) + " "
		}
		if unit, ok := timeUnits[l.at(at).id]; ok {
			q.kind, q.unit, q.days, q.end = Period, qualifiers+unit.name, unit.days, at+1
		}
	}
	return q, true
}

// currency reads "$", "US$", "EUR" or "dollars".
func (l line) currency(at int) (unit string, end int) {
	isSign := func(i int) bool {
		r, _ := utf8.DecodeRuneInString(l.word(i))
		return unicode.Is(unicode.Sc, r)
	}
	const longestCountry = 3
	switch t := l.at(at); {
	case t.class == mark && isSign(at):
		return l.word(at), at + 1
	case t.class == capitals && t.End-t.Start <= longestCountry && isSign(at+1):
		if named := currencies[t.id]; named != "" {
			return named, at + 2
		}
		if l.at(at+1).glued || l.is(at, "US") {
			return l.word(at) + l.word(at+1), at + 2
		}
	}
	return currencies[l.at(at).id], at + 1
}

// measure reads a number and the word after it, whatever that is: "5.7 KB", "30 Tage", "15-foot".
func (l line) measure(from int) (quantity, bool) {
	n, ok := l.number(from)
	if !ok {
		return quantity{}, false
	}
	at := n.end
	if l.is(at, "-") {
		at++
	}
	if !l.at(at).isLetters() || l.at(at+1).glued && l.at(at+1).class == digits && l.at(at).class != glyph {
		return quantity{}, false
	}
	n.end = at + 1
	return quantity{number: n, kind: Measure, unit: l.word(at)}, true
}

// spelling is the one way in which all spellings of the quantity are shown.
func (q quantity) spelling() string {
	amount := decimal(q.value)
	switch q.kind {
	case Money:
		whole, cents, _ := strings.Cut(amount, ".")
		for at := len(whole) - 3; at > 0 && whole[at-1] != '-'; at -= 3 {
			whole = whole[:at] + "," + whole[at:]
		}
		if cents != "" {
			whole += "." + cents + "0"[min(1, len(cents)-1):]
		}
		if last, _ := utf8.DecodeLastRuneInString(q.unit); unicode.IsLetter(last) {
			return q.unit + " " + whole
		}
		return q.unit + whole
	case Percent:
		return amount + "%"
	case Period:
		if q.value == 1 {
			return amount + " " + q.unit
		}
		return amount + " " + q.unit + "s"
	case Measure:
		return amount + " " + q.unit
	}
	// A bare number may be a name, so "2.10" is not "2.1", nor "007" "7".
	if q.digits != "" {
		return q.digits
	}
	return amount
}
