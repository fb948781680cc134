package vector

import (
	"context"

	"upwrite/analysis/work"
)

// In long paragraphs, rarity alone tells the words that carry a subject from those that frame it,
// since the framing words are in every one. In short lines both are rare: "would you please" is
// no commoner than "card". There a stem is also weighed by its topicality: how well it foretells
// the words that stand some way off. Framing words foretell only their neighbours.

// shortness is 1 for a corpus of short lines and falls to 0 for one of full paragraphs.
func shortness(typicalWords int) float64 {
	const line, paragraph = 15, 40
	return 1 - ramp(float64(typicalWords), line, paragraph)
}

// topicality scores each of so many stems from 0 to 1. The score is the chi-squared distance of the
// stem's surroundings from the whole text, estimated from matches between different occurrences.
func topicality(ctx context.Context, texts [][]int32, stems int) ([]float64, error) {
	const (
		adjacent, reach = 3, 15 // words nearer than one or further than the other do not count
		sampled         = 500   // occurrences of a stem
		// A stem seen too little is given the usual distance, as if from so many pairs of words.
		usual, priorPairs = 0.3, 30_000
		least, most       = 0.03, 0.5
	)
	type occurrence struct{ text, at int32 }
	occurrences := make([][]occurrence, stems)
	shares, total := make([]float64, stems), 0.0
	for i, text := range texts {
		for at, stem := range text {
			shares[stem]++
			total++
			if seen := occurrences[stem]; len(seen) == 0 || int(seen[len(seen)-1].text) != i {
				occurrences[stem] = append(seen, occurrence{int32(i), int32(at)})
			}
		}
	}
	worth, chance := make([]float64, stems), 0.0 // of a match on each stem, and of any match by chance
	for stem := range shares {
		share := shares[stem] / total
		worth[stem] = 1 / (share + 0.001)
		chance += share * share * worth[stem]
	}
	scores := make([]float64, stems)
	counts := make([][]float64, work.Workers())
	arounds := make([][]int32, work.Workers())
	return scores, eachRow(ctx, stems, func(worker, stem int) {
		if counts[worker] == nil {
			counts[worker] = make([]float64, stems)
		}
		around := arounds[worker][:0]
		var matches, pairs float64
		count := counts[worker]
		for _, o := range work.Evenly(occurrences[stem], sampled) {
			text, before := texts[o.text], len(around)
			for at := max(0, o.at-reach); at < min(int32(len(text)), o.at+reach+1); at++ {
				if other := text[at]; int(other) != stem && (at < o.at-adjacent || at > o.at+adjacent) {
					matches += count[other] * worth[other]
					pairs += float64(before)
					around = append(around, other)
				}
			}
			for _, other := range around[before:] {
				count[other]++
			}
		}
		for _, other := range around {
			count[other] = 0
		}
		arounds[worker] = around
		distance := (matches/chance+priorPairs*(1+usual))/(pairs+priorPairs) - 1
		scores[stem] = min(max(distance, least), most) / most
	})
}
