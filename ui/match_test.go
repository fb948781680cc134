package ui

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"upwrite/analysis/testtext"
)

func (d *driver) match(paragraphs []string) {
	d.Helper()
	path := filepath.Join(testtext.Folder(d, [][]string{paragraphs}), "00.txt")
	d.press("M", "o", "ctrl+u", path, "enter")
	d.see(`▸.*00\.txt`)
	d.press("enter")
}

func TestMatchLeadsWithConceptsAndHoldsThemToAPreferredWording(t *testing.T) {
	leases := testtext.Leases(40)
	var mixed []string
	for kind := range 6 {
		mixed = append(mixed, leases[20+kind][kind])
	}
	mixed[0] = strings.Replace(mixed[0], "shall pay", "shall not pay", 1)
	mixed = append(mixed, "Stars wheeled slowly over the silent harbour while gulls slept on the breakwater.")
	d := openNamedLeases(t)
	d.match(mixed)
	d.see(`Missing +Law`)
	d.see(`5 standard .* 1 changed .* 1 novel`)
	d.see(`▸.*missing +● Law`)
	d.press("n")
	d.see(`Unusual · Rent · ¶ 1`)
	d.press(":Prefer the known wording")
	d.see(`Rent +not the preferred wording`)
	d.press("enter", "n")
	d.see(`Novel · ¶ 7`)
	if got := len(d.state().Corpus.Documents); got != 40 {
		t.Errorf("matching left %d documents", got)
	}
	d.press("A")
	d.until("the matched text to be added", func() bool { return len(d.state().Corpus.Documents) == 41 })
}

// drafts are two versions of a document, which differ at two far places of a long paragraph and in a value.
func drafts(t *testing.T) (older, newer []string) {
	t.Helper()
	var prose []string
	for _, p := range testtext.Opticks(t).Paragraphs[100:130] {
		prose = append(prose, p.Text)
	}
	long := func(first, second string) string {
		return strings.Join(slices.Concat(prose[:8], []string{first}, prose[8:16], []string{second}), " ")
	}
	older = slices.Concat([]string{long("Alpha", "Gamma")}, prose[16:], []string{"The cap is $2,000,000 a year."})
	newer = slices.Concat([]string{long("Beta", "Delta")}, prose[16:], []string{"The cap is $2,000 a year."})
	return older, newer
}

func TestEveryChangeOfADraftIsAStop(t *testing.T) {
	older, newer := drafts(t)
	d := open(t, testtext.Folder(t, [][]string{{"Another document."}, older}))
	d.see(`Another document`)
	d.until("the text to be read", func() bool { return !d.state().Loading })
	d.match(newer)
	d.see(`Version of +01\.txt`)
	d.see(`(?s)Changed · ¶ 1 .*Alpha Beta`)
	d.press("n")
	d.see(`(?s)Changed · ¶ 1 .*Gamma Delta`)
	d.press("n")
	d.see(`(?s)Changed · ¶ 16 .*2,000,000 2,000`)
	d.press("n")
	d.see(`No more changes`)
	d.press("E", "enter", "ctrl+u", filepath.Join(t.TempDir(), "review.html"), "enter")
	d.see(`names and quotes “01\.txt”`)
}

func TestVersionsAreGroupedAndCompared(t *testing.T) {
	older, newer := drafts(t)
	d := open(t, testtext.Folder(t, [][]string{older, {"Another document."}, newer}))
	d.press("7")
	d.see(`▸ 00\.txt +16`)
	d.press("space", "space", "=")
	d.see(`Compare · 01\.txt`)
	d.press("esc", "[", "[")
	d.see(`2 documents in 1 family`)
	d.press("=")
	d.see(`(?s)Compare · 02\.txt.*2 changed`)
	d.press(":Compare the other way")
	d.see(`(?s)Compare · 00\.txt.*Beta Alpha`)
}
