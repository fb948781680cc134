package cluster

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"upwrite/analysis/testtext"
)

// clustered clusters some texts, each a document.
func clustered(t *testing.T, texts []string, shape Shape) *Set {
	t.Helper()
	var documents [][]string
	for _, text := range texts {
		documents = append(documents, []string{text})
	}
	return cut(t, treeOf(t, testtext.Of(documents...), Options{}), shape)
}

func pick(random *rand.Rand, choices string) string {
	all := strings.Split(choices, "|")
	return all[random.IntN(len(all))]
}

func TestEventsPartBeforeTheNamesInThem(t *testing.T) {
	events := []string{"Gate raised (by timer)", "Gate lowered (by timer)", "Keeper NAME logged on at desk 4",
		"Level 9 cm"}
	random := rand.New(rand.NewPCG(1, 1))
	var lines []string
	for i := range 400 {
		event := strings.Replace(events[i%len(events)], "NAME", pick(random, "ida|mary lou|bo|sam"), 1)
		lines = append(lines, fmt.Sprintf("2020-01-01 08:%02d INFO weir.control [bay %d] %s", i%60, i, event))
	}
	requirePure(t, clustered(t, lines, Shape{Number: len(events)}), len(events), len(events))
}

func TestFrequentEventsPartBeforeRareOnes(t *testing.T) {
	var lines []string
	for i := range 600 {
		state := []string{"memory", "disk"}[i%2]
		lines = append(lines, fmt.Sprintf("block %d of the current job was stored as bytes in %s on this node", i,
			state))
	}
	rare := strings.Fields("alder birch cedar elm fir hazel larch maple oak pine rowan willow")
	for _, name := range slices.Concat(rare, rare) {
		lines = append(lines, name+"ing "+name+"s "+name+"ed")
	}
	s := clustered(t, lines, Shape{Number: 4})
	first, _ := s.Of(0)
	if second, _ := s.Of(1); first == second {
		t.Errorf("two events of 300 lines each share a cluster among %q", labelsOf(s))
	}
}

var complaints = []string{
	"the lift is out of order|the lift doors stick|the lift is slow|we queue for the lift",
	"the heating is off|the heating is far too strong|the heating makes a noise|nobody mends the heating",
	"the printer jams|the printer has no toner|the printer is offline|paper for the printer runs out",
}

func TestNonAnswersJoinNoCluster(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var answers []string
	for i := range 150 {
		opening, closing := pick(random, "You know,|I would add that|Frankly|No doubt"),
			pick(random, "every week|on our side|as ever")
		answers = append(answers, opening+" "+pick(random, complaints[i%len(complaints)])+" "+closing)
	}
	answers = append(answers, "Heating")
	full := len(answers)
	for range 60 {
		answers = append(answers, pick(random, "No comment|Don't know|N/A|Nothing to add"))
	}
	s := clustered(t, answers, Shape{Number: len(complaints)})
	for p, answer := range answers {
		if _, ok := s.Of(p); ok != (p < full) {
			t.Fatalf("%q: in a cluster is %v", answer, ok)
		}
	}
}

func TestOpeningDatesMakeNoCluster(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	const months = "January|February|March|April|June|July"
	var reports []string
	for i := range 300 {
		stamp := fmt.Sprintf("On %s %d, 2019, %s, aged %d,", pick(random, months), i%28,
			pick(random, "Ann Roe|Tom Poe|Kit Doe"), i%50)
		first, second := pick(random, complaints[i%len(complaints)]), pick(random, complaints[i%len(complaints)])
		reports = append(reports, stamp+" wrote to tell us that "+first+" and "+second)
	}
	s := clustered(t, reports, Shape{Number: len(complaints)})
	requirePure(t, s, len(complaints), len(complaints))
	if opening := s.Tree.space.Style().Opening; opening > 0 {
		t.Errorf("the opening has the weight %v", opening)
	}
}

func TestStockMessagesDoNotMakeProseALog(t *testing.T) {
	var texts []string
	for _, paragraph := range testtext.Opticks(t).Paragraphs {
		texts = append(texts, paragraph.Text[:min(len(paragraph.Text), 120)])
	}
	book := len(texts)
	for i := range 4000 {
		texts = append(texts, fmt.Sprintf("Nightly backup %d of the archive finished with no faults", i))
	}
	s := clustered(t, texts, Shape{})
	stock, _ := s.Of(book)
	if style := s.Tree.space.Style(); style.Formulaic || !style.Repetitive || s.Clusters[stock].Size > 4020 {
		t.Errorf("the style is %+v, and the message's cluster has %d", style, s.Clusters[stock].Size)
	}
}
