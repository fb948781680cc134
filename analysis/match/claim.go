package match

import (
	"context"
	"slices"

	"upwrite/analysis/redline"
	"upwrite/analysis/suggest"
)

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
	return d.draft.read(withoutHeading(d.Terms.Labels.PassageIn(p.whole.source, p.Concept).Of(p.whole.source)))
}

// body is the paragraph without its number and heading.
func (p passage) body(d *Document) text { return d.draft.read(withoutHeading(p.whole.source)) }

// compare gives each claim on one concept its verdict.
func (w wordings) compare(ctx context.Context, l *Library, claims []claim) error {
	var queries [][]int32
	units := make([][]text, len(claims))
	for i, c := range claims {
		for _, p := range c.passages {
			var unit text
			if len(p.whole.words) > longParagraph {
				unit = p.deciding(c.document)
			} else {
				unit = p.body(c.document)
			}
			units[i], queries = append(units[i], unit), append(queries, unit.words)
		}
	}
	sample := w.sample()
	for _, known := range sample {
		queries = append(queries, known.words)
	}
	known := redline.Texts{
		Count:    len(w.all),
		IsNumber: l.isNumber,
		Words:    func(i int) []int32 { return w.all[i].words },
	}
	finder, err := redline.NewFinder(ctx, known, queries)
	if err != nil {
		return err
	}
	searcher := finder.Searcher()
	// How near each known document comes to the others says how near a new one can be expected to.
	nearness := make([]float32, len(sample))
	for i, known := range sample {
		nearness[i] = likest(w.nearest(searcher, known.words, known.doc))
	}
	for i, c := range claims {
		if ctx.Err() != nil {
			break
		}
		w.judge(searcher, c, units[i], nearness)
	}
	return ctx.Err()
}

const (
	// touched is the share of its words from which a text is a known wording that someone has edited.
	// A "not" is such an edit, so it is unusual however near it stays.
	touched = 0.85
	// rarest is the share of known documents that must be nearer to the others for a wording to be unusual.
	rarest = 0.8
	// fewWordings is the number of documents below which they say nothing of how much a concept's wording varies.
	fewWordings = 10
)

// judge goes by the paragraph that departs most: a usual clause does not excuse an unusual one beside it.
func (w wordings) judge(searcher *redline.Searcher, c claim, units []text, nearness []float32) {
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
		candidates := w.nearest(searcher, unit.words, earlier)
		next, unit := w.closest(c.document, c.passages[k], unit, candidates)
		nearer := 0
		for _, likeness := range nearness {
			if likeness > likest(candidates) {
				nearer++
			}
		}
		rarity, verdict := float64(nearer)/float64(max(1, len(nearness))), Reworded
		switch {
		case next.status == Standard || next.renumbered:
			verdict, next.Edits = Usual, nil
		case next.status == Filled:
			verdict = Valued
		// Only the surest paragraph is held to the sample, which has only each document's surest.
		case f.Preferred || next.Shared >= touched || k == 0 && (rarity >= rarest || len(nearness) < fewWordings):
			verdict = Unusual
		}
		closer := f.Preferred && verdict == f.Verdict && next.Shared > worst.Shared
		if k == 0 || verdict < f.Verdict || closer {
			worst, shown = next, unit
			f.Verdict, f.Paragraph, f.Rarer, f.Chance = verdict, c.passages[k].paragraph, rarity,
				c.passages[k].Confidence
		}
	}
	f.Text = shown.source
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
		fitting := []text{p.body(document)}
		isPart := preferred.source != withoutHeading(d.index.Corpus.Paragraphs[preferred.paragraph].Text)
		if isPart || len(p.whole.words) > longParagraph {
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
