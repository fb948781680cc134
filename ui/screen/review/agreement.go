package review

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/store/exchange"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/listing"
	"upwrite/ui/screen/transferview"
	"upwrite/ui/transfer"
)

// Agreement compares the expert's decisions with a colleague's, concept by concept.
type Agreement struct {
	host      *kit.Host
	name      string
	colleague *curate.Colleague
	corpus    *corpus.Corpus // that the colleague's paragraphs were found in
	query     kit.QueryFor[*curate.Colleague, []listing.Agreement]
	table     kit.Table[listing.Agreement]
}

// AskColleague asks for another project on the same text, and compares the two.
func AskColleague(h *kit.Host) {
	h.Ask(&kit.Prompt{
		Title:  "Path of the colleague's project",
		Advice: func(string) string { return "Their decisions are only read. Compare before you import them." },
		Submit: func(typed string) error {
			c := h.State.Corpus
			kit.Run(h, func(ctx context.Context) (curate.Colleague, error) {
				return transfer.ReadColleague(ctx, c, transferview.WholePath(strings.TrimSpace(typed)))
			},
				func(colleague curate.Colleague, err error) {
					if err != nil {
						h.Fail(err)
						return
					}
					a := NewAgreement(h)
					a.name, a.colleague, a.corpus = typed, &colleague, c
					h.Push(a)
				})
			return nil
		},
	})
}

// NewAgreement makes the screen, as yet with no colleague.
func NewAgreement(h *kit.Host) *Agreement {
	return &Agreement{host: h, table: kit.Table[listing.Agreement]{
		Fields: listing.Agreements, Key: func(a listing.Agreement) string { return a.Path },
		Columns: []kit.Column[listing.Agreement]{
			{Title: "Concept", Field: "concept"},
			{Title: "Compared", Field: "compared", Width: 8, Style: kit.Muted},
			{Title: "Both", Field: "both", Width: 6, Style: kit.Good},
			{Title: "Only you", Field: "only_you", Width: 8, Style: kit.Warn},
			{Title: "Only they", Field: "only_they", Width: 9, Style: kit.Warn},
			{Title: "Agree", Field: "agreement", Width: 6},
			{Title: "Kappa", Field: "kappa", Width: 6, Style: kit.Accent},
		},
	}}
}

// Sync implements kit.Screen.
func (a *Agreement) Sync() {
	if a.corpus != a.host.State.Corpus {
		a.table.Sync(a.host, nil)
		return
	}
	a.query.Need(a.host, func(r *pipeline.Run, colleague *curate.Colleague) ([]listing.Agreement, error) {
		return listing.AgreementRows(r.Tree(), colleague.Agreement(r.Tree(), r.Scope())), nil
	}, a.colleague)
	a.table.Sync(a.host, a.query.Value)
}

// Actions implements kit.Screen.
func (a *Agreement) Actions() []kit.Action {
	walk := func() {
		rows := listing.DisagreementRows(a.corpus, a.table.Chosen()...)
		if rows == nil {
			a.host.Say("you do not disagree on that")
			return
		}
		a.host.Push(NewDisagreements(a.host, rows))
	}
	return slices.Concat(
		[]kit.Action{{Key: keys.Open, Hint: "disagreements", Help: "Go through the disagreements",
			Unavailable: a.table.NeedsRow, Do: walk}},
		a.table.MarkActions(), a.table.FilterActions(), a.table.SortActions(),
		kit.MoveActions(func() kit.Mover { return &a.table }),
	)
}

// Listing implements kit.Lister.
func (a *Agreement) Listing() func() exchange.Table { return a.table.Listing() }

// Draw implements kit.Screen.
func (a *Agreement) Draw(c kit.Canvas) {
	c = c.Pane("Agreement with "+say.Quoted(a.name), a.table.Note(), true)
	switch {
	case a.corpus != a.host.State.Corpus:
		c.Notice("The text has changed", "Press esc, and compare again.")
	case a.query.Waiting(c, "comparing"):
	case len(a.query.Value) == 0:
		c.Notice("No concept in common", "Concepts are paired by their paths.")
	default:
		a.table.Draw(c, true)
	}
}

// Disagreements asks the expert again about what a colleague decided otherwise.
type Disagreements struct {
	queue
	all  []pipeline.Question
	text *corpus.Corpus
	ours map[asked]bool // the first word
}

// NewDisagreements makes the screen for some disagreements.
func NewDisagreements(h *kit.Host, rows []listing.Disagreement) *Disagreements {
	d := &Disagreements{text: h.State.Corpus, ours: map[asked]bool{}}
	d.queue = queue{host: h, open: func(*concept.Tree, curate.Member) bool { return true }}
	for _, row := range rows {
		d.all = append(d.all, pipeline.PlainQuestion(d.text, row.Index, row.Concept))
		d.ours[asked{row.Paragraph, row.Concept}] = row.Ours
	}
	return d
}

// Sync implements kit.Screen.
func (d *Disagreements) Sync() {
	if d.text != d.host.State.Corpus {
		d.all = nil
	}
	d.sync(d.all, false)
}

// Actions implements kit.Screen.
func (d *Disagreements) Actions() []kit.Action { return d.actions() }

// Draw implements kit.Screen.
func (d *Disagreements) Draw(c kit.Canvas) {
	const title = "Disagreements"
	main, progress, answers := split(c)
	drawProgress(progress, title, kit.Styled(kit.Bold, fmt.Sprintf("%d of %d seen", len(d.passed), len(d.all))),
		float64(len(d.passed))/float64(max(1, len(d.all))), "Your answer changes your project, and not theirs.")
	d.drawAnswers(answers, concept.Root)
	if d.current == nil {
		main.Pane(title, "", true).Notice("That was the last", "Press esc to come back.")
		return
	}
	remark := "you said no, they said yes"
	if d.ours[asked{d.current.ID, d.current.Concept}] {
		remark = "you said yes, they said no"
	}
	d.drawQuestion(main, title, kit.Styled(kit.Warn, remark))
}
