package chunk

import (
	"slices"
	"strings"
	"unicode/utf8"

	"upwrite/analysis/ppm"
)

// alphabet is the chunks that have become symbols, in a trie over their bytes.
type alphabet struct {
	chunks  []string
	next    map[uint32]uint32 // by node and byte
	symbols []ppm.Symbol      // by node: the chunk that ends there, or 0
}

func newAlphabet() *alphabet { return &alphabet{next: map[uint32]uint32{}, symbols: []ppm.Symbol{0}} }

func (a *alphabet) add(chunk string) {
	node := uint32(0)
	for i := range len(chunk) {
		edge := node<<8 | uint32(chunk[i])
		node = a.next[edge]
		if node == 0 {
			node = uint32(len(a.symbols))
			a.next[edge], a.symbols = node, append(a.symbols, 0)
		}
	}
	a.symbols[node] = ppm.FirstChunk + ppm.Symbol(len(a.chunks))
	a.chunks = append(a.chunks, chunk)
}

// longest is the longest symbol that a text starts with, and its length in bytes.
func (a *alphabet) longest(text string) (symbol ppm.Symbol, size int) {
	symbol, size = utf8.DecodeRuneInString(text)
	node := uint32(0)
	for i := range len(text) {
		node = a.next[node<<8|uint32(text[i])]
		if node == 0 {
			break
		}
		if a.symbols[node] != 0 {
			symbol, size = a.symbols[node], i+1
		}
	}
	return symbol, size
}

// inside is the symbol of a byte that does not start one.
const inside ppm.Symbol = -2

// part is some paragraphs, each followed by ppm.End, parsed from the left by longest match.
type part struct {
	text    string
	symbols []ppm.Symbol // by byte
	order   int
	count   func(symbols []ppm.Symbol, times int32) // hears of every change
	// places lists the offsets of the text by the bucket of what starts there, so that a chunk is found without a scan.
	places, buckets []int32
}

const bucketCount = 1 << 16

// bucketOf sorts a text by its first two characters.
func bucketOf(text string) int {
	first, size := utf8.DecodeRuneInString(text)
	second, _ := utf8.DecodeRuneInString(text[size:])
	return int(first*251+second) % bucketCount
}

func newPart(texts []string, order int, count func([]ppm.Symbol, int32)) *part {
	p := &part{text: strings.Join(texts, string(ppm.End)) + string(ppm.End), order: order, count: count}
	p.symbols, p.buckets = slices.Repeat([]ppm.Symbol{inside}, len(p.text)), make([]int32, bucketCount+1)
	for at, r := range p.text {
		p.symbols[at] = r
		p.buckets[bucketOf(p.text[at:])+1]++
	}
	for bucket := range bucketCount {
		p.buckets[bucket+1] += p.buckets[bucket]
	}
	p.places = make([]int32, p.buckets[bucketCount])
	free := slices.Clone(p.buckets)
	for at := range p.text {
		bucket := bucketOf(p.text[at:])
		p.places[free[bucket]] = int32(at)
		free[bucket]++
	}
	count(p.sequence(), 1)
	return p
}

func (p *part) sequence() ppm.Sequence {
	seq := make(ppm.Sequence, 0, len(p.text)).Begin()
	for _, symbol := range p.symbols {
		if symbol != inside {
			seq = append(seq, symbol)
		}
		if symbol == ppm.End {
			seq = seq.Begin()
		}
	}
	return seq
}

func (p *part) firstRune(at int) rune {
	r, _ := utf8.DecodeRuneInString(p.text[at:])
	return r
}

// next is where the symbol after the one at an offset starts.
func (p *part) next(at int) int {
	for at++; at < len(p.symbols) && p.symbols[at] == inside; {
		at++
	}
	return at
}

// upwrite brings the parse up to date with a chunk that has just joined the alphabet. It can only
// differ from a place where a symbol starts and the chunk is a longer match.
func (p *part) upwrite(chunk string, a *alphabet) {
	var before, after []ppm.Symbol
	bucket := bucketOf(chunk)
	for _, place := range p.places[p.buckets[bucket]:p.buckets[bucket+1]] {
		at := int(place)
		if !strings.HasPrefix(p.text[at:], chunk) || p.symbols[at] == inside || p.next(at) >= at+len(chunk) {
			continue
		}
		before = p.history(before[:0], at)
		after = append(after[:0], before...)
		// Parse until the old parse and the new start a symbol at the same place again.
		end := at
		for inStep := false; !inStep; inStep = p.symbols[end] != inside {
			symbol, size := a.longest(p.text[end:])
			for i := end; i < end+size; i++ {
				if p.symbols[i] != inside {
					before, p.symbols[i] = append(before, p.symbols[i]), inside
				}
			}
			p.symbols[end], after, end = symbol, append(after, symbol), end+size
		}
		// The next few symbols stay, but their contexts have changed.
		for range p.order {
			before, after = append(before, p.symbols[end]), append(after, p.symbols[end])
			if p.symbols[end] == ppm.End {
				break
			}
			end = p.next(end)
		}
		p.count(before, -1)
		p.count(after, 1)
	}
}

// history appends the context of the symbol at an offset.
func (p *part) history(symbols []ppm.Symbol, at int) []ppm.Symbol {
	for at--; len(symbols) < p.order; {
		switch {
		case at < 0 || p.symbols[at] == ppm.End:
			symbols = append(symbols, ppm.Start)
		case p.symbols[at] == inside:
			at--
		default:
			symbols, at = append(symbols, p.symbols[at]), at-1
		}
	}
	slices.Reverse(symbols)
	return symbols
}
