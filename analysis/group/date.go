package group

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"upwrite/analysis/query"
	"upwrite/analysis/say"
	"upwrite/analysis/work"
)

// Period is a stretch of time that dates are grouped by.
type Period string

// The periods. The zero Period groups by a column's values as they are written.
const (
	Day   Period = "day"
	Month Period = "month"
	Year  Period = "year"
)

// Periods lists the periods, longest first.
func Periods() []Period { return []Period{Year, Month, Day} }

// Order says how to read a date such as 03/04/2024.
type Order string

// The orders. The zero Order lets the column's other dates decide.
const (
	DayFirst   Order = "day-first"
	MonthFirst Order = "month-first"
	yearFirst  Order = "year-first" // 24-03-04; four digits need no order
)

// ParseOrder reads an order's name, which may be empty.
func ParseOrder(name string) (Order, error) {
	if order := Order(name); order == "" || order == DayFirst || order == MonthFirst {
		return order, nil
	}
	return "", errors.New("use day-first or month-first")
}

// AmbiguousError says that a column's dates do not show whether the day or the month comes first.
type AmbiguousError struct {
	Column, Example      string
	DayFirst, MonthFirst time.Time // the example, read each way
}

func (e *AmbiguousError) Error() string {
	const layout = "2 January"
	return fmt.Sprintf("in the column %s, %s could be %s or %s",
		e.Column, say.Quoted(e.Example), e.DayFirst.Format(layout), e.MonthFirst.Format(layout))
}

// date is a day as it was written, in no time zone. Day, or day and month, are 0 if not given.
// The zero date is a value that is no date.
type date struct{ year, month, day int }

// in cuts a date to a period, and is zero if the date is too vague for it.
func (d date) in(period Period) date {
	switch {
	case period == Year:
		return date{year: d.year}
	case period == Month && d.month > 0:
		return date{d.year, d.month, 0}
	case period == Day && d.day > 0:
		return d
	}
	return date{}
}

func (d date) period() Period {
	switch {
	case d.day > 0:
		return Day
	case d.month > 0:
		return Month
	}
	return Year
}

func (d date) time() time.Time {
	return time.Date(d.year, time.Month(max(d.month, 1)), max(d.day, 1), 0, 0, 0, 0, time.UTC)
}

// ordinal numbers the dates of one period so that neighbours differ by one.
func (d date) ordinal() int {
	switch d.period() {
	case Day:
		return int(d.time().Unix() / (24 * 60 * 60))
	case Month:
		return 12*d.year + d.month
	}
	return d.year
}

func (d date) String() string {
	if d == (date{}) {
		return ""
	}
	return d.time().Format(map[Period]string{Day: time.DateOnly, Month: "2006-01", Year: "2006"}[d.period()])
}

func (d date) checked() date {
	const firstYear, lastYear, shortestMonth = 1000, 2200, 28
	if d.year < firstYear || d.year > lastYear || d.month > 12 || d.day > shortestMonth && d.time().Day() != d.day {
		return date{}
	}
	return d
}

// written is a date's numbers as they stand, before an order is chosen for them.
type written struct {
	certain  date
	numbers  [3]int // if certain is zero
	mayBeYMD bool
}

func (w written) read(order Order) date {
	a, b, c := w.numbers[0], w.numbers[1], w.numbers[2]
	switch {
	case a == 0 || b == 0:
		return w.certain
	case order == DayFirst:
		return date{fullYear(c), b, a}.checked()
	case order == MonthFirst:
		return date{fullYear(c), a, b}.checked()
	case w.mayBeYMD && c > 0:
		return date{fullYear(a), b, c}.checked()
	}
	return date{}
}

// fullYear turns two digits into a year as POSIX does: 69 is 1969, and 68 is 2068.
func fullYear(year int) int {
	switch {
	case year < 69:
		return 2000 + year
	case year < 100:
		return 1900 + year
	}
	return year
}

var (
	clock  = regexp.MustCompile(`(?:t|\b)\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]\.?m\.?)? ?(?:z|[+-]\d\d:?\d\d)?`)
	tokens = regexp.MustCompile(`\d+|\pL+`)
)

// parseDate reads the forms in which spreadsheets, databases and mail write dates.
func parseDate(text string) written {
	const longest = 64 // "Wednesday, September 25, 2024 at 10:30:00 AM GMT+02:00"
	if len(text) > longest {
		return written{}
	}
	if t, err := time.Parse(time.DateOnly, text[:min(len(text), len(time.DateOnly))]); err == nil {
		return written{certain: date{t.Year(), int(t.Month()), t.Day()}.checked()}
	}
	// Most other dates are three numbers before a time, which is read without the expressions, five times as fast.
	head, _, _ := strings.Cut(text, " ")
	numbers := strings.FieldsFunc(head, func(r rune) bool { return r == '/' || r == '.' || r == '-' })
	if len(numbers) == 3 && strings.Trim(head, "0123456789/.-") == "" {
		return fromDigits(numbers)
	}
	text = clock.ReplaceAllString(query.Fold(text), " ")
	var digits []string
	month, otherWords := 0, 0
	for _, token := range tokens.FindAllString(text, -1) {
		switch named := monthNamed(token); {
		case token[0] >= '0' && token[0] <= '9':
			digits = append(digits, token)
		case named > 0:
			month = named // the last, since "mar." is also a Tuesday
		case strings.Trim(token, "年月日년월일") != "":
			otherWords++
		}
	}
	const mostOtherWords = 4 // a weekday, "de" twice, and a zone
	switch {
	case month > 0 && otherWords <= mostOtherWords:
		return written{certain: withMonth(month, digits).checked()}
	case month == 0 && (otherWords == 0 || len(digits) == 3 && otherWords <= 2):
		return fromDigits(digits)
	}
	return written{}
}

func number(digits string) int {
	n, _ := strconv.Atoi(digits) // one too long for an int is no date either way
	return n
}

func withMonth(month int, digits []string) date {
	switch {
	case len(digits) == 1 && len(digits[0]) == 4:
		return date{number(digits[0]), month, 0}
	case len(digits) < 2:
		return date{}
	case len(digits[0]) == 4:
		return date{number(digits[0]), month, number(digits[1])}
	}
	return date{fullYear(number(digits[1])), month, number(digits[0])}
}

func fromDigits(digits []string) written {
	const unixSeconds, unixMilliseconds = 10, 13
	var d date
	switch n := len(digits); {
	case n == 0 || n > 3:
	case n == 1 && len(digits[0]) == len("20240131"):
		d = date{number(digits[0][:4]), number(digits[0][4:6]), number(digits[0][6:])}
		if d.month == 0 {
			return written{}
		}
	case n < 3 && digits[0][0] == '1' && (len(digits[0]) == unixSeconds || len(digits[0]) == unixMilliseconds):
		t := time.Unix(int64(number(digits[0][:unixSeconds])), 0).UTC()
		d = date{t.Year(), int(t.Month()), t.Day()}
	case len(digits[0]) == 4:
		digits = append(digits, "", "")
		d = date{number(digits[0]), number(digits[1]), number(digits[2])}
		if n > 1 && d.month == 0 {
			return written{}
		}
	case n == 2 && len(digits[1]) == 4 && number(digits[0]) > 0:
		d = date{number(digits[1]), number(digits[0]), 0}
	case n == 3 && (len(digits[2]) == 2 || len(digits[2]) == 4):
		numbers := [3]int{number(digits[0]), number(digits[1]), number(digits[2])}
		return written{numbers: numbers, mayBeYMD: len(digits[0]) == 2 && len(digits[2]) == 2}
	}
	return written{certain: d.checked()}
}

// monthNames are English, French, German, Spanish, Italian, Portuguese, Dutch and Russian, folded.
var monthNames = [12]string{
	"january janvier januar enero gennaio janeiro januari января январь",
	"february fevrier februar febrero febbraio fevereiro februari февраля февраль",
	"march mars marz mrz marzo marco maart mrt марта",
	"april avril abril aprile апреля апрель",
	"may mai mayo maggio maio mei мая май",
	"june juin juni junio giugno junho июня июнь",
	"july juillet juli julio luglio julho июля июль",
	"august aout agosto augustus августа",
	"september septembre septiembre settembre setembro сентября сентябрь",
	"october octobre oktober octubre ottobre outubro октября октябрь",
	"november novembre noviembre novembro ноября ноябрь",
	"december decembre dezember diciembre dicembre dezembro декабря декабрь",
}

// monthNamed takes a name or its first three letters or more, and returns 0 for any other word.
func monthNamed(word string) int {
	for month, names := range monthNames {
		if len([]rune(word)) >= 3 && strings.Contains(" "+names, " "+word) {
			return month + 1
		}
	}
	return 0
}

// dates reads each of a column's values, cut to a period. The column as a whole says whether days
// or months come first, if the order is not given: 25/03/2024 settles 03/04/2024.
func (column *Column) dates(period Period, order Order) ([]date, error) {
	forms := make([]written, len(column.Values))
	for i, value := range column.Values {
		forms[i] = parseDate(value.Text)
	}
	if order == "" {
		var err error
		order, err = column.order(forms, period)
		if err != nil {
			return nil, err
		}
	}
	dates, dated, given := make([]date, len(forms)), 0, 0
	for i, form := range forms {
		dates[i] = form.read(order).in(period)
		if dates[i] != (date{}) {
			dated += column.Values[i].Count
		}
		if column.Values[i].Text != "" {
			given += column.Values[i].Count
		}
	}
	if 2*dated <= given {
		return nil, fmt.Errorf("the column %s does not hold dates with a %s: it has %s",
			column.Name, period, column.Commonest(3))
	}
	return dates, nil
}

func (column *Column) order(forms []written, period Period) (Order, error) {
	type reading struct {
		dates int
		years map[int]bool
	}
	readings := map[Order]reading{}
	for _, order := range []Order{DayFirst, MonthFirst, yearFirst} {
		r := reading{years: map[int]bool{}}
		for _, form := range forms {
			if d := form.read(order); d != (date{}) {
				r.dates++
				r.years[d.year] = true
			}
		}
		readings[order] = r
	}
	days, months, years := readings[DayFirst], readings[MonthFirst], readings[yearFirst]
	if years.dates >= max(days.dates, months.dates) && 2*len(years.years) < len(days.years) {
		return yearFirst, nil // read the other way, the days of a few years would be many years
	}
	onlyDays, onlyMonths, example := 0, 0, -1
	for i, form := range forms {
		asDay, asMonth := form.read(DayFirst), form.read(MonthFirst)
		switch {
		case asDay.in(period) == asMonth.in(period):
		case asMonth == date{}:
			onlyDays++
		case asDay == date{}:
			onlyMonths++
		case example < 0:
			example = i
		}
	}
	// A stray slip does not make a column ambiguous, but a mixture of the two orders does.
	const slips = 20
	switch {
	case onlyMonths > slips*onlyDays || example < 0 && onlyMonths > onlyDays:
		return MonthFirst, nil
	case onlyDays > slips*onlyMonths || example < 0:
		return DayFirst, nil
	}
	form := forms[example]
	return "", &AmbiguousError{
		column.Name, column.Values[example].Text, form.read(DayFirst).time(), form.read(MonthFirst).time(),
	}
}

// Periods lists those that the column's dates can be grouped by, the most telling first: the
// longest that makes a handful of groups. It is empty for a column that is not dates.
func (column *Column) Periods() (periods []Period) {
	const sampled, handful = 2000, 5
	if column.BuiltIn {
		return nil
	}
	sample := &Column{Values: work.Evenly(column.Values, sampled)}
	best, most := 0, 0
	for _, period := range Periods() {
		dates, err := sample.dates(period, "")
		if errors.As(err, new(*AmbiguousError)) {
			dates, err = sample.dates(period, DayFirst)
		}
		if err != nil {
			break
		}
		distinct := map[date]bool{}
		for _, d := range dates {
			distinct[d] = true
		}
		if most < handful && len(distinct) > most {
			best, most = len(periods), len(distinct)
		}
		periods = append(periods, period)
	}
	if len(periods) > 0 {
		periods[0], periods[best] = periods[best], periods[0]
	}
	return periods
}
