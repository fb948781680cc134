package knowledge

import (
	"math"
	"testing"

	"upwrite/analysis/group"
	"upwrite/analysis/suggest"
)

func TestACrosstabAgreesWithEachDocumentsFinding(t *testing.T) {
	c, e := leases(60)
	labels := must(learnerOf(t, c).Label(t.Context(), e.Tree))
	bySite := must(group.By(c, nil, group.Key{Column: "SITE"}))
	byMoney := must(ByConcept(labels, nil, must(e.Find("Money"))))
	if len(bySite.Groups[0].Members) != 40 || byMoney.Groups[0].Value != "Rent" {
		t.Fatalf("the groups are %v and %v", bySite.Groups, byMoney.Groups)
	}
	for _, partition := range []*group.Partition{bySite, byMoney} {
		table := must(ConceptsBy(t.Context(), labels, nil, partition))
		for _, row := range table.Rows {
			for g, each := range partition.Groups {
				want, holders := group.Cell{Size: len(each.Members)}, map[int32]bool{}
				for _, doc := range each.Members {
					finding := labels.Document(int(doc), row.Concept)
					want.Expected += float64(finding.Chance)
					if finding.Confirmed {
						want.Confirmed++
					} else if finding.Presence == suggest.Has {
						want.Suggested++
					}
				}
				for _, id := range table.Evidence(row, g) {
					holders[c.Paragraphs[id].Doc] = true
				}
				got := table.Cell(row.Number, g)
				if got.Confirmed != want.Confirmed || got.Found() != want.Found() ||
					math.Abs(got.Expected-want.Expected) > 1e-3 {
					t.Errorf("%s in %s: %+v, want %+v", row.Path, each.Value, got, want)
				}
				if len(holders) != got.Found() {
					t.Errorf("%s in %s: evidence from %d documents for %+v", row.Path, each.Value, len(holders), got)
				}
			}
		}
	}
}
