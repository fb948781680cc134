package prose

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"upwrite/analysis/corpus"
)

func firstRune(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

func lastRune(text string) rune {
	r, _ := utf8.DecodeLastRuneInString(text)
	return r
}

func isStop(r rune) bool {
	if r < utf8.RuneSelf {
		return r == '.' || r == '?' || r == '!'
	}
	return r == '…' || unicode.Is(unicode.Sentence_Terminal, r)
}

// EndsSentence reports whether text ends with a full stop or the like, closing quotes apart.
func EndsSentence(text string) bool {
	return isStop(lastRune(strings.TrimRight(text, `"')]_*”’»」』）`)))
}

// EndsClause reports whether text ends as a sentence does, or as what comes before a list's item does.
func EndsClause(text string) bool {
	return EndsSentence(text) || strings.ContainsRune(":;：；", lastRune(text))
}

// Continues reports whether text starts as the rest of a sentence does: with a small letter that
// is not a list's marker.
func Continues(text string) bool { return unicode.IsLower(firstRune(text)) && !StartsItem(text) }

const bullets = "•◦▪‣●○■・\uf0b7\uf0a7"

// StartsBullet reports whether text starts with a sign that has no use but to mark a list's item.
func StartsBullet(text string) bool { return strings.ContainsRune(bullets, firstRune(text)) }

// StartsItem reports whether text starts with a list's marker, such as •, -, 3., 4.2, (b) or iv).
func StartsItem(text string) bool {
	const longestMarker = 10
	if StartsBullet(text) {
		return true
	}
	end := strings.IndexAny(text[:min(len(text), longestMarker)], " \t\u00a0")
	if end <= 0 {
		return false
	}
	marker := text[:end]
	label := strings.TrimRight(strings.TrimPrefix(marker, "("), ".)")
	switch {
	case marker == "-" || marker == "*" || marker == "–":
		return true
	case label == "":
		return false
	case strings.Trim(label, "0123456789.") == "":
		return strings.Contains(marker, ".") && len(label) != 4 || strings.Contains(label, ".") ||
			lastRune(marker) == ')'
	default:
		return strings.ContainsRune(".)", lastRune(marker)) && (len(label) == 1 || strings.Trim(label, "ivxIVX") == "")
	}
}

// unspaced extends corpus.Unspaced to the punctuation of those scripts.
func unspaced(r rune) bool {
	return r >= utf8.RuneSelf && (corpus.Unspaced(r) || '\u3001' <= r && r <= '\u30ff' || '\uff01' <= r &&
		r <= '\uff9f')
}

// isWide reports whether a character takes two columns, which is how East Asian text is wrapped.
func isWide(r rune) bool {
	return '\u2e80' <= r && r <= '\ud7a3' || '\uf900' <= r && r <= '\uff60' || r >= 0x20000
}

// columns measures a line as an editor does. Past any width of wrapping it stops being exact.
func columns(text string) int {
	if len(text) > 4*widestWrap {
		return len(text)
	}
	width := 0
	for _, r := range text {
		width++
		if isWide(r) {
			width++
		}
	}
	return width
}

// firstWord measures the least of a line that could have been moved to the line before.
func firstWord(text string) int {
	const longestWord = 40
	width := 0
	for _, r := range text {
		if r == ' ' || width == longestWord {
			break
		}
		if isWide(r) && unspaced(r) {
			return width + 2
		}
		width++
	}
	return width
}

// IsPageNumber reports whether a line is a number such as 12, - 12 -, xii, A-3 or Page 3 of 10.
func IsPageNumber(text string) bool {
	if len(text) > 24 {
		return false
	}
	if bare := strings.Trim(text, "-–— "); bare != "" && strings.Trim(bare, "ivx") == "" {
		return true
	}
	letters, digits := 0, 0
	for _, r := range text {
		if unicode.IsLetter(r) {
			letters++
		} else if unicode.IsDigit(r) {
			digits++
		}
	}
	return digits > 0 && digits <= 6 && letters <= 8 && !EndsSentence(text)
}

// Undigited is a line without its digits and spaces: what stays the same in a running header.
func Undigited(text string) string {
	kept := make([]byte, 0, len(text))
	for _, b := range []byte(text) {
		if b > ' ' && (b < '0' || b > '9') {
			kept = append(kept, b)
		}
	}
	return string(kept)
}
