package talk

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

var stampParts = regexp.MustCompile(
	`^(?:(\d+)([./-])\s?(\d+)[./-]\s?(\d+)\D+?)?(\d+):(\d+)(?::(\d+))?(?:[.,]\d+)?\s?(?:([AaPp])\.?\s?[Mm]\.?)?$`)

// moment is a time as a transcript writes it.
type moment struct {
	date       [3]int // in the order written; all 0 if there is none
	dotted     bool
	hour, rest string // rest has its leading colon
}

func readMoment(stamp string) (m moment, ok bool) {
	part := stampParts.FindStringSubmatch(stamp)
	if part == nil {
		return moment{}, false
	}
	number := func(i int) int {
		n, _ := strconv.Atoi(part[i]) // digits, or empty
		return n
	}
	hour := number(5)
	if part[8] != "" {
		hour = hour%12 + 12*count(strings.EqualFold(part[8], "p"))
	}
	m = moment{date: [3]int{number(1), number(3), number(4)}, dotted: part[2] == "."}
	m.hour, m.rest = fmt.Sprintf("%02d", hour), fmt.Sprintf(":%02d", number(6))
	if part[7] != "" {
		m.rest += fmt.Sprintf(":%02d", number(7))
	}
	return m, true
}

// settleTimes writes times so that they sort, as 2024-03-04 09:00 or 00:01:02. Dates that could be
// either way round stay as they are, and it says so.
func settleTimes(turns []Turn) (note string) {
	const lastMonth, lastDay, century = 12, 31, 2000
	moments := make([]moment, len(turns))
	dayFirst, monthFirst := false, false
	for i, turn := range turns {
		m, _ := readMoment(turn.Time)
		moments[i] = m
		if m.date[0] <= lastDay {
			dayFirst = dayFirst || m.date[0] > lastMonth || m.dotted
			monthFirst = monthFirst || m.date[1] > lastMonth
		}
	}
	for i, m := range moments {
		year, month, day := m.date[2], m.date[1], m.date[0]
		switch {
		case m.hour == "":
			continue
		case m.date == [3]int{}:
			turns[i].Time = m.hour + m.rest
			continue
		case day > lastDay:
			year, day = day, year
		case dayFirst == monthFirst:
			note = "its dates do not show whether the day or the month is first"
			continue
		case monthFirst:
			month, day = day, month
		}
		if year < 100 {
			year += century
		}
		turns[i].Time = fmt.Sprintf("%d-%02d-%02d %s%s", year, month, day, m.hour, m.rest)
	}
	return note
}
