package vector

import (
	"context"
	"hash/fnv"
	"math"
	"slices"

	"upwrite/analysis/intern"
	"upwrite/analysis/word"
	"upwrite/analysis/work"
)

// Two paragraphs are near repeats when, numbers apart, this share of the pairs of adjacent words
// in each is in the other.
const nearShare = 0.9

// Paragraphs are compared only if they agree on one of a few bands of least hashes (Broder, 1997).
const bands, hashesPerBand = 3, 2

// groupRepeats returns, for each distinct text, the place of the first text that it nearly
// repeats, which may be its own.
func groupRepeats(ctx context.Context, x *word.Index) ([]int32, error) {
	hashes := wordHashes(x)
	keys := make([]textKeys, len(x.Distinct))
	scratch := make([][]uint64, work.Workers())
	err := eachRow(work.Stage(ctx, 0, 0.7), len(x.Distinct), func(worker, text int) {
		scratch[worker] = pairHashes(scratch[worker][:0], x.Words(int(x.Distinct[text])), hashes)
		keys[text] = keysOf(scratch[worker])
	})
	if err != nil {
		return nil, err
	}
	// Each text is compared with the first that had each of its keys, and with no other.
	candidates := make([][1 + bands]int32, len(keys))
	for key := range 1 + bands {
		seen := intern.New(len(keys))
		for text := range keys {
			first, added := seen.Add(keys[text][key])
			if added {
				first.Value = int32(text)
			}
			candidates[text][key] = first.Value
		}
	}
	firsts := make([]int32, len(keys))
	comparers := make([]comparer, work.Workers())
	err = eachRow(work.Stage(ctx, 0.7, 1), len(keys), func(worker, text int) {
		if firsts[text] = candidates[text][whole]; int(firsts[text]) != text {
			return
		}
		slices.Sort(candidates[text][1:])
		for _, other := range slices.Compact(candidates[text][1:]) {
			if int(other) != text && comparers[worker].near(x, hashes, int32(text), other) {
				firsts[text] = other
				break
			}
		}
	})
	// A repeat of a repeat joins the group only if it is near the group's first: no drifting.
	for text, other := range firsts {
		if first := firsts[other]; first != other {
			firsts[text] = int32(text)
			if other == candidates[text][whole] || comparers[0].near(x, hashes, int32(text), first) {
				firsts[text] = first
			}
		}
	}
	return firsts, err
}

// wordHashes gives each word a hash, and all numbers the same one.
func wordHashes(x *word.Index) []uint64 {
	hashes, hash := make([]uint64, len(x.Vocabulary)), fnv.New64a()
	for id, folded := range x.Vocabulary {
		if !isNumber(folded) {
			hash.Reset()
			_, _ = hash.Write([]byte(folded)) // a hash never fails
			hashes[id] = hash.Sum64()
		}
	}
	return hashes
}

// pairHashes appends a hash of each word with the one before it, and one for the end.
func pairHashes(pairs []uint64, words []int32, hashes []uint64) []uint64 {
	previous := uint64(1)
	for _, id := range words[:min(len(words), mostWords)] {
		pairs = append(pairs, mix(previous*31+hashes[id]))
		previous = hashes[id]
	}
	return append(pairs, mix(previous*31+2))
}

// textKeys are a text's hashes: one of it whole, and one for each band.
type textKeys [1 + bands]uint64

const whole = 0

func keysOf(pairs []uint64) (k textKeys) {
	for _, pair := range pairs {
		k[whole] += pair
	}
	odd := uint64(1)
	for i := range bands * hashesPerBand {
		least := uint64(math.MaxUint64)
		for _, pair := range pairs {
			least = min(least, pair*odd)
		}
		band := &k[1+i/hashesPerBand]
		*band, odd = mix(*band^least), mix(odd)|1
	}
	return k
}

// comparer holds one goroutine's scratch space.
type comparer struct {
	pairs  []uint64
	counts [1 << 14]uint16
}

// near counts shared pairs in a table of hashes. Its collisions can only add a pair here or there.
func (c *comparer) near(x *word.Index, hashes []uint64, text, other int32) bool {
	a, b := x.Words(int(x.Distinct[text])), x.Words(int(x.Distinct[other]))
	if float64(min(len(a), len(b))+1) < nearShare*float64(max(len(a), len(b))+1) {
		return false
	}
	c.pairs = pairHashes(c.pairs[:0], a, hashes)
	split := len(c.pairs)
	c.pairs = pairHashes(c.pairs, b, hashes)
	const mask = uint64(len(c.counts) - 1)
	for _, pair := range c.pairs[:split] {
		c.counts[pair&mask]++
	}
	shared := 0
	for _, pair := range c.pairs[split:] {
		if c.counts[pair&mask] > 0 {
			c.counts[pair&mask]--
			shared++
		}
	}
	for _, pair := range c.pairs[:split] {
		c.counts[pair&mask] = 0
	}
	return float64(shared) >= nearShare*float64(max(split, len(c.pairs)-split))
}
