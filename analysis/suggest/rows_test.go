package suggest

import (
	"fmt"
	"testing"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
)

func TestFirstYesDoesNotRuleOutRowsWithTheName(t *testing.T) {
	const rows, parts = 600, 12
	drafts := []corpus.Draft{{Name: "plain", Texts: []string{"Knee."}},
		{Name: "plainer", Texts: []string{"Left knee."}}}
	for i := range rows {
		text := "left"
		for j := range 40 {
			letters := (i*31 + j*j*17 + i*i*j) % 676
			text += fmt.Sprintf(" w%c%cx", 'a'+letters/26, 'a'+letters%26)
		}
		if i%parts == 0 {
			text += " knee"
		}
		drafts = append(drafts, corpus.Draft{Name: fmt.Sprint(i), Texts: []string{text}})
	}
	p := newProject(t, corpus.New(drafts))
	id := p.decide("Knee", concept.Confirmed, 0, 1)
	labels, ruledOut := p.labels(), 0
	for i := 0; i < rows; i += parts {
		ruledOut += number(labels.Document(2+i, id).Presence == Lacks)
	}
	if ruledOut > rows/parts/5 {
		t.Errorf("%d of %d rows that say knee are said to lack it", ruledOut, rows/parts)
	}
}
