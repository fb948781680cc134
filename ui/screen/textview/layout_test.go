package textview

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"upwrite/analysis/corpus"
	"upwrite/analysis/query"
	"upwrite/analysis/testtext"
	"upwrite/ui/kit"
)

func randomPage(random *rand.Rand) page {
	pieces := []string{"a", "word", " ", " ", "漢字", "น้ำ", "q̣̇", "\u200d", "😀", strings.Repeat("x", 90),
		strings.Repeat("̣", 50)}
	paragraphs := make([]string, 1+random.IntN(4))
	for i := range paragraphs {
		var text strings.Builder
		for size := []int{1, 100, 3 * blockBytes}[random.IntN(3)]; text.Len() < size; {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		paragraphs[i] = text.String() + "."
	}
	return page{corpus: testtext.Of(paragraphs), width: 20 + random.IntN(100)}
}

func TestLinesCoverTheTextAlikeInBothDirections(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 40 {
		pg := randomPage(random)
		forwards, backwards := pg.lines(place{}, 1, kit.Far),
			pg.lines(pg.last(len(pg.corpus.Paragraphs)-1), -1, kit.Far)
		slices.Reverse(backwards)
		if !slices.Equal(forwards, backwards) {
			t.Fatal("the lines depend on where the wrapping starts")
		}
		joined := make([]string, len(pg.corpus.Paragraphs))
		for _, l := range forwards {
			text := pg.text(l.paragraph)[l.start:l.end]
			joined[l.paragraph] += text
			if kit.Width(text) > pg.width || !utf8.ValidString(text) {
				t.Fatalf("%q is no line of %d cells", text, pg.width)
			}
		}
		if !slices.EqualFunc(joined, pg.corpus.Paragraphs, func(text string, p corpus.Paragraph) bool {
			return text == p.Text
		}) {
			t.Fatal("the lines do not join into the text")
		}
	}
}

func TestSearchCrossesStretchesInBothDirections(t *testing.T) {
	for _, gap := range []int{0, 256<<10 - 3, 600 << 10} {
		filler := strings.Repeat("é", gap/2)
		pg := page{corpus: testtext.Of([]string{"x" + filler + "NÉEDLE" + filler})}
		for way, from := range map[int]place{1: {}, -1: {0, len(pg.text(0))}} {
			found, err := search{page: pg, sought: query.AsYouType("Néedle", nil), from: from,
				way: way}.run(t.Context())
			if want := (hit{place: place{0, 1 + len(filler)}, found: true}); err != nil || found != want {
				t.Errorf("going %d past %d bytes finds %+v, %v", way, gap, found, err)
			}
		}
	}
}
