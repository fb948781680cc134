package value

import "math/bits"

// feature is one fact about a candidate, hashed to its place among the weights.
type feature struct {
	index    uint32
	strength float32
}

// weightBits sizes the table of weights: several times the features that a sample shows.
const weightBits = 17

// family is a kind of feature.
type family uint8

const (
	leftTokens family = iota
	rightTokens
	leftShape
	rightShape
	leftWord
	rightWord
	nearWord // on either side
	inSentence
	isForm
	isNth
	isNthFromEnd
	atOffset
	hasText
	hasShape
	hasSize
	hasFirst
	hasLast
	hasInner
	hasLead
	isCommonWord
	hasEdge // a stretch is known by its own first and last words as much as by those around it
	hasUnit // and a measure by its unit
)

// strengths says how readily each family gains weight. They were set by judgement, with what stands to the left
// above what stands to the right, and then tried on contracts, logs and injury reports.
var strengths = [...]float32{
	leftTokens: 0.8, rightTokens: 0.6, leftShape: 0.4, rightShape: 0.4, leftWord: 0.6, rightWord: 0.6, nearWord: 0.4,
	inSentence: 0.12, isForm: 1, isNth: 0.4, isNthFromEnd: 0.4, atOffset: 0.3, hasText: 1, hasShape: 0.7, hasSize: 0.5,
	hasFirst: 0.4, hasLast: 0.6, hasInner: 0.5, hasLead: 1, isCommonWord: 0.7, hasEdge: 3, hasUnit: 2,
}

// description is a candidate's features. The first few are its context: see contexts.
type description struct {
	features []feature
	context  int
	key      hash // of its value
}

// describer lists the features of a line's candidates.
type describer struct {
	line
	description
	names      *names
	candidates []candidate
}

func (d *describer) add(f family, fact hash) { d.addPart(f, fact, 1) }

func (d *describer) addPart(f family, fact hash, part float32) {
	const spread = 0x9E3779B97F4A7C15 // Fibonacci hashing
	index := uint64(emptyHash.with(hash(f)).with(fact)) * spread >> (64 - weightBits)
	d.features = append(d.features, feature{uint32(index), strengths[f] * part})
}

// general is a token's id, with all numbers alike.
func general(t token) hash {
	if t.class == digits {
		return hash(digits)
	}
	return t.id
}

// shape is a token's class, or the mark that it is.
func shape(t token) hash {
	switch t.class {
	case mark:
		return t.id
	case capitals:
		return hash(title)
	}
	return hash(t.class)
}

// describe gives the features of the nth candidate. They last until the next call.
func (d *describer) describe(nth int) description {
	c := d.candidates[nth]
	d.features = d.features[:0]
	d.describeSide(c.from-c.lead-1, -1, leftTokens, leftShape, leftWord)
	d.describeSide(c.to, 1, rightTokens, rightShape, rightWord)
	switch c.form {
	case stretchForm:
		d.add(hasEdge, general(d.tokens[c.from]))
		d.add(hasEdge, emptyHash.with(general(d.tokens[c.to-1])))
	case form(Measure):
		d.add(hasUnit, d.unit(c))
	}
	d.context = len(d.features)

	d.add(isForm, hash(c.form))
	if c.form < nameForm {
		d.describeQuantity(c)
	} else {
		d.describeText(c)
	}
	d.describeSentence(c.run)
	if c.form != stretchForm {
		const farthest = 8
		d.add(isNth, hash(min(nth, farthest)))
		d.add(isNthFromEnd, hash(min(len(d.candidates)-1-nth, farthest)))
	}
	d.add(atOffset, hash(bits.Len(uint(c.from))))
	return d.description
}

// unit is the start of a quantity's last word, which "lb" shares with "lbs".
func (d *describer) unit(c candidate) hash {
	const letters = 2
	h, n := emptyHash, 0
	for _, r := range d.word(c.to - 1) {
		if n == letters {
			break
		}
		h, n = h.with(hash(r|0x20)), n+1
	}
	return h
}

// describeQuantity passes over the spelling, which says nothing.
func (d *describer) describeQuantity(c candidate) {
	v := d.parse(c.run)
	d.key = hashOf(v.Key)
	d.add(hasText, d.key)
	d.add(hasSize, hash(bits.Len64(uint64(min(max(v.Size, 0), 1e18)))))
	if d.tokens[c.to-1].isLetters() {
		d.add(hasLast, d.unit(c))
	}
}

func (d *describer) describeText(c candidate) {
	own := d.tokens[c.from:c.to]
	last := own[len(own)-1]
	outline, previous := emptyHash, hash(0)
	for i, t := range own {
		if shape(t) != previous {
			outline = outline.with(shape(t))
		}
		previous = shape(t)
		if i > 0 && i < len(own)-1 && (t.class == mark || t.class == lower) {
			d.addPart(hasInner, t.id, 1/float32(len(own)-2))
		}
	}
	d.key = hashOf(d.parse(c.run).Key)
	d.add(hasText, d.key)
	d.add(hasShape, outline)
	d.add(hasSize, hash(bits.Len(uint(d.words(c.run)))))
	d.add(hasFirst, general(own[0]))
	d.add(hasLast, general(last))
	if c.lead > 0 {
		d.add(hasLead, d.hash(run{c.from - c.lead, c.from}))
	}
	if c.form == nameForm {
		d.add(isCommonWord, hash(min(1, d.names.cases[last.id].lower)))
	}
}

// describeSide walks away from a candidate: the tokens next to it in their order, and those further off in any.
func (d *describer) describeSide(start, step int, tokens, shapes, words family) {
	const (
		orderedTokens, orderedShapes = 3, 2
		looseWords, looseTokens      = 8, 40
		fading                       = 0.85 // for each word further off
	)
	sequence, outline := emptyHash, emptyHash
	for i := range orderedTokens {
		t := d.at(start + i*step)
		sequence, outline = sequence.with(general(t)), outline.with(shape(t))
		d.add(tokens, sequence)
		if i < orderedShapes {
			d.add(shapes, outline)
		}
	}
	part, seen := float32(1), 0
	for i := 0; i < looseTokens && seen < looseWords; i++ {
		at := start + i*step
		if at < 0 || at >= len(d.tokens) || d.endsSentence(at) {
			break
		}
		if t := d.tokens[at]; t.isLetters() {
			d.addPart(words, t.stem, part)
			d.addPart(nearWord, t.stem, part)
			part, seen = part*fading, seen+1
		}
	}
}

func (d *describer) describeSentence(r run) {
	const reach = 40 // tokens
	from, to := r.from, r.to
	for from > max(0, r.from-reach) && !d.endsSentence(from-1) {
		from--
	}
	for to < min(len(d.tokens), r.to+reach) && !d.endsSentence(to) {
		to++
	}
	for i := from; i < to; i++ {
		if t := d.tokens[i]; t.isLetters() && (i < r.from || i >= r.to) {
			d.add(inSentence, t.stem)
		}
	}
}
