package exchange

import (
	"strconv"
	"strings"
)

// grouped writes a count with commas between its thousands.
func grouped(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return grouped(n/1000) + "," + strconv.Itoa(1000 + n%1000)[1:]
}

// counted writes a count of something whose plural ends in s.
func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return grouped(n) + " " + noun
}

// excerpt shortens text to a number of characters, at a space if one is near.
func excerpt(text string, limit int) string {
	for at := range text {
		if limit--; limit < 0 {
			if space := strings.LastIndexByte(text[:at], ' '); space > at*3/4 {
				at = space
			}
			return text[:at] + "…"
		}
	}
	return text
}
