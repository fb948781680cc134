package group

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"upwrite/analysis/corpus"
)

// rows makes a document for each value of a column named x.
func rows(values ...string) *corpus.Corpus {
	var drafts []corpus.Draft
	for i, value := range values {
		fields := []corpus.Field{{Name: "x", Value: value}}
		drafts = append(drafts, corpus.Draft{Name: fmt.Sprint(i), Fields: fields, Texts: []string{"text"}})
	}
	return corpus.New(drafts)
}

func groupsOf(c *corpus.Corpus, key string, order Order) (string, error) {
	p, err := By(c, nil, ParseKey(c, key, order))
	if err != nil {
		return "", err
	}
	var groups []string
	for _, g := range p.Groups {
		groups = append(groups, fmt.Sprintf("%s×%d", g.Value, len(g.Members)))
	}
	return strings.Join(groups, " "), nil
}

func TestFormsOfADate(t *testing.T) {
	for _, form := range []string{
		"2024-03-25", "2024-03-25T23:59:00-08:00", "2024/3/25 9:05", "20240325", "25/03/2024", "3/25/24 1:05 PM",
		"25.03.2024", "25 March 2024", "Mar 25th, 2024", "Mon, 25 Mar 2024 10:00:00 +0100 (CET)", "25-Mar-24",
		"25. März 2024", "25 de marzo de 2024", "2024年3月25日", "25 марта 2024 г.", "1711368000", "1711368000.0012",
		"Mon Mar 25 10:00:00 UTC 2024",
	} {
		if got, err := groupsOf(rows(form), "x:day", ""); got != "2024-03-25×1" {
			t.Errorf("%s is read as %s, %v", form, got, err)
		}
	}
	for _, other := range []string{"north", "12", "31/02/2024", "May I have 2 of the 10 that you had", "1.2.3"} {
		if got, err := groupsOf(rows(other), "x:year", ""); err == nil {
			t.Errorf("%s is read as %s", other, got)
		}
	}
}

func TestGroupsComeInOrder(t *testing.T) {
	for _, c := range []struct{ values, key, want string }{
		{"03/04/2024,25/01/2024,,soon,01/04/2024,02/12/2023", "x:month", "2023-12×1 2024-01×1 2024-04×2 ×2"},
		{"03/04/2024,01/25/2024", "X:Month", "2024-01×1 2024-03×1"},
		{"03/04/2024,01/02/2023", "x:year", "2023×1 2024×1"},
		{"24-01-05,24-01-06,24-02-07", "x:month", "2024-01×2 2024-02×1"},
		{"10,9,,9,100", "x", "9×2 10×1 100×1 ×1"},
		{"a,b,b", "x", "b×2 a×1"},
	} {
		if got, err := groupsOf(rows(strings.Split(c.values, ",")...), c.key, ""); got != c.want {
			t.Errorf("%s by %s: %s, %v", c.values, c.key, got, err)
		}
	}
}

func TestAmbiguousDatesAreNotGuessed(t *testing.T) {
	for _, c := range []*corpus.Corpus{rows("03/04/2024", "01/04/2024"),
		rows("03/04/2024", "25/01/2024", "01/25/2024")} {
		if _, err := groupsOf(c, "x:month", ""); !errors.As(err, new(*AmbiguousError)) {
			t.Errorf("got %v", err)
		}
	}
	if got, _ := groupsOf(rows("03/04/2024", "01/04/2024"), "x:month", MonthFirst); got != "2024-01×1 2024-03×1" {
		t.Error(got)
	}
}

func TestConditions(t *testing.T) {
	draft := func(file, site, day, age string, speakers ...string) corpus.Draft {
		d := corpus.Draft{Name: file, Source: "/data/" + file}
		d.Fields = []corpus.Field{{Name: "site", Value: site}, {Name: "day", Value: day}, {Name: "age", Value: age}}
		for _, speaker := range speakers {
			d.Texts = append(d.Texts, "text")
			d.ParagraphFields = append(d.ParagraphFields, []corpus.Field{{Name: "speaker", Value: speaker}})
		}
		return d
	}
	c := corpus.New([]corpus.Draft{
		draft("a/one.txt", "North", "2024-01-31", "9", "Ann", "Bo"),
		draft("a/b/two.txt", "n*", "2024-02-01", "30", "Bo"),
		draft("c/three.txt", "", "2023-12-01", "2000", "Ann"),
	})
	for text, want := range map[string]string{
		"site=north": "[0 1]", "site=n*": "[2]", "site=no*|x": "[0 1]", "site=": "[3]", "site!=North": "[2 3]",
		"doc=t*": "[2 3]", "doc=/e\\./": "[0 1 3]", "folder=a": "[0 1 2]", "folder=a/b/": "[2]", "speaker=ann": "[0 3]",
		"day:month=2024-01": "[0 1]", "day>=2024": "[0 1 2]", "day<=2024-01": "[0 1 3]", "age>10": "[2 3]",
		"age<2000": "[0 1 2]", "site=south": "error", "place=x": "error", "day>soon": "error", "site": "error",
	} {
		got := "error"
		condition, _ := ParseCondition(c, text, "")
		if scope, err := condition.Narrow(c, nil); err == nil {
			part := scope.In(c).Part
			got = fmt.Sprint(part.IDs([]int32{0, 1, 2, 3}[:len(part.Paragraphs)]))
		}
		if got != want {
			t.Errorf("%s takes %s, want %s", text, got, want)
		}
	}
	if got, _ := groupsOf(c, "speaker", ""); got != "Ann×2 Bo×2" {
		t.Error(got)
	}
}

func TestOverlappingGroupsAreCounted(t *testing.T) {
	p := &Partition{Groups: []Group{{Members: []int32{0, 1}}, {Members: []int32{1, 2, 3}}}}
	table, _ := Count(t.Context(), p, 2, func(found []Evidence, member int) []Evidence {
		return append(found, Evidence{Row: member % 2, Confirmed: member == 1, Suggested: member == 3, Chance: 0.5})
	})
	got := fmt.Sprint(table.Cell(1, 1), table.Cell(0, 0), table.Totals)
	if got != "{3 1 1 1} {2 0 0 0.5} [{4 0 0 1} {4 1 1 1}]" {
		t.Error(got)
	}
}

func TestWilsonInterval(t *testing.T) {
	// Newcombe (1998) gives 0.2553 to 0.3662 for 81 of 263.
	low, high := Cell{Size: 263, Expected: 81}.Interval()
	if math.Abs(low-0.2553) > 1e-4 || math.Abs(high-0.3662) > 1e-4 {
		t.Error(low, high)
	}
}

func TestTrendsAreSeldomSeenInNoise(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var years []string
	for i := range 800 {
		years = append(years, fmt.Sprint(2010+i/100))
	}
	p, _ := By(rows(years...), nil, Key{Column: "x", Period: Year})
	rising := func(share func(year int) float64) (seen int) {
		for range 200 {
			table, _ := Count(t.Context(), p, 1, func(found []Evidence, member int) []Evidence {
				return append(found, Evidence{Chance: math.Floor(random.Float64() + share(member/100))})
			})
			if trend, _ := table.Trend(0); trend.Direction() == "rising" {
				seen++
			}
		}
		return seen
	}
	flat := rising(func(int) float64 { return 0.3 })
	spike := rising(func(year int) float64 { return 0.1 + 0.5*float64(year/7) })
	steady := rising(func(year int) float64 { return 0.1 + 0.04*float64(year) })
	if flat > 10 || spike > 20 || steady < 190 {
		t.Errorf("of 200, rising: %d flat, %d with one spike, %d steady", flat, spike, steady)
	}
}

func FuzzDate(f *testing.F) {
	f.Add("Mon, 25 Mar 2024 10:00")
	f.Add("1/2/03")
	f.Fuzz(func(t *testing.T, text string) {
		d := parseDate(text).read(DayFirst)
		if again := parseDate(d.String()).read(DayFirst); again != d {
			t.Errorf("%q is %v, and written out %v", text, d, again)
		}
	})
}
