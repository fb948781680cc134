package chunk

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"upwrite/analysis/testtext"
)

func records(n int, record func(i int, pick func(string) string, random *rand.Rand) string) []string {
	random := rand.New(rand.NewPCG(3, 3))
	pick := func(choices string) string {
		fields := strings.Fields(choices)
		return fields[random.IntN(len(fields))]
	}
	lines := make([]string, n)
	for i := range lines {
		lines[i] = record(i, pick, random)
	}
	return lines
}

func TestFixedWidthRecordsAreCutIntoFields(t *testing.T) {
	lines := records(600, func(i int, pick func(string) string, random *rand.Rand) string {
		return fmt.Sprintf("%06d%s%s%04d%s", i, pick("LONDON LISBON BERLIN MADRID ZÜRICH"), pick("M F"),
			random.IntN(10000), pick("OPEN SHUT HOLD"))
	})
	for name, paragraphs := range map[string][]string{"a record a line": lines,
		"run together": {strings.Join(lines, "")}} {
		a := analyse(t, paragraphs, Options{})
		if a.Method != ByFields || a.Layout.Width != 21 || !slices.Equal(a.Layout.Starts, []int{0, 6, 12, 13, 17}) {
			t.Fatalf("%s: cut by %s with layout %+v", name, a.Method, a.Layout)
		}
		if tally := tallyOf(t, a, 0); len(tally.Separators) > 0 || tally.Total != 5*len(lines) {
			t.Errorf("%s: %d chunks, separators %v", name, tally.Total, tally.Separators)
		}
	}
}

func TestDelimitersAreFound(t *testing.T) {
	for want, lines := range map[string][]string{
		"|": records(300, func(i int, pick func(string) string, random *rand.Rand) string {
			return fmt.Sprintf("%d|%s|%s|%x", i, pick("INFO WARN ERROR"), pick("ann bo carol"), random.Uint32())
		}),
		",": records(300, func(_ int, _ func(string) string, random *rand.Rand) string {
			return strings.Trim(strings.ReplaceAll(fmt.Sprint(random.Perm(500)[:2+random.IntN(9)]), " ", ","), "[]")
		}),
		"=&": records(300, func(i int, pick func(string) string, _ *rand.Rand) string {
			return fmt.Sprintf("user=%s&n=%d&ok=%s", pick("ann bo carol"), i, pick("true false"))
		}),
		"X": strings.Split(strings.ReplaceAll(strings.ToLower(strings.Join(opticks(t, 60_000), "\n")), " ", "X"), "\n"),
	} {
		a, got := analyse(t, lines, Options{}), ""
		for _, s := range tallyOf(t, a, a.Choice.Threshold).Separators {
			got += string(s.Symbol)
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("the separators are %q, want %q", got, want)
		}
	}
}

func TestProseIsNotRecords(t *testing.T) {
	prose := opticks(t, 100_000)
	var evenLines, speeches []string
	for line := range slices.Chunk([]rune(Strip(strings.Join(prose, ""))), 60) {
		evenLines = append(evenLines, string(line))
	}
	for _, paragraph := range prose {
		speeches = append(speeches, "Newton: "+paragraph)
	}
	for name, paragraphs := range map[string][]string{"prose": prose, "even lines": evenLines,
		"one line": {strings.Join(prose, " ")}, "speeches": speeches} {
		if _, err := Analyse(t.Context(), NewText(testtext.Of(paragraphs)), Options{Method: ByFields}); !errors.Is(err,
			ErrNoRecords) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
