package match

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/redline"
	"upwrite/analysis/suggest"
	"upwrite/analysis/work"
)

// longParagraph is the words from which a paragraph is about several things, and only a concept's
// passage in it is compared. Up to there a proviso in the next sentence counts as part of the wording.
const longParagraph = 150

// wording is how a known document puts a concept.
type wording struct {
	paragraph, doc int32
	source         string
	words          []int32
	confidence     float32
}

// wordings are all the ways in which the corpus puts a concept.
type wordings struct {
	all       []wording // in reading order
	starts    []int     // where each document's begin in all
	preferred []wording
}

func (t *Terms) wordingsOf(l *Library, id concept.ID) wordings {
	var w wordings
	c := l.index.Corpus
	at := func(paragraph int, span corpus.Span) wording {
		p := c.Paragraphs[paragraph]
		source := withoutHeading(span.Of(p.Text))
		if len(source) == len(p.Text) {
			return wording{paragraph: int32(paragraph), doc: p.Doc, source: source, words: l.index.Words(paragraph)}
		}
		return wording{paragraph: int32(paragraph), doc: p.Doc, source: source, words: l.read(source).words}
	}
	members := t.Labels.Members(id, suggest.Suggested)
	slices.SortFunc(members, func(a, b suggest.Member) int { return cmp.Compare(a.Paragraph, b.Paragraph) })
	for _, member := range members {
		p := int(member.Paragraph)
		span := corpus.Span{End: int32(len(c.Paragraphs[p].Text))}
		if len(l.index.Words(p)) > longParagraph {
			span = t.Labels.Passage(p, member.Concept)
		}
		if len(w.all) == 0 || w.all[len(w.all)-1].doc != c.Paragraphs[p].Doc {
			w.starts = append(w.starts, len(w.all))
		}
		known := at(p, span)
		known.confidence = member.Confidence
		w.all = append(w.all, known)
	}
	for _, passage := range t.Labels.Tree().Concept(id).Preferred {
		p, present := c.Index(passage.Paragraph)
		if present && t.Labels.Tree().Verdict(id, passage.Paragraph) != concept.Rejected {
			w.preferred = append(w.preferred, at(p, passage.In(c.Paragraphs[p].Text)))
		}
	}
	return w
}

// count estimates how many documents have a wording that passes a test, from a sample if there are
// very many. It leaves out one document: a draft is not made usual by its own earlier version.
func (w wordings) count(without int32, test func(words []int32) bool) Rarity {
	const mostRead = 1000 // documents
	passed, read, of := 0, 0, len(w.starts)
	for _, start := range work.Evenly(w.starts, mostRead) {
		doc := w.all[start].doc
		if doc == without {
			of--
			continue
		}
		read++
		for i := start; i < len(w.all) && w.all[i].doc == doc; i++ {
			if test(w.all[i].words) {
				passed++
				break
			}
		}
	}
	return Rarity{passed * of / max(read, 1), of}
}

// sample is the surest wording of each of some documents, spread over the corpus.
func (w wordings) sample() []wording {
	const size = 60 // enough to tell the rarest fifth
	var sample []wording
	for _, start := range work.Evenly(w.starts, size) {
		surest := w.all[start]
		for i := start; i < len(w.all) && w.all[i].doc == surest.doc; i++ {
			if w.all[i].confidence > surest.confidence {
				surest = w.all[i]
			}
		}
		sample = append(sample, surest)
	}
	return sample
}

// nearest lists the wordings most like some words, but for those of one document.
func (w wordings) nearest(searcher *redline.Searcher, words []int32, without int32) []redline.Candidate {
	return slices.DeleteFunc(
		searcher.Nearest(words),
		func(c redline.Candidate) bool { return w.all[c.Text].doc == without },
	)
}

func likest(candidates []redline.Candidate) float32 {
	if len(candidates) == 0 {
		return 0
	}
	return candidates[0].Likeness
}

// heading is the start of a clause: a number such as "8.6" or "(b)", and a heading such as "Limitation of Liability.".
var heading = regexp.MustCompile(`^(?:(?:\d+(?:\.\d+)+\.?|\d+\.|\(\w{1,4}\)) +)?` +
	`(?:\p{Lu}[\pL'’-]{2,}(?:[,;]? (?:\p{Lu}[\pL'’-]*|\p{Ll}{2,3})){0,4}[.:] +(?:-{3,} +)?)?`)

// withoutHeading is a clause's own words. A short text is left whole, and so is one in capitals,
// where a first sentence would look like a heading.
func withoutHeading(source string) string {
	const shortest = 60 // bytes
	head := heading.FindString(source)
	rest := source[len(head):]
	isSentence := len(strings.Fields(head)) > 3 && head == strings.ToUpper(head)
	if len(rest) < shortest || isSentence {
		return source
	}
	return rest
}
