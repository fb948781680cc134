package ui

import (
	"fmt"
	"strconv"
	"testing"

	"upwrite/analysis/testtext"
)

// openClusters goes to the cluster of the leases' law clauses.
func openClusters(t *testing.T) *driver {
	d := openLeases(t)
	d.press("4")
	d.see(fmt.Sprintf(`%d clusters · 0%% in concepts`, len(testtext.Clauses)))
	d.press("/", "governed", "enter")
	d.see(`governed by the laws of\W+‹`)
	return d
}

func TestNamingAClusterConfirmsItsCoreAndHidesIt(t *testing.T) {
	d := openClusters(t)
	d.press("c", "ctrl+u", "Law", "enter")
	d.see(`14% in concepts`)
	d.see(`● Law +40`)
	d.press("esc", "H")
	d.see(`1 hidden`)
	d.press(":Cluster only")
	d.see(`clusters of what is left`)
	d.press(":Cluster only", "u")
	d.see(`7 clusters · 0% in concepts`)
}

func TestMarkedClustersMakeOneConcept(t *testing.T) {
	d := openClusters(t)
	d.press("esc", "g", "space", "space", "c")
	d.see("New concept from 2 clusters")
	d.press("ctrl+u", "Both", "enter")
	d.see(`● Both +80`)
}

func TestNamingMovesOnToTheNextClusterWithNoName(t *testing.T) {
	d := openClusters(t)
	d.press("esc", "g", "j", "c", "ctrl+u", "Second", "enter")
	d.see(`(?s)✓.*3 of 7.*● Second +40`)
	d.press("g", "c", "ctrl+u", "First", "enter")
	d.see(`(?s)3 of 7.*● First +40`)
}

func TestTheDialAndSplitsAreSaved(t *testing.T) {
	d := openClusters(t)
	d.press("|")
	d.see(`8 clusters`)
	d.press("0", "[", "[")
	d.see(`5 clusters`)
	d = d.reopen()
	d.see(`5 clusters`)
}

func TestInsideACluster(t *testing.T) {
	d := openClusters(t)
	d.press(":List the values", "/", "Scotland", "enter")
	count, _ := strconv.Atoi(d.see(`Scotland +laws of … and.* ×(\d+)`)[1])
	d.press("enter")
	d.see(fmt.Sprintf("%d paragraphs with the value “Scotland”", count))
	d.press("D")
	d.see(`‹Scotland›`)
	d.press("esc", ":List the cluster's variants")
	d.see(`governed by the laws.* ×\d`)
	d.press(":List the nearest")
	d.see(`1 of 6`)
	d.press("enter")
	d.lose(`governed by the laws of\W+‹`)
}

func TestSetAsideHeaviestAndExactSets(t *testing.T) {
	leases := testtext.Leases(40)
	for doc := range leases {
		leases[doc] = append(leases[doc], "* * *")
	}
	d := open(t, testtext.Folder(t, leases))
	d.press("4")
	d.see(`\d clusters`)
	d.press(":Show the paragraphs that are set")
	d.see(`\* \* \* +×40`)
	d.press("esc", ":Show the heaviest")
	d.see(`▸ \d\.\d\d +\w`)
	d.press("esc", ":Show the exact")
	d.see(`(?s)Exact sets.*×\d`)
}
