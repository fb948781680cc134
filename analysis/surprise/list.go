package surprise

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"upwrite/analysis/word"
)

// list ranks the suspects, and leaves out those that are pieces of miscoded words. A wrong encoding
// is one fault however many words it breaks, so a few of those head the list, and the others wait
// until after the words that are likelier wrong than not.
func (p *proofreader) list(miscoded []Word) []Word {
	const leastOdds, examples = 1.0 / 256, 3
	listed := map[string]bool{}
	for _, w := range miscoded {
		for _, piece := range word.Folded(p.Split, w.Text) {
			listed[piece] = true
		}
	}
	shown := min(len(miscoded), examples)
	words, waiting := slices.Clone(miscoded[:shown]), miscoded[shown:]
	slices.SortStableFunc(p.suspects, func(a, b suspect) int { return cmp.Compare(b.odds, a.odds) })
	for _, s := range p.suspects {
		if s.odds < leastOdds {
			break
		}
		if s.odds < 1 {
			words, waiting = append(words, waiting...), nil
		}
		// Of two rare words a slip apart, only the stranger is listed.
		w := p.describe(s)
		if !listed[word.Fold(w.Text)] && (!listed[word.Fold(w.Correction)] || p.usesOf(w.Correction) > 1) {
			listed[word.Fold(w.Text)] = true
			words = append(words, w)
		}
	}
	return append(words, waiting...)
}

func (p *proofreader) usesOf(text string) int32 {
	if id, ok := p.ID(text); ok {
		return p.counts[id]
	}
	return 0
}

func (p *proofreader) describe(s suspect) Word {
	paragraph, _ := p.ParagraphAt(s.uses[0])
	w := Word{Text: p.Spellings[s.id], Paragraph: int32(paragraph), Count: int(p.counts[s.id])}
	w.Odds, w.Cause = math.Log2(s.odds), "strange spelling"
	if len(s.sources) == 0 {
		return w
	}
	best := slices.MaxFunc(s.sources, func(a, b source) int { return cmp.Compare(a.share, b.share) })
	if wrong := s.odds / (1 + s.odds); best.share < wrong/10 {
		return w
	}
	if best.slip.kind == parted {
		start, _ := p.Range(int(w.Paragraph))
		halves := p.Spans(int(w.Paragraph))[best.start-start:]
		w.Text = p.Corpus.Paragraphs[w.Paragraph].Text[halves[0].Start:halves[1].End]
	}
	w.Correction, w.Cause = inCaseOf(w.Text, p.Spellings[best.first]), best.slip.String()
	if best.slip.kind == joined {
		letters, first := []rune(w.Text), utf8.RuneCountInString(p.Vocabulary[best.first])
		w.Correction = string(letters[:first]) + " " + string(letters[first:])
	}
	return w
}

func inCaseOf(written, correction string) string {
	switch {
	case !capitalised(written):
		return strings.ToLower(correction)
	case written == strings.ToUpper(written):
		return strings.ToUpper(correction)
	}
	first, size := utf8.DecodeRuneInString(correction)
	return string(unicode.ToUpper(first)) + correction[size:]
}

func (s slip) String() string {
	meant, became := strings.TrimRight(string(s.meant[:]), "\x00"), strings.TrimRight(string(s.became[:]), "\x00")
	switch s.kind {
	case dropped:
		return meant + " dropped"
	case added, doubled:
		return became + " added"
	case joined:
		return "space dropped"
	case parted:
		return "space added"
	}
	return meant + " as " + became
}
