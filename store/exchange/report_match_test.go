package exchange

import (
	"slices"
	"strings"
	"testing"

	"upwrite/analysis/corpus"
	"upwrite/analysis/match"
	"upwrite/analysis/testtext"
)

func TestAMatchReportKeepsAnotherClientsCopyOfAFormToItself(t *testing.T) {
	var form []string
	for _, p := range testtext.Opticks(t).Paragraphs[100:110] {
		form = append(form, p.Text)
	}
	known := slices.Concat(
		[]string{"This deed binds Zorblat Ltd to pay $7,654,321."},
		form,
		[]string{"A rebate is kept quiet."},
	)
	fresh := slices.Concat([]string{"This deed binds <b>Quillon</b> Ltd to pay $100."}, form)
	c := corpus.New([]corpus.Draft{{Name: "hush.docx", Texts: known}})
	library := match.NewLibrary(testtext.Words(t, c))
	for _, asked := range []struct {
		against        match.Against
		internal, open bool
	}{{match.Recognised, false, false}, {match.NoVersion, false, false}, {match.Recognised, true, true},
		{0, false, true}} {
		documents, err := library.Match(t.Context(), []corpus.Draft{{Name: "new", Texts: fresh}}, asked.against)
		if err != nil {
			t.Fatal(err)
		}
		var page strings.Builder
		report := MatchReport{Documents: documents, Corpus: c, Internal: asked.internal}
		if err := report.WriteHTML(&page); err != nil {
			t.Fatal(err)
		}
		for _, secret := range []string{"hush.docx", "Zorblat", "7,654,321", "rebate"} {
			if strings.Contains(page.String(), secret) != asked.open || (len(report.Quoted()) > 0) != asked.open {
				t.Errorf("%+v: %q is shown: %v", asked, secret, !asked.open)
			}
		}
		if !strings.Contains(page.String(), "Quillon") || strings.Contains(page.String(), "<b>Quillon") {
			t.Errorf("%+v: the new text is lost or not escaped", asked)
		}
	}
}
