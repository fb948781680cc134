package value

import "slices"

// companyForms end the name before them, over a comma: "Acme, Inc.".
var companyForms = setOf("inc", "ltd", "llc", "corp", "co", "plc", "llp", "lp", "gmbh", "ag", "limited", "incorporated",
	"sa", "nv", "bv", "na", "spa", "pc")

// names finds runs of capitalised words. It knows no names, only how a sample of the text uses its capitals.
type names struct {
	cases    table[caseCount]
	carriers table[bool] // openings that lead to a name and are no part of it, such as "State of"
	shown    table[bool] // those of them that an example leaves out
	generic  table[bool] // their first parts, which alone name nothing
	binding  table[bool] // joints, and links, that make one name of two parts: "England and Wales", "of"
	longest  int         // the most names that one example links
}

// caseCount is how often a word was written each way, where the writer had the choice.
type caseCount struct{ lower, upper int }

// newNames studies a sample. The examples show where names part.
func newNames(sample []line, examples []taught) *names {
	n := &names{cases: table[caseCount]{}, carriers: setOf(), shown: setOf(), generic: setOf(), binding: setOf(),
		longest: 1}
	for _, l := range sample {
		for i, t := range l.tokens {
			count := n.cases[t.id]
			switch {
			case t.class == lower:
				count.lower++
			case t.class == title && !l.isForcedCapital(i):
				count.upper++
			default:
				continue
			}
			n.cases[t.id] = count
		}
	}
	n.studyJoints(sample)
	for _, e := range examples {
		n.obey(e)
	}
	longest := 1
	for _, e := range examples {
		single := n.find(nil, e.line)
		for _, value := range e.values {
			inside := slices.DeleteFunc(slices.Clone(single), func(c candidate) bool { return !c.overlaps(value) })
			longest = max(longest, min(len(inside), mostLinked))
		}
	}
	n.longest = longest
	return n
}

// studyJoints goes by how an opening goes on: "State of" in many ways, and "England and" in one.
func (n *names) studyJoints(sample []line) {
	const (
		fewestWays = 3   // of a carrier, which also stands before its link more often than not
		fewestSeen = 2   // of a joint that binds,
		leastShare = 0.8 // and its share of its opening
	)
	parts, openings, ways, joints := table[int]{}, table[int]{}, table[int]{}, map[joint]int{}
	for _, l := range sample {
		own := n.parts(l)
		for i, part := range own {
			parts[l.hash(part)]++
			if j, linked := l.joint(own, i); linked {
				openings[j.opening]++
				joints[j]++
			}
		}
	}
	for j := range joints {
		ways[j.opening]++
	}
	for j, count := range joints {
		switch {
		case j.link == commaLink:
		case ways[j.opening] >= fewestWays && 2*openings[j.opening] > parts[j.first]:
			n.carriers[j.opening], n.generic[j.first], n.binding[j.link] = true, true, true
			// "Columbia" is never seen without its "District of".
			n.binding[j.whole] = count == parts[j.second]
		case count >= fewestSeen && float64(count) >= leastShare*float64(min(parts[j.first], parts[j.second])):
			n.binding[j.whole] = true
		}
	}
}

// obey parts and joins names as an example does.
func (n *names) obey(e taught) {
	parts := n.parts(e.line)
	for i, part := range parts {
		if e.holds(part) {
			delete(n.generic, e.hash(part))
		}
		j, linked := e.joint(parts, i)
		if !linked {
			continue
		}
		switch first, second := e.holds(parts[i-1]), e.holds(parts[i]); {
		case first && second:
			delete(n.carriers, j.opening)
		case first:
			delete(n.carriers, j.opening)
			delete(n.binding, j.whole)
			delete(n.binding, j.link)
		case second && (n.binding[j.whole] || n.binding[j.link]):
			n.carriers[j.opening], n.shown[j.opening] = true, true
		}
	}
}

// isForcedCapital reports whether a word has its capital from opening a sentence or from being shouted.
func (l line) isForcedCapital(i int) bool {
	return l.tokens[i].class == capitals || i == 0 || l.endsSentence(i-1) || l.at(i-1).class == digits
}

func (n *names) isProper(l line, i int) bool {
	t := l.at(i)
	if !t.isCapital() {
		return false
	}
	count := n.cases[t.id]
	if !l.isForcedCapital(i) || count.lower <= count.upper {
		return true
	}
	// A word in capitals amid lower case is part of a name, as in "between FIRST NATIONAL BANK and".
	return t.class == capitals && !l.isShouted(i)
}

// shoutedWords is the longest run of words in capitals that is taken for a name and not for a sentence.
const shoutedWords = 7

func (l line) isShouted(i int) bool {
	words := 1
	for _, step := range [...]int{-1, 1} {
		for at := i + step; at >= 0 && at < len(l.tokens) && words <= shoutedWords; at += step {
			class := l.tokens[at].class
			if class == lower || class == title {
				break
			}
			if class == capitals {
				words++
			}
		}
	}
	return words > shoutedWords || words == 1 && l.isInitial(i) && !l.is(i+1, ".")
}

func (l line) isAbbreviation(i int) bool {
	const longest = 4 // "Corp"
	t := l.at(i)
	return l.isInitial(i) || companyForms[t.id] && t.End-t.Start <= longest
}

// initials hashes "L.L.C." as "llc".
func (l line) initials(at int) hash {
	letters := ""
	for ; l.isInitial(at) && l.is(at+1, "."); at += 2 {
		letters += l.word(at)
	}
	return hashOf(letters)
}

// parts lists the longest runs of proper words that nothing parts: "New York", "People's Republic", "Acme, Inc.".
func (n *names) parts(l line) []run {
	var parts []run
	for at := 0; at < len(l.tokens); at++ {
		if !n.isProper(l, at) {
			continue
		}
		if l.tokens[at].id == theWord && n.isProper(l, at+1) {
			continue
		}
		part := run{at, at + 1}
		for part.from > 0 && l.tokens[part.from].glued && l.isWordInside(part.from-1) {
			part.from--
		}
		for next := part.to; next > 0; next = n.extend(l, part.to) {
			part.to = next
		}
		if len(parts) > 0 {
			part.from = max(part.from, parts[len(parts)-1].to)
		}
		parts = append(parts, part)
		at = part.to - 1
	}
	return parts
}

// isWordInside reports whether a token is in the same word as the one after it, as in "i-Escrow" and "3Com".
func (l line) isWordInside(i int) bool {
	t := l.at(i)
	return t.class != mark && t.class != glyph || l.is(i, "-") && t.glued && l.at(i-1).class != mark
}

// extend returns where a part that has come as far as a token goes on to, or 0.
func (n *names) extend(l line, at int) int {
	t, next := l.at(at), l.at(at+1)
	closed := l.is(at-1, ".") && companyForms[l.at(at-2).id]
	switch text := l.word(at); {
	case t.class != mark && t.class != glyph && t.glued && !closed:
		return at + 1
	case n.isProper(l, at) && (!closed || companyForms[t.id]), t.isCapital() && companyForms[t.id]:
		return at + 1
	case text == "." && t.glued && l.isAbbreviation(at-1):
		return at + 1
	case text == "," && (next.isCapital() && companyForms[next.id] || companyForms[l.initials(at+1)]):
		return at + 2
	case text == "&" && n.isProper(l, at+1):
		return at + 2
	case (text == "-" || text == "." || text == "/") && t.glued && next.glued && next.class != mark:
		return at + 2
	case (text == "'" || text == "’") && t.glued && next.glued && (n.isProper(l, at+1) || n.isProper(l, at+2)):
		return at + 2
	}
	return 0
}

// joint is two parts that a comma or some short words link, as hashes: in "State of Ohio" the first is "State",
// the link "of" and the opening "State of".
type joint struct{ first, second, link, opening, whole hash }

var commaLink = emptyHash.with(hashOf(","))

// joint describes how a part is linked to the one before it, if it is.
func (l line) joint(parts []run, nth int) (joint, bool) {
	const mostLinks, longestLink = 2, 3 // "of the"
	if nth == 0 || parts[nth].from-parts[nth-1].to > mostLinks {
		return joint{}, false
	}
	first, second := parts[nth-1], parts[nth]
	for i := first.to; i < second.from; i++ {
		t := l.tokens[i]
		comma := l.is(i, ",") && second.from-first.to == 1
		if !comma && (!t.isLetters() || t.End-t.Start > longestLink) {
			return joint{}, false
		}
	}
	return joint{
		first: l.hash(first), second: l.hash(second), link: l.hash(run{first.to, second.from}),
		opening: l.hash(run{first.from, second.from}), whole: l.hash(run{first.from, second.to}),
	}, true
}

func (l line) hash(r run) hash {
	h := emptyHash
	for _, t := range l.tokens[r.from:r.to] {
		h = h.with(t.id)
	}
	return h
}

// mostLinked is the most names that make one value.
const mostLinked = 3

// find appends each name of a line, and each few names that are linked.
func (n *names) find(found []candidate, l line) []candidate {
	var chain []candidate // of linked names, so far
	flush := func() {
		for i, c := range chain {
			if n.generic[l.hash(c.run)] {
				continue
			}
			for _, last := range chain[i:min(len(chain), i+n.longest)] {
				c.to = last.to
				found = append(found, c)
			}
		}
		chain = chain[:0]
	}
	parts := n.parts(l)
	for i, part := range parts {
		j, linked := l.joint(parts, i)
		name := candidate{run: part, form: nameForm}
		switch last := len(chain) - 1; {
		case !linked:
			flush()
			name.lead = n.lead(l, part.from)
		case n.carriers[j.opening] && (n.shown[j.opening] || !n.binding[j.whole]):
			name.lead = chain[last].lead + part.from - chain[last].from
			chain = chain[:last]
		case n.binding[j.whole] || n.binding[j.link]:
			chain[last].to = part.to
			continue
		default:
			name.lead = n.lead(l, part.from)
		}
		chain = append(chain, name)
	}
	flush()
	return found
}

// lead counts the words in lower case that only lead up to a name: "the", or "the state of".
func (n *names) lead(l line, name int) int {
	const carrierWords = 2
	lead := 0
	if name >= carrierWords && n.carriers[l.hash(run{name - carrierWords, name})] {
		lead = carrierWords
	}
	return lead + l.article(name-lead)
}
