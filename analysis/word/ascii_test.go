package word

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestASCIIWordsAgreeWithUnicodesRules(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	const alphabet = "aZ09.,;:'\"-/(\t@"
	for range 50_000 {
		text := make([]byte, 1+random.IntN(7))
		for i := range text {
			text[i] = alphabet[random.IntN(len(alphabet))]
		}
		got, want := appendASCIIWords(nil, string(text), 0), appendWords(nil, string(text), 0)
		if !slices.Equal(got, want) {
			t.Fatalf("%q has the words %v, want %v", text, got, want)
		}
	}
}
