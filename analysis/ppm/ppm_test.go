package ppm

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"upwrite/analysis/testtext"
)

// slowDistribution is PPMC as the textbooks give it: count each position in turn, going to a
// shorter context only when the symbol is new to the longer one, then predict with exclusions.
// The position skip is not counted.
func slowDistribution(train Sequence, skip, order int, alphabet, history []Symbol) map[Symbol]float64 {
	counts := map[string]map[Symbol]int{}
	name := func(run []Symbol) string { return string(run) }
	for at, symbol := range train {
		for length := order; length >= 0 && symbol != Start && at != skip; length-- {
			key := name(train[at-length : at])
			if counts[key] == nil {
				counts[key] = map[Symbol]int{}
			}
			counts[key][symbol]++
			if counts[key][symbol] > 1 {
				break
			}
		}
	}
	chances, left := map[Symbol]float64{}, 1.0
	for length := order; length >= 0; length-- {
		fresh, total := map[Symbol]int{}, 0
		for symbol, count := range counts[name(history[len(history)-length:])] {
			if _, done := chances[symbol]; !done {
				fresh[symbol], total = count, total+count+1
			}
		}
		for symbol, count := range fresh {
			chances[symbol] = left * float64(count) / float64(total)
		}
		if total > 0 {
			left *= float64(len(fresh)) / float64(total)
		}
	}
	unseen := len(alphabet) - len(chances)
	for _, symbol := range alphabet {
		if _, done := chances[symbol]; !done {
			chances[symbol] = left / float64(unseen)
		}
	}
	return chances
}

func randomTexts(random *rand.Rand, letters []rune, texts, length int) (seq Sequence) {
	for range texts {
		text := make([]rune, random.IntN(length))
		for i := range text {
			text[i] = letters[random.IntN(1+random.IntN(len(letters)))]
		}
		seq = seq.Append(string(text))
	}
	return seq
}

func alphabetOf(seq Sequence) []Symbol {
	const neverSeen = '?'
	symbols := append(slices.Clone(seq), neverSeen)
	slices.Sort(symbols)
	return slices.Compact(symbols)[1:]
}

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if math.Abs(got-want) > 1e-5 || math.IsNaN(got) {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

func checkForecast(t *testing.T, f Forecast, want map[Symbol]float64) {
	t.Helper()
	var sum, entropy float64
	var ranked []float64
	for symbol, chance := range want {
		near(t, "probability of "+string(symbol), f.Probability(symbol), chance)
		sum += f.Probability(symbol)
		entropy -= chance * math.Log2(chance)
		if symbol != '?' {
			ranked = append(ranked, -chance)
		}
	}
	near(t, "the distribution's sum", sum, 1)
	near(t, "entropy", f.Entropy(), entropy)
	slices.Sort(ranked)
	for i, guess := range f.Likeliest(2) {
		near(t, "a likeliest symbol's chance", guess.Probability, -ranked[i])
	}
}

func TestAgreesWithDirectCalculation(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for round := range 120 {
		order, letters := 1+round%MaxOrder, []rune("ab字c😀de")[:1+round%7]
		train := randomTexts(random, letters, 1+random.IntN(6), 25)
		alphabet := alphabetOf(train)
		p, err := NewPredictor(t.Context(), train, order)
		if err != nil {
			t.Fatal(err)
		}
		entropies := make([]float32, len(train))
		p.Entropies(entropies, train)
		for at, symbol := range train {
			if symbol != Start {
				f := p.At(train, at, true)
				checkForecast(t, f, slowDistribution(train, at, order, alphabet, train[:at]))
				near(t, "entropy in bulk", float64(entropies[at]), f.Entropy())
			}
		}
		fresh, bits := randomTexts(random, letters, 2, 15), 0.0
		for at, symbol := range fresh {
			if symbol != Start {
				f := p.At(fresh, at, false)
				checkForecast(t, f, slowDistribution(train, -1, order, alphabet, fresh[:at]))
				bits += f.Information()
			}
		}
		e, gone := NewEvaluation(order), randomTexts(random, letters, 2, 15)
		for _, times := range []int32{1, -1} {
			e.Train(gone, times)
			e.Test(gone, times)
		}
		e.Train(train, 1)
		e.Test(fresh, 1)
		total, _ := e.Information(t.Context(), len(alphabet))
		near(t, "an evaluation's information", total, bits)
	}
}

func TestTrainingTextIsNotFlattered(t *testing.T) {
	random, letters := rand.New(rand.NewPCG(2, 2)), []rune("abcdefghijklmnopqrstuvwxyz")
	train, fresh := randomTexts(random, letters, 100, 1000), randomTexts(random, letters, 100, 1000)
	p, _ := NewPredictor(t.Context(), train, 6)
	mean := func(seq Sequence, holdOut bool) float64 {
		var sum, n float64
		for at, symbol := range seq {
			if symbol != Start {
				sum, n = sum+p.At(seq, at, holdOut).Entropy(), n+1
			}
		}
		return sum / n
	}
	if seen, unseen, memorised := mean(train, true), mean(fresh, false),
		mean(train, false); math.Abs(seen-unseen) > 0.03 || memorised > unseen-0.2 {
		t.Errorf("mean entropy is %.2f held out, %.2f on new text and %.2f memorised", seen, unseen, memorised)
	}
}

func TestNoTrainingText(t *testing.T) {
	p, err := NewPredictor(t.Context(), nil, 3)
	if err != nil {
		t.Fatal(err)
	}
	f := p.At(Sequence{}.Append("a"), MaxOrder, true)
	if f.Entropy() != 0 || f.Information() != 0 || len(f.Likeliest(3)) != 0 {
		t.Errorf("an empty model has entropy %v and guesses %v", f.Entropy(), f.Likeliest(3))
	}
}

func TestCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := NewPredictor(ctx, Sequence{}.Append("abc"), 3); err == nil {
		t.Error("training went on")
	}
}

func BenchmarkTrainAndScore(b *testing.B) {
	var seq Sequence
	book := testtext.Opticks(b)
	for _, paragraph := range book.Paragraphs {
		seq = seq.Append(paragraph.Text)
	}
	entropies := make([]float32, len(seq))
	b.SetBytes(int64(book.Bytes))
	for b.Loop() {
		p, _ := NewPredictor(b.Context(), seq, 4)
		p.Entropies(entropies, seq)
	}
}
