package match

import (
	"cmp"
	"context"
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/structure"
	"upwrite/analysis/suggest"
	"upwrite/analysis/work"
)

// Assess gives matched documents their concepts, their closest structures and their findings.
func (l *Library) Assess(ctx context.Context, terms *Terms, documents []Document) error {
	claims := make([][]claim, len(documents))
	quiet := work.Stage(ctx, 0, 0)
	err := work.Each(work.Stage(ctx, 0, 0.6), len(documents), 1, func(_, i, _ int) {
		documents[i].Terms = terms
		claims[i] = documents[i].assess(quiet)
	})
	if err != nil {
		return err
	}
	// Each concept's known wordings are gathered once, for all the documents that have it.
	var steps []structure.Step
	byStep := map[structure.Step][]claim{}
	for _, c := range slices.Concat(claims...) {
		if byStep[c.finding.Step] == nil {
			steps = append(steps, c.finding.Step)
		}
		byStep[c.finding.Step] = append(byStep[c.finding.Step], c)
	}
	quiet = work.Stage(ctx, 0.6, 0.6)
	err = work.Each(work.Stage(ctx, 0.6, 1), len(steps), 1, func(_, i, _ int) {
		_ = terms.wordingsOf(l, terms.Concept(steps[i])).compare(quiet, l, byStep[steps[i]]) // it fails only with ctx
	})
	for _, d := range documents {
		sortFindings(d.findings)
	}
	return err
}

// assess reads one document, and returns the concepts that it has, whose wording is yet to be judged.
func (d *Document) assess(ctx context.Context) []claim {
	if d.Terms.ByClusters() {
		d.placeByClusters()
		return nil
	}
	readings := make([]reading, len(d.Paragraphs))
	err := work.Each(ctx, len(readings), 32, func(_, lo, hi int) {
		for i := lo; i < hi; i++ {
			readings[i] = d.label(&d.Paragraphs[i])
		}
	})
	if err != nil {
		return nil
	}
	steps, judged := make([][]structure.Step, len(readings)), make([]suggest.Reading, len(readings))
	for i, r := range readings {
		judged[i] = r.Reading
		for _, label := range r.held {
			steps[i] = append(steps[i], d.Terms.StepOf(label.Concept))
		}
	}
	d.Placing, d.isPassage = d.Terms.Place(steps), 2*d.Count(Novel) < len(d.Paragraphs)
	var passages [][]passage
	for _, e := range d.Terms.Expectations(d.Placing, d.isPassage) {
		f, held := d.find(e, readings, judged)
		if f.Verdict != Absent || f.Expected {
			d.findings, passages = append(d.findings, f), append(passages, held)
		}
	}
	var claims []claim
	for i, held := range passages {
		if len(held) > 0 {
			claims = append(claims, claim{d, &d.findings[i], held})
		}
	}
	return claims
}

// placeByClusters gives each paragraph the cluster of the known one that it resembles. Nobody has
// said what a cluster means, so none is ever called missing.
func (d *Document) placeByClusters() {
	steps := make([][]structure.Step, len(d.Paragraphs))
	for i := range d.Paragraphs {
		p := &d.Paragraphs[i]
		if p.Known >= 0 {
			p.Step = d.Terms.ClusterOf(int(p.Known))
		}
		if p.Step != structure.None && p.Status != Removed {
			steps[i] = []structure.Step{p.Step}
		}
	}
	d.Placing = d.Terms.Place(steps)
}

// find says whether the document has a concept, and returns the passages that hold it.
func (d *Document) find(e structure.Expectation, readings []reading, judged []suggest.Reading) (Finding, []passage) {
	id, labels := d.Terms.Concept(e.Step), d.Terms.Labels
	within := func(c concept.ID) bool { return labels.Tree().Within(c, id) }
	f := d.absent(e)
	var held []passage
	for i, r := range readings {
		k := slices.IndexFunc(r.held, func(l suggest.Label) bool { return within(l.Concept) })
		if k >= 0 {
			held = append(held, passage{i, d.draft.texts[d.Paragraphs[i].Number-1], r.held[k]})
		}
	}
	if len(held) > 0 {
		f.Values = d.Terms.valuesIn(id, held)
		slices.SortStableFunc(held, func(a, b passage) int { return cmp.Compare(b.Confidence, a.Confidence) })
		f.Verdict, f.Chance, f.Paragraphs = Usual, held[0].Confidence, len(held)
		return f, held
	}
	found := labels.Judge(judged, id)
	f.Chance = found.Chance
	if found.Presence != suggest.Lacks {
		f.Verdict, f.Paragraph = Doubtful, int(found.Paragraph)
	}
	if f.Paragraph >= 0 {
		candidate := d.Paragraphs[f.Paragraph].Text
		f.Text = labels.PassageIn(candidate, id).Of(candidate)
	}
	// What the earlier version had is expected of this one, however few other documents have it.
	lost := slices.IndexFunc(readings, func(r reading) bool { return slices.ContainsFunc(r.lost, within) })
	if lost >= 0 && d.Earlier != nil {
		f.Expected, f.Lost = true, true
		if f.Verdict == Absent {
			f.Paragraph, f.Text = lost, d.Paragraphs[lost].Text
		}
	}
	return f, nil
}

func (d Document) absent(e structure.Expectation) Finding {
	return Finding{Expectation: e, Path: d.Terms.Path(e.Step), Paragraph: -1, Compared: Compared{Known: -1}}
}

// Findings has one for each concept, those that depart most from the corpus first.
func (d Document) Findings() []Finding {
	if d.Terms == nil || d.Terms.ByClusters() {
		return nil
	}
	findings, listed := slices.Clone(d.findings), map[structure.Step]bool{}
	for _, f := range findings {
		listed[f.Step] = true
	}
	for _, e := range d.Terms.Expectations(d.Placing, d.isPassage) {
		if !listed[e.Step] {
			findings = append(findings, d.absent(e))
		}
	}
	sortFindings(findings)
	return findings
}

// Missing lists the paths of the concepts that the document should have, and lacks.
func (d Document) Missing() []string { return d.expected(Absent) }

// Doubtful lists the paths of those that it should have, and may.
func (d Document) Doubtful() []string { return d.expected(Doubtful) }

func (d Document) expected(verdict Verdict) (paths []string) {
	for _, f := range d.findings {
		if f.Expected && f.Verdict == verdict {
			paths = append(paths, f.Path)
		}
	}
	return paths
}

// Concept is the path of a paragraph's concept, or "".
func (d Document) Concept(p Paragraph) string {
	if d.Terms == nil {
		return ""
	}
	return d.Terms.Path(p.Step)
}
