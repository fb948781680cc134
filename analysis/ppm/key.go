package ppm

import "upwrite/analysis/intern"

// A run of symbols is known by its key, a polynomial in this base. Runs are never compared: among
// the few million that a model holds, two share a key about once in a million models.
const base = 0x9E3779B97F4A7C15

func keyOf(run []Symbol) (key uint64) {
	for _, symbol := range run {
		key = extend(key, symbol)
	}
	return key
}

func extend(key uint64, symbol Symbol) uint64 { return key*base + uint64(symbol) }

// eachStretch calls do with the keys of the grams of an order that end at each place of a sequence,
// a stretch at a time, until it returns false. Their slots in a table are fetched first.
func eachStretch(table *intern.Table, seq Sequence, order int, do func(start int, keys []uint64) bool) {
	if len(seq) == 0 {
		return
	}
	var buffer [256]uint64
	context, leaving := keyOf(seq[MaxOrder-order:MaxOrder]), uint64(1)
	for range order {
		leaving *= base
	}
	for start := MaxOrder; start < len(seq); start += len(buffer) {
		keys := buffer[:min(len(buffer), len(seq)-start)]
		for i := range keys {
			keys[i] = extend(context, seq[start+i])
			context = keys[i] - uint64(seq[start+i-order])*leaving
		}
		table.Prefetch(keys)
		if !do(start, keys) {
			return
		}
	}
}
