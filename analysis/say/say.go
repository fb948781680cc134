// Package say writes numbers and names as the expert reads them, the same in every layer.
package say

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"
)

// Number writes a count with commas: 48,113.
func Number(n int) string { return humanize.Comma(int64(n)) }

// Count writes a count with its regular noun: 1 cluster, 48,113 chunks.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Percent writes a share as a whole percentage.
func Percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }

// Quoted puts a name in quotes as it is, with no escapes.
func Quoted(name string) string { return "“" + name + "”" }

// Excerpt is the start of a text in quotes.
func Excerpt(text string) string {
	const most = 40
	start := fmt.Sprintf("%.*s", most, text)
	if len(start) < len(text) {
		start = strings.TrimSpace(start) + "…"
	}
	return Quoted(start)
}

// Sentence gives a message a capital letter, as errors and summaries lack one.
func Sentence(message string) string {
	if message == "" || message[0] < 'a' || message[0] > 'z' ||
		strings.ContainsAny(strings.SplitN(message, " ", 2)[0], `./\`) {
		return message // also where it starts with a file's name
	}
	return strings.ToUpper(message[:1]) + message[1:]
}

// Shorten cuts text to a number of characters, at a space if one is near.
func Shorten(text string, limit int) string {
	for at := range text {
		limit--
		if limit < 0 {
			if space := strings.LastIndexByte(text[:at], ' '); space > at*3/4 {
				at = space
			}
			return text[:at] + "…"
		}
	}
	return text
}
