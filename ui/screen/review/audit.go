package review

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"upwrite/analysis/audit"
	"upwrite/analysis/concept"
	"upwrite/analysis/curate"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/part/quote"
)

// Audit asks about a concept's sample without showing any guess, and then gives the figures.
type Audit struct {
	queue
	id      concept.ID
	sample  kit.QueryFor[concept.ID, []pipeline.Question]
	reports kit.Query[[]audit.Report]
	drawing bool
}

// NewAudit makes the screen for a concept's audit.
func NewAudit(h *kit.Host, id concept.ID) *Audit {
	unanswered := func(tree *concept.Tree, m curate.Member) bool {
		_, given := audit.Answer(tree, m.Concept, m.ID)
		return !given && tree.Concept(id).Audit != nil
	}
	return &Audit{queue: queue{host: h, open: unanswered}, id: id}
}

// StartAudit opens a concept's audit, and draws its sample if it has none.
func StartAudit(h *kit.Host, id concept.ID) {
	a := NewAudit(h, id)
	h.Push(a)
	if h.State.Tree.Concept(id).Audit == nil {
		a.draw(audit.UsualSize, true)
	}
}

func (a *Audit) draw(size int, afresh bool) {
	h, state := a.host, a.host.State.State
	a.drawing = true
	kit.Run(h, func(ctx context.Context) (concept.Audit, error) {
		return pipeline.Sample(h.Workspace.Run(ctx, state), a.id, size, afresh)
	}, func(sample concept.Audit, err error) {
		a.drawing = false
		if err != nil {
			h.Fail(err)
			return
		}
		a.corpus = nil // begins the queue again
		h.Edit(curate.StartAudit(a.id, sample))
	})
}

// Sync implements kit.Screen.
func (a *Audit) Sync() {
	a.sample.Need(a.host, pipeline.AuditQuestions, a.id)
	a.sync(a.sample.Value, a.drawing)
	if a.current == nil {
		a.reports.Need(a.host, pipeline.Audits)
	}
}

func (a *Audit) size() int { return len(a.host.State.Tree.Concept(a.id).Audit.Sample()) }

// Actions implements kit.Screen.
func (a *Audit) Actions() []kit.Action {
	idle := func() bool { return !a.drawing }
	stands := func() bool { return idle() && a.size() > 0 }
	return slices.Concat(
		a.actions(),
		kit.When(stands, "there is no sample",
			kit.Action{Key: keys.More, Hint: "larger sample", Help: "Enlarge the sample", Do: a.askSize},
			kit.Action{Key: keys.Delete, Hint: "end",
				Help: "End the audit: drop its figures, and learn from its answers", Do: func() {
					a.host.Close(a)
					a.host.Edit(curate.EndAudit(a.id))
				}}),
		kit.When(idle, "a sample is being drawn",
			kit.Action{Help: "Draw a new sample", Do: func() { a.draw(audit.UsualSize, true) }}),
	)
}

func (a *Audit) askSize() {
	now := a.size()
	a.host.Ask(&kit.Prompt{
		Title: "Enlarge the sample to", Text: strconv.Itoa(2 * now),
		Advice: func(string) string {
			return "It has " + say.Number(now) + ". Four times as many about halve an interval."
		},
		Submit: func(typed string) error {
			size, err := strconv.Atoi(strings.TrimSpace(typed))
			if err != nil || size <= now {
				return errors.New("give a number above " + say.Number(now))
			}
			a.draw(size, false)
			return nil
		},
	})
}

// Draw implements kit.Screen.
func (a *Audit) Draw(c kit.Canvas) {
	title := "Audit of " + say.Quoted(a.host.State.Tree.Path(a.id))
	if a.current != nil {
		main, progress, answers := split(c)
		size := a.size()
		done := size - a.skipped() - 1 - len(a.coming(size))
		a.drawQuestion(main, title, nil)
		drawProgress(progress, "Blind sample", kit.Styled(kit.Bold, fmt.Sprintf("%d of %d answered", done, size)),
			float64(done)/float64(size), "Drawn at random, and many will be noes. The figures come at the end.")
		a.drawAnswers(answers, a.id)
		return
	}
	c = c.Pane(title, "", true)
	at := slices.IndexFunc(a.reports.Value, func(r audit.Report) bool { return r.Concept == a.id })
	switch {
	case a.drawing:
		c.Notice("Drawing a sample…", "")
	case a.size() == 0:
		c.Notice("No sample", "Press : and choose “Draw a new sample”.")
	case a.reports.Waiting(c, "measuring"):
	case at < 0 || !a.reports.Fresh():
		c.Notice("Measuring…", "")
	default:
		const widest = 76
		quote.Draw(c.Inset(max(2, (c.W-widest)/2), max(0, (c.H-18)/3)),
			findings(a.reports.Value[at], a.host.State.Corpus.Noun())...)
	}
}

// unit warns against quoting figures of paragraphs as those of documents.
func unit(noun string) string {
	if noun != "paragraph" {
		return ""
	}
	return " These count paragraphs, not documents: a document is listed if any one of its paragraphs is found."
}

// findings words a report.
func findings(r audit.Report, noun string) []kit.Text {
	var blocks []kit.Text
	figure := func(name, value, meaning string) {
		blocks = append(blocks,
			kit.Styled(kit.Plain, fmt.Sprintf("%-11s", name)).Add(kit.Accent|kit.Bold, value),
			kit.Styled(kit.Muted, strings.Repeat(" ", 11)+meaning), nil)
	}
	if r.Ready && r.Found > 0 {
		figure("Precision", r.Precision.Percent(),
			"of the "+say.Count(r.Found, noun)+" confirmed or suggested are right")
	}
	if r.Ready {
		figure("Recall", r.Recall.Percent(), "of the "+noun+"s that you would say yes to are among those")
		figure("Count", r.Count.Number(), noun+"s in all would get your yes, found or not")
		blocks = append(blocks, kit.Styled(kit.Muted, "From "+say.Count(r.Answered, "blind answer")+
			". The ranges are 95% intervals."+unit(noun)+" Export before you press d, which drops these figures "+
			"and learns from the answers."), nil)
	}
	return append(blocks, kit.Styled(kit.Warn, r.Caveat()))
}
