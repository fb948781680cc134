package store

import (
	"encoding/binary"
	"hash/crc32"
)

// SQLite checks the shape of its pages, not what they hold, so the store keeps checksums of its own.
// That of many rows is the sum of theirs: it needs no order, and an edit updates it from what it changes.

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func checksum(data ...[]byte) int64 {
	var sum uint32
	for _, stretch := range data {
		sum = crc32.Update(sum, castagnoli, stretch)
	}
	return int64(sum)
}

func checksumOf(texts []string, numbers ...int64) int64 {
	data := make([]byte, 0, 128)
	for _, number := range numbers {
		data = binary.AppendVarint(data, number)
	}
	for _, text := range texts {
		data = append(binary.AppendUvarint(data, uint64(len(text))), text...)
	}
	return checksum(data)
}

// mixed spreads a number's bits over all 64, by the finaliser of SplitMix64.
func mixed(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
