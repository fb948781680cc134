package omit

import (
	"strconv"
	"testing"
)

func TestListCountsAndNames(t *testing.T) {
	pages, notes := Kind{"page", "pages"}, Kind{"comment", "comments"}
	var inner, list List
	for page := range 1000 {
		inner.Add(pages, strconv.Itoa(page/2))
	}
	list.AddText(notes, " Ask\n the  client ")
	list.AddText(notes, " \n")
	list.AddCount(Kind{"row", "rows"}, 0)
	list.Merge(inner)
	want := "1 comment (“Ask the client”); 1,000 pages (0, 1, 2, 3, 4, 5, 6, 7, …)"
	if got := list.String(); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
