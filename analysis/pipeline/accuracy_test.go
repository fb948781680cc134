package pipeline

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"upwrite/analysis/cluster"
	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/analysis/suggest"
)

// These benchmarks score the defaults against answers that the program never sees.
var (
	labelledFile = flag.String("labelled", "",
		"JSON Lines with doc, text and label, for BenchmarkPurity and BenchmarkSuggestions")
	segmentedFile = flag.String("segmented", "", "text with spaces between all its words, for BenchmarkWords")
)

func linesOf(b *testing.B, path string) []string {
	if path == "" {
		b.Skip("it needs a file of answers; see the flags")
	}
	text, err := os.ReadFile(path)
	if err != nil {
		b.Fatal(err)
	}
	return strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
}

// labelledState returns the labelled paragraphs without their labels, and those labels by ID.
func labelledState(b *testing.B) (state State, answers []string) {
	var drafts []corpus.Draft
	docs := map[string]int{}
	for id, line := range linesOf(b, *labelledFile) {
		var record struct{ Doc, Text, Label string }
		if err := json.Unmarshal([]byte(line), &record); err != nil {
			b.Fatal(err)
		}
		if _, seen := docs[record.Doc]; !seen {
			docs[record.Doc], drafts = len(drafts), append(drafts, corpus.Draft{Name: record.Doc})
		}
		draft := &drafts[docs[record.Doc]]
		draft.Texts, draft.IDs = append(draft.Texts, corpus.Clean(record.Text)), append(draft.IDs, corpus.ID(id))
		answers = append(answers, record.Label)
	}
	return State{Corpus: corpus.New(drafts), Tree: new(concept.Tree)}, answers
}

// BenchmarkPurity gives each of 100 clusters its commonest label. A paragraph in no cluster is wrong.
func BenchmarkPurity(b *testing.B) {
	state, answers := labelledState(b)
	for b.Loop() {
		set, err := Clusters(blank(b).Run(b.Context(), ClusterShape(state).With(state, cluster.Shape{Number: 100})))
		if err != nil {
			b.Fatal(err)
		}
		right := 0
		for _, c := range set.Clusters {
			votes := map[string]int{}
			for _, id := range state.Corpus.IDs(c.Paragraphs()) {
				votes[answers[id]]++
			}
			right += slices.Max(slices.Collect(maps.Values(votes)))
		}
		b.ReportMetric(float64(right)/float64(len(answers)), "purity")
	}
}

// BenchmarkSuggestions confirms five paragraphs of each label and scores the guesses on the rest, over ten draws.
func BenchmarkSuggestions(b *testing.B) {
	const draws, examples = 10, 5
	state, answers := labelledState(b)
	for b.Loop() {
		engine := blank(b)
		var asked, right, sure, sureAndRight float64
		for seed := range uint64(draws) {
			e, taught := new(concept.Tree).Edit(), map[string]int{}
			for _, id := range rand.New(rand.NewPCG(seed, 0)).Perm(len(answers)) {
				taught[answers[id]]++
				if taught[answers[id]] > examples {
					continue
				}
				index, _ := state.Corpus.Index(corpus.ID(id))
				if _, err := curate.NewConcept(concept.Root, answers[id],
					curate.ParagraphEvidence(state.Corpus, index))(e); err != nil {
					b.Fatal(err)
				}
			}
			state.Tree, _ = e.Done()
			labels, err := Labels(engine.Run(b.Context(), state))
			if err != nil {
				b.Fatal(err)
			}
			for index, paragraph := range state.Corpus.Paragraphs {
				guess, _ := labels.Best(index)
				hit := share(state.Tree.Concept(guess.Concept).Name == answers[paragraph.ID])
				confident := share(guess.Status == suggest.Suggested)
				if guess.Status != suggest.Confirmed {
					asked, right, sure, sureAndRight = asked+1, right+hit, sure+confident, sureAndRight+confident*hit
				}
			}
		}
		b.ReportMetric(right/asked, "accuracy")
		b.ReportMetric(sure/asked, "suggested")
		b.ReportMetric(sureAndRight/sure, "precision")
	}
}

func share(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// BenchmarkWords takes the spaces out of a text. A discovered word is right if both its ends are.
func BenchmarkWords(b *testing.B) {
	var draft corpus.Draft
	answers := map[string]bool{}
	for _, line := range linesOf(b, *segmentedFile) {
		words, at := strings.Fields(corpus.Clean(line)), 0
		for _, word := range words {
			answers[fmt.Sprint(len(draft.Texts), at, at+len(word))] = true
			at += len(word)
		}
		if words != nil {
			draft.Texts = append(draft.Texts, strings.Join(words, ""))
		}
	}
	for b.Loop() {
		state := State{Corpus: corpus.New([]corpus.Draft{draft}), Tree: new(concept.Tree)}
		lexicon, err := Lexicon(blank(b).Run(b.Context(), state))
		if err != nil {
			b.Fatal(err)
		}
		var found, right float64
		for line, text := range draft.Texts {
			for _, span := range lexicon.Cut(nil, text) {
				found, right = found+1, right+share(answers[fmt.Sprint(line, span.Start, span.End)])
			}
		}
		b.ReportMetric(2*right/(found+float64(len(answers))), "F1")
	}
}
