package lexicon

import "slices"

// A list of known words guides discovery, and does not overrule it as pins do: a dictionary has
// "a" and "an", which must not come out of every word that holds them.

// spell returns the symbols of those words that could be discovered.
func (a *alphabet) spell(words []string) (spelt [][]symbol) {
	for _, text := range words {
		var word []symbol
		for at := 0; at < len(text); {
			n := symbolLength(text[at:])
			word = append(word, a.find(text[at:at+n]))
			at += n
		}
		if len(word) > 0 && len(word) <= longestWord && slices.Min(word) >= symbol(classes) {
			spelt = append(spelt, word)
		}
	}
	return spelt
}

// favourPerLetter is what a listed word gains for each letter of a spaced script; other symbols say
// more and count twice. More helps with a complete list, and cuts up the words that a partial one lacks.
const favourPerLetter = 0.7

// list favours some words by their length, less half a symbol, so that of two ways to cover a text
// in listed words the one with fewer gains a little more.
func (m *model) list(words [][]symbol) {
	for _, word := range words {
		favour := favourPerLetter * (float32(len(word)) - 0.5)
		if m.alphabet.classes[word[0]] != spacedLetter {
			favour *= 2
		}
		id := m.intern(word)
		m.nodes[id].favour = favour
	}
}
