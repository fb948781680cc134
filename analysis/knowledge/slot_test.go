package knowledge

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/suggest"
	"upwrite/analysis/value"
)

// coded is a corpus whose paragraphs are all confirmed in one concept, but for those that start with a dash.
type coded struct {
	*testing.T
	corpus  *corpus.Corpus
	learner *suggest.Learner
	tree    *concept.Tree
	id      concept.ID
}

func newCoded(t *testing.T, documents ...[]string) coded {
	var drafts []corpus.Draft
	for _, texts := range documents {
		drafts = append(drafts, corpus.Draft{Texts: texts})
	}
	c, e := corpus.New(drafts), new(concept.Tree).Edit()
	id := must(e.Ensure("Notice"))
	for _, p := range c.Paragraphs {
		verdict := concept.Confirmed
		if strings.HasPrefix(p.Text, "-") {
			verdict = concept.Rejected
		}
		must(0, e.Decide(id, verdict, p.ID))
	}
	tree, _ := e.Done()
	return coded{t, c, learnerOf(t, c), tree, id}
}

func (c coded) answer(paragraph int, text string) concept.Answer {
	span, found := value.Locate(c.corpus.Paragraphs[paragraph].Text, text)
	a := concept.Answer{Passage: concept.Passage{Paragraph: corpus.ID(paragraph), Span: span}, None: text == ""}
	if !found {
		a.Typed = text
	}
	return a
}

func (c coded) labels(saved concept.Slot) *suggest.Labels {
	e := c.tree.Edit()
	must(0, e.Update(c.id, func(own *concept.Concept) { own.Slots = []concept.Slot{saved} }))
	return must(c.learner.Label(c.Context(), e.Tree))
}

func (c coded) read(saved concept.Slot) *Slot {
	saved.Name = "period"
	return must(ReadSlots(c.Context(), c.labels(saved), nil)).Named(c.id, "Period")
}

func spelt(tally Tally) string {
	var rows []string
	for _, count := range tally.ForReading() {
		rows = append(rows, fmt.Sprint(count.Text(), count.Documents))
	}
	return strings.Join(rows, " ") + fmt.Sprint(" without", tally.Without)
}

func notices(t *testing.T) coded {
	clause := func(period string) string {
		return "The term renews for one year unless notice is given " + period + " before it ends."
	}
	return newCoded(t,
		[]string{clause("ninety (90) days")},
		[]string{"Each further term lasts two years.", clause("90 days")},
		[]string{clause("six months")},
		[]string{clause("7 days")},
		[]string{"Nothing is said of notice."},
		[]string{"- Rent is due in 3 days."},
		[]string{clause("half a year")},
		[]string{clause("half a year")},
	)
}

func TestEachDocumentIsCountedOnceWithNumbersInOrder(t *testing.T) {
	c := notices(t)
	saved := concept.Slot{Answers: []concept.Answer{c.answer(0, "90 days"), c.answer(7, "26 weeks")}}
	slot := c.read(saved)
	if got, want := spelt(slot.Tally(nil)),
		"7 days[3] 90 days[0 1] 26 weeks[6 7] 6 months[2] not found[4] without[5]"; got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
	if given := slices.DeleteFunc(slices.Clone(slot.Fillings), func(f Filling) bool {
		return !f.Given
	}); len(given) != 2 {
		t.Errorf("%d values pass for the expert's, who gave 2", len(given))
	}
	scope := c.corpus.Select("", corpus.Documents([]corpus.ID{1, 4}))
	if got, want := spelt(slot.Tally(scope)), "7 days[3] 90 days[1] not found[] without[]"; got != want {
		t.Errorf("in a scope: got %s, want %s", got, want)
	}

	saved.Answers = append(saved.Answers, c.answer(1, "two years"), c.answer(4, ""))
	saved.Merges = []concept.Synonyms{{Spellings: []concept.Digest{concept.DigestOf("6 months"),
		concept.DigestOf("26 weeks")}}}
	slot = c.read(saved)
	if got, want := spelt(slot.Tally(nil)),
		"90 days[0] 6 months[2 6 7] 2 years[1] not found[3 4] without[5]"; got != want {
		t.Errorf("corrected: got %s\nwant %s", got, want)
	}
	stated := slot.Read("Rent is $5.", "It renews unless notice is given twenty-six weeks before it ends.")
	if len(stated) != 1 || stated[0].Paragraph != 1 || stated[0].Value.Text != "6 months" || !stated[0].Known {
		t.Errorf("a new document states %+v", stated)
	}
}

func TestEachLineOfALogHasItsOwnValue(t *testing.T) {
	var lines []string
	for i := range 30 {
		lines = append(lines, fmt.Sprintf("task %d left port %d open", 100+i, 8+i%3))
	}
	c := newCoded(t, append(lines, "queue is empty"))
	slot := c.read(concept.Slot{Answers: []concept.Answer{c.answer(0, "8")}})
	tally := slot.Tally(nil)
	if got := spelt(tally); !slot.PerParagraph || got != "8[0] 9[0] 10[0] not found[] without[]" || tally.Found != 30 ||
		tally.Size(tally.NotFound()) != 1 {
		t.Errorf("got %s, found in %d", got, tally.Found)
	}
	slot = c.read(concept.Slot{Per: concept.PerDocument, Answers: slot.Answers})
	if len(slot.Fillings) != 1 {
		t.Errorf("one per document gives %d", len(slot.Fillings))
	}
}

func TestPatternsOldAndNewCanBeCorrected(t *testing.T) {
	c := notices(t)
	for _, saved := range []concept.Slot{{Pattern: "given _ before"}, {Key: "is given … before"},
		{Key: "is given _ before it"}} {
		saved.Answers = []concept.Answer{c.answer(7, "6 months")}
		const want = "7 days[3] 90 days[0 1] 6 months[2 6 7] not found[4] without[5]"
		if got := spelt(c.read(saved).Tally(nil)); got != want {
			t.Errorf("%s%s: got %s", saved.Key, saved.Pattern, got)
		}
	}
}

func TestANamedSlotTakesThePlaceOfAnUnnamedOne(t *testing.T) {
	c, e := leases(60)
	learner, law := learnerOf(t, c), must(e.Find("Law"))
	tree, _ := e.Done()
	before := must(ReadTemplates(t.Context(), must(learner.Label(t.Context(), tree)), concept.Root, nil, nil))
	slots := before.Of(law).Slots
	if len(slots) != 1 || !strings.Contains(slots[0].Context, "laws of …") {
		t.Fatalf("the facts of Law are %v", slots)
	}
	e = tree.Edit()
	first := slots[0].AsAnswers(int(slots[0].Fillings[0].Paragraph))
	must(0, e.Update(law, func(c *concept.Concept) { c.Slots = []concept.Slot{{Name: "place", Answers: first}} }))
	labels := must(learner.Label(t.Context(), e.Tree))
	named := must(ReadSlots(t.Context(), labels, nil))
	after := must(ReadTemplates(t.Context(), labels, law, named, before)).Of(law).Slots
	if len(after) != 1 || after[0].Name != "place" || spelt(after[0].Tally(nil)) != spelt(slots[0].Tally(nil)) {
		t.Errorf("after naming: %v", after)
	}
	if again := must(ReadSlots(t.Context(), labels, named)); again.All()[0].extraction != named.All()[0].extraction {
		t.Error("a slot that has not changed was read again")
	}
}

// Projects hold digests of keys, so a change to either would undo the expert's merges.
func TestSavedSpellingsKeepTheirMeaning(t *testing.T) {
	var keys []string
	for _, text := range []string{"Ninety (90) Days", "$1 million", "2 May 2020", "the Acme, Inc.", "ten percent",
		"5 KB"} {
		keys = append(keys, value.Parse(text).Key)
	}
	got := strings.Join(keys, "|")
	if got != "90 days|$1,000,000|2020-05-02|acme inc|10%|5 kb" || concept.DigestOf("") != "e3b0c44298fc1c14" {
		t.Errorf("keys %s", got)
	}
}
