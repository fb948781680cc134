package prose

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"upwrite/analysis/corpus"
	"upwrite/analysis/testtext"
)

// wrap breaks a paragraph at spaces, as an editor does.
func wrap(text, indent string, width int) string {
	var lines []string
	line := indent
	for i, word := range strings.Fields(text) {
		switch {
		case i == 0:
			line += word
		case utf8.RuneCountInString(line+" "+word) > width:
			lines, line = append(lines, line), word
		default:
			line += " " + word
		}
	}
	return strings.Join(append(lines, line), "\n")
}

func each(texts []string, change func(string) string) []string {
	changed := make([]string, len(texts))
	for i, text := range texts {
		changed[i] = change(text)
	}
	return changed
}

func expect(t *testing.T, got []string, want ...string) {
	t.Helper()
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			t.Fatalf("paragraph %d is\n%q, want\n%q", i, got[i], want[i])
		}
	}
	if len(got) != len(want) {
		t.Fatalf("%d paragraphs, want %d", len(got), len(want))
	}
}

func TestLayoutMakesNoDifference(t *testing.T) {
	var want []string
	for _, paragraph := range testtext.Opticks(t).Paragraphs[:300] {
		if EndsSentence(paragraph.Text) && !strings.Contains(paragraph.Text, "- ") &&
			!strings.Contains(paragraph.Text, "--") {
			want = append(want, paragraph.Text)
		}
	}
	layouts := map[string]string{"a line each": strings.Join(want, "\n"), "blank lines": strings.Join(want, "\n\n")}
	for _, width := range []int{40, 72, 110} {
		layouts[fmt.Sprint("wrapped at ", width)] = strings.Join(each(want, func(p string) string {
			return wrap(p, "", width)
		}), "\n \n")
		layouts[fmt.Sprint("indented at ", width)] = strings.Join(each(want, func(p string) string {
			return wrap(p, "   ", width)
		}), "\n")
	}
	for name, text := range layouts {
		t.Run(name, func(t *testing.T) { expect(t, Split(text, corpus.ByParagraph), want...) })
	}
}

func TestLinesThatAreNotWrapped(t *testing.T) {
	faults := []string{"printer on the third floor jams", "cannot log in since the update this morning", "vpn drops",
		"need a second monitor for the reception desk", "mail is slow"}
	for name, line := range map[string]func(i int) string{
		"log": func(i int) string {
			return fmt.Sprintf("2031-04-%02d worker %d finished its batch and went idle", i+1, i*7)
		},
		"keys":    func(i int) string { return fmt.Sprintf("user=u%d action=login result=ok. took=%dms", i*i, i) },
		"tickets": func(i int) string { return faults[i%len(faults)] },
		"records": func(i int) string { return fmt.Sprintf("%c%cSMITH%020d", 'A'+i, 'Z'-i, i*7919) },
	} {
		var want []string
		for i := range 25 {
			want = append(want, line(i))
		}
		t.Run(name, func(t *testing.T) { expect(t, Split(strings.Join(want, "\n"), corpus.ByParagraph), want...) })
	}
}

func TestAFewUnpunctuatedLinesStayApart(t *testing.T) {
	for _, tickets := range [][]string{
		{"printer on the third floor jams", "cannot log in since the update", "need a second monitor at reception",
			"mail is slow again this morning", "vpn drops"},
		{"三楼的打印机又卡纸了请来看看", "更新以后一直无法登录邮箱系统", "前台需要再加一台显示器谢谢"},
	} {
		expect(t, Split(strings.Join(tickets, "\n"), corpus.ByParagraph), tickets...)
		expect(t, Split(tickets[0]+"\n\n"+strings.Join(tickets[1:], "\n"), corpus.ByParagraph), tickets...)
	}
}

func TestUnspacedScriptsGainNoSpaces(t *testing.T) {
	for _, sentence := range []string{"雨が降ったので、駅まで歩くのをやめてバスを待った。", "河边的老房子在2031年修好了，大家都很高兴。",
		"วันนี้ฝนตกหนักเราจึงอยู่บ้านอ่านหนังสือ"} {
		want := []string{strings.Repeat(sentence, 5), strings.Repeat(sentence, 3), strings.Repeat(sentence, 4)}
		cut := func(text string) string {
			var lines []string
			for part := range slices.Chunk([]rune(text), 32) {
				lines = append(lines, string(part))
			}
			return strings.Join(lines, "\n")
		}
		expect(t, Split(strings.Join(each(want, cut), "\n\n"), corpus.ByParagraph), want...)
		expect(t, Split(strings.Join(each(want, func(p string) string { return cut("\u3000" + p) }), "\n"),
			corpus.ByParagraph), want...)
	}
}

func TestParagraphOverPages(t *testing.T) {
	const footer = "Initials of both parties"
	first := "The tenant shall keep the garden, the shed and the path in good order and shall"
	middle := "not fell any tree that stands on the land or on its boundary without first asking the"
	text := first + "     1\n\n" + footer + "\n\f" + middle + "\n\n- 2 -\n\n" + footer +
		"\n\flandlord in writing.\n\nRent is due monthly."
	expect(t, Split(text, corpus.ByParagraph), first+" "+middle+" landlord in writing.", "1", footer, "- 2 -", footer,
		"Rent is due monthly.")
}

func TestClausesRunTogether(t *testing.T) {
	one, two := "1.1 "+strings.Repeat("The roof is sound. ", 8)+"So is the floor.",
		"1.2 "+strings.Repeat("The walls are dry. ", 4)+"So is the cellar."
	expect(t, Split(one+"     "+two, corpus.ByParagraph), one, two)
}

func TestHyphens(t *testing.T) {
	lines := []string{"a well-known agreement is an agree-", "ment that is well-", "known and inter-",
		"national, like the Anglo-", "French one"}
	expect(t, []string{NewJoiner(lines, true).Join(lines)},
		"a well-known agreement is an agreement that is well-known and international, like the Anglo-French one")
	typed := []string{"a flame-", "coloured coat -", "no less"}
	expect(t, []string{NewJoiner(typed, false).Join(typed)}, "a flame-coloured coat - no less")
}

func TestUnits(t *testing.T) {
	text := "1. Mr. Oak met J. Ash at the gate. It was\nlocked! Why?\n\n雨だ。帰ろう。"
	expect(t, Split(text, corpus.BySentence), "1. Mr. Oak met J. Ash at the gate.", "It was locked!", "Why?", "雨だ。",
		"帰ろう。")
	expect(t, Split(text, corpus.ByLine), "1. Mr. Oak met J. Ash at the gate. It was", "locked! Why?", "雨だ。帰ろう。")
}

// Whatever the layout is taken to be, no letter is lost or made up.
func FuzzSplit(f *testing.F) {
	f.Add("A line that is long enough to be wrapped, and\nthe rest of it.\n\n  Another-\none.\f3\n\n\n\n(a) 語\n語")
	f.Fuzz(func(t *testing.T, text string) {
		letters := func(text string) (count int) {
			for _, r := range corpus.Clean(text) {
				if r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
					count++
				}
			}
			return count
		}
		for _, unit := range []corpus.Unit{corpus.ByParagraph, corpus.ByLine, corpus.BySentence} {
			texts := Split(text, unit)
			if slices.ContainsFunc(texts, func(p string) bool { return p == "" || p != corpus.Clean(p) }) {
				t.Fatalf("not clean: %q", texts)
			}
			// A combining mark may come to stand by another letter.
			if !strings.ContainsFunc(text, unicode.IsMark) && letters(strings.Join(texts, " ")) != letters(text) {
				t.Fatalf("%q became %q", text, texts)
			}
		}
	})
}

func BenchmarkSplit(b *testing.B) {
	book, err := os.ReadFile(testtext.OpticksPath(b))
	if err != nil {
		b.Fatal(err)
	}
	text := string(book)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		Split(text, corpus.ByParagraph)
	}
}
