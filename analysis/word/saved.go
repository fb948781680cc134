package word

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"hash/crc32"
	"math"
	"slices"
	"unicode"
	"unsafe"

	"upwrite/analysis/corpus"
)

// A saved index is its header in gob, then a byte for each word's gap, and then two for its id.

// edition changes whenever a saved index would be read wrongly, or a release cuts or folds any text otherwise.
const edition = "1 " + unicode.Version

// farID stands for an id that two bytes cannot hold. Few words are so late to appear.
const farID = math.MaxUint16

type header struct {
	Vocabulary           []string
	Titles, Text, Starts []int32
	Far                  []int32 // the ids that farID stands for, in order
}

// fingerprint is the start of any index that is saved of a corpus. It tells the text from any other by
// two CRCs, which together miss one change in 2⁶⁴, and which processors compute as fast as they read.
func fingerprint(c *corpus.Corpus) []byte {
	const chunk = 32 << 10
	castagnoli := crc32.MakeTable(crc32.Castagnoli)
	var (
		first, second uint32
		pending       []byte
	)
	for p, paragraph := range c.Paragraphs {
		pending = append(binary.AppendUvarint(pending, uint64(len(paragraph.Text))), paragraph.Text...)
		if len(pending) >= chunk || p == len(c.Paragraphs)-1 {
			first, second = crc32.Update(first, castagnoli, pending), crc32.Update(second, crc32.IEEETable, pending)
			pending = pending[:0]
		}
	}
	return binary.LittleEndian.AppendUint64([]byte(edition+"\n"), uint64(first)<<32|uint64(second))
}

// MarshalParts saves the index, for Restore, in parts that are to be laid end to end.
func (x *Index) MarshalParts() ([][]byte, error) {
	h := header{Vocabulary: x.Vocabulary, Titles: x.titles, Text: x.text, Starts: x.starts}
	ids := make([]byte, 2*len(x.IDs))
	for at, id := range x.IDs {
		binary.LittleEndian.PutUint16(ids[2*at:], uint16(min(id, farID)))
		if id >= farID {
			h.Far = append(h.Far, id)
		}
	}
	head := bytes.NewBuffer(fingerprint(x.Corpus))
	err := gob.NewEncoder(head).Encode(h)
	gaps := unsafe.Slice((*byte)(unsafe.SliceData(x.Gaps)), len(x.Gaps))
	return [][]byte{head.Bytes(), gaps, ids}, err
}

// Restore gives what NewIndex would, from an index that was saved of the same text with the same splitter.
// It is not ok if the text is any other, or the data is not a whole index.
func Restore(c *corpus.Corpus, split corpus.Splitter, data []byte) (x *Index, ok bool) {
	data, ok = bytes.CutPrefix(data, fingerprint(c))
	var h header
	rest := bytes.NewBuffer(data)
	if !ok || gob.NewDecoder(rest).Decode(&h) != nil || !h.fits(len(c.Paragraphs), rest.Len()) {
		return nil, false
	}
	words := rest.Len() / savedWordSize
	gaps, ids := bytes.Clone(rest.Next(words)), rest.Bytes()
	x = &Index{
		Corpus: c, Split: split, Vocabulary: h.Vocabulary, titles: h.Titles, text: h.Text, starts: h.Starts,
		IDs: make([]int32, words), Gaps: unsafe.Slice((*Gap)(unsafe.SliceData(gaps)), words),
		ids: make(map[string]int32, len(h.Vocabulary)),
	}
	far := h.Far
	for at := range x.IDs {
		id := int32(binary.LittleEndian.Uint16(ids[2*at:]))
		if id == farID && len(far) > 0 {
			id, far = far[0], far[1:]
		}
		if uint(id) >= uint(len(h.Vocabulary)) {
			return nil, false
		}
		x.IDs[at] = id
	}
	for id, folded := range x.Vocabulary {
		x.ids[folded] = int32(id)
	}
	x.listCopies(len(h.Starts) - 1)
	return x, true
}

const savedWordSize = 3 // bytes

// fits reports whether the header's numbers agree with each other, the corpus and the bytes that follow.
func (h header) fits(paragraphs, size int) bool {
	texts := int32(0)
	for _, text := range h.Text {
		if text < 0 || text > texts {
			return false
		}
		texts = max(texts, text+1)
	}
	return len(h.Text) == paragraphs && len(h.Titles) == len(h.Vocabulary) && len(h.Starts) == int(texts)+1 &&
		h.Starts[0] == 0 && slices.IsSorted(h.Starts) && savedWordSize*int(h.Starts[texts]) == size
}
