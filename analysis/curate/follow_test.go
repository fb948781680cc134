package curate

import (
	"strings"
	"testing"
	"unicode/utf8"

	"upwrite/analysis/corpus"
)

func TestASpanFollowsItsWordsThroughARevision(t *testing.T) {
	for _, test := range []struct{ old, revised, want string }{
		{
			"One thing. [Rent is due monthly.] Other things.",
			"New start. One thing. Rent is due monthly. Other things.", "Rent is due monthly.",
		},
		{
			"One thing. [Rent is due on the first.] Other things.",
			"One thing. Rent is due on the fifth day. Other things.", "Rent is due on the fifth day.",
		},
		{
			"[Rent is due on the first.] Keys are kept.",
			"Payment is due on the first. Keys are kept.", "Payment is due on the first.",
		},
		{"Yes, said the one. [Yes], said the other.", "Well. Yes, said the one. Yes, said the other.", "Yes"},
		{
			"The first part stays as it is. [Pets need consent]; the last part stays too.",
			"The first part stays as it is. ; the last part stays too.", "",
		},
		{"甲方应当付款。[乙方应当在十日内交货。]其他。", "甲方应当付款。乙方应当在三十日内交货。其他。", "乙方应当在三十日内交货。"},
	} {
		span := corpus.Span{Start: int32(strings.Index(test.old, "[")), End: int32(strings.Index(test.old, "]") - 1)}
		got, _ := Follow(strings.NewReplacer("[", "", "]", "").Replace(test.old), test.revised, span)
		if got.Of(test.revised) != test.want || test.want == "Yes" && got.Start != 25 {
			t.Errorf("%s: got %q at %d", test.old, got.Of(test.revised), got.Start)
		}
	}
}

func FuzzFollowGivesWholeCharactersOfTheRevision(f *testing.F) {
	f.Add("a b c d é", "a x y d é f", uint8(2), uint8(5))
	f.Fuzz(func(t *testing.T, old, revised string, start, end uint8) {
		span := corpus.Span{Start: int32(start), End: int32(end)}
		if start >= end || int(end) > len(old) || !utf8.ValidString(span.Of(old)) || !utf8.ValidString(revised) {
			return
		}
		got, found := Follow(old, revised, span)
		if found && (got.Start >= got.End || !utf8.ValidString(got.Of(revised))) {
			t.Errorf("got %v", got)
		}
	})
}
