package value

import (
	"fmt"
	"strconv"
	"time"
)

var (
	months = func() table[int] {
		t := table[int]{hashOf("sept"): 9}
		for m := time.January; m <= time.December; m++ {
			t[hashOf(m.String())], t[hashOf(m.String()[:3])] = int(m), int(m)
		}
		return t
	}()
	ordinalEndings = setOf("st", "nd", "rd", "th")
	dayWord        = hashOf("day")
	ofWord         = hashOf("of")
)

// date is a date as it stands in a line, up to the token at end. The day or the year may be 0.
type date struct {
	end              int
	year, month, day int
	doubtful         bool // it can be read in two ways, as 1/2/2020 can, or has no century
}

// date reads a date in digits, or with an English month.
func (l line) date(from int) (date, bool) {
	for _, read := range [...]func(int) date{l.dateInDigits, l.dayFirst, l.monthFirst} {
		d := read(from)
		exists := time.Date(d.year, time.Month(d.month), max(1, d.day), 0, 0, 0, 0, time.UTC)
		if d.end > from && int(exists.Month()) == d.month {
			return d, true
		}
	}
	return date{}, false
}

// integer reads a token of so many digits, or gives 0.
func (l line) integer(at, fewest, most int) int {
	t := l.at(at)
	if length := int(t.End - t.Start); t.class != digits || length < fewest || length > most {
		return 0
	}
	n, _ := strconv.Atoi(l.word(at))
	return n
}

func (l line) dateInDigits(from int) date {
	if l.at(from).class != digits {
		return date{}
	}
	if l.is(from+1, "年") && l.is(from+3, "月") && l.is(from+5, "日") {
		return date{end: from + 6, year: l.integer(from, 4, 4), month: l.integer(from+2, 1, 2),
			day: l.integer(from+4, 1, 2)}
	}
	between := l.word(from + 1)
	if between != "/" && between != "-" && between != "." || !l.is(from+3, between) || !l.at(from+4).glued ||
		l.is(from+5, between) && l.at(from+6).glued && l.at(from+6).class == digits {
		return date{}
	}
	d := date{end: from + 5, year: l.integer(from, 4, 4), month: l.integer(from+2, 1, 2), day: l.integer(from+4, 1, 2)}
	if d.year == 0 {
		d.month, d.day, d.year = l.integer(from, 1, 2), d.month, l.integer(from+4, 4, 4)
		d.doubtful = d.month <= 12 && d.day <= 12 && d.month != d.day
		if d.month > 12 || between == "." && d.day <= 12 {
			d.month, d.day = d.day, d.month
		}
	}
	if short, err := time.Parse("06", l.word(from+4)); d.year == 0 && between != "." && err == nil {
		d.year, d.doubtful = short.Year(), true
	}
	if d.year == 0 || d.day == 0 {
		return date{}
	}
	return d
}

// dayFirst reads "2 January 2020", "2-Jan-2020" and "2nd day of January, 2020".
func (l line) dayFirst(from int) date {
	day, at := l.dayOfMonth(from)
	if day == 0 {
		return date{}
	}
	for _, optional := range [...]hash{dayWord, ofWord} {
		if l.at(at).id == optional {
			at++
		}
	}
	if l.is(at, "-") || l.is(at, "/") {
		at++
	}
	return l.withYear(date{end: at + 1, month: l.month(at), day: day})
}

// monthFirst reads "January 2, 2020", "Jan. 2" and "January 2020".
func (l line) monthFirst(from int) date {
	d := date{end: from + 1, month: l.month(from)}
	if d.month == 0 {
		return date{}
	}
	at := d.end
	if l.is(at, ".") {
		at++
	}
	if day, end := l.dayOfMonth(at); day > 0 {
		d.day, d.end = day, end
	}
	d = l.withYear(d)
	if d.day == 0 && d.year == 0 {
		return date{}
	}
	return d
}

// month leaves out the verbs "may" and "march".
func (l line) month(at int) int {
	if l.is(at, "may") || l.is(at, "march") {
		return 0
	}
	return months[l.at(at).id]
}

func (l line) dayOfMonth(at int) (day, end int) {
	if ordinalEndings[l.at(at+1).id] {
		return l.integer(at, 1, 2), at + 2
	}
	return l.integer(at, 1, 2), at + 1
}

func (l line) withYear(d date) date {
	at := d.end
	if l.at(at).class == mark && !l.is(at, "(") {
		at++
	}
	if year := l.integer(at, 4, 4); year > 0 {
		d.year, d.end = year, at+1
	}
	return d
}

func (d date) spelling() string {
	switch {
	case d.year == 0:
		return fmt.Sprintf("%d %v", d.day, time.Month(d.month))
	case d.day == 0:
		return fmt.Sprintf("%04d-%02d", d.year, d.month)
	}
	return fmt.Sprintf("%04d-%02d-%02d", d.year, d.month, d.day)
}

// order is the date as the number 20200102.
func (d date) order() float64 { return float64(d.year*10000 + d.month*100 + d.day) }
