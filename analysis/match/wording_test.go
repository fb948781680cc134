package match

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"upwrite/analysis/corpus"
	"upwrite/analysis/testtext"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func matchOne(t *testing.T, l *Library, against Against, texts ...string) Document {
	t.Helper()
	return must(l.Match(t.Context(), []corpus.Draft{{Name: "new", Texts: texts}}, against))[0]
}

func contracts(t *testing.T) *Library {
	t.Helper()
	var documents [][]string
	for doc := range 12 {
		state := []string{"New York", "Delaware", "Ohio"}[doc%3]
		days := []string{"thirty (30)", "sixty (60)"}[doc%2]
		name := []string{"Acme", "Brill", "Corax", "Dunmore"}[doc%4]
		documents = append(documents, []string{
			fmt.Sprintf("%d.1 This agreement is governed by the laws of the State of %s.", doc, state),
			fmt.Sprintf(
				"The goods shall be paid for within %s days, and the price is $%d,000 for at most 5 crates.",
				days,
				doc+1,
			),
			fmt.Sprintf(
				"Then the %s shall pay the Seller, and all tax is paid by %s in full.",
				[]string{"Buyer", "Bank"}[doc%2],
				name,
			),
			fmt.Sprintf(
				"It is signed on %d June 2020 under an Exclusive Licence, which no general agent may assign.",
				doc+1,
			),
			fmt.Sprintf("甲方向%s付款，乙方可以转让。", string([]rune("张李王赵钱孙周吴郑冯陈褚")[doc])),
		})
	}
	return NewLibrary(testtext.Words(t, testtext.Of(documents...)))
}

func TestStandardFilledAndChanged(t *testing.T) {
	l := contracts(t)
	const (
		law   = "0.1 This agreement is governed by the laws of the State of New York."
		price = "The goods shall be paid for within thirty (30) days, and the price is $1,000 for at most 5 crates."
		pay   = "Then the Buyer shall pay the Seller, and all tax is paid by Acme in full."
		sign  = "It is signed on 1 June 2020 under an Exclusive Licence, which no general agent may assign."
		han   = "甲方向张付款，乙方可以转让。"
	)
	for _, c := range []struct {
		known, from, to string
		want            Status
	}{
		{law, "", "", Standard},
		{law, "This agreement is", "THIS AGREEMENT, IS", Standard},
		{law, "New York", "Texas", Filled},
		{law, "0.1", "(b)", Filled},
		{law, "is governed", "is not governed", Changed},
		{price, "$1,000", "$2,000,000", Filled},
		{price, "$1,000", "€1,000", Filled},
		{price, "thirty (30)", "45", Filled},
		{price, "5 crates", "6 crates", Changed}, // no known paragraph varies there
		{price, "at most", "at least", Changed},
		{price, "days", "months", Changed},
		{price, "shall be", "SHALL NOT be", Changed},
		{pay, "Acme", "Zenith Holdings", Filled},
		{pay, "Buyer shall pay the Seller", "Seller shall pay the Buyer", Changed},
		{pay, " by Acme", "", Changed},
		{sign, "1 June 2020", "30 July 2024", Filled},
		{sign, "an Exclusive", "a Non-Exclusive", Changed},
		{sign, "no general", "each general", Changed},
		{han, "张", "刘", Filled},
		{han, "可以", "不可以", Changed},
		{law, law, "Stars wheeled slowly over the silent harbour.", Novel},
	} {
		p := matchOne(t, l, Recognised, strings.Replace(c.known, c.from, c.to, 1)).Paragraphs[0]
		shown := p.Diff.String() != ""
		if p.Status != c.want || shown != (c.want == Filled || c.want == Changed) {
			t.Errorf("%q for %q is %v, want %v: %s", c.to, c.from, p.Status, c.want, p.Diff)
		}
	}
}

func TestALogsEventIsNoValue(t *testing.T) {
	var log []string
	line := func(i int, event, user string) string {
		return fmt.Sprintf(
			"Mar 04 10:%02d:%02d host sshd[%d]: %s password for %s from 10.0.0.%d",
			i/7,
			i%60,
			100+i,
			event,
			user,
			i,
		)
	}
	for i := range 200 {
		log = append(
			log,
			line(i, []string{"Failed", "Expired"}[i%50/49], strings.Fields("root ann bob cy dee eve fay")[i%7]),
		)
	}
	l := NewLibrary(testtext.Words(t, testtext.Of(log)))
	d := matchOne(
		t,
		l,
		Recognised,
		line(300, "Failed", "root"),
		line(301, "Failed", "mallory"),
		line(302, "Accepted", "root"),
	)
	for i, want := range []Status{Filled, Filled, Changed} {
		if p := d.Paragraphs[i]; p.Status != want {
			t.Errorf("%s is %v, want %v", p.Diff, p.Status, want)
		}
	}
	var next []string
	for i := range 200 {
		next = append(next, line(i+213, "Failed", "root"))
	}
	if matchOne(t, l, Recognised, next...).Earlier != nil {
		t.Error("the next day's log is taken for a version")
	}
}

// deals are documents of real prose, each between its own parties.
func deals(t *testing.T) [][]string {
	t.Helper()
	var documents [][]string
	paragraphs := slices.DeleteFunc(
		testtext.Opticks(t).Paragraphs,
		func(p corpus.Paragraph) bool { return len(p.Text) < 300 },
	)
	for doc, party := range strings.Fields("Acme Brill Corax Dunmore Elgar Fenn") {
		texts := []string{
			fmt.Sprintf("This deed is made by %s Ltd, whose liability is capped at $%d,000,000.", party, doc+1),
		}
		for _, p := range paragraphs[8*doc:][:8] {
			texts = append(texts, p.Text)
		}
		documents = append(documents, texts)
	}
	return documents
}

func TestInAVersionAValueIsAChange(t *testing.T) {
	known := deals(t)
	l := NewLibrary(testtext.Words(t, testtext.Of(known...)))
	old := known[1]
	texts := slices.Concat([]string{strings.Replace(old[0], "2,000,000", "2,000", 1)}, old[1:4], old[5:])
	d := matchOne(t, l, Recognised, texts...)
	if d.Earlier == nil || d.Earlier.Name != "b" || d.Earlier.SameForm {
		t.Fatalf("earlier: %+v", d.Earlier)
	}
	first, removed := d.Paragraphs[0], d.Paragraphs[4]
	if first.Status != Changed || !strings.Contains(first.Diff.String(), "[-2,000,000-]{+2,000+}") ||
		d.Count(Standard) != 7 {
		t.Errorf("%v %s, and %d standard", first.Status, first.Diff, d.Count(Standard))
	}
	if removed.Status != Removed || removed.Text != old[4] || removed.Known != 9+4 {
		t.Errorf("removed: %+v", removed)
	}
	d = matchOne(t, l, NoVersion, texts...)
	if d.Earlier != nil || d.Paragraphs[0].Status != Filled {
		t.Errorf("as no version: %+v", d.Paragraphs[0])
	}
	d = matchOne(t, l, 3, texts...)
	if d.Earlier.Name != "d" {
		t.Errorf("against a chosen one: %+v", d.Earlier)
	}
}

func TestAnotherClientsCopyOfAFormIsToldFromARedraft(t *testing.T) {
	known := deals(t)
	l := NewLibrary(testtext.Words(t, testtext.Of(known...)))
	texts := slices.Clone(known[2])
	texts[0] = strings.Replace(texts[0], "Corax", "Zenith", 1)
	if e := matchOne(t, l, Recognised, texts...).Earlier; e == nil || !e.SameForm {
		t.Errorf("recognised: %+v", e)
	}
	if e := matchOne(t, l, 2, texts...).Earlier; e.SameForm {
		t.Errorf("chosen: %+v", e)
	}
}
