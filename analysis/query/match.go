package query

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"upwrite/analysis/corpus"
	"upwrite/analysis/word"
)

// The most words that each open part of a query covers.
const (
	longestGap       = 10
	longestValue     = 8 // with words on both sides
	longestOpenValue = 4 // at an end of the query, where nothing says where it stops
)

func (q *Query) appendMatches(matches []Match, r *reader, most int) []Match {
	had := len(matches)
	switch {
	case q.expression != nil:
		matches = q.expression.appendMatches(matches, r, most)
	case q.sequences != nil && q.mayHold(r):
		r.readWords(q.folding)
		for at := 0; at < len(r.words) && len(matches)-had < most; at++ {
			if found, ok := q.longestAt(r, at); ok {
				matches = append(matches, found.match(r))
				at = found.end - 1
			}
		}
	}
	if len(matches) == had && len(q.literal) > 0 {
		matches = q.appendLiterals(matches, r, most)
	}
	return matches
}

// holds is appendMatches without the places, so the text of an indexed paragraph is seldom read.
func (q *Query) holds(r *reader) bool {
	if q.sequences == nil || q.literal != nil {
		return len(q.appendMatches(nil, r, 1)) > 0
	}
	r.readWords(q.folding)
	for at := range r.words {
		if _, ok := q.longestAt(r, at); ok {
			return true
		}
	}
	return false
}

func (q *Query) appendLiterals(matches []Match, r *reader, most int) []Match {
	folded, original := r.folded(q.folding), unfolder{folding: q.folding, text: r.text}
	for from := 0; most > 0; {
		at := bytes.Index(folded[from:], q.literal)
		if at < 0 {
			break
		}
		from += at + len(q.literal)
		span := original.span(from-len(q.literal), from)
		if span.Start < span.End && (!q.bounded || !insideWord(r.text, span.Start) && !insideWord(r.text, span.End)) {
			matches = append(matches, Match{span, span})
			most--
		}
	}
	return matches
}

func insideWord(text string, at int32) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	return joinsWords(before) && joinsWords(after)
}

// run is a match in word positions.
type run struct {
	sequence             sequence
	start, end           int
	valueStart, valueEnd int
	// failed has, for each gap, the first 64 ends from which the rest does not match. Without it,
	// each further gap would multiply the work.
	failed [mostGaps]uint64
}

func (q *Query) longestAt(r *reader, at int) (best run, ok bool) {
	for _, s := range q.sequences {
		if !s[0].mayBegin(r.words[at]) {
			continue
		}
		found := run{sequence: s, start: at}
		if found.follow(r, 0, at) && found.end > best.end {
			best, ok = found, true
		}
	}
	return best, ok
}

// mayBegin settles most positions of a text without the cost of follow.
func (s *step) mayBegin(word string) bool {
	if len(s.patterns) != 1 || s.patterns[0].unspaced {
		return true
	}
	return s.patterns[0].fits(word)
}

// follow matches the steps from one on at a word, and notes where they end.
func (m *run) follow(r *reader, next, at int) bool {
	if next == len(m.sequence) {
		m.end = at
		return true
	}
	step := &m.sequence[next]
	switch step.kind {
	case signStep:
		return strings.Contains(r.wordFolding.of(r.before(at)), step.sign) && m.follow(r, next+1, at)
	case gapStep:
		failed := &m.failed[m.sequence[:next].count(gapStep)]
		for end := at; end <= at+longestGap && r.sameSentence(end); end++ {
			bit := uint64(1) << (end - m.start)
			if *failed&bit == 0 && m.follow(r, next+1, end) {
				return true
			}
			*failed |= bit
		}
	case valueStep:
		return m.followValue(r, next, at)
	case wordStep:
		for i := range step.patterns {
			end := r.cover(&step.patterns[i], at)
			if end > at && m.follow(r, next+1, end) {
				return true
			}
		}
	}
	return false
}

// followValue takes the fewest words that let the rest match. At an end of the query a value is
// one word, or the run of capitalised or linked words that it is part of. At the very end, "the" and
// the like give way to the name after them: "State of New York".
func (m *run) followValue(r *reader, next, at int) bool {
	first, last := m.sequence[:next].count(wordStep) == 0, m.sequence[next:].count(wordStep) == 0
	if at == len(r.words) || !first && !r.sameSentence(at) {
		return false
	}
	end, limit := at+1, at+longestValue
	if first || last {
		limit = at + longestOpenValue
	}
	for last && end < limit && r.continuesName(end) {
		end++
	}
	if last && next == len(m.sequence)-1 && r.leadsToName(at) {
		at++
		end, limit = r.nameEnd(at), len(r.words)
		if r.leadsToName(end) && r.gaps[end] == word.Space {
			end = r.nameEnd(end + 1)
		}
	}
	for ; end <= limit && (last || r.sameSentence(end)); end++ {
		if m.follow(r, next+1, end) {
			m.valueStart, m.valueEnd = at, end
			return true
		}
		if last || first && !r.continuesName(end) {
			break
		}
	}
	return false
}

// sameSentence reports whether there is a word at a position, in the sentence of the one before.
func (r *reader) sameSentence(at int) bool { return at < len(r.words) && r.gaps[at] < word.Stop }

func (r *reader) continuesName(at int) bool {
	if !r.sameSentence(at) {
		return false
	}
	return r.gaps[at] == word.Link || r.gaps[at] == word.Space && r.capitalised(at-1) && r.capitalised(at)
}

func (r *reader) capitalised(at int) bool {
	first, _ := utf8.DecodeRuneInString(r.wordSpans()[at].Of(r.text))
	return unicode.IsUpper(first)
}

// leadsToName reports whether a word is short and in lower case, as articles and prepositions are, and
// stands just before one with a capital.
func (r *reader) leadsToName(at int) bool {
	const longest = len("the")
	if at+1 >= len(r.words) || r.gaps[at+1] != word.Space || len(r.words[at]) > longest {
		return false
	}
	first, _ := utf8.DecodeRuneInString(r.wordSpans()[at].Of(r.text))
	return unicode.IsLower(first) && r.capitalised(at+1)
}

func (r *reader) nameEnd(start int) int {
	end := start + 1
	for end < start+longestOpenValue && r.continuesName(end) {
		end++
	}
	return end
}

// cover returns where a pattern that starts at a word ends, or that word's position if it does not fit.
func (r *reader) cover(p *pattern, at int) (end int) {
	switch {
	case at == len(r.words):
		return at
	case p.fits(r.words[at]):
		return at + 1
	case !p.unspaced:
		return at
	case !p.wild:
		rest, ok := strings.CutPrefix(p.text, r.words[at])
		for end = at + 1; ok && rest != "" && end < len(r.words) && r.gaps[end] == word.Space; end++ {
			rest, ok = strings.CutPrefix(rest, r.words[end])
		}
		if ok && rest == "" {
			return end
		}
		return at
	}
	joined, limit := r.words[at], min(len(r.words), at+utf8.RuneCountInString(p.text)+longestOpenValue)
	for end = at + 1; end < limit && r.gaps[end] == word.Space; end++ {
		joined += r.words[end]
		if p.fits(joined) {
			if p.fits(joined[len(r.words[at]):]) {
				break // a leading star stays inside one word
			}
			return end + 1
		}
	}
	return at
}

func (m *run) match(r *reader) Match {
	spans := r.wordSpans()
	found := Match{Span: corpus.Span{Start: spans[m.start].Start, End: spans[m.end-1].End}}
	if first := m.sequence[0]; first.kind == signStep {
		if at := strings.LastIndex(r.before(m.start), first.sign); at >= 0 {
			found.Start = r.spanBefore(m.start).Start + int32(at)
		}
	}
	if last := m.sequence[len(m.sequence)-1]; last.kind == signStep {
		if at := strings.Index(r.before(m.end), last.sign); at >= 0 {
			found.End += int32(at + len(last.sign))
		}
	}
	found.Value = found.Span
	if m.valueEnd > 0 {
		found.Value = word.Stretch(r.text, spans[m.valueStart:m.valueEnd])
		found.Start, found.End = min(found.Start, found.Value.Start), max(found.End, found.Value.End)
	}
	return found
}
