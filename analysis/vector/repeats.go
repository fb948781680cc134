package vector

import (
	"context"
	"hash/fnv"

	"upwrite/analysis/intern"
	"upwrite/analysis/word"
)

// groupRepeats returns, for each distinct text, the place of the first text that it repeats, which
// may be its own. Repeats have the same words in the same order, numbers apart. Nothing looser is
// safe: in a long clause, the one word that differs may be "not".
func groupRepeats(ctx context.Context, x *word.Index, style Style) ([]int32, error) {
	hashes, keys := wordHashes(x, style), make([]uint64, len(x.Distinct))
	err := eachRow(ctx, len(keys), func(_, text int) {
		var key uint64
		for _, id := range x.Words(int(x.Distinct[text])) {
			key = mix(key ^ hashes[id])
		}
		keys[text] = key
	})
	firsts, seen := make([]int32, len(keys)), intern.New(len(keys))
	for text, key := range keys {
		first, added := seen.Add(key)
		if added {
			first.Value = int32(text)
		}
		firsts[text] = first.Value
	}
	return firsts, err
}

// wordHashes gives each word a hash, and all numbers the same one.
func wordHashes(x *word.Index, style Style) []uint64 {
	hashes, hash := make([]uint64, len(x.Vocabulary)), fnv.New64a()
	for id, folded := range x.Vocabulary {
		if isNumber(folded) {
			folded = style.numberStem(folded)
		}
		hash.Reset()
		_, _ = hash.Write([]byte(folded)) // a hash never fails
		hashes[id] = hash.Sum64()
	}
	return hashes
}
