package listing

import (
	"math"
	"slices"
	"time"

	"upwrite/analysis/audit"
	"upwrite/analysis/concept"
	"upwrite/analysis/curate"
	"upwrite/analysis/knowledge"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/analysis/suggest"
	"upwrite/analysis/work"
	"upwrite/store/exchange"
)

// NewGrid makes the grid of the documents in scope.
func NewGrid(r *pipeline.Run, unsure bool) (Grid, error) {
	base, err := pipeline.Knowledge(r)
	if err != nil {
		return Grid{}, err
	}
	slots, err := pipeline.Slots(r)
	return Grid{base, slots, unsure}, err
}

// GridTable is the grid alone.
func GridTable(r *pipeline.Run, unsure bool) (exchange.Table, error) {
	grid, err := NewGrid(r, unsure)
	if err != nil {
		return exchange.Table{}, err
	}
	sheet, err := grid.Sheet(r, grid.Documents)
	return sheet.Table, err
}

// ExportedLabels is Labels without the unsure guesses, which a reader of the file would take for findings, unless
// they are asked for.
func ExportedLabels(r *pipeline.Run, unsure bool) (exchange.Table, error) {
	table, err := Labels(r)
	if err == nil && !unsure {
		status := slices.Index(table.Columns, "status")
		table.Rows = slices.DeleteFunc(table.Rows, func(row []any) bool {
			return row[status] == suggest.Unsure.String()
		})
	}
	return table, err
}

// Workbook is the grid, and then the sheets that stand behind it. Those with no rows are left out.
func Workbook(r *pipeline.Run, project exchange.Project, unsure bool) (exchange.Workbook, error) {
	grid, err := NewGrid(r, unsure)
	if err != nil {
		return nil, err
	}
	first, err := grid.Sheet(r, grid.Documents)
	if err != nil {
		return nil, err
	}
	passages, err := grid.passages(r)
	if err != nil {
		return nil, err
	}
	tallies, err := NamedSlots(r)
	if err != nil {
		return nil, err
	}
	book := exchange.Workbook{first}
	add := func(title string, frozen int, table exchange.Table) {
		table.Title = title
		if len(table.Rows) > 0 {
			book = append(book, exchange.Sheet{Table: table, Frozen: frozen})
		}
	}
	rejected := slices.DeleteFunc(curate.Entries(grid.Corpus, grid.Scope, grid.Tree, concept.Root),
		func(e curate.Entry) bool {
			return e.Verdict != concept.Rejected
		})
	add("Concepts", 1, standingFields(grid.Base).Table(grid.Tree.Below(concept.Root)))
	add(exchange.PassagesSheet, 0, passageFields(grid.Base).Table(passages))
	add(exchange.ValuesSheet, 0, ValueTable(tallies))
	add("Value counts", 0, ValueCountTable(tallies))
	add("Audit", 1, Audits.Table(AuditRows(grid.Tree, audit.All(grid.Labels))))
	add("Rejected", 0, Decisions.Table(rejected))
	add("Notes", 0, Notes.Table(curate.Annotations(grid.Corpus, grid.Scope, grid.Tree)))
	return append(book, grid.about(project)), nil
}

// standingFields counts the documents of each concept, each in one column from read to lacks.
func standingFields(base *knowledge.Base) Fields[concept.ID] {
	count := func(name string, of func(knowledge.Standing) int) Field[concept.ID] {
		return Count(name, func(id concept.ID) int { return of(base.Standing(id)) })
	}
	fields := Fields[concept.ID]{Text("concept", base.Tree.Path), count("have it", knowledge.Standing.Has)}
	for _, how := range concept.Hows {
		fields = append(fields, count(knowledge.MarkOf(how), func(s knowledge.Standing) int {
			return s.Confirmed[how]
		}))
	}
	return append(fields,
		count("suggested", func(s knowledge.Standing) int { return s.Suggested }),
		count("may have it", func(s knowledge.Standing) int { return s.MayHave }),
		count("lack it", func(s knowledge.Standing) int { return s.Lacks }),
		Value("expected", func(id concept.ID) any {
			if s := base.Standing(id); s.Estimated() {
				return math.Round(s.Expected)
			}
			return nil
		}),
		Count("paragraphs confirmed", func(id concept.ID) int { return base.Counts.Total(id).Confirmed }),
		Count("paragraphs suggested", func(id concept.ID) int { return base.Counts.Total(id).Suggested }),
		Text("description", func(id concept.ID) string { return base.Tree.Concept(id).Description }),
	)
}

// passages lists in reading order what is confirmed or suggested. The unsure, if they are asked for, are the best
// guess of each document that may have a concept.
func (g Grid) passages(r *pipeline.Run) ([]knowledge.Evidence, error) {
	byDocument := make([][]knowledge.Evidence, len(g.Documents))
	err := work.Each(r, len(g.Documents), 16, func(_, lo, hi int) {
		for i := lo; i < hi; i++ {
			byDocument[i] = g.passagesOf(g.Documents[i])
		}
	})
	return slices.Concat(byDocument...), err
}

func (g Grid) passagesOf(d *knowledge.Document) (evidence []knowledge.Evidence) {
	for p := d.Start; p < d.End; p++ {
		for _, label := range g.Labels.Of(p) {
			if label.Status >= suggest.Suggested && g.Scope.Has(p) {
				evidence = append(evidence, g.EvidenceOf(p, label)...)
			}
		}
	}
	if g.Unsure {
		for _, h := range d.Possible() {
			if label, own := g.Labels.In(int(h.First), h.Concept); own {
				evidence = append(evidence, g.EvidenceOf(int(h.First), label)...)
			}
		}
	}
	return evidence
}

// passageFields has the columns of Decisions, so that the sheet can be corrected and imported.
func passageFields(base *knowledge.Base) Fields[knowledge.Evidence] {
	quote := func(e knowledge.Evidence) curate.Quote {
		return curate.Quote{Text: base.Corpus.Paragraphs[e.Paragraph].Text, At: e.Span}
	}
	return append(Fields[knowledge.Evidence]{
		Count("id", func(e knowledge.Evidence) int { return int(base.Corpus.Paragraphs[e.Paragraph].ID) }),
		Text("doc", func(e knowledge.Evidence) string { return base.Corpus.DocumentOf(e.Paragraph).Name }),
		Text("concept", func(e knowledge.Evidence) string { return base.Tree.Path(e.Concept) }),
		Text("status", func(e knowledge.Evidence) string { return e.Status.String() }),
		Text("how", func(e knowledge.Evidence) string { return e.How.String() }),
		Real("confidence", 3, func(e knowledge.Evidence) float64 { return float64(e.Confidence) }).Rounded(),
		Text("who", func(e knowledge.Evidence) string { return e.Who }),
		moment("when", knowledge.Evidence.Time),
	}, Via(quoted, quote)...)
}

// about is the sheet that says what the workbook is, and what its marks mean.
func (g Grid) about(project exchange.Project) exchange.Sheet {
	sheet := exchange.Sheet{Table: exchange.Table{Title: "About", Columns: []string{"project", project.Name}}, Lines: 2,
		Prose: true}
	add := func(term any, text string) { sheet.Rows = append(sheet.Rows, []any{term, text}) }
	add("last edited", project.Edited.Format(time.DateOnly))
	documents := say.Number(len(g.Documents))
	if g.Scope != nil {
		documents += " of " + say.Number(len(g.Corpus.Documents)) + ": only " + g.Scope.Name
	}
	add("documents", documents)
	if shown := len(g.Concepts()); shown < g.Tree.Len() {
		add("concepts", "The grid has room for "+say.Number(shown)+" of "+say.Number(g.Tree.Len())+
			". The other sheets have all.")
	}
	for _, term := range exchange.Glossary {
		add(exchange.Rich{Text: term.Mark, Tone: term.Tone}, term.Meaning)
	}
	audited := "The sheet Audit measures the coding by a blind sample of paragraphs from the whole project, with 95% intervals."
	if len(audit.All(g.Labels)) == 0 {
		audited = exchange.NotAudited
	}
	add("audit", audited)
	add("corrections", "Correct the sheets Passages and Values, not the grid, and import this file into the project.")
	return sheet
}
