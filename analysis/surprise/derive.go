package surprise

import "upwrite/analysis/intern"

const (
	shortestStem, longestAffix = 3, 4 // letters
	// mostForms bounds the work on a stem that many words share, which is seldom a real one.
	mostForms = 24
)

// derivations gives each word the chance that a corpus with its relatives would have it too. Where
// many words in -ed have a form in -er, "tinkered" makes "tinkerer" no surprise. The pairs of
// endings come from the corpus, and so serve any language that inflects.
func (p *proofreader) derivations() []float64 {
	type form struct{ word, ending int32 }
	endings := map[string]int32{}
	var holders []float64 // by ending
	stems := map[string][]form{}
	for id, letters := range p.letters {
		text := p.Vocabulary[id]
		for length := 0; length <= longestAffix && len(letters)-length >= shortestStem; length++ {
			ending := string(letters[len(letters)-length:])
			number, ok := endings[ending]
			if !ok {
				number = int32(len(holders))
				endings[ending], holders = number, append(holders, 0)
			}
			holders[number]++
			stem := text[:len(text)-len(ending)]
			stems[stem] = append(stems[stem], form{int32(id), number})
		}
	}
	pairs := intern.New(len(stems))
	eachPair := func(do func(known, derived form)) {
		for _, forms := range stems {
			for _, known := range forms[:min(len(forms), mostForms)] {
				for _, derived := range forms {
					if known != derived {
						do(known, derived)
					}
				}
			}
		}
	}
	eachPair(func(known, derived form) {
		slot, _ := pairs.Add(intern.Pair(known.ending, derived.ending))
		slot.Value++
	})
	chances := make([]float64, len(p.letters))
	eachPair(func(known, derived form) {
		others := float64(pairs.Find(intern.Pair(known.ending,
			derived.ending)).Value) - 2 // this pair, and one by chance
		chances[derived.word] = max(chances[derived.word], others/(holders[known.ending]+10))
	})
	return chances
}
