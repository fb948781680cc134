package prose

import (
	"strings"
	"unicode"
)

// Script is where text stands against the line.
type Script int8

// The places of text.
const (
	Level Script = iota
	Raised
	Lowered
)

const levelFigures = "0123456789+-−–=()"

var shiftedFigures = [...][]rune{Raised: []rune("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾"), Lowered: []rune("₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎")}

// Spell writes raised or lowered text so that it does not merge with what is before it into another
// number: 10⁶, 2^n, 2¹/₂. Where nothing is at stake it stays as people type it: 4th, CO2.
func (s Script) Spell(before, text string) string {
	last := lastRune(before)
	body := strings.TrimSpace(text)
	figures := strings.Trim(body, levelFigures+", ") == "" && strings.ContainsAny(body, "0123456789+-−–")
	switch {
	case s == Level || body == "":
		return text
	case s == Lowered:
		numerator := lastRune(strings.TrimRight(before, "/⁄"))
		if figures && (unicode.IsDigit(last) || unicode.Is(unicode.No, numerator)) {
			return s.shift(text)
		}
		return text
	case figures:
		return s.shift(text)
	case !unicode.IsDigit(last) || isOrdinalEnding(body) || strings.HasPrefix(text, " "):
		return text
	}
	if start := firstRune(body); unicode.IsLetter(start) || strings.ContainsRune(levelFigures, start) {
		return "^" + text
	}
	return text
}

func (s Script) shift(text string) string {
	level := []rune(levelFigures)
	return strings.Map(func(r rune) rune {
		for i, figure := range level {
			if r == figure {
				return shiftedFigures[s][i]
			}
		}
		return r
	}, text)
}

// isOrdinalEnding knows those of English, French, Spanish, Portuguese, Italian and Dutch, and the degree
// sign that typists make of a raised o.
func isOrdinalEnding(text string) bool {
	switch strings.ToLower(strings.TrimRight(text, ".,;:")) {
	case "st", "nd", "rd", "th", "d", "e", "er", "re", "ère", "ème", "eme", "es", "o", "a", "os", "as", "de", "ste":
		return true
	}
	return false
}
