package citation

import (
	"slices"
	"strings"
	"testing"
)

var samples = map[string]string{
	"RIS": "Provider: a library\n\nTY  - JOUR\nAU  - Holt, M\nAU  - Reyl, T\nT1  - Mulch and\n  moisture\n" +
		"PY  - 2020/03/04/\n" +
		"N2  - It halved the loss.\nDO  - 10.1/x\nVL  - 3\nER  -\n\nTY  - BOOK\nTI  - Naps\nER  - ",
	"Web of Science": "FN Export\nVR 1.0\nPT J\nAU Holt, M\n   Reyl, T\nTI Mulch and\n   moisture\nAB It halved\n" +
		"   the loss.\n" +
		"VL 3\nDI 10.1/x\nPY 2020\nER\n\nPT B\nTI Naps\nER\n\nEF",
	"with tabs": "PT\tAU\tTI\tAB\tVL\tDI\tPY\nJ\tHolt, M; Reyl, T\tMulch and moisture\tIt halved the " +
		"loss.\t3\t10.1/x\t2020\nB\t\tNaps\n",
	"PubMed": "\nPMID- 1\nVL  - 3\nDP  - 2020 Mar 4\nTI  - Mulch and \n      moisture\nAB  - It halved the loss.\n" +
		"AU  - Holt, M\n" +
		"AU  - Reyl, T\nAID - S1 [pii]\nAID - 10.1/x [doi]\n\nPMID- 2\nTI  - Naps\n",
}

func TestDialectsGiveTheSameRows(t *testing.T) {
	for name, text := range samples {
		table, err := Read(text)
		if err != nil || !Is(text) || len(table.Rows) != 2 {
			t.Fatalf("%s gave %q, %v", name, table.Rows, err)
		}
		first := table.Rows[0]
		got := []string{first[title], first[abstract], first[authors], first[year], first[doi], table.Rows[1][title]}
		want := []string{"Mulch and moisture", "It halved the loss.", "Holt, M; Reyl, T", "2020", "10.1/x", "Naps"}
		if !slices.Equal(got, want) || !strings.Contains(table.LeftOut.String(), "VL") {
			t.Errorf("%s gave %q, leaving out %s", name, got, table.LeftOut)
		}
	}
}

func TestProseIsNoRecord(t *testing.T) {
	const text = "PT Barnum wrote:\nTY - for coming\n"
	if _, err := Read("Just a letter."); err == nil || Is(text) {
		t.Errorf("prose was taken for records: %v", err)
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range samples {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		table, _ := Read(text)
		for _, row := range table.Rows {
			if len(row) != len(table.Columns) {
				t.Fatalf("%q gave %q", text, row)
			}
		}
	})
}
