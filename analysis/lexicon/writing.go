package lexicon

import (
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"

	"upwrite/analysis/corpus"
	"upwrite/analysis/word"
	"upwrite/analysis/work"
)

// writing is how a corpus is written, as far as that decides where words are looked for.
// It is judged from the text, and saved with the words.
type writing struct {
	// Spaceless is set when scripts that normally have spaces, such as Latin, lack them here.
	Spaceless bool
	// Segmented is set when scripts that normally lack spaces have them between their words here.
	Segmented bool
	// In a phonetic alphabet "D" is not "d", and "&" or "6" may be a vowel. Cased is set if capitals
	// are letters of their own, and Letters holds the digits and signs that are.
	Cased   bool
	Letters string
}

// classOf is the class of a character in this writing.
func (w *writing) classOf(r rune) class {
	c := classOf(r)
	if c == nonLetter && w.Letters != "" && strings.ContainsRune(w.Letters, r) {
		return spacedLetter
	}
	return c
}

// survey judges paragraphs from all over a corpus, and takes their census.
func survey(c *corpus.Corpus) (writing, census) {
	const paragraphs, bytes = 4000, 1 << 19
	picked := work.Evenly(c.Paragraphs, paragraphs)
	var total census
	var bare [][]rune // the paragraphs without a space
	for _, paragraph := range picked {
		text := paragraph.Text[:min(len(paragraph.Text), bytes/len(picked))]
		total.add(text)
	}
	w := writing{Segmented: total.segmented(len(picked))}
	// Short lines must nearly all be bare, or the headings of a book would do.
	nearlyBare := 5*total.spaces < len(picked) && total.spacedLetters > total.unspacedLetters
	if !nearlyBare && !total.crowdedEnough() {
		return w, total
	}
	const enough = 60_000 // characters, to tell a letter from a sign
	room := enough
	for at := range scattered(len(picked)) {
		text := picked[at].Text
		text = text[:min(len(text), room)]
		if text != "" && !hasSpaces(text) {
			bare = append(bare, []rune(text))
			room -= len(text)
		}
	}
	w.Spaceless = total.crowdedEnough() || areUtterances(bare)
	if w.Spaceless {
		w.Cased = capitalsAreLetters(bare)
		w.Letters = signsThatAreLetters(bare, w.Cased)
	}
	return w, total
}

// areUtterances tells lines of several words run together from a list of words, paths, codes or records.
func areUtterances(lines [][]rune) bool {
	seen := map[string]bool{}
	lines = slices.DeleteFunc(slices.Clone(lines), func(line []rune) bool {
		repeated := seen[string(line)]
		seen[string(line)] = true
		return repeated || len(line) < gramLength
	})
	// Under one in fifty of a dictionary's words is so long, and a fifth of children's utterances.
	const longLine, leastLong = 15, 0.07
	long := 0.0
	for _, line := range lines {
		if len(line) >= longLine {
			long++
		}
	}
	return long > leastLong*float64(len(lines)) && !areRecords(lines) && madeOfWords(lines)
}

// areRecords reports whether some sign stands the same number of times inside nearly every line.
func areRecords(lines [][]rune) bool {
	type use struct {
		sign  rune
		times int
	}
	holders := map[use]int{}
	for _, line := range lines {
		times := map[rune]int{}
		for _, r := range line[:len(line)-1] {
			if classOf(r) == nonLetter {
				times[r]++
			}
		}
		for sign, n := range times {
			holders[use{sign, n}]++
			if holders[use{sign, n}] > max(3, len(lines)*4/5) {
				return true
			}
		}
	}
	return false
}

// gramLength is that of the strings that madeOfWords compares.
const gramLength = 4

// madeOfWords reports whether strings recur in some distinct lines far more than by chance, as they
// do not in random codes, and whether what opens a line stands inside others too, as it does not in paths.
func madeOfWords(lines [][]rune) bool {
	const (
		leastRepeat = 4   // times chance; codes have under 2, and languages over 10
		leastInside = 0.3 // utterances of three words have a half
		fewLines    = 20  // are too few for their openings to tell
	)
	type gram [gramLength]rune
	uses, opens, singles := map[gram]float64{}, map[gram]float64{}, map[rune]float64{}
	var all, matches, chance float64
	lines = slices.Clone(lines)
	for i := range lines {
		line := []rune(word.Fold(string(lines[i])))
		lines[i] = line
		opens[gram(line)]++
		for at := range len(line) - gramLength + 1 {
			matches += uses[gram(line[at:])]
			chance += singles[line[at]]
			uses[gram(line[at:])]++
			singles[line[at]]++
			all++
		}
	}
	var inside, judged float64
	for _, line := range lines {
		if others := uses[gram(line)] - 1; others > 0 {
			inside += (uses[gram(line)] - opens[gram(line)]) / others
			judged++
		}
	}
	pairs := all * (all - 1) / 2
	const luck = 20 // matches, which a very short text may have by accident
	return matches > leastRepeat*pairs*math.Pow(chance/pairs, gramLength)+luck &&
		(len(lines) < fewLines || inside > leastInside*judged)
}

// capitalsAreLetters reports whether capitals stand anywhere in a line. Where they mark the start of
// a word, they open many lines and close hardly any.
func capitalsAreLetters(lines [][]rune) bool {
	var letters, capitals, steps, first, last, counted float64
	for _, line := range lines {
		line = slices.DeleteFunc(slices.Clone(line), func(r rune) bool { return !unicode.IsLetter(r) })
		for at, r := range line {
			if !unicode.IsUpper(r) {
				continue
			}
			capitals++
			switch {
			case at == 0:
				first++
			case unicode.IsLower(line[at-1]):
				steps++
			}
			if at == len(line)-1 {
				last++
			}
		}
		letters += float64(len(line))
		counted++
	}
	const fewestSteps, mostFirst, leastLast = 0.01, 2.5, 0.25
	usual := counted * capitals / max(letters, 1) // lines that would open, or close, with one by chance
	// A few long lines say nothing by their ends, so each side is given that much.
	const doubt = 2
	return steps > fewestSteps*letters && first < mostFirst*usual+doubt && last > leastLast*usual+doubt
}

// signsThatAreLetters lists the digits and signs that stand inside words. There are none unless they
// come so thickly, marks of punctuation apart, that words could not fit between them.
func signsThatAreLetters(lines [][]rune, cased bool) string {
	isSign := func(r rune) bool { return classOf(r) == nonLetter && !unicode.IsSpace(r) && !unicode.IsMark(r) }
	if !slices.ContainsFunc(lines, func(line []rune) bool { return slices.ContainsFunc(line, isSign) }) {
		return ""
	}
	habits := habitsOf(lines)
	var gain, letters float64
	for _, r := range slices.Sorted(maps.Keys(habits)) {
		if h := habits[r]; classOf(r) != nonLetter {
			gain += h.bridges
			letters += h.uses
		}
	}
	var signs []rune
	amongLetters := 0.0
	for _, r := range slices.Sorted(maps.Keys(habits)) {
		h := habits[r]
		if isSign(r) && !h.punctuates(gain/letters) {
			signs = append(signs, r)
			amongLetters += h.afterLetter
		}
	}
	// Contracts have one for every 70 letters, and phonetic alphabets one for every 7 or fewer. Where
	// capitals are letters already, it takes less to show that signs are.
	least := 1.0 / 22
	if cased {
		least = 1.0 / 100
	}
	if amongLetters < least*letters {
		return ""
	}
	return string(signs)
}

// habit is how a character is used. Each field is a sum over its uses.
type habit struct {
	uses, afterLetter, endsLine float64
	// sameBefore and sameAfter are the chances that another use has the same neighbour on that side.
	sameBefore, sameAfter float64
	// bridges is how much likelier the same one is to come after, among the uses with the same one before.
	bridges float64
}

// punctuates reports whether a sign mostly ends lines, or stands between any two characters with
// nothing to link them, as a comma does. Usual is how far the text's letters bridge.
func (h *habit) punctuates(usual float64) bool {
	const fewUses, bound, leastBridging = 100, 0.3, 0.2
	free := max(h.sameBefore, h.sameAfter) < bound*h.uses
	return 2*h.endsLine > h.uses || h.uses >= fewUses && free && h.bridges < leastBridging*usual*h.uses
}

func habitsOf(lines [][]rune) map[rune]*habit {
	const edge = '\n'
	type pair [2]rune
	triples, befores, afters := map[[3]rune]float64{}, map[pair]float64{}, map[pair]float64{}
	habits := map[rune]*habit{}
	each := func(visit func(before, r, after rune)) {
		for _, line := range lines {
			padded := slices.Concat([]rune{edge}, line, []rune{edge})
			for at := range line {
				visit(padded[at], padded[at+1], padded[at+2])
			}
		}
	}
	each(func(before, r, after rune) {
		triples[[3]rune{before, r, after}]++
		befores[pair{before, r}]++
		afters[pair{r, after}]++
		if habits[r] == nil {
			habits[r] = new(habit)
		}
		habits[r].uses++
	})
	each(func(before, r, after rune) {
		h, alike := habits[r], befores[pair{before, r}]-1
		sameAfter := (afters[pair{r, after}] - 1) / max(h.uses-1, 1)
		h.sameBefore += alike / max(h.uses-1, 1)
		h.sameAfter += sameAfter
		if alike > 0 {
			h.bridges += (triples[[3]rune{before, r, after}]-1)/alike - sameAfter
		}
		if classOf(before) != nonLetter {
			h.afterLetter++
		}
		if after == edge {
			h.endsLine++
		}
	})
	return habits
}
