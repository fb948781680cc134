package surprise

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"upwrite/analysis/corpus"
	"upwrite/analysis/query"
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
	for i := 0; i < shown && len(p.suspects) > 0; i++ {
		words[i].Odds = max(0, math.Log2(p.suspects[0].odds))
	}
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

// locate fills in the places of the words that have none yet.
func (p *proofreader) locate(words []Word) []Word {
	starting := make([][]*Word, len(p.Vocabulary))
	for i, w := range words {
		if w.ids != nil {
			starting[w.ids[0]] = append(starting[w.ids[0]], &words[i])
		}
	}
	for paragraph := range p.Corpus.Paragraphs {
		ids := p.Index.Words(paragraph)
		var spans []corpus.Span
		for at, id := range ids {
			for _, w := range starting[id] {
				if !slices.Equal(ids[at:min(len(ids), at+len(w.ids))], w.ids) {
					continue
				}
				if spans == nil {
					spans = p.Spans(paragraph)
				}
				span := corpus.Span{Start: spans[at].Start, End: spans[at+len(w.ids)-1].End}
				w.Places = append(w.Places, query.Hit{Paragraph: int32(paragraph), Span: span})
			}
		}
	}
	return words
}

// InScope keeps the words that stand in a scope, with their places there.
func InScope(scope *corpus.Scope, words []Word) (kept []Word) {
	if scope == nil {
		return words
	}
	outside := func(hit query.Hit) bool { return !scope.Has(int(hit.Paragraph)) }
	for _, w := range words {
		w.Places = slices.DeleteFunc(slices.Clone(w.Places), outside)
		if len(w.Places) > 0 {
			kept = append(kept, w)
		}
	}
	return kept
}

func (p *proofreader) usesOf(text string) int32 {
	if id, ok := p.ID(text); ok {
		return p.counts[id]
	}
	return 0
}

func (p *proofreader) describe(s suspect) Word {
	w := Word{Text: p.Spellings[s.id], ids: []int32{s.id}}
	w.Odds, w.Cause = math.Log2(s.odds), "strange spelling"
	if len(s.sources) == 0 {
		return w
	}
	best := slices.MaxFunc(s.sources, func(a, b source) int { return cmp.Compare(a.share, b.share) })
	if wrong := s.odds / (1 + s.odds); best.share < wrong/10 {
		return w
	}
	if best.slip.kind == parted {
		paragraph, within := p.ParagraphAt(best.start)
		halves := p.Spans(paragraph)[within:]
		w.Text, w.ids = p.Corpus.Paragraphs[paragraph].Text[halves[0].Start:halves[1].End],
			p.IDs[best.start:best.start+2]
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
