package query

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"upwrite/analysis/corpus"
	"upwrite/analysis/word"
)

// A sequence is one way to match: brackets and bars are multiplied out when a query is read.
type sequence []step

type stepKind uint8

const (
	wordStep  stepKind = iota // a word that fits one of the patterns
	gapStep                   // ...
	valueStep                 // _
	signStep                  // no word: a sign in the punctuation at this point
)

type step struct {
	kind     stepKind
	patterns []pattern
	sign     string
}

func (s sequence) count(kind stepKind) (n int) {
	for _, step := range s {
		if step.kind == kind {
			n++
		}
	}
	return n
}

// Limits far above what anyone types, which keep a match from taking long.
const (
	mostSequences = 1024
	mostGaps      = 4
	deepest       = 16
)

// While a query is read, its signs are these private characters, and so differ from escaped ones.
const (
	anyLetters = '\uf8f0' + iota
	oneLetter
	wordBar   // between two words
	phraseBar // between spaces, or inside brackets
	opening
	closing
	ellipsis
	blank
)

var errNoWords = errors.New("the query has no words")

func parseSequences(text string, folding folding, split corpus.Splitter) ([]sequence, error) {
	p := parser{rest: markSigns(text), folding: folding, split: split}
	sequences, err := p.alternatives(0)
	if err != nil {
		return nil, err
	}
	// "how much?" is more likely a question than a pattern, so it is read both ways.
	if asked, ok := strings.CutSuffix(text, "?"); ok && !strings.HasSuffix(asked, `\`) &&
		!strings.HasSuffix(asked, "?") {
		more, _ := parseSequences(asked+`\?`, folding, split)
		sequences = append(sequences, more...)
	}
	var kept []sequence
	for _, s := range sequences {
		s = trimGaps(s)
		switch {
		case s.count(valueStep) > 1:
			return nil, errors.New("a query can have one _; write * for a word that is not the value")
		case s.count(gapStep) > mostGaps:
			return nil, fmt.Errorf("a query can have at most %d gaps", mostGaps)
		case s.count(wordStep) > 0 || s.count(valueStep) > 0 && s.count(signStep) > 0:
			kept = append(kept, s)
		}
	}
	if kept == nil {
		return nil, errNoWords
	}
	return kept, nil
}

// trimGaps drops the gaps at either end, which ask for nothing.
func trimGaps(s sequence) sequence {
	for len(s) > 0 && s[0].kind == gapStep {
		s = s[1:]
	}
	for len(s) > 0 && s[len(s)-1].kind == gapStep {
		s = s[:len(s)-1]
	}
	return s
}

// markSigns replaces the signs of the language. Brackets count only in pairs around a bar, so
// that "thirty (30) days" and "a) b" are plain text.
func markSigns(text string) []rune {
	in := []rune(strings.ReplaceAll(text, "...", "…"))
	var out []rune
	type bracket struct {
		at   int
		bars []int
	}
	var open []bracket
	spaceAt := func(i int) bool { return i < 0 || i >= len(in) || in[i] == ' ' }
	for i := 0; i < len(in); i++ {
		r := in[i]
		switch {
		case r == '\\' && i+1 < len(in):
			i++
			r = in[i]
		case anyLetters <= r && r <= blank:
			r = ' '
		case r == '*':
			r = anyLetters
		case r == '?':
			r = oneLetter
		case r == '…':
			r = ellipsis
		case r == '_':
			end := i
			for end+1 < len(in) && in[end+1] == '_' {
				end++
			}
			if !inSpacedWord(in, i-1) && !inSpacedWord(in, end+1) {
				r = blank
			} else {
				out = append(out, in[i:end]...)
			}
			i = end
		case r == '|':
			r = wordBar
			if spaceAt(i-1) || spaceAt(i+1) {
				r = phraseBar
			}
			if len(open) > 0 {
				open[len(open)-1].bars = append(open[len(open)-1].bars, len(out))
			}
		case r == '(':
			open = append(open, bracket{at: len(out)})
		case r == ')' && len(open) > 0:
			pair := open[len(open)-1]
			open = open[:len(open)-1]
			for _, bar := range pair.bars {
				out[pair.at], out[bar], r = opening, phraseBar, closing
			}
		}
		out = append(out, r)
	}
	return out
}

func inSpacedWord(text []rune, i int) bool {
	return i >= 0 && i < len(text) && (text[i] == '*' || joinsWords(text[i]))
}

type parser struct {
	rest    []rune
	folding folding
	split   corpus.Splitter
}

var errTooMany = fmt.Errorf("the query has over %d alternatives", mostSequences)

// alternatives reads up to the end, or through the closing bracket.
func (p *parser) alternatives(depth int) ([]sequence, error) {
	if depth > deepest {
		return nil, fmt.Errorf("the query has brackets more than %d deep", deepest)
	}
	var done []sequence
	current := [][]rune{nil} // the piece in hand, in each of its forms: colo(u|)r has two
	heads := []sequence{nil}
	endPiece := func() error {
		var tails []sequence
		for _, form := range current {
			tails = append(tails, p.piece(form)...)
		}
		current = [][]rune{nil}
		var err error
		heads, err = product(heads, mergeWords(tails))
		return err
	}
	for {
		r := rune(closing)
		if len(p.rest) > 0 {
			r, p.rest = p.rest[0], p.rest[1:]
		}
		var err error
		switch {
		case r == opening && p.insideWord(current[0]):
			current, err = p.endings(current)
		case r == opening:
			var group []sequence
			group, err = p.alternatives(depth + 1)
			err = errors.Join(err, endPiece())
			if err == nil {
				heads, err = product(heads, group)
			}
		case r == ' ' || r == phraseBar || r == closing:
			err = endPiece()
		default:
			for i := range current {
				current[i] = append(current[i], r)
			}
		}
		if r == phraseBar || r == closing {
			done, heads = append(done, heads...), []sequence{nil}
		}
		if len(done) > mostSequences {
			err = errTooMany
		}
		if err != nil || r == closing {
			return mergeWords(done), err
		}
	}
}

// insideWord reports whether the bracket just opened holds parts of a word, as in organi(s|z)e.
func (p *parser) insideWord(before []rune) bool {
	end := slices.Index(p.rest, closing)
	if slices.Contains(p.rest[:end], ' ') || slices.Contains(p.rest[:end], opening) {
		return false
	}
	return len(before) > 0 || end+1 < len(p.rest) && !slices.Contains([]rune{' ', closing, phraseBar}, p.rest[end+1])
}

// endings reads such a bracket, and continues each form of a piece in each of its ways.
func (p *parser) endings(forms [][]rune) ([][]rune, error) {
	end := slices.Index(p.rest, closing)
	var longer [][]rune
	for _, ending := range strings.Split(string(p.rest[:end]), string(rune(phraseBar))) {
		for _, form := range forms {
			longer = append(longer, slices.Concat(form, []rune(ending)))
		}
		if len(longer) > mostSequences {
			return nil, errTooMany
		}
	}
	p.rest = p.rest[end+1:]
	return longer, nil
}

func product(heads, tails []sequence) ([]sequence, error) {
	if len(heads)*len(tails) > mostSequences {
		return nil, errTooMany
	}
	var all []sequence
	for _, head := range heads {
		for _, tail := range tails {
			all = append(all, slices.Concat(head, tail))
		}
	}
	return all, nil
}

// mergeWords makes one step of the alternatives that are a single word.
func mergeWords(alternatives []sequence) []sequence {
	var merged []sequence
	var patterns []pattern
	for _, s := range alternatives {
		if len(s) == 1 && s[0].kind == wordStep {
			patterns = append(patterns, s[0].patterns...)
		} else {
			merged = append(merged, s)
		}
	}
	if patterns != nil {
		merged = append(merged, sequence{{patterns: patterns}})
	}
	return merged
}

// piece reads what stands between two spaces.
func (p *parser) piece(text []rune) (alternatives []sequence) {
	for _, alternative := range strings.Split(string(text), string(rune(wordBar))) {
		var s sequence
		from := 0
		for at, r := range alternative {
			if kind, ok := map[rune]stepKind{ellipsis: gapStep, blank: valueStep}[r]; ok {
				s = append(p.appendWords(s, alternative[from:at]), step{kind: kind})
				from = at + len(string(r))
			}
		}
		alternatives = append(alternatives, p.appendWords(s, alternative[from:]))
	}
	return alternatives
}

// asLetters lets a splitter see wildcards as part of a word. It moves no byte.
var asLetters = strings.NewReplacer(string(rune(anyLetters)), "xxx", string(rune(oneLetter)), "xxx")

func (p *parser) appendWords(s sequence, text string) sequence {
	plain := asLetters.Replace(text)
	split, whole := p.split, plain != text || strings.ContainsFunc(text, corpus.Unspaced)
	if whole {
		split = word.Unicode // discovered words depend on a context, which a query lacks
	}
	spans := split(nil, plain)
	from := int32(0)
	for i := 0; i < len(spans); i++ {
		span := spans[i]
		for whole && i+1 < len(spans) && spans[i+1].Start == span.End {
			i++
			span.End = spans[i].End
		}
		s = p.appendSigns(s, text[from:span.Start])
		s = append(s, step{patterns: []pattern{newPattern(span.Of(text), p.folding)}})
		from = span.End
	}
	return p.appendSigns(s, text[from:])
}

// appendSigns keeps the characters that mean something, unlike the commas and dashes that writers vary.
func (p *parser) appendSigns(s sequence, between string) sequence {
	for _, sign := range strings.FieldsFunc(p.folding.of(between), func(r rune) bool { return !isSign(r) }) {
		s = append(s, step{kind: signStep, sign: sign})
	}
	return s
}

func isSign(r rune) bool {
	return unicode.IsSymbol(r) && r != '`' && r != '´' || strings.ContainsRune("%‰#§¶@*?", r)
}

func joinsWords(r rune) bool {
	return unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) && !corpus.Unspaced(r)
}
