package value

import (
	"strconv"
	"strings"
)

// Numbers in digits are read in any language. Numbers in words are read in English alone.
var (
	numberWords = tableOf(map[string]float64{
		"zero": 0, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9,
		"ten": 10, "eleven": 11, "twelve": 12, "thirteen": 13, "fourteen": 14, "fifteen": 15, "sixteen": 16,
		"seventeen": 17, "eighteen": 18, "nineteen": 19, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50,
		"sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90,
	})
	scaleWords = tableOf(map[string]float64{"hundred": 100, "thousand": 1e3, "million": 1e6, "billion": 1e9})
	halves     = tableOf(map[string]float64{"half": 0.5, "quarter": 0.25})
	andWord    = hashOf("and")
)

// number is a number as it stands in a line, up to the token at end.
type number struct {
	end    int
	value  float64
	digits string // as written, without marks between thousands; "" for words
	clash  bool   // its words and its digits disagree, as in "thirty (60)"
}

// number reads "90", "1.5 million", "ninety", "ninety (90)" or "90 (ninety)".
func (l line) number(from int) (number, bool) {
	n, ok := l.plainNumber(from)
	if !ok {
		return n, false
	}
	if !l.is(n.end, "(") {
		return n, true
	}
	again, ok := l.plainNumber(n.end + 1)
	if !ok || !l.is(again.end, ")") || (n.digits == "") == (again.digits == "") {
		return n, true
	}
	clash := n.value != again.value
	if n.digits == "" {
		n = again
	}
	n.end, n.clash = again.end+1, clash
	return n, true
}

func (l line) plainNumber(from int) (number, bool) {
	if l.at(from).class == digits || l.isSign(from) || l.isLeadingPoint(from) {
		return l.inDigits(from)
	}
	return l.inWords(from)
}

// isSign tells the minus of "= -8" from the hyphen of "10-8".
func (l line) isSign(i int) bool {
	return (l.is(i, "-") || l.is(i, "−")) && l.opensDigits(i)
}

func (l line) isLeadingPoint(i int) bool { return l.is(i, ".") && l.opensDigits(i) && !l.is(i-1, ".") }

func (l line) opensDigits(i int) bool {
	next := l.at(i + 1)
	return next.class == digits && next.glued && (!l.at(i).glued || l.at(i-1).class == mark && !l.is(i-1, "-"))
}

// digitsEnd passes over digits and the points and commas between them.
func (l line) digitsEnd(from int) int {
	end := from + 1
	for (l.is(end, ".") || l.is(end, ",")) && l.at(end).glued && l.at(end+1).class == digits && l.at(end+1).glued {
		end += 2
	}
	return end
}

func (l line) inDigits(from int) (number, bool) {
	first, prefix := from, ""
	switch {
	case l.isSign(from):
		first, prefix = from+1, "-"
	case l.is(from, "."):
		first, prefix = from+1, "0."
	}
	n := number{end: l.digitsEnd(first)}
	n.digits = plainDigits(prefix + l.of(run{first, n.end}))
	var err error
	n.value, err = strconv.ParseFloat(n.digits, 64)
	if err != nil {
		return n, false
	}
	if part, end := l.fraction(n.end); part > 0 {
		n.value, n.end = n.value+part, end
		n.digits = decimal(n.value)
	}
	if scale := scaleWords[l.at(n.end).id]; scale > 0 {
		n.value, n.end = roundOff(n.value*scale), n.end+1
		n.digits = decimal(n.value)
	}
	return n, true
}

// fraction reads the end of "1 1/2", "1-1/2" or "1½".
func (l line) fraction(at int) (part float64, end int) {
	if part := map[string]float64{"½": 0.5, "¼": 0.25, "¾": 0.75}[l.word(at)]; part > 0 {
		return part, at + 1
	}
	if l.is(at, "-") {
		at++
	}
	if !l.is(at+1, "/") || l.is(at+3, "/") {
		return 0, at
	}
	return map[string]float64{"1/2": 0.5, "1/4": 0.25, "3/4": 0.75}[l.word(at)+"/"+l.word(at+2)], at + 3
}

// plainDigits drops the marks between thousands and makes a decimal comma a point. "1,000" is a thousand and
// "1.000" is one. What is no number, such as "10.0.0.1", comes back as something that does not parse.
func plainDigits(text string) string {
	last := strings.LastIndexAny(text, ".,")
	if last < 0 {
		return text
	}
	whole, decimals := text[:last], "."+text[last+1:]
	repeated := strings.IndexByte(whole, text[last]) >= 0
	thousands := text[last] == ',' && len(decimals) == 4 && !strings.Contains(whole, ".") && whole != "0"
	if repeated || thousands {
		whole, decimals = text, ""
	}
	groups := strings.FieldsFunc(whole, func(r rune) bool { return r == '.' || r == ',' })
	for _, group := range groups[1:] {
		if len(group) != 3 {
			return ""
		}
	}
	// Four groups of three between points are likelier an address than billions.
	if len(groups) == 4 && decimals == "" && text[last] == '.' {
		return ""
	}
	return strings.Join(groups, "") + decimals
}

func (l line) inWords(from int) (number, bool) {
	var total, group float64
	room := 1000.0 // the next word must be less than this: "twenty five" is one number, "five twenty" two
	end := from
	for at := from; ; {
		id := l.at(at).id
		small, isSmall := numberWords[id]
		scale := scaleWords[id]
		switch {
		case isSmall && small < room:
			group += small
			room = 0
			if small >= 20 {
				room = 10
			}
		case scale == 100 && 0 < group && group < 100:
			group, room = group*100, 100
		case scale > 100 && group > 0:
			total, group, room = total+group*scale, 0, 1000
		default:
			part, after := l.fractionInWords(end)
			return number{end: max(end, after), value: total + group + part}, end > from
		}
		end = at + 1
		at = end
		if l.is(at, "-") || room >= 100 && l.at(at).id == andWord {
			at++
		}
	}
}

// fractionInWords reads "and a half" or "and one-half".
func (l line) fractionInWords(at int) (part float64, end int) {
	if l.at(at).id != andWord || numberWords[l.at(at+1).id] != 1 && !strings.EqualFold(l.word(at+1), "a") {
		return 0, 0
	}
	at += 2
	if l.is(at, "-") {
		at++
	}
	if part := halves[l.at(at).id]; part > 0 {
		return part, at + 1
	}
	return 0, 0
}

func decimal(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

// roundOff drops the error of a product, so that 1.1 million is 1,100,000.
func roundOff(value float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', 15, 64), 64)
	return rounded
}
