// Package ppm predicts the next symbol of a text from the few before it.
//
// The model is PPMC (Moffat, 1990), used as Hutchens and Alder use it: trained once, then left
// alone. A context seen n times with d different followers gives each follower its count out of
// n+d, and passes the remaining d out of n+d to the context one symbol shorter. The shorter
// context leaves out the followers already provided for (exclusion), and counts a follower once
// for each longer context that it came after (update exclusion). What the empty context passes on
// is shared equally by the symbols never seen.
package ppm

import "unicode"

// Symbol is a Unicode character, or from FirstChunk upwards a chunk added to the alphabet.
type Symbol = rune

const (
	// Start is the context of a text's first symbols. It is never predicted.
	Start Symbol = -1
	// End follows a text's last symbol.
	End Symbol = '\n'
	// FirstChunk is the lowest symbol that is not a character.
	FirstChunk Symbol = unicode.MaxRune + 1

	// MaxOrder is the longest context. Memory grows with it, and prediction stops improving sooner.
	MaxOrder = 8
)

// Sequence is a run of texts, each led by MaxOrder of Start and followed by End.
type Sequence []Symbol

// Begin opens a text.
func (s Sequence) Begin() Sequence {
	for range MaxOrder {
		s = append(s, Start)
	}
	return s
}

// Append adds a whole text.
func (s Sequence) Append(text string) Sequence {
	s = s.Begin()
	for _, r := range text {
		s = append(s, r)
	}
	return append(s, End)
}
