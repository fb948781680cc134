package query

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"upwrite/analysis/corpus"
	"upwrite/analysis/say"
	"upwrite/analysis/work"
)

// Order is a way to sort a concordance.
type Order string

// The orders. Left compares the word before each hit, then the one before that, and so on. Match
// compares the hits' own words, and then those to their right.
const (
	ByPlace Order = "place"
	ByLeft  Order = "left"
	ByRight Order = "right"
	ByMatch Order = "match"
)

// Orders lists the orders, the default first.
func Orders() []Order { return []Order{ByPlace, ByLeft, ByRight, ByMatch} }

// A hit is sorted by the folded words of its context, packed into numbers, so that millions need
// no strings. Only hits that tie read further, up to about the width of a screen.
const (
	keyBytes    = 28
	sortedBytes = 2 * keyBytes
)

// sortKey is keyBytes of context, and then the hit's place, which keeps ties as they were.
type sortKey [4]uint64

func (k *sortKey) place() uint32 { return uint32(k[3]) }

func (k *sortKey) ties(other *sortKey) bool {
	return [3]uint64(k[:3]) == [3]uint64(other[:3]) && k[3]>>32 == other[3]>>32
}

func compareKeys(a, b sortKey) int {
	i := 0
	for i < len(a)-1 && a[i] == b[i] {
		i++
	}
	return cmp.Compare(a[i], b[i])
}

// Sorted returns hits in an order. Those with the same context stay as they were.
func Sorted(ctx context.Context, c *corpus.Corpus, hits []Hit, order Order) ([]Hit, error) {
	if order == ByPlace {
		return hits, nil
	}
	const batch = 1 << 14
	const bytesPerHit = 4 + 32 + 12 // its slot, its key and its sorted copy
	if err := work.Afford("sorting "+say.Count(len(hits), "line"), bytesPerHit*len(hits)); err != nil {
		return nil, err
	}
	s := sorter{c, hits, order}
	// One pass of a radix sort on the first two bytes makes buckets that can be sorted side by side.
	slots := make([]uint32, len(hits))
	err := work.Each(work.Stage(ctx, 0, 0.1), len(hits), batch, func(_, lo, hi int) {
		var buffer contextBuffer
		for i := lo; i < hi; i++ {
			slots[i] = uint32(binary.BigEndian.Uint16(s.context(&buffer, hits[i], 2)))
		}
	})
	if err != nil {
		return nil, err
	}
	bounds := distribute(slots)
	keys, sorted := make([]sortKey, len(hits)), make([]Hit, len(hits))
	err = work.Each(work.Stage(ctx, 0.1, 0.4), len(hits), batch, func(_, lo, hi int) {
		s.firstKeys(lo, hi, func(place int, key sortKey) { keys[slots[place]] = key })
	})
	if err != nil {
		return nil, err
	}
	err = work.Each(work.Stage(ctx, 0.4, 1), len(bounds)-1, 1, func(_, i, _ int) {
		s.sort(keys[bounds[i]:bounds[i+1]], 0)
		for at := bounds[i]; at < bounds[i+1]; at++ {
			sorted[at] = hits[keys[at].place()]
		}
	})
	return sorted, err
}

// distribute replaces each 16-bit digit by its place in a stable sort, and returns the buckets' bounds.
func distribute(digits []uint32) (bounds []uint32) {
	next := make([]uint32, 1<<16)
	for _, digit := range digits {
		next[digit]++
	}
	bounds = []uint32{0}
	for digit, size := range next {
		next[digit] = bounds[len(bounds)-1]
		if size > 0 {
			bounds = append(bounds, next[digit]+size)
		}
	}
	for i, digit := range digits {
		digits[i] = next[digit]
		next[digit]++
	}
	return bounds
}

type sorter struct {
	corpus *corpus.Corpus
	hits   []Hit
	order  Order
}

// sort orders keys that hold the context from an offset on.
func (s sorter) sort(keys []sortKey, offset int) {
	slices.SortFunc(keys, compareKeys)
	offset += keyBytes
	for len(keys) > 0 && offset < sortedBytes {
		tied := 1
		for tied < len(keys) && keys[tied].ties(&keys[0]) {
			tied++
		}
		if tied > 1 && s.readsOn(&keys[0]) {
			for i := range tied {
				keys[i] = s.key(keys[i].place(), offset)
			}
			s.sort(keys[:tied], offset)
		}
		keys = keys[tied:]
	}
}

// readsOn reports whether hits that tie on a key are to be told apart by what follows it. Looking
// that up is most of the work in a long list, which is therefore sorted by three words.
func (s sorter) readsOn(key *sortKey) bool {
	const longList, enoughWords = 200_000, 3
	words := 0
	for i := range keyBytes {
		switch byte(key[i/8] >> (56 - i%8*8)) {
		case 0:
			return false
		case ' ':
			words++
		}
	}
	return len(s.hits) <= longList || words < enoughWords
}

func (s sorter) key(place uint32, offset int) sortKey {
	var buffer contextBuffer
	return pack(s.context(&buffer, s.hits[place], offset+keyBytes)[offset:], place)
}

func pack(words []byte, place uint32) sortKey {
	number, last := binary.BigEndian.Uint64, uint64(binary.BigEndian.Uint32(words[24:]))<<32|uint64(place)
	return sortKey{number(words), number(words[8:]), number(words[16:]), last}
}

// firstKeys makes the keys of a run of hits. To the left, a hit soon meets the words that the one
// before it has read, and takes the rest of its key from there.
func (s sorter) firstKeys(lo, hi int, put func(place int, key sortKey)) {
	var buffer contextBuffer
	var known [keyBytes]byte // the words before mark
	var mark Hit
	for i := lo; i < hi; i++ {
		if s.order != ByLeft {
			put(i, s.key(uint32(i), 0))
			continue
		}
		hit := s.hits[i]
		text := s.corpus.Paragraphs[hit.Paragraph].Text[:hit.Start]
		if hit.Paragraph != mark.Paragraph || hit.Start < mark.Start {
			mark, known = Hit{Paragraph: hit.Paragraph}, [keyBytes]byte{}
		}
		near := max(int(mark.Start), len(text)-keyBytes)
		if at := strings.LastIndexByte(text[near:], ' '); at > 0 {
			space := near + at
			known = [keyBytes]byte(append(appendWordsBackwards(buffer[:0], text[mark.Start:space], keyBytes),
				known[:]...))
			mark.Start = int32(space)
		}
		put(i, pack(append(appendWordsBackwards(buffer[:0], text[mark.Start:], keyBytes), known[:]...), uint32(i)))
	}
}

type contextBuffer [3 * sortedBytes]byte

// context returns at least some bytes of the words that a hit is sorted by, with zeros after the last.
func (s sorter) context(buffer *contextBuffer, hit Hit, enough int) []byte {
	text, words := s.corpus.Paragraphs[hit.Paragraph].Text, buffer[:0]
	switch s.order {
	case ByLeft:
		words = appendWordsBackwards(words, text[:hit.Start], enough)
	case ByRight:
		words = appendWordsForwards(words, text[hit.End:], enough)
	default:
		words = appendWordsForwards(words, text[hit.Start:], enough)
	}
	for len(words) < enough {
		words = append(words, 0)
	}
	return words
}

// plainLetters folds the letters and digits of ASCII, and is 0 for every other byte.
var plainLetters = func() (letters [256]byte) {
	for b := range rune(utf8.RuneSelf) {
		if inWord(b) {
			letters[b] = byte(unicode.ToLower(b))
		}
	}
	return letters
}()

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r) }

// appendWordsForwards writes folded words, with single spaces between, until it has enough bytes.
func appendWordsForwards(words []byte, text string, enough int) []byte {
	for at, r := range text {
		switch {
		case len(words) >= enough:
			return words
		case plainLetters[text[at]] != 0:
			words = append(words, plainLetters[text[at]])
		case r >= utf8.RuneSelf && inWord(r):
			words = anySpelling.appendRune(words, r)
		case len(words) > 0 && words[len(words)-1] != ' ':
			words = append(words, ' ')
		}
	}
	return bytes.TrimSuffix(words, []byte(" "))
}

// appendWordsBackwards starts at the last word. Without spaces, each letter is a word.
func appendWordsBackwards(words []byte, text string, enough int) []byte {
	for end := len(text); len(words) < enough && end > 0; {
		start := wordStart(text, end)
		if start < end {
			words = append(anySpelling.append(words, text[start:end]), ' ')
			end = start
			continue
		}
		end--
		for end > 0 && !utf8.RuneStart(text[end]) {
			end--
		}
	}
	return words
}

// wordStart goes back over the word that ends at an offset, if one does, but no further than is sorted.
func wordStart(text string, end int) int {
	start := end
	for start > max(0, end-sortedBytes) {
		if plainLetters[text[start-1]] != 0 {
			start--
			continue
		}
		if text[start-1] < utf8.RuneSelf {
			break
		}
		r, size := utf8.DecodeLastRuneInString(text[:start])
		if !inWord(r) {
			break
		}
		start -= size
		if corpus.Unspaced(r) && !unicode.IsMark(r) {
			break
		}
	}
	return start
}
