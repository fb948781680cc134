package ui

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"upwrite/analysis/testtext"
)

func TestAskingWhichDocumentsLackAConceptAndWhatASlotHolds(t *testing.T) {
	leases := testtext.Leases(40)
	leases[33] = leases[33][:6] // no law
	d := open(t, testtext.Folder(t, leases))
	d.teach(0, 8)
	d.teach(6, 8)

	d.press("7")
	d.see(`00\.txt +7 +● +●`)
	d.press("l", "l", "+", "l", "-")
	d.see(`1 of 40 documents have Rent and lack Law`)
	d.see(`▸ 33\.txt +6 +○ +·`)
	d.press("esc")
	d.see(`╭ 40 documents`)

	d.press("]", "/", "laws", "enter")
	d.see(`5 values in 39 documents`)
	d.press("e", "place", "enter")
	d.see(`Named a value`)
	d.press("[")
	d.see(`‹place›`)
	d.press("o", "place", "enter", "s")
	d.see(`▸ \d\d\.txt .* Bavaria`)
	d.press("u")
	d.lose(`‹place›`)
}

func TestTeachingCorrectingAndMergingAValue(t *testing.T) {
	d := open(t, testtext.Folder(t, testtext.Leases(12)))
	d.teach(1, 12)

	d.press("7", "]")
	d.see(`What is read|No values yet`)
	d.press("V", "Deposit", "enter", "return", "enter")
	d.see(`value  \d months?`)
	d.press("n")
	d.see(`value  \d0 days`)
	d.press("enter")
	d.see(`(?s)3 values in 12 documents.*▸ return.*not found +0.*10 days.*30 days.*60 days`)

	d.press("enter", "enter")
	d.see(`1 of 12 · ●`)
	d.press("V", "/", "a fortnight", "enter")
	d.see(`● .*a fortnight  A security`)
	d.press("x")
	d.see(`not found +1`)
	d.press("k", "backspace")
	d.see(`not found +0`)

	d.press("esc", "G", "e", "10 days", "enter")
	d.see(`10 days = .*a fortnight`)
	d.press("u")
	d.see(`4 values in 12 documents`)

	d.press("[")
	d.see(`‹return›`)
	d.press("o", "return", "enter", "s")
	d.see(`▸ \d\d\.txt .* 10 days`)
	d.press("y")
	d.see(`return: 10 days · given`)
}

func TestNamingASelectedValue(t *testing.T) {
	d := open(t, testtext.Folder(t, testtext.Leases(12)))
	d.teach(0, 12)
	d.press("1", "V")
	d.see(`value  \d+`)
	d.press("enter", "crowns", "enter")
	d.see(`on its page Values`)
	d.press("7", "]")
	d.see(`(?s)crowns +Rent +12.*400 .*1200 `)
}

func TestAColumnCountsConceptsAndFiltersEveryView(t *testing.T) {
	rows := "site,text\n"
	for i, lease := range testtext.Leases(12) {
		for _, text := range lease {
			rows += fmt.Sprintf("%s,%q\n", []string{"north", "north", "south"}[i%3], text)
		}
	}
	path := filepath.Join(t.TempDir(), "rows.csv")
	if err := os.WriteFile(path, []byte(rows), 0o600); err != nil {
		t.Fatal(err)
	}
	d := open(t, path)
	d.teach(6, 12)

	d.press("7", "]", "]")
	d.see(`of 56 +of 28`)
	d.press("l", "l")
	d.see(`(?s)south: about \d+% of 28 documents.*4 confirmed`)
	d.press("F")
	d.see("▸ site=south")
	d.press("enter")
	d.see(`Every view shows 28 documents`)
	d.press("[", "[")
	d.see(`╭ 28 documents`)
	d.press("F")
	d.see("All documents")
	d.press("enter")
	d.see(`╭ 84 documents`)
	d.press("g", "a", "Law", "enter")
	d.see(`Added .* to “Law”`)
}

func TestWhatIsLeftOutOfAFileIsNamed(t *testing.T) {
	page := "<nav>Home</nav><p>Give notice within <del>thirty</del> sixty days."
	d := open(t, writeFiles(t, map[string]string{"terms.html": page}))
	d.until("the documents", func() bool { d.press("esc", "7"); return strings.Contains(d.screen(), "Values") })
	d.press("[")
	d.see(`1 read, 1 of them in part`)
	d.see(`1 struck-out passage \(“thirty”\)`)
	d.see(`1 part around the main text \(“Home”\)`)
}

func TestSkippedAndDuplicatedFilesAreListedWithReasons(t *testing.T) {
	leases := testtext.Leases(3)
	d := open(t, testtext.Folder(t, append(leases, leases[1], nil)))
	d.until("any report of the reading to be closed", func() bool {
		d.press("esc", "7")
		return strings.Contains(d.screen(), "Values")
	})
	d.press("[")
	d.see(`3 read · 1 skipped · 1 duplicate`)
	d.see(`skipped +04\.txt`)
	d.see(`duplicate +03\.txt .* a copy of 01\.txt`)
}
