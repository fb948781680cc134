package intern

import (
	"encoding/binary"
	"hash/maphash"
)

var seed = maphash.MakeSeed()

// KeyOf is the key of a part of a text, within this process. Most words and chunks are short enough to be
// their own key, which saves hashing and comparing them. A longer one is known by 63 bits of hash:
// among a million, two share them once in twenty million runs.
func KeyOf(text string, start, end int) uint64 {
	const packed = 7 // bytes
	size := end - start
	if size > packed {
		return maphash.String(seed, text[start:end]) | 1<<63
	}
	var bytes uint64
	if start+8 <= len(text) {
		bytes = binary.LittleEndian.Uint64([]byte(text[start : start+8]))
	} else {
		for at := end - 1; at >= start; at-- {
			bytes = bytes<<8 | uint64(text[at])
		}
	}
	return bytes&(1<<(8*size&63)-1) | uint64(size)<<(8*packed)
}
