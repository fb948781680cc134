package listing

import (
	"slices"

	"upwrite/analysis/audit"
	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
)

// where leaves a field blank in the rows that have no figure.
func (f Field[T]) where(has func(T) bool) Field[T] {
	all := f
	f.Cell = func(row T) any {
		if has(row) {
			return all.Cell(row)
		}
		return nil
	}
	f.Text = func(row T) string {
		if has(row) {
			return all.Text(row)
		}
		return ""
	}
	return f
}

// Audit is an audit's report, with its concept's path.
type Audit struct {
	audit.Report
	Path string
}

// AuditRows names the concepts of some reports.
func AuditRows(tree *concept.Tree, reports []audit.Report) []Audit {
	rows := make([]Audit, len(reports))
	for i, report := range reports {
		rows[i] = Audit{report, tree.Path(report.Concept)}
	}
	return rows
}

func interval(name string, of func(Audit) audit.Estimate, has func(Audit) bool) Fields[Audit] {
	field := func(suffix string, part func(audit.Estimate) float64) Field[Audit] {
		value := func(a Audit) float64 { return part(of(a)) }
		if name == "count" {
			return Count(name+suffix, func(a Audit) int { return int(value(a) + 0.5) }).where(has)
		}
		return Share(name+suffix, 0, value).Rounded().where(has)
	}
	return Fields[Audit]{
		field("", func(e audit.Estimate) float64 { return e.Value }),
		field("_low", func(e audit.Estimate) float64 { return e.Low }),
		field("_high", func(e audit.Estimate) float64 { return e.High }),
	}
}

func ready(a Audit) bool { return a.Ready }

// Audits lists what audits say.
var Audits = slices.Concat(
	Fields[Audit]{
		Text("concept", func(a Audit) string { return a.Path }),
		Count("drawn", func(a Audit) int { return a.Drawn }),
		Count("answered", func(a Audit) int { return a.Answered }),
		Count("found", func(a Audit) int { return a.Found }),
	},
	interval("count", func(a Audit) audit.Estimate { return a.Count }, ready),
	interval("precision", func(a Audit) audit.Estimate { return a.Precision }, func(a Audit) bool {
		return a.Ready && a.Found > 0
	}),
	interval("recall", func(a Audit) audit.Estimate { return a.Recall }, ready),
	Fields[Audit]{Text("caveat", Audit.Caveat)},
)

// Scores lists how each concept fares against a column of labels.
var Scores = Fields[audit.Score]{
	Text("concept", func(s audit.Score) string { return s.Path }),
	Count("labelled", func(s audit.Score) int { return s.Labelled }),
	Count("suggested", func(s audit.Score) int { return s.Suggested }),
	Count("right", func(s audit.Score) int { return s.Right }),
	Share("precision", 0, audit.Score.Precision).Rounded().where(func(s audit.Score) bool { return s.Suggested > 0 }),
	Share("recall", 0, audit.Score.Recall).Rounded().where(func(s audit.Score) bool { return s.Labelled > 0 }),
}

// Confusions lists which labels are taken for which.
var Confusions = Fields[audit.Confusion]{
	Text("label", func(c audit.Confusion) string { return c.Label }),
	Text("guess", func(c audit.Confusion) string { return c.Guess }),
	Count("paragraphs", func(c audit.Confusion) int { return c.Paragraphs }),
}

// Agreement is that of two coders on a concept, with its path.
type Agreement struct {
	audit.Agreement
	Path string
}

// AgreementRows names the concepts of some agreements.
func AgreementRows(tree *concept.Tree, agreements []audit.Agreement) []Agreement {
	rows := make([]Agreement, len(agreements))
	for i, a := range agreements {
		rows[i] = Agreement{a, tree.Path(a.Concept)}
	}
	return rows
}

// Agreements lists how far two coders agree.
var Agreements = Fields[Agreement]{
	Text("concept", func(a Agreement) string { return a.Path }),
	Count("compared", Agreement.Compared),
	Count("both", func(a Agreement) int { return a.Both }),
	Count("only_you", func(a Agreement) int { return a.OnlyOurs }),
	Count("only_they", func(a Agreement) int { return a.OnlyTheirs }),
	Share("agreement", 0, Agreement.Share).Rounded().where(func(a Agreement) bool { return a.Compared() > 0 }),
	Real("kappa", 2, func(a Agreement) float64 { kappa, _ := a.Kappa(); return kappa }).Rounded().
		where(func(a Agreement) bool { _, defined := a.Kappa(); return defined }),
}

// Disagreement is a paragraph, by index, that just one of two coders puts in a concept.
type Disagreement struct {
	audit.Disagreement
	Concept concept.ID
	Path    string
	Index   int
}

// DisagreementRows lists the disagreements of some concepts.
func DisagreementRows(c *corpus.Corpus, agreements ...Agreement) (rows []Disagreement) {
	for _, a := range agreements {
		for _, d := range a.Disagreements {
			index, _ := c.Index(d.Paragraph)
			rows = append(rows, Disagreement{d, a.Concept, a.Path, index})
		}
	}
	return rows
}

// Disagreements lists them.
func Disagreements(c *corpus.Corpus) Fields[Disagreement] {
	word := map[bool]string{true: "yes", false: "no"}
	return Fields[Disagreement]{
		Count("id", func(d Disagreement) int { return int(d.Paragraph) }),
		Text("doc", func(d Disagreement) string { return c.DocumentOf(d.Index).Name }),
		Text("concept", func(d Disagreement) string { return d.Path }),
		Text("you", func(d Disagreement) string { return word[d.Ours] }),
		Text("they", func(d Disagreement) string { return word[!d.Ours] }),
		Text("text", func(d Disagreement) string { return c.Paragraphs[d.Index].Text }),
	}
}
