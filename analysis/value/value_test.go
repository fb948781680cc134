package value

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/dustin/go-humanize"

	"upwrite/analysis/corpus"
)

func TestSpellingsOfOneValueMerge(t *testing.T) {
	for want, spellings := range map[string]string{
		"90 days":          "ninety (90) days|90 days|Ninety Days|90-day|90 (ninety) days|NINETY(90) DAYS",
		"180 days":         "one hundred and eighty (180) days|one-hundred eighty days",
		"1 year":           "one (1) year|one-year|1 years",
		"5 business days":  "five (5) Business Days",
		"$1,000,000":       "$1,000,000.00|$1 million|One Million Dollars ($1,000,000)|$ 1000000|1,000,000 dollars",
		"$1,100,000":       "$1.1 million",
		"$0.50":            "$.50|$0.5",
		"€1,234.50":        "1.234,50 €|EUR 1,234.50",
		"1.5%":             "1.5 %|1,5%|one and one-half percent (1.5%)|1 1/2%|1½%|1-1/2 per cent",
		"2020-01-02":       "January 2, 2020|2nd day of January, 2020|2 Jan 2020|Jan. 2nd, 2020|2020-01-02|2020年1月2日",
		"2019-12-31":       "12/31/2019|31/12/2019|31.12.2019|31-Dec-2019",
		"30":               "thirty (30)|30|Thirty",
		"-8768":            "-8768|-8,768",
		"5.7 KB":           "5.7 KB|5.70KB",
		"Acme, Inc.":       "Acme, Inc.|ACME INC|Acme Inc.",
		"the United State": "the United State|United State",
		"U.S.A.":           "U.S.A.|USA",
	} {
		for i, spelling := range strings.Split(spellings, "|") {
			got := Parse(spelling)
			if got.Key != Parse(want).Key || i == 0 && got.Text != want {
				t.Errorf("%q is %+v, want %q", spelling, got, want)
			}
		}
	}
}

func TestWhatMayDifferStaysApart(t *testing.T) {
	texts := []string{
		"30 days", "60 days", "thirty (60) days", "30 business days", "1 month", "12 months", "1 year", "30", "-30",
		"30%",
		"$30", "€30", "C$30", "2.1", "2.10", "7", "007", "1/2/2020", "2/1/2020", "2020-01-02", "2020-02-01", "2020-01",
		"10.0.0.1", "10.0.01", "100.100.100.100", "100100100100", "a-b", "ab", "C", "C++", "1.000", "1,000", ".", ",",
		"12345678901234567890", "12345678901234567891", "$12345678901234567890", "$12345678901234567891",
	}
	seen := map[string]string{}
	for _, text := range texts {
		key := Parse(text).Key
		if other, ok := seen[key]; ok {
			t.Errorf("%q and %q are both %q", other, text, key)
		}
		seen[key] = text
	}
}

func TestOrder(t *testing.T) {
	want := []string{
		"3 May 1999", "12/31/2019", "2020-01-02", "48 hours", "5 days", "six weeks", "ninety (90) days", "6 months",
		"1 year", "$900", "US$5,000", "$1 million", "2%", "ten percent", "-3", "9", "10", "1,000",
		"Alabama", "node9", "Node10", "ohio",
	}
	got := slices.Clone(want)
	slices.Sort(got)
	slices.SortFunc(got, func(a, b string) int { return Compare(Parse(a), Parse(b)) })
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

// spell is the obvious way from a number to its words.
func spell(n int) string {
	small := strings.Fields("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen " +
		"fifteen sixteen seventeen eighteen nineteen")
	tens := strings.Fields("- - twenty thirty forty fifty sixty seventy eighty ninety")
	for _, scale := range []struct {
		size int
		name string
	}{{1e6, " million"}, {1e3, " thousand"}, {100, " hundred"}} {
		if n >= scale.size {
			return strings.TrimSuffix(spell(n/scale.size)+scale.name+" "+spell(n%scale.size), " zero")
		}
	}
	if n < 20 {
		return small[n]
	}
	return strings.TrimSuffix(tens[n/10]+"-"+small[n%10], "-zero")
}

func TestNumbersInWordsAndDigitsAgree(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		n := random.IntN(1 << random.IntN(29))
		digits := humanize.Comma(int64(n))
		for _, text := range []string{spell(n), digits, spell(n) + " (" + digits + ")"} {
			if got := Parse(text); got.Kind != Number || got.Size != float64(n) || got.Text != fmt.Sprint(n) {
				t.Fatalf("%q is %+v", text, got)
			}
		}
	}
}

func TestLocateAndSnap(t *testing.T) {
	const text = `Give 190 days, or one hundred twenty (120) days' notice to "ACME, Inc.", in New Yorkshire or New York.`
	for typed, want := range map[string]string{
		"120 days":          "one hundred twenty (120) days",
		"twenty (120) days": "one hundred twenty (120) days",
		"acme inc":          "ACME, Inc",
		"ACME, Inc.":        "ACME, Inc.",
		"new york":          "New York",
		"90 days":           "",
		"York or":           "",
	} {
		span, ok := Locate(text, typed)
		if span.Of(text) != want || ok != (want != "") {
			t.Errorf("%q is located as %q, want %q", typed, span.Of(text), want)
		}
	}
	for selected, want := range map[string]string{
		`"ACME, Inc.", `: "ACME, Inc.", "ew York.": "New York", "(120) days'": "one hundred twenty (120) days",
		`", `: "",
	} {
		at := int32(strings.Index(text, selected))
		span, _ := Snap(text, corpus.Span{Start: at, End: at + int32(len(selected))})
		if span.Of(text) != want {
			t.Errorf("%q snaps to %q, want %q", selected, span.Of(text), want)
		}
	}
}

func TestAValueThatIsOpenAtItsEndIsCompleted(t *testing.T) {
	for text, want := range map[string]string{
		"the| People's Republic of China and no other": "People's Republic of China",
		"thirty| (30) days of May":                     "thirty (30) days",
		"May| 1, 2020 or later":                        "May 1, 2020",
		"root| from Host":                              "root",
	} {
		start, rest, _ := strings.Cut("by "+text, "|")
		if got := Complete(start+rest, corpus.Span{Start: 3, End: int32(len(start))}).Of(start + rest); got != want {
			t.Errorf("%s: got %q", text, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"ninety (90) days", "US$1.234,5 million", "2nd day of May, 2020",
		"A.B., Inc. of the X", "1 1/2%"} {
		f.Add(seed, uint8(0), uint8(9))
	}
	f.Fuzz(func(t *testing.T, text string, from, length uint8) {
		text = corpus.Clean(text)
		v := Parse(text)
		if text != "" && v.Key == "" || Compare(v, v) != 0 {
			t.Fatalf("%q is %+v", text, v)
		}
		if _, ok := Locate(text, text); !ok && text != "" {
			t.Fatalf("%q is not in itself", text)
		}
		span, ok := Snap(text, corpus.Span{Start: int32(from), End: int32(from) + int32(length)})
		if !ok {
			return
		}
		reader, err := Learn(t.Context(), []Example{{text, []corpus.Span{span}}}, [][]string{{text + " " + text}})
		if err != nil {
			t.Fatal(err)
		}
		if found, ok := reader.Read(text); ok && found.Of(text) == "" {
			t.Fatalf("an empty value in %q", text)
		}
	})
}
