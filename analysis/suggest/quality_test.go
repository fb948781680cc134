package suggest

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/testtext"
)

// fill picks one of the alternatives in each pair of braces.
func fill(random *rand.Rand, pattern string) string {
	for {
		before, rest, found := strings.Cut(pattern, "{")
		if !found {
			return pattern
		}
		group, after, _ := strings.Cut(rest, "}")
		options := strings.Split(group, "|")
		pattern = before + options[random.IntN(len(options))] + after
	}
}

// haystack is Newton's prose as 200 documents. A third have a sentence about a change of ownership in the
// middle of a long paragraph, in one of three wordings, and another third have a decoy with some of its words.
func haystack(t *testing.T) (g *gold, needles map[int]string) {
	t.Helper()
	wordings := []string{
		"Upon a change of control of {the supplier|either party|the licensee}, the other may {terminate|end} this agreement by written notice {at once|within thirty days}.",
		"If {the supplier|the licensee} is {acquired by|merged with|sold to} a competitor or its voting shares change hands, the buyer may terminate this agreement.",
		"Any {merger|sale of voting shares|takeover} of {the supplier|the licensee} needs the prior consent of the buyer, whose control of the licence then ends.",
	}
	decoy := "The supplier keeps {quality|stock|export} control and may change {the design|its prices|the packing} under this agreement by written notice to the buyer."
	random, book := rand.New(rand.NewPCG(3, 4)), testtext.Opticks(t).Paragraphs
	book = slices.DeleteFunc(slices.Clone(book), func(p corpus.Paragraph) bool {
		return len(p.Text) < 300 || len(p.Text) > 900
	})
	g, needles = &gold{names: []string{"Change of control"}}, map[int]string{}
	documents := make([][]string, 200)
	for doc := range documents {
		for place := range 4 {
			sentence, own := "", []int(nil)
			if place == 1 && doc%3 == 0 {
				sentence, own = fill(random, wordings[random.IntN(len(wordings))]), []int{0}
				needles[len(g.labels)] = sentence
			} else if place == 1 && doc%3 == 1 {
				sentence = fill(random, decoy)
			}
			prose := func() string { return strings.TrimRight(book[random.IntN(len(book))].Text, ".") + "." }
			documents[doc], g.labels = append(documents[doc], prose()+" "+sentence+" "+prose()), append(g.labels, own)
		}
	}
	g.project = newProject(t, testtext.Of(documents...))
	return g, needles
}

func TestReviewFindsASentenceInALongParagraphFromANameAlone(t *testing.T) {
	g, needles := haystack(t)
	id := g.decide(g.names[0], concept.Confirmed)
	labels := g.project.labels()
	first := labels.Candidates(id, nil, 10)
	if slices.ContainsFunc(first, func(m Member) bool { return g.labels[m.Paragraph] == nil }) || len(first) != 10 {
		t.Errorf("the name ranks first %+v", first)
	}
	if f := labels.Document(2, id); f.Presence != MayHave || labels.Counts(nil).Total(id).Suggested > 0 {
		t.Errorf("from a name alone, a document %v it and %+v", f.Presence, labels.Counts(nil).Total(id))
	}

	g.check(g.Update(id, func(c *concept.Concept) { c.Description = "a merger, or a sale of voting shares" }))
	answers := 0
	for ; !labels.Progress(id, nil).Advice.Ended() && answers < 100; answers++ {
		m := labels.Review(id, nil, 1)[0]
		g.answer(id, corpus.ID(m.Paragraph), g.labels[m.Paragraph] != nil)
		labels = g.project.labels()
	}
	f := g.scoreDocuments(labels, id, g.holders(0))
	if answers == 100 || f.mean("F1") < 0.8 || f.mean("missed") > 0.05 || f.mean("cleared") < 0.5 ||
		f.mean("count") > 0.35 {
		t.Errorf("after %d answers:%v", answers, f)
	}
	shown := 0
	for p, sentence := range needles {
		passage := labels.Passage(p, id).Of(g.corpus.Paragraphs[p].Text)
		shown += number(strings.Contains(passage, sentence[:20]) && len(passage) < len(g.corpus.Paragraphs[p].Text)*2/3)
	}
	if shown < len(needles)*8/10 {
		t.Errorf("the sentence is shown for %d of %d", shown, len(needles))
	}
}

func TestAConfirmedPassageTeachesOnlyItself(t *testing.T) {
	g, needles := haystack(t)
	id, text := g.decide("X", concept.Confirmed), g.corpus.Paragraphs[1].Text
	start := int32(strings.Index(text, needles[1]))
	span := corpus.Span{Start: start, End: start + int32(len(needles[1]))}
	g.check(g.DecidePassage(concept.Read, id, concept.Confirmed, concept.Passage{Paragraph: 1, Span: span}))
	labels := g.project.labels()
	for _, m := range append(labels.Members(id, Suggested), labels.Candidates(id, nil, 5)...)[:6] {
		if g.labels[m.Paragraph] == nil {
			t.Errorf("offers %+v", m)
		}
	}
	if got := labels.Passage(1, id); got != span {
		t.Errorf("shows %v, not %v", got, span)
	}
}

func TestARunOfNoesChangesTackAndThenEndsReview(t *testing.T) {
	g, _ := haystack(t)
	id := g.decide("Light", concept.Confirmed, 0, 2, 3)
	seen := map[Advice]int{}
	for answers := range dryRun + 1 {
		labels := g.project.labels()
		seen[labels.Progress(id, nil).Advice] = answers
		g.answer(id, corpus.ID(labels.Review(id, nil, 1)[0].Paragraph), false)
	}
	if seen[GoOn] != turningRun-1 || seen[Turning] == 0 || seen[Dry] != dryRun {
		t.Errorf("the last of each advice came at %v", seen)
	}
}

// reports are of six body parts, each with a word that the names lack, among much noise and three machines.
func reports(t *testing.T) (g *gold, machines []string) {
	t.Helper()
	random, book := rand.New(rand.NewPCG(5, 6)),
		strings.Fields(testtext.Opticks(t).Paragraphs[200].Text+" "+testtext.Leases(1)[0][0])
	g = &gold{names: []string{"Knee", "Eye", "Back", "Finger", "Ankle", "Neck"}}
	signs := []string{"kneecap", "cornea", "lumbar", "thumb", "heel", "throat"}
	var documents [][]string
	for range 1500 {
		k, machine := random.IntN(len(g.names)), []string{"Truck", "Ladder", "Belt"}[random.IntN(3)]
		words := strings.Fields(fill(random,
			fmt.Sprintf("%s {%[2]s|%[2]s %[3]s|%[2]s %[3]s|%[3]s}", machine, g.names[k], signs[k])))
		for range 12 {
			words = append(words, book[random.IntN(len(book))])
		}
		random.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
		documents, g.labels = append(documents, []string{strings.Join(words, " ")}), append(g.labels, []int{k})
		machines = append(machines, machine)
	}
	g.project = newProject(t, testtext.Of(documents...))
	return g, machines
}

func TestConceptsThatDivideTheCorpusLearnFromItToo(t *testing.T) {
	g, _ := reports(t)
	var names, coded, some figures
	g.code(&names, rand.New(rand.NewPCG(1, 1)), 0, 0, 100)
	g.code(&coded, rand.New(rand.NewPCG(1, 1)), 30, 30, 100)
	g.code(&some, rand.New(rand.NewPCG(1, 1)), 30, 30, 34)
	// Word overlap with the names would get three in four.
	if names.mean("accuracy") < 0.95 || names.mean("recall") > 0 {
		t.Errorf("from names:%v", &names)
	}
	if coded.mean("recall") < 0.95 || coded.mean("gap") > 0.1 || coded.mean("count") > 0.1 {
		t.Errorf("from 30 coded:%v", &coded)
	}
	if some.mean("sorted") > 0 || some.mean("prec") < 0.9 {
		t.Errorf("with a third of the concepts:%v", &some)
	}
}

func TestFacetsNeverBlockEachOther(t *testing.T) {
	for name, layout := range map[string]struct {
		body, gear string
		from       int // the first row coded for a machine
	}{"branches": {"Body/", "Gear/", 300}, "flat, coded together": {"", "", 0}, "flat, coded apart": {"", "", 300}} {
		g, machines := reports(t)
		for p := range 300 {
			g.decide(layout.body+g.names[g.labels[p][0]], concept.Confirmed, corpus.ID(p))
			g.decide(layout.gear+machines[layout.from+p], concept.Confirmed, corpus.ID(layout.from+p))
		}
		labels, both := g.project.labels(), 0
		for p := 1000; p < 1300; p++ {
			body, _ := g.Find(layout.body + g.names[g.labels[p][0]])
			gear, _ := g.Find(layout.gear + machines[p])
			both += number(labels.Under(p, body).Status > Unsure && labels.Under(p, gear).Status > Unsure)
		}
		if both < 270 {
			t.Errorf("%s: %d of 300 rows have both facets", name, both)
		}
	}
}

func TestWhatWasLearntBeforeChangesNothing(t *testing.T) {
	g, _ := reports(t)
	for p := range 40 {
		g.decide(g.names[g.labels[p][0]], concept.Confirmed, corpus.ID(p))
		if p%8 == 0 {
			g.project.labels()
		}
	}
	before := g.project.labels()
	g.decide(g.names[0], concept.Rejected, 41)
	warm := g.project.labels()
	g.learner = NewLearner(g.learner.index)
	if cold := g.project.labels(); !reflect.DeepEqual(warm.claims, cold.claims) {
		t.Error("labels differ from those of a new learner")
	}
	relearnt := 0
	for k, c := range warm.classes {
		relearnt += number(c.finder != before.classes[k].finder)
	}
	if relearnt != 1 {
		t.Errorf("one answer had %d concepts learnt again", relearnt)
	}
}

func TestThePanelScoresAsEachFinderDoes(t *testing.T) {
	p := opticksProject(t, 5)
	labels := p.labels()
	scorer := labels.panel().scorer()
	for _, text := range labels.library.texts[:200] {
		for i, got := range scorer.score(text, nil) {
			f := labels.classes[i].finder
			var want topTwo
			for _, passage := range text.passages {
				var sum float32
				for _, id := range text.of(passage) {
					sum += f.weight(id)
				}
				want.offer(sum*passage.scale + f.offset)
			}
			if diff := got.lift() - want.lift(); max(diff, -diff) > 1e-4 {
				t.Fatalf("got %v, want %v", got, want)
			}
		}
	}
}

func TestCalibrationFollowsTheAnswers(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	evenAt := func(truth float32) float32 {
		var (
			examples []example
			lifts    []float32
		)
		for range 300 {
			lift := random.Float32()
			examples, lifts = append(examples, example{yes: random.Float32() < logistic(20*(lift-truth))}),
				append(lifts, lift)
		}
		c := calibrate(examples, lifts, 0, false)
		if !slices.IsSorted(c.chances[:]) {
			t.Errorf("chances fall: %v", c.chances)
		}
		return c.liftAt(Even) * unaskedGain
	}
	for _, truth := range []float32{0.3, 0.5, 0.7} {
		if got := evenAt(truth); max(got-truth, truth-got) > 0.07 {
			t.Errorf("odds are even at %v, not %v", got, truth)
		}
	}
}
