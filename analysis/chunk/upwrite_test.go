package chunk

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"upwrite/analysis/ppm"
)

func experimentOn(tb testing.TB, a *Analysis, threshold Level, most int) (steps []Step) {
	tb.Helper()
	if err := a.Upwrite(tb.Context(), threshold, most, func(s Step) { steps = append(steps, s) }); err != nil {
		tb.Fatal(err)
	}
	return steps
}

// slowParse rewrites texts from nothing, trying every chunk at every place.
func slowParse(texts, chunks []string) (seq ppm.Sequence) {
	for _, text := range texts {
		for seq = seq.Begin(); text != ""; {
			symbol, size := utf8.DecodeRuneInString(text)
			for number, chunk := range chunks {
				if len(chunk) > size && strings.HasPrefix(text, chunk) {
					symbol, size = ppm.FirstChunk+ppm.Symbol(number), len(chunk)
				}
			}
			seq, text = append(seq, symbol), text[size:]
		}
		seq = append(seq, ppm.End)
	}
	return seq
}

func TestEachStepAgreesWithTrainingAfresh(t *testing.T) {
	paragraphs := strings.Split(strings.ReplaceAll(strings.Join(opticks(t, 24_000), "\n"), "h", "ħ"), "\n")
	for _, options := range []Options{{Order: 1}, {Order: 3}, {Order: 4, Method: ByJump},
		{Order: 2, Method: BySeparators, Separators: []rune(" ")}} {
		a := analyse(t, paragraphs, options)
		thirds := splitInThirds(sample(a.Text.Paragraphs, trainingBytes))
		characters := []rune(strings.Join(a.Text.Paragraphs, "\n"))
		slices.Sort(characters)
		characters = slices.Compact(characters)
		var chunks []string
		for n, step := range experimentOn(t, a, a.Choice.Threshold, 45) {
			if n > 0 {
				chunks = append(chunks, step.Added)
			}
			fresh := ppm.NewEvaluation(a.Order)
			fresh.Train(slowParse(thirds[0], chunks), 1)
			fresh.Test(slowParse(thirds[2], chunks), 1)
			bits, _ := fresh.Information(t.Context(), len(characters)+n)
			want := math.Exp2(bits / float64(utf8.RuneCountInString(strings.Join(thirds[2], " ")+" ")))
			if step.Chunks != n || math.Abs(step.Perplexity-want) > 1e-9 {
				t.Fatalf("%+v: step %d is %+v, want perplexity %v", options, n, step, want)
			}
		}
		if len(chunks) != 45 {
			t.Errorf("%+v: only %d chunks were added", options, len(chunks))
		}
	}
}

func TestTheCurveFallsAndTurnsUp(t *testing.T) {
	steps := experimentOn(t, analyse(t, opticks(t, 300_000), Options{Order: 3}), 350, UntilItTurns)
	lowest, last := steps[0], steps[len(steps)-1]
	for _, step := range steps {
		if step.Perplexity < lowest.Perplexity {
			lowest = step
		}
	}
	if steps[1].Added != "the " || lowest.Perplexity > 0.97*steps[0].Perplexity ||
		last.Perplexity < 1.01*lowest.Perplexity {
		t.Errorf("from %+v through %+v to %+v", steps[:2], lowest, last)
	}
}

func TestTheExperimentStopsAndRefuses(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	steps := 0
	err := analyse(t, opticks(t, 20_000), Options{Order: 2}).Upwrite(ctx, 350, 100, func(Step) { steps++; stop() })
	if !errors.Is(err, context.Canceled) || steps != 1 {
		t.Errorf("%d steps, then %v", steps, err)
	}
	if err := analyse(t, []string{"Too short."}, Options{}).Upwrite(t.Context(), 350, 5, nil); !errors.Is(err,
		ErrTooShort) {
		t.Error(err)
	}
}

func BenchmarkUpwrite(b *testing.B) {
	a := analyse(b, opticks(b, math.MaxInt), Options{Order: 3})
	for b.Loop() {
		experimentOn(b, a, 350, 1000)
	}
}
