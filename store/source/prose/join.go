package prose

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Joiner puts wrapped lines back together. The zero Joiner keeps every hyphen.
type Joiner struct {
	words      map[string]int // how often each word stands whole, in small letters
	hyphenated bool           // the text breaks words at line ends
}

// NewJoiner learns from a document's lines which hyphens at line ends belong to their words.
// Typeset says whether to expect broken words where the lines give no sign either way.
func NewJoiner(lines []string, typeset bool) Joiner {
	var broken [][2]string
	for i := 1; i < len(lines); i++ {
		if head, tail, ok := halves(lines[i-1], lines[i]); ok {
			broken = append(broken, [2]string{head, tail})
		}
	}
	// Text that a machine hyphenates has a broken word every few lines.
	if len(broken) == 0 || !typeset && len(broken) < len(lines)/50 {
		return Joiner{}
	}
	j := Joiner{words: map[string]int{}}
	inner := 0
	for _, line := range lines {
		inner += strings.Count(strings.TrimSuffix(line, "-"), "-")
		for word := range strings.FieldsFuncSeq(strings.ToLower(line), func(r rune) bool { return !inWord(r) }) {
			j.words[word]++
		}
	}
	for _, pair := range broken {
		j.words[pair[1]]--
	}
	solid, compound := 0, 0
	for _, pair := range broken {
		if j.words[pair[0]+pair[1]] > 0 {
			solid++
		} else if j.words[pair[0]+"-"+pair[1]] > 0 {
			compound++
		}
	}
	// Only a few of a text's own hyphens happen to fall at the end of a line.
	j.hyphenated = solid > compound || typeset && solid == compound && 2*len(broken) > inner
	return j
}

func inWord(r rune) bool { return r == '-' || unicode.IsLetter(r) || unicode.IsMark(r) }

// halves returns, in small letters, the parts of a word that a hyphen divides between two lines.
func halves(line, next string) (head, tail string, ok bool) {
	line, ok = strings.CutSuffix(line, "-")
	before, after := lastRune(line), firstRune(next)
	if !ok || !unicode.IsLetter(before) || !unicode.IsLetter(after) ||
		unicode.IsUpper(before) != unicode.IsUpper(after) {
		return "", "", false
	}
	head = line[len(strings.TrimRightFunc(line, inWord)):]
	tail = next[:len(next)-len(strings.TrimLeftFunc(next, inWord))]
	return strings.ToLower(head), strings.ToLower(tail), true
}

// breaksWord reports whether the hyphen that ends a line is only there for the break.
func (j Joiner) breaksWord(line, next string) bool {
	head, tail, ok := halves(line, next)
	if !ok {
		return false
	}
	if solid, compound := j.words[head+tail], j.words[head+"-"+tail]; solid+compound > 0 {
		return solid > compound
	}
	const shortestWord = 3
	bothWords := j.words[head] > 0 && j.words[tail] > 0 && min(len(head), len(tail)) >= shortestWord
	return j.hyphenated && !bothWords && utf8.RuneCountInString(head) > 1
}

// Join makes one text of lines that have no space at either end.
func (j Joiner) Join(lines []string) string {
	if len(lines) == 1 {
		return lines[0]
	}
	size := 0
	for _, line := range lines {
		size += len(line) + 1
	}
	var text strings.Builder
	text.Grow(size)
	for i, line := range lines {
		switch {
		case i == len(lines)-1:
			text.WriteString(line)
		case j.breaksWord(line, lines[i+1]):
			text.WriteString(line[:len(line)-1])
		case strings.HasSuffix(line, "\u00ad"):
			text.WriteString(strings.TrimSuffix(line, "\u00ad"))
		default:
			text.WriteString(line)
			if needsSpace(line, lines[i+1]) {
				text.WriteByte(' ')
			}
		}
	}
	return text.String()
}

// needsSpace reports whether the break between two lines took the place of a space.
func needsSpace(line, next string) bool {
	before, after := lastRune(line), firstRune(next)
	if unspaced(before) || unspaced(after) {
		foreign := func(r rune) bool { return !unspaced(r) && (unicode.IsLetter(r) || unicode.IsDigit(r)) }
		return (foreign(before) || foreign(after)) && (setsOff(line) || setsOff(next))
	}
	if !strings.Contains(line, " ") && strings.ContainsFunc(line, unspaced) {
		return false
	}
	if rest, ok := strings.CutPrefix(next, "--"); ok && unicode.IsLetter(firstRune(rest)) {
		return false
	}
	undashed := strings.TrimRight(line, "-‐—–")
	return undashed == line || undashed == "" || lastRune(undashed) == ' '
}

// setsOff reports whether a line has a space between an unspaced script and another, as some writers do.
func setsOff(line string) bool {
	for i, r := range line {
		if r == ' ' && unspaced(lastRune(line[:i])) != unspaced(firstRune(line[i+1:])) {
			return true
		}
	}
	return false
}

// Abuts reports whether a narrow gap between two pieces of a line is only the spacing of Chinese
// or Japanese type.
func Abuts(left, right string) bool {
	before, after := lastRune(left), firstRune(right)
	return isWide(before) && unspaced(before) || isWide(after) && unspaced(after)
}

// Unwrap makes one line of a text whose line ends mean nothing.
func Unwrap(text string) string {
	if !strings.Contains(text, "\n") {
		return text
	}
	var lines []string
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line != "" {
			lines = append(lines, line)
		}
	}
	return Joiner{}.Join(lines)
}
