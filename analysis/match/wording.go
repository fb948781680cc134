package match

import (
	"cmp"
	"context"
	"slices"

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
		if int(span.End-span.Start) == len(p.Text) {
			return wording{int32(paragraph), p.Doc, p.Text, l.index.Words(paragraph)}
		}
		return wording{int32(paragraph), p.Doc, span.Of(p.Text), l.read(span.Of(p.Text)).words}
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
		w.all = append(w.all, at(p, span))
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

// claim is a new document's text for a concept, to be compared with the concept's wordings.
type claim struct {
	document *Document
	finding  *Finding
	passages []passage // surest first
}

// passage is one paragraph's part in a claim.
type passage struct {
	paragraph int // in Document.Paragraphs
	whole     text
	suggest.Label
}

// deciding is the sentence of the paragraph that says most for its concept.
func (p passage) deciding(d *Document) text {
	return d.draft.read(d.Terms.Labels.PassageIn(p.whole.source, p.Concept).Of(p.whole.source))
}

// compare gives each claim on one concept its verdict.
func (w wordings) compare(ctx context.Context, l *Library, claims []claim) error {
	var queries [][]int32
	units := make([][]text, len(claims))
	for i, c := range claims {
		for _, p := range c.passages {
			unit := p.whole
			if len(unit.words) > longParagraph {
				unit = p.deciding(c.document)
			}
			units[i], queries = append(units[i], unit), append(queries, unit.words)
		}
	}
	known := redline.Texts{Count: len(w.all), IsNumber: l.isNumber, Words: func(i int) []int32 { return w.all[i].words }}
	finder, err := redline.NewFinder(ctx, known, queries)
	if err != nil {
		return err
	}
	searcher := finder.Searcher()
	for i, c := range claims {
		if ctx.Err() != nil {
			break
		}
		w.judge(searcher, c, units[i])
	}
	return ctx.Err()
}

// judge goes by the paragraph that departs most: a usual clause does not excuse an unusual one beside it.
func (w wordings) judge(searcher *redline.Searcher, c claim, units []text) {
	f, earlier := c.finding, int32(-1)
	if c.document.Earlier != nil {
		earlier = int32(c.document.Earlier.Doc)
	}
	f.Preferred = len(w.preferred) > 0
	var (
		worst comparison
		shown text
	)
	for k, unit := range units {
		candidates := slices.DeleteFunc(searcher.Nearest(unit.words), func(n redline.Candidate) bool {
			return w.all[n.Text].doc == earlier
		})
		next, unit := w.closest(c.document, c.passages[k], unit, candidates)
		next.status = min(next.status, Changed)
		if next.renumbered {
			next.status, next.Edits = Standard, nil // a clause's number is no part of its wording
		}
		nearer := f.Preferred && next.status == worst.status && next.Shared > worst.Shared
		if k == 0 || next.status > worst.status || nearer {
			worst, shown, f.Paragraph = next, unit, c.passages[k].paragraph
		}
	}
	f.Verdict, f.Text = [...]Verdict{Standard: Usual, Filled: Valued, Changed: Unusual}[worst.status], shown.source
	if f.Preferred || worst.status < Changed || worst.Shared >= readable {
		f.Known, f.Diff = worst.known, worst.Diff
	}
	searcher.Set(shown.words)
	f.Wording = w.count(earlier, func(words []int32) bool {
		// Likeness is at most twice the shorter's share of both.
		return float32(2*min(len(words), len(shown.words))) >= alike*float32(len(words)+len(shown.words)) &&
			searcher.Likeness(words) >= alike
	})
	if f.Verdict == Valued && len(f.Values) == 0 {
		f.Values = w.valuesIn(c.document.draft, f.Diff, earlier)
	}
}

// alike is the likeness from which two wordings read as variants of one.
const alike = 0.55

// closest compares a passage with the preferred wordings, or else with its candidates. It returns the
// text that was compared, and a comparison whose known is a paragraph of the corpus.
func (w wordings) closest(document *Document, p passage, unit text, candidates []redline.Candidate) (comparison, text) {
	d := document.draft
	source := func(i int32) string { return w.all[i].source }
	if len(w.preferred) == 0 {
		best := d.closest(unit, candidates, source)
		if best.known >= 0 {
			best.known = w.all[best.known].paragraph
		}
		return best, unit
	}
	best, shown := comparison{status: Novel, known: -1}, unit
	for _, preferred := range w.preferred {
		// A preferred sentence is compared with a sentence, and a paragraph with a paragraph.
		fitting := []text{p.whole}
		if len(p.whole.words) > longParagraph || preferred.source != d.index.Corpus.Paragraphs[preferred.paragraph].Text {
			fitting = append(fitting, p.deciding(document))
		}
		for _, t := range fitting {
			next := d.compare(preferred.source, t, candidates, source)
			if best.known < 0 || next.beats(best) {
				best, shown = next, t
				best.known = preferred.paragraph
			}
		}
	}
	return best, shown
}

// valuesIn lists the new values of a filled text, with how many documents have each in this concept.
func (w wordings) valuesIn(d *draft, diff redline.Diff, without int32) []Value {
	var values []Value
	numbering := d.cut(diff.New).Numbering()
	for _, e := range diff.Edits {
		value := d.read(e.New.Of(diff.New))
		listed := slices.ContainsFunc(values, func(v Value) bool { return v.Text == value.source })
		if listed || len(value.words) == 0 || e.Tokens.B1 <= numbering {
			continue
		}
		values = append(values, Value{Text: value.source, Rarity: w.count(without, func(words []int32) bool {
			for at := range len(words) - len(value.words) + 1 {
				if slices.Equal(words[at:at+len(value.words)], value.words) {
					return true
				}
			}
			return false
		})})
	}
	return values
}
