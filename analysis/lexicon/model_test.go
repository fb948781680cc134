package lexicon

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"upwrite/analysis/corpus"
)

func sampleOf(c *corpus.Corpus) *sample {
	w, letters := survey(c)
	return takeSample(c, w, letters)
}

func TestTableAgreesWithAMap(t *testing.T) {
	random, counts, want := rand.New(rand.NewPCG(1, 1)), newTable(), map[[2]int32]int32{}
	for range 20_000 {
		pair := [2]int32{random.Int32N(60) - 30, random.Int32N(60)}
		by := max(random.Int32N(5)-2, -want[pair])
		if was := counts.add(pair[0], pair[1], by); was != want[pair] {
			t.Fatalf("%v was %d, not %d", pair, was, want[pair])
		}
		want[pair] += by
	}
	for pair := range counts.counts() {
		want[[2]int32{pair.a, pair.b}] -= pair.value
	}
	for pair, left := range want {
		if left != 0 {
			t.Fatalf("the count of %v is out by %d", pair, left)
		}
	}
}

func TestMixerDrawsInProportion(t *testing.T) {
	fillTables()
	m, taken := mixer(12345), 0
	for range 10_000 {
		sum, take := m.mix(ln(0.3), ln(0.1))
		if math.Abs(float64(sum)-math.Log(0.4)) > 0.01 {
			t.Fatalf("the sum is %v", sum)
		}
		if take {
			taken++
		}
	}
	if taken < 2300 || taken > 2700 {
		t.Errorf("a quarter chance came up %d times in 10,000", taken)
	}
}

func TestBranchingEntropyAgreesWithDirectCounting(t *testing.T) {
	fillTables()
	s := sampleOf(unspaced(opticks(t, 3000)))
	current := symbolLevel(s)
	for length := 1; length <= 4; length++ {
		longer := current.extend(s, length)
		for at := 0; at < len(s.symbols); at += 41 {
			for side := range 2 {
				if number := current.at[at]; number != 0 {
					got, want := current.entropy[side][number], slowEntropy(s, s.symbols[at:at+length], side)
					if math.Abs(float64(got)-want) > 0.01 {
						t.Fatalf("length %d at %d, side %d: %v, not %v", length, at, side, got, want)
					}
				}
			}
		}
		current = longer
	}
}

func slowEntropy(s *sample, text []symbol, side int) (entropy float64) {
	neighbours, total := map[symbol]float64{}, 0.0
	for r := range s.runs() {
		run := s.run(r)
		for at := 0; at+len(text) <= len(run); at++ {
			if !slices.Equal(run[at:at+len(text)], text) {
				continue
			}
			total++
			if beside := [2]int{at + len(text), at - 1}[side]; beside >= 0 && beside < len(run) {
				neighbours[run[beside]]++
			} else {
				neighbours[-symbol(total)]++
			}
		}
	}
	for _, count := range neighbours {
		entropy -= count / total * math.Log(count/total)
	}
	return entropy
}

// slowScore is the best score of the rest of a run after a word (-1 for a new one), over every way to cut it.
// Given lengths, it tries only those.
func slowScore(l *lattice, run []symbol, at int, before int32, lengths []token) float32 {
	unseen := float32(0)
	if before >= 0 {
		unseen = l.unseenAfter(before)
	}
	known := func(id int32) float32 {
		score := unseen + l.common(id)
		if seen := l.pairs.count(before, id); seen > 0 {
			score = max(score, l.together(before, seen))
		}
		return score
	}
	if at == len(run) {
		return known(edge)
	}
	best, padded := float32(impossible), append([]symbol{0, 0}, run...)
	for n := 1; at+n <= len(run); n++ {
		var rest []token
		if lengths != nil {
			rest = lengths[1:]
			if int(lengths[0].length) != n {
				continue
			}
		}
		var places, spelt float32
		for i := range n {
			letter := l.spelling.letter(padded[at+i], padded[at+i+1], padded[at+i+2])
			places += letter.places[placeOf(i, n)]
			spelt += []float32{letter.first, letter.second, letter.later}[min(i, 2)]
			if i == n-1 {
				spelt += []float32{letter.endsFirst, letter.endsLater}[min(i, 1)]
			}
		}
		length := l.lengths[l.spelling.classes[run[at]]][n]
		best = max(best, unseen+l.novel+spelt+places+length.novel+slowScore(l, run, at+n, -1, rest))
		if id := l.find(run[at : at+n]); id != 0 {
			best = max(best, known(id)+places+length.known+slowScore(l, run, at+n, id, rest))
		}
	}
	return best
}

func TestLatticeFindsTheBestOfAllCuts(t *testing.T) {
	c := unspaced(opticks(t, 15_000))
	l, s := new(lattice), sampleOf(c)
	l.use(learn(t, c).model)
	const runs = 150
	missed := 0
	for i := range runs {
		run := s.symbols[i*90:][:1+i%9]
		if slowScore(l, run, 0, edge, l.cut(nil, run, nil)) < slowScore(l, run, 0, edge, nil)-0.01 {
			missed++
		}
	}
	if missed > runs/50 { // the beam may lose a rare one
		t.Errorf("%d of %d runs were not cut in the best way", missed, runs)
	}
}

func TestTrainingKeepsItsCountsTrue(t *testing.T) {
	trained, err := train(t.Context(), sampleOf(unspaced(opticks(t, 10_000))), nil)
	if err != nil {
		t.Fatal(err)
	}
	recounted, err := trained.save().load()
	if err != nil {
		t.Fatal(err)
	}
	a, b := &trained.spelling, &recounted.spelling
	if trained.tokens != recounted.tokens || a.typeLengths != b.typeLengths || a.tokenLengths != b.tokenLengths ||
		!slices.Equal(a.singles, b.singles) || !slices.Equal(a.places, b.places) {
		t.Error("the spelling counts have drifted")
	}
	for id, n := range trained.nodes {
		if n != (node{}) && recounted.nodes[recounted.find(trained.spell(nil, int32(id)))] != n {
			t.Fatalf("the counts of word %d have drifted to %+v", id, n)
		}
	}
}
