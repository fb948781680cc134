package lexicon

// spelling knows what words look like. It gives two opinions, which are multiplied.
//
// One is how likely a new word is to be spelt so: a model of three symbols at a time over the
// distinct words, corrected to their lengths (Mochihashi, Yamada and Ueda, 2009). The other is how
// usual it is, over all the running words, for each symbol to stand at that place in a word, and
// for a word to be that long (Chen, Chang and Pei, 2014). Lengths are kept apart for each script.
type spelling struct {
	classes []class // by symbol

	types, typeSymbols int32
	singles            []gram // by symbol
	numbers            table  // of two symbols, and of minus that number with a third
	grams              []gram // by number
	typeLengths        [classes]lengths

	tokenSymbols int32
	places       []places // by symbol
	classPlaces  [classes]places
	tokenLengths [classes]lengths
}

// gram counts where a string of one to three symbols stands in the distinct words.
type gram struct{ anywhere, first, last, whole int32 }

// lengths counts words by their length, with the total at 0.
type lengths [longestWord + 1]int32

// places counts where in a word a symbol stands.
type places [4]int32

const (
	atStart = iota
	inMiddle
	atEnd
	alone
)

func placeOf(i, length int) int {
	switch {
	case length == 1:
		return alone
	case i == 0:
		return atStart
	case i == length-1:
		return atEnd
	}
	return inMiddle
}

// The weights of what is known in general, as numbers of observations.
const (
	symbolPrior  = 1000
	contextPrior = 16
	endPrior     = 3
	placePrior   = 6
	lengthPrior  = 10
)

// The powers that the second opinion is raised to.
const (
	placeWeight  = 0.35
	lengthWeight = 0.5
)

func newSpelling(a *alphabet) spelling {
	n := len(a.texts)
	return spelling{classes: a.classes, singles: make([]gram, n), numbers: newTable(), grams: make([]gram, 1),
		places: make([]places, n)}
}

func (s *spelling) countToken(word []symbol, by int32) {
	for i, symbol := range word {
		place := placeOf(i, len(word))
		s.places[symbol][place] += by
		s.classPlaces[s.classes[symbol]][place] += by
	}
	s.tokenSymbols += by * int32(len(word))
	s.tokenLengths[s.classes[word[0]]].add(len(word), by)
}

func (s *spelling) countType(word []symbol, by int32) {
	s.types += by
	s.typeSymbols += by * int32(len(word))
	s.typeLengths[s.classes[word[0]]].add(len(word), by)
	for i, symbol := range word {
		left := len(word) - i
		s.singles[symbol].add(i == 0, left == 1, by)
		if left >= 2 {
			two := s.intern(symbol, word[i+1])
			s.grams[two].add(i == 0, left == 2, by)
			if left >= 3 {
				three := s.intern(-two, word[i+2])
				s.grams[three].add(i == 0, left == 3, by)
			}
		}
	}
}

func (s *spelling) intern(a, b int32) int32 {
	number, fresh := s.numbers.intern(a, b)
	if fresh {
		s.grams = append(s.grams, gram{})
	}
	return number
}

func (g *gram) add(first, last bool, by int32) {
	g.anywhere += by
	if first {
		g.first += by
	}
	if last {
		g.last += by
	}
	if first && last {
		g.whole += by
	}
}

func (l *lengths) add(length int, by int32) {
	l[0] += by
	l[length] += by
}

func (p *places) total() int32 { return p[atStart] + p[inMiddle] + p[atEnd] + p[alone] }

// smooth estimates a share, leaning on a prior that is worth some observations.
func smooth(part, whole int32, prior, worth float32) float32 {
	return (float32(part) + worth*prior) / (float32(whole) + worth)
}

// frequency is a symbol's share of the text.
func (s *spelling) frequency(c symbol) float32 {
	return smooth(s.places[c].total(), s.tokenSymbols, 1/float32(len(s.places)), float32(len(s.places)))
}

// endRates are the shares of distinct words that end at their first symbol, and of their symbols that end one.
func (s *spelling) endRates() (single, overall float32) {
	var singles int32
	for class := range s.typeLengths {
		singles += s.typeLengths[class][1]
	}
	return smooth(singles, s.types, 0.5, 2), smooth(s.types, s.typeSymbols, 0.5, 2)
}

// letter is the scores of a symbol after two others, for each part that it could play in a word.
type letter struct {
	// In the spelling of a new word: as its first, second or a later symbol, and what it adds
	// if the word ends there.
	first, second, later float32
	endsFirst, endsLater float32
	places               [4]float32
}

// letter scores c after a and b, which are 0 where the run starts.
func (s *spelling) letter(a, b, c symbol) letter {
	singleRate, endRate := s.endRates()
	endsFirst := func(g *gram) float32 { return smooth(g.whole, g.first, singleRate, endPrior) }
	endsLater := func(two, one *gram) float32 {
		return smooth(two.last, two.anywhere, smooth(one.last-one.whole, one.anywhere-one.first, endRate, endPrior),
			endPrior)
	}
	abNumber := s.numbers.number(a, b)
	gb, gc, ab, bc := &s.singles[b], &s.singles[c], &s.grams[abNumber], &s.grams[s.numbers.number(b, c)]
	abc := &s.grams[s.numbers.number(-abNumber, c)]

	anywhere := smooth(gc.anywhere, s.typeSymbols, s.frequency(c), symbolPrior)
	inside := smooth(gc.anywhere-gc.first, s.typeSymbols-s.types, anywhere, symbolPrior)
	afterB := smooth(bc.anywhere, gb.anywhere-gb.last, inside, contextPrior)
	l := letter{
		first:     ln(smooth(gc.first, s.types, anywhere, symbolPrior)),
		second:    ln((1 - endsFirst(gb)) * smooth(bc.first, gb.first-gb.whole, afterB, contextPrior)),
		later:     ln((1 - endsLater(ab, gb)) * smooth(abc.anywhere, ab.anywhere-ab.last, afterB, contextPrior)),
		endsFirst: ln(endsFirst(gc)),
		endsLater: ln(endsLater(bc, gc)),
	}
	own, script := &s.places[c], &s.classPlaces[s.classes[c]]
	for place := range l.places {
		usual := smooth(script[place], script.total(), 0.25, 4)
		l.places[place] = placeWeight * ln(smooth(own[place], own.total(), usual, placePrior)/usual)
	}
	return l
}

// lengthScores holds, by the script of a word's first symbol and its length, a score for a known word and one
// for a new word.
type lengthScores [classes][longestWord + 1]struct{ known, novel float32 }

func (s *spelling) scoreLengths(scores *lengthScores) {
	singleRate, endRate := s.endRates()
	for class := range scores {
		types, tokens := &s.typeLengths[class], &s.tokenLengths[class]
		prior, implied := endRate, (1-singleRate)*endRate // implied by the letters' own chances of ending
		for n := 1; n <= longestWord; n++ {
			score := &scores[class][n]
			score.known = lengthWeight * ln(smooth(tokens[n], tokens[0], prior, lengthPrior))
			score.novel = score.known
			if n > 1 {
				score.novel += ln(smooth(types[n], types[0], prior, lengthPrior) / implied)
				implied = max(implied*(1-endRate), 1e-20)
			}
			prior = max(prior*(1-endRate), 1e-20)
		}
	}
}
