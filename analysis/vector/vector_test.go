package vector

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"upwrite/analysis/corpus"
	"upwrite/analysis/testtext"
)

func fit(tb testing.TB, c *corpus.Corpus) *Space {
	tb.Helper()
	s, err := Fit(tb.Context(), testtext.Words(tb, c))
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

// nearestByScan compares a vector with every row but one.
func nearestByScan(s *Space, v Packed, except int) []Link {
	var links []Link
	for row := range s.Rows() {
		if similarity := v.Dot(s.Plain(row)); row != except && similarity > 0 {
			links = append(links, Link{int32(row), similarity})
		}
	}
	slices.SortFunc(links, func(a, b Link) int { return cmp.Compare(b.Similarity, a.Similarity) })
	return links[:min(len(links), Degree)]
}

func TestNeighboursAgreeWithComparingAllPairs(t *testing.T) {
	s := fit(t, testtext.Opticks(t))
	var wanted, linked, searched float64
	for row := range s.Rows() {
		has := func(links []Link, link Link) bool {
			return slices.ContainsFunc(links, func(other Link) bool { return other.Row == link.Row })
		}
		found := s.search(s.Plain(row), Degree+1)
		for _, link := range nearestByScan(s, s.Plain(row), row) {
			wanted++
			if has(s.Neighbours(row), link) {
				linked++
			}
			if has(found, link) {
				searched++
			}
		}
		if has(s.Neighbours(row), Link{Row: int32(row)}) {
			t.Fatalf("row %d is its own neighbour", row)
		}
	}
	if linked < 0.85*wanted || searched < 0.95*wanted {
		t.Errorf("the graph has %.2f of the nearest rows, and a search finds %.2f", linked/wanted, searched/wanted)
	}
}

func TestProjectionKeepsNearlyWhatAnExactOneDoes(t *testing.T) {
	s := fit(t, testtext.Opticks(t))
	a, err := s.termsOf(t.Context(), s.sample())
	if err != nil {
		t.Fatal(err)
	}
	products := mat.NewSymDense(a.rows(), nil)
	terms := make([][]Term, a.rows())
	kept := 0.0
	for i := range terms {
		terms[i] = sortedTerms(a.row(i))
		for j := range i + 1 {
			products.SetSym(i, j, float64(Overlap(terms[i], terms[j])))
		}
		sum := NewSum(s.Dims())
		for _, term := range terms[i] {
			sum.Add(term.Weight, s.projection.row(term.ID))
		}
		kept += float64(Dot(sum.Total, sum.Total))
	}
	var eigen mat.EigenSym
	eigen.Factorize(products, false)
	best := 0.0
	for _, value := range eigen.Values(nil)[a.rows()-s.Dims():] {
		best += value
	}
	if kept < 0.85*best || kept > 1.01*best {
		t.Errorf("the projection keeps %.1f, and the best possible is %.1f", kept, best)
	}
}

func TestPackedVectorsAgreeWithFloats(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	floats := NewMatrix(50, mostDims)
	for i := range floats.Data {
		floats.Data[i] = float32(random.NormFloat64())
	}
	var rows []int32
	for row := range floats.Rows() {
		Normalise(floats.Row(row))
		rows = append(rows, int32(row))
	}
	packed := packMatrix(floats)
	var scratch products
	for row, got := range scratch.of(&packed, packed.row(0), rows) {
		want := Dot(floats.Row(0), floats.Row(row))
		if math.Abs(float64(got-want)) > 0.003 || got != packed.row(int32(row)).Dot(packed.row(0)) {
			t.Errorf("the product with row %d is %v, want %v", row, got, want)
		}
	}
}

func TestKMeansFindsClearGroups(t *testing.T) {
	vectors := [][]float32{{1, 0.1}, {1, 0}, {0.9, 0.3}, {0.8, 0.2}, {0, 1}, {0.1, 1}}
	if nearest := KMeans(Seeds(vectors, 2), vectors, nil, 5); !slices.Equal(nearest, []int{0, 0, 0, 0, 1, 1}) {
		t.Errorf("the groups are %v", nearest)
	}
}

func TestSelectNthAgreesWithSorting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for size := 1; size < 60; size++ {
		var keys []uint64
		for _, key := range random.Perm(size) {
			keys = append(keys, uint64(key))
		}
		n := random.IntN(size)
		selectNth(keys, n)
		if keys[n] != uint64(n) || slices.Max(keys[:n+1]) != uint64(n) {
			t.Fatalf("place %d of %v", n, keys)
		}
	}
}

func TestRepeatsShareARow(t *testing.T) {
	long := testtext.Opticks(t).Paragraphs[5].Text + " " + strings.Join(testtext.Leases(1)[0], " ")
	s := fit(t, testtext.Of([]string{
		"Page 1 of 20", "PAGE 7 OF 20.", "Page 1 of 20", long, strings.Replace(long, " shall ", " shall not ", 1),
		"Rent is due monthly", "Rent is not due monthly",
	}))
	var got [][]int32
	for row := range s.Rows() {
		got = append(got, s.Paragraphs(row))
	}
	if want := [][]int32{{0, 1, 2}, {3}, {4}, {5}, {6}}; !reflect.DeepEqual(got, want) {
		t.Errorf("rows %v, want %v", got, want)
	}
}

func TestANameThatFillsOneDocumentIsDamped(t *testing.T) {
	documents := testtext.Leases(40)
	for i := range documents[0] {
		documents[0][i] += " Zorblat."
		documents[i+1][i] += " Widely."
	}
	s := fit(t, testtext.Of(documents...))
	name, _ := s.Index.ID("zorblat")
	spread, _ := s.Index.ID("widely")
	if s.Weight(name) > s.Weight(spread)/2 {
		t.Errorf("the name weighs %v, and a word as rare in many documents %v", s.Weight(name), s.Weight(spread))
	}
}

func TestFitIsTheSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := fit(t, testtext.Opticks(t))
	runtime.GOMAXPROCS(5)
	if many := fit(t, testtext.Opticks(t)); !reflect.DeepEqual(one.smooth, many.smooth) ||
		!slices.Equal(one.graph, many.graph) {
		t.Error("the spaces differ")
	}
}

func TestAwkwardCorpora(t *testing.T) {
	var unique []string
	for i := range 300 {
		unique = append(unique, fmt.Sprintf("%c%c", 'a'+i%26, 'а'+i/26))
	}
	for name, texts := range map[string][]string{
		"empty": nil, "no words": {"* * *"}, "one word": {"word"},
		"identical":      slices.Repeat([]string{"the same line"}, 500),
		"nothing recurs": unique, "endless": {strings.Repeat("a ", 50_000)},
	} {
		s := fit(t, testtext.Of(texts))
		restored, revised := roundTrip(t, s, s.Index)
		if revised || slices.ContainsFunc(restored.smooth.steps, func(x float32) bool {
			return math.IsNaN(float64(x))
		}) {
			t.Errorf("%s: revised %v, or a vector is not a number", name, revised)
		}
	}
}

func TestCancelledFit(t *testing.T) {
	x := testtext.Words(t, testtext.Of(testtext.Leases(5)...))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Fit(ctx, x); !errors.Is(err, context.Canceled) {
		t.Errorf("error %v", err)
	}
}

func BenchmarkFit(b *testing.B) {
	x := testtext.Words(b, testtext.Opticks(b))
	b.SetBytes(int64(x.Corpus.Bytes))
	for b.Loop() {
		if _, err := Fit(b.Context(), x); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkRestore(b *testing.B) {
	s := fit(b, testtext.Opticks(b))
	data := marshal(b, s)
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		if _, _, err := Restore(b.Context(), s.Index, data); err != nil {
			b.Fatal(err)
		}
	}
}
