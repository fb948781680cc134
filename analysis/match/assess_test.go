package match

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/analysis/knowledge"
	"upwrite/analysis/structure"
	"upwrite/analysis/suggest"
	"upwrite/analysis/testtext"
)

const foreign = "Stars wheeled slowly over the silent harbour while gulls slept on the breakwater."

// taught is forty leases with every clause confirmed, and some edits.
func taught(tb testing.TB, documents [][]string, edit func(*concept.Editor, *corpus.Corpus)) (*Library, *Terms) {
	tb.Helper()
	x, e := testtext.Words(tb, testtext.Of(documents...)), new(concept.Tree).Edit()
	for p := range 40 * len(testtext.Clauses) {
		must(
			0,
			e.Decide(must(e.Ensure(testtext.Clauses[p%len(testtext.Clauses)].Name)), concept.Confirmed, corpus.ID(p)),
		)
	}
	if edit != nil {
		edit(e, x.Corpus)
	}
	tree, _ := e.Done()
	labels := must(must(suggest.NewLearner(x).Learn(tb.Context(), tree)).Label(tb.Context()))
	base := must(structure.NewBase(tb.Context(), structure.OfConcepts(labels, nil), nil, 0, structure.Defaults(40)))
	return NewLibrary(x), NewTerms(labels, base, must(knowledge.ReadSlots(tb.Context(), labels, nil)))
}

func assessed(t *testing.T, l *Library, terms *Terms, against Against, texts ...string) Document {
	t.Helper()
	documents := []Document{matchOne(t, l, against, texts...)}
	must(0, l.Assess(t.Context(), terms, documents))
	return documents[0]
}

func findingOf(d Document, path string) Finding {
	findings := d.Findings()
	return findings[slices.IndexFunc(findings, func(f Finding) bool { return f.Path == path })]
}

func TestFindingsComeInOrderOfDeparture(t *testing.T) {
	leases := testtext.Leases(40)
	l, terms := taught(t, leases, nil)
	known := leases[20]
	rent := regexp.MustCompile(`[\d,]+`).ReplaceAllString(known[0], "7")
	negated := strings.Replace(known[6], "shall be", "shall not be", 1)
	d := assessed(t, l, terms, NoVersion, known[5], rent, known[1], foreign, known[3], known[4], known[6], negated)
	var got []string
	for _, f := range d.Findings()[:3] {
		got = append(got, fmt.Sprint(f.Status(), " ", f.Path, f.Values))
	}
	if want := "[missing Repairs[] unusual Law[] filled Rent[7]]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %v", got, want)
	}
	if f := findingOf(
		d,
		"Law",
	); f.Paragraph != 7 || f.Paragraphs != 2 ||
		!strings.Contains(f.Diff.String(), "{+not+}") {
		t.Errorf("a usual clause hid the unusual one: %+v", f)
	}
	if len(d.Findings()) != len(testtext.Clauses) || d.Paragraphs[3].Status != Novel ||
		terms.Spell(d.OutOfOrder()) != "Notices" {
		t.Errorf("%d findings, %v, out of order %v", len(d.Findings()), d.Paragraphs[3].Status, d.OutOfOrder())
	}
}

func TestANamedValueComesWithItsRarity(t *testing.T) {
	leases := testtext.Leases(40)
	l, terms := taught(t, leases, func(e *concept.Editor, _ *corpus.Corpus) {
		must(curate.NameSlot(must(e.Find("Law")), concept.Slot{Pattern: "laws of _ and", Name: "country"})(e))
	})
	want := 0
	for _, lease := range leases {
		want += strings.Count(lease[6], "Bavaria")
	}
	d := assessed(
		t,
		l,
		terms,
		NoVersion,
		"This lease shall be governed by the laws of Bavaria, and its courts will hear any dispute.",
	)
	if got := findingOf(d, "Law").Values; !slices.Equal(got, []Value{{"country", "Bavaria", Rarity{want, 40}}}) {
		t.Errorf("got %#v, want %d documents", got, want)
	}
}

func TestACommonWordingIsUnusualBesideThePreferredOne(t *testing.T) {
	leases := testtext.Leases(40)
	l, terms := taught(t, leases, func(e *concept.Editor, c *corpus.Corpus) {
		must(curate.Prefer(must(e.Find("Repairs")), c.Paragraphs[2], corpus.Span{})(e))
	})
	for text, want := range map[string]Verdict{leases[0][2]: Usual, leases[1][2]: Unusual} {
		if f := findingOf(
			assessed(t, l, terms, NoVersion, text),
			"Repairs",
		); f.Verdict != want || !f.Preferred ||
			f.Known != 2 {
			t.Errorf("%q is %v against %d, want %v", text, f.Verdict, f.Known, want)
		}
	}
}

func TestARareClauseThatADraftDropsIsMissing(t *testing.T) {
	const clause = "Any quarrel goes before one arbitrator sitting in Geneva, whose award binds everybody."
	documents := testtext.Leases(40)
	documents[39] = append(documents[39], clause)
	l, terms := taught(t, documents, func(e *concept.Editor, c *corpus.Corpus) {
		must(0, e.Decide(must(e.Ensure("Arbitration")), concept.Confirmed, corpus.ID(len(c.Paragraphs)-1)))
	})
	d := assessed(t, l, terms, Recognised, documents[39][:7]...)
	if f := d.Findings()[0]; f.Path != "Arbitration" || !f.Missing() || f.Text != clause {
		t.Errorf("first comes %+v", f)
	}
	d = assessed(
		t,
		l,
		terms,
		NoVersion,
		documents[39][:7]...)
	if d.Missing() != nil ||
		findingOf(d, "Arbitration").Verdict != Absent {
		t.Errorf("as no version, missing %v", d.Missing())
	}
}

func TestClustersPlaceADocumentButAreNeverMissing(t *testing.T) {
	leases := testtext.Leases(40)
	l, terms := taught(t, leases, nil)
	translation := structure.OfClusters(
		terms.Corpus,
		nil,
		strings.Fields("a b c d e f g"),
		func(p int) (int, bool) { return p % 7, true },
	)
	base := must(structure.NewBase(t.Context(), translation, nil, 0, structure.Defaults(40)))
	d := assessed(t, l, NewTerms(terms.Labels, base, nil), NoVersion, leases[3][1:]...)
	if !d.Fits || d.Concept(d.Paragraphs[0]) != "b" || d.Missing() != nil {
		t.Errorf("got %+v", d)
	}
}

func BenchmarkMatch(b *testing.B) {
	var texts []string
	for _, paragraph := range testtext.Opticks(b).Paragraphs {
		texts = append(texts, paragraph.Text)
	}
	known, fresh := texts[:len(texts)-100], []corpus.Draft{{Texts: texts[len(texts)-100:]}}
	l, terms := taught(b, [][]string{known}, nil)
	for b.Loop() {
		must(0, l.Assess(b.Context(), terms, must(l.Match(b.Context(), fresh, Recognised))))
	}
}

func TestAWordingIsUnusualOnlyBeyondWhatItsConceptVaries(t *testing.T) {
	// Each lease gets a clause that shares little more than its opening with the others.
	const stem = "The surveyor inspects the boiler yearly"
	var words []string
	for _, p := range testtext.Opticks(t).Paragraphs[100:130] {
		words = append(strings.Fields(strings.ToLower(p.Text)), words...)
	}
	clause := func(n int) string { return stem + " " + strings.Join(words[9*n:][:9], " ") }
	documents := testtext.Leases(40)
	for n := range 30 {
		documents = append(documents, []string{clause(n)})
	}
	l, terms := taught(t, documents, func(e *concept.Editor, c *corpus.Corpus) {
		for _, p := range c.Paragraphs[len(c.Paragraphs)-30:] {
			must(0, e.Decide(must(e.Ensure("Survey")), concept.Confirmed, p.ID))
		}
	})
	for text, want := range map[string]Verdict{
		"4.2 Annual Survey. " + clause(3):                   Usual,
		stem + " " + strings.Join(words[4:13], " "):         Reworded,
		strings.Replace(clause(3), "insp", "never insp", 1): Unusual,
	} {
		if f := findingOf(assessed(t, l, terms, NoVersion, text), "Survey"); f.Verdict != want {
			t.Errorf("%q is %v, want %v: %s", text, f.Verdict, want, f.Reason())
		}
	}
}
