package omit

import (
	"slices"
	"strings"
)

// The kinds that most documents have and few experts miss.
var (
	Header     = Kind{"header or footer", "headers and footers"}
	PageNumber = Kind{"page number", "page numbers"}
	LineNumber = Kind{"line number", "line numbers"}
	Picture    = Kind{"picture", "pictures"}
	Navigation = Kind{"part around the main text", "parts around the main text"}
	Control    = Kind{"button", "buttons"}
)

// Routine reports whether a kind is the furniture of a page, and not what the document says.
func (k Kind) Routine() bool {
	return k == Header || k == PageNumber || k == LineNumber || k == Picture || k == Navigation || k == Control
}

// Matters reports whether anything but furniture was left out.
func (l List) Matters() bool {
	return slices.ContainsFunc(l, func(part Part) bool { return !part.Routine() })
}

// Ranked puts what matters before the furniture.
func (l List) Ranked() List {
	isRoutine := func(part Part) bool { return part.Routine() }
	matters := func(part Part) bool { return !part.Routine() }
	return append(slices.DeleteFunc(slices.Clone(l), isRoutine), slices.DeleteFunc(slices.Clone(l), matters)...)
}

// Counts is the list without its names: 2 comments, 1 picture.
func (l List) Counts() string {
	counts := make([]string, len(l))
	for i, part := range l {
		counts[i] = part.Counted()
	}
	return strings.Join(counts, ", ")
}
