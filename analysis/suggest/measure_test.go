package suggest

import (
	"bufio"
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
)

// These play an expert from labelled text, to set and check the package's constants. docs/suggestions.md has the use.
var (
	jobs    = flag.String("jobs", "", "for TestQuality: FILE:JOB[:NUMBER[:NUMBER]], separated by commas")
	seeds   = flag.Int("seeds", 2, "for TestQuality: runs of each job")
	details = flag.Bool("details", false, "for TestQuality: a line for each concept")
)

// gold is a corpus with the true concepts of each paragraph.
type gold struct {
	*project
	names  []string
	labels [][]int // by paragraph, into names
}

// readGold reads JSON Lines of doc, text and labels. With rows, each line is a document.
func readGold(t testing.TB, path string, rows bool) *gold {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close() //nolint:errcheck // only read
	g := &gold{}
	var drafts []corpus.Draft
	lines := bufio.NewScanner(file)
	lines.Buffer(nil, 1<<26)
	for lines.Scan() {
		var r struct {
			Doc, Text string
			Labels    []string
		}
		if err := json.Unmarshal(lines.Bytes(), &r); err != nil {
			t.Fatal(err)
		}
		if rows || drafts == nil || drafts[len(drafts)-1].Name != r.Doc {
			drafts = append(drafts, corpus.Draft{Name: r.Doc})
		}
		d := &drafts[len(drafts)-1]
		d.Texts = append(d.Texts, corpus.Clean(r.Text))
		var own []int
		for _, name := range r.Labels {
			if !slices.Contains(g.names, name) {
				g.names = append(g.names, name)
			}
			own = append(own, slices.Index(g.names, name))
		}
		g.labels = append(g.labels, own)
	}
	g.project = newProject(t, corpus.New(drafts))
	return g
}

// figures keeps means, in the order first given.
type figures struct {
	names  []string
	values map[string][]float64
}

func (f *figures) add(name string, value float64) {
	if f.values == nil {
		f.values = map[string][]float64{}
	}
	if f.values[name] == nil {
		f.names = append(f.names, name)
	}
	f.values[name] = append(f.values[name], value)
}

// mean is the median for a count, whose errors have a long tail.
func (f *figures) mean(name string) (mean float64) {
	values := f.values[name]
	if name == "count" {
		return slices.Sorted(slices.Values(values))[len(values)/2]
	}
	for _, v := range values {
		mean += v / float64(len(values))
	}
	return mean
}

func (f *figures) String() (line string) {
	for _, name := range f.names {
		line += fmt.Sprintf(" %s %.3f", name, f.mean(name))
	}
	return line
}

func share(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }

func (g *gold) holders(k int) (paragraphs []corpus.ID) {
	for p, own := range g.labels {
		if slices.Contains(own, k) {
			paragraphs = append(paragraphs, corpus.ID(p))
		}
	}
	return paragraphs
}

// review teaches each concept alone by some examples and answers, and scores its list of documents.
func (g *gold) review(f *figures, random *rand.Rand, examples, answers int) {
	const batch, mostConcepts = 10, 12
	for k := 0; k < len(g.names); k += (len(g.names)-1)/mostConcepts + 1 {
		g.Editor = new(concept.Tree).Edit()
		holders := g.holders(k)
		random.Shuffle(len(holders), func(i, j int) { holders[i], holders[j] = holders[j], holders[i] })
		id := g.decide(g.names[k], concept.Confirmed, holders[:min(examples, len(holders))]...)
		labels := g.project.labels()
		for range answers / batch {
			for _, m := range labels.Review(id, nil, batch) {
				g.answer(id, corpus.ID(m.Paragraph), slices.Contains(g.labels[m.Paragraph], k))
			}
			labels = g.project.labels()
		}
		own := g.scoreDocuments(labels, id, holders)
		for _, name := range own.names {
			f.add(name, own.mean(name))
		}
		if *details {
			fmt.Printf("  %-32s%v %+v\n", g.names[k], own, labels.Progress(id, nil))
		}
	}
}

func (g *gold) scoreDocuments(labels *Labels, id concept.ID, holders []corpus.ID) *figures {
	truth := map[int]bool{}
	for _, p := range holders {
		truth[int(g.corpus.Paragraphs[p].Doc)] = true
	}
	var found, right, missed, cleared int
	var loss float64
	findings := make([]Finding, len(g.corpus.Documents))
	for doc := range findings {
		finding := labels.Document(doc, id)
		chance := min(max(float64(finding.Chance), 0.005), 0.995)
		switch {
		case finding.Presence == Has && truth[doc]:
			found, right = found+1, right+1
		case finding.Presence == Has:
			found++
		case finding.Presence == Lacks && truth[doc]:
			missed++
		case finding.Presence == Lacks:
			cleared++
		}
		if !truth[doc] {
			chance = 1 - chance
		}
		loss -= math.Log(chance) / float64(len(truth))
		finding.Paragraph = int32(doc)
		findings[doc] = finding
	}
	slices.SortStableFunc(findings, func(a, b Finding) int { return int(1e6 * (b.Chance - a.Chance)) })
	hits, best := 0, 0.0
	for i, finding := range findings {
		if truth[int(finding.Paragraph)] {
			hits++
			best = max(best, share(2*hits, i+1+len(truth)))
		}
	}
	tally, f := labels.Counts(nil).Total(id), &figures{}
	f.add("F1", share(2*right, found+len(truth)))
	f.add("best", best)
	f.add("prec", share(right, found))
	f.add("loss", loss)
	f.add("missed", share(missed, len(truth)))
	f.add("cleared", share(cleared, len(findings)-len(truth)))
	f.add("count", math.Abs(tally.ExpectedDocuments/float64(len(truth))-1))
	f.add("bias", math.Log(tally.ExpectedDocuments/float64(len(truth))))
	f.add("parabias", math.Log(tally.Expected/float64(len(holders))))
	return f
}

// code confirms paragraphs at random, up to so many in all and so many of each concept, for a percentage
// of the concepts, and scores the best guess for every other paragraph.
func (g *gold) code(f *figures, random *rand.Rand, all, each, percent int) {
	g.Editor = new(concept.Tree).Edit()
	ids := map[int]concept.ID{}
	for _, k := range random.Perm(len(g.names))[:max(2, len(g.names)*percent/100)] {
		ids[k] = g.decide(g.names[k], concept.Confirmed)
	}
	known, counts := map[int]bool{}, map[int]int{}
	for _, p := range random.Perm(len(g.labels)) {
		if k := g.labels[p][0]; len(known) < all && counts[k] < each && ids[k] != concept.Root {
			g.decide(g.names[k], concept.Confirmed, corpus.ID(p))
			known[p] = true
			counts[k]++
		}
	}
	g.scoreCodes(f, ids, known)
}

// reviewFacet names a percentage of the concepts under one parent, answers its questions, and scores as code does.
func (g *gold) reviewFacet(f *figures, random *rand.Rand, answers, percent int) {
	const batch = 10
	g.Editor = new(concept.Tree).Edit()
	top, ids, known := g.decide("Facet", concept.Confirmed), map[int]concept.ID{}, map[int]bool{}
	for _, k := range random.Perm(len(g.names))[:max(2, len(g.names)*percent/100)] {
		ids[k] = g.decide(concept.JoinPath([]string{"Facet", g.names[k]}), concept.Confirmed)
	}
	for range answers / batch {
		for _, m := range g.project.labels().Review(top, nil, batch) {
			p := int(m.Paragraph)
			known[p] = true
			g.answer(m.Concept, corpus.ID(p), ids[g.labels[p][0]] == m.Concept)
		}
	}
	g.scoreCodes(f, ids, known)
}

// scoreCodes scores the best guess for each paragraph that is not known.
func (g *gold) scoreCodes(f *figures, ids map[int]concept.ID, known map[int]bool) {
	labels := g.project.labels()
	var named, right, sure, sureRight int
	var gaps [5]float64
	for p, own := range g.labels {
		best, _ := labels.Best(p)
		id, taught := ids[own[0]]
		hit := taught && best.Concept == id
		if known[p] {
			continue
		}
		named, right = named+number(taught), right+number(hit)
		for _, label := range labels.Of(p) {
			sure += number(label.Status == Suggested)
			sureRight += number(label.Status == Suggested && label.Concept == id)
		}
		gaps[int(best.Confidence*5)] += float64(best.Confidence) - float64(number(hit))
	}
	if *details {
		fmt.Printf("  accuracy %.3f in %d facets\n", share(right, named), len(labels.facets))
	}
	f.add("accuracy", share(right, named))
	f.add("recall", share(sureRight, named))
	f.add("prec", share(sureRight, sure))
	var gap, over, sorted float64
	for _, sum := range gaps {
		gap, over = gap+math.Abs(sum)/float64(len(g.labels)), over+sum/float64(len(g.labels))
	}
	f.add("gap", gap)
	f.add("over", over)
	for k, id := range ids {
		f.add("count", math.Abs(labels.Counts(nil).Own(id).Expected/float64(len(g.holders(k)))-1))
		sorted += float64(labels.classes[labels.numbers[id]].sortedShare()) / float64(len(ids))
	}
	f.add("sorted", sorted)
	f.add("bias", math.Log(labels.Counts(nil).Total(concept.Root).Expected/float64(named+len(known))))
	f.add("covered", share(named, len(g.labels)-len(known)))
	f.add("estimate", float64(labels.survey(labels.learnt).coverage(labels.learnt, true)))
}

func TestQuality(t *testing.T) {
	if *jobs == "" {
		t.Skip("needs labelled text: see -jobs")
	}
	golds := map[string]*gold{}
	for job := range strings.SplitSeq(*jobs, ",") {
		parts := append(strings.Split(job, ":"), "0", "0")
		first, _ := strconv.Atoi(parts[2])
		second, _ := strconv.Atoi(parts[3])
		rows := parts[1] == "rows"
		key := fmt.Sprint(parts[0], rows)
		if golds[key] == nil {
			golds[key] = readGold(t, parts[0], rows)
		}
		g, f := golds[key], &figures{}
		for seed := range *seeds {
			random := rand.New(rand.NewPCG(uint64(seed), 7))
			switch parts[1] {
			case "review", "rows":
				g.review(f, random, first, second)
			case "sample":
				g.code(f, random, first, first, second)
			case "facet":
				g.reviewFacet(f, random, first, second)
			case "each":
				g.code(f, random, math.MaxInt, first, second)
			default:
				t.Fatalf("no job %q", parts[1])
			}
		}
		fmt.Printf("%-32s%v\n", strings.Replace(filepath.Base(job), ".jsonl", "", 1), f)
	}
}

var timed = flag.String("timed", "", "for BenchmarkAnswer: a FILE as for -jobs")

// BenchmarkAnswer times the first labelling of some labelled text, and what one more answer then costs.
func BenchmarkAnswer(b *testing.B) {
	if *timed == "" {
		b.Skip("needs labelled text: see -timed")
	}
	const confirmed = 40 // for each concept
	g := readGold(b, *timed, false)
	for k, name := range g.names {
		holders := g.holders(k)
		g.decide(name, concept.Confirmed, holders[:min(confirmed, len(holders))]...)
	}
	b.Run("first", func(b *testing.B) {
		for b.Loop() {
			g.learner = NewLearner(g.learner.index)
			g.project.labels()
		}
	})
	b.Run("next", func(b *testing.B) {
		labels, id := g.project.labels(), g.Children(concept.Root)[0]
		for b.Loop() {
			m := labels.Review(id, nil, variedQuestions)[0]
			g.answer(id, corpus.ID(m.Paragraph), slices.Contains(g.labels[m.Paragraph], 0))
			labels = g.project.labels()
			labels.Progress(id, nil)
		}
	})
}
