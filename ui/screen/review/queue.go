// Package review puts questions to the expert, one paragraph at a time: the program's guesses, an audit's
// sample, or what a colleague decided otherwise. It also shows what those say of the labels' quality.
package review

import (
	"context"
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/part/coding"
	"upwrite/ui/part/quote"
)

// queue asks one question at a time. An answer moves on at once, before it is saved or learnt
// from; the questions behind the one on screen may be replaced meanwhile.
type queue struct {
	host *kit.Host
	// open reports whether a question still wants an answer.
	open func(*concept.Tree, curate.Member) bool

	questions []pipeline.Question
	// current is never replaced under the expert's fingers: only an answer or an undo changes it.
	current *pipeline.Question
	pager   kit.Pager
	corpus  *corpus.Corpus
	passed  map[asked]bool // answered or skipped
	answers []*answer
}

type asked struct {
	paragraph corpus.ID
	concept   concept.ID
}

type answer struct {
	pipeline.Question
	verdict concept.Verdict
	settled bool // its edit is no longer on its way
}

// sync takes the newest questions. While paused it puts no further one.
func (q *queue) sync(questions []pipeline.Question, paused bool) {
	h := q.host
	q.questions = questions
	if q.corpus != h.State.Corpus {
		q.corpus, q.current, q.answers, q.passed = h.State.Corpus, nil, nil, map[asked]bool{}
	}
	// An answer that was undone, or could not be saved, is asked again.
	for len(q.answers) > 0 {
		last := q.answers[len(q.answers)-1]
		d := h.State.Tree.Decision(last.Concept, last.ID)
		stands := d.Verdict == last.verdict && d.Whole() && !d.How.Unread()
		if !last.settled || stands || !q.wanted(last.Member) {
			break
		}
		q.current, q.answers = &last.Question, q.answers[:len(q.answers)-1]
		delete(q.passed, asked{last.ID, last.Concept})
	}
	if q.current != nil && !q.wanted(q.current.Member) {
		q.current = nil
	}
	if q.current == nil && !paused {
		if next := q.coming(1); next != nil {
			q.current = &next[0]
		}
	}
}

func (q *queue) wanted(m curate.Member) bool {
	tree := q.host.State.Tree
	return tree.Has(m.Concept) && q.open(tree, m)
}

// coming lists the next few questions after the current one.
func (q *queue) coming(n int) []pipeline.Question {
	var next []pipeline.Question
	for _, each := range q.questions {
		if len(next) >= n {
			break
		}
		isCurrent := q.current != nil && each.ID == q.current.ID
		if !isCurrent && !q.passed[asked{each.ID, each.Concept}] && q.wanted(each.Member) {
			next = append(next, each)
		}
	}
	return next
}

// skipped counts the questions that were passed over without an answer.
func (q *queue) skipped() int { return len(q.passed) - len(q.answers) }

func (q *queue) pass(question pipeline.Question) {
	q.passed[asked{question.ID, question.Concept}], q.current = true, nil
	q.pager.Move(-kit.Far)
}

func (q *queue) answer(question pipeline.Question, verdict concept.Verdict, plan concept.Plan) {
	given, pending := &answer{Question: question, verdict: verdict}, q.host.Workspace.Edit(plan)
	q.answers = append(q.answers, given)
	q.pass(question)
	kit.Run(q.host, func(context.Context) (string, error) { return pending() }, func(_ string, err error) {
		given.settled = true
		if err != nil {
			q.host.Await(pending) // to say why; success would only hide the keys
		}
	})
}

// actions are the keys for the question on screen.
func (q *queue) actions() []kit.Action {
	h := q.host
	decide := func(verdict concept.Verdict) func() {
		return func() { q.answer(*q.current, verdict, curate.Answer(verdict, q.current.Member)) }
	}
	correct := func() {
		question := *q.current
		coding.Pick(h, "It belongs in", curate.ParagraphsEvidence(question.Paragraph), func(plan concept.Plan) {
			q.answer(question, concept.Rejected, curate.Correct(question.Member, plan))
		})
	}
	return kit.When(func() bool { return q.current != nil }, "there is no question now", slices.Concat([]kit.Action{
		{Key: keys.Yes, Hint: "yes", Help: "Yes: it is in the concept", Do: decide(concept.Confirmed)},
		{Key: keys.No, Hint: "no", Help: "No: it is not", Do: decide(concept.Rejected)},
		{Key: keys.Right, Hint: "skip", Help: "Skip the question", Do: func() { q.pass(*q.current) }},
		{Key: keys.Next, Help: "No: it is not", Unavailable: func() string { return "x says no, and l skips" }},
		{Key: keys.AddTo, Hint: "other concept", Help: "No, and name the right concept", Do: correct},
		{Key: keys.Open, Hint: "context", Help: "Read it in its document", Do: func() {
			h.Open.Passage(q.current.Index, q.current.Passage)
		}},
	}, kit.MoveActions(func() kit.Mover { return &q.pager }))...)
}

// Selection implements kit.Copier.
func (q *queue) Selection() string {
	if q.current == nil {
		return ""
	}
	return q.current.Text
}

// drawQuestion draws the current question in a pane, with a remark at its right.
func (q *queue) drawQuestion(c kit.Canvas, title string, remark kit.Text) {
	const widest = 110 // cells of a line that are easy to read
	state, question := q.host.State, *q.current
	c = c.Pane(title, quote.Whereabouts(state.Corpus, question.Index, c.W-6), true)
	c = c.Inset(max(1, (c.W-widest)/2), min(1, c.H/20))
	left, right := c.Row(0).SplitX(c.W - remark.Width() - 1)
	about := state.Tree.Concept(question.Concept)
	line := kit.Styled(kit.Plain, "Is this ").Add(coding.Hue(about.ID)|kit.Bold, about.Name).Add(kit.Plain, "?")
	if about.Parent != concept.Root {
		line = line.Add(kit.Muted, "  in "+state.Tree.Path(about.Parent))
	}
	if about.Description != "" {
		line = line.Add(kit.Muted|kit.Italic, "  "+about.Description)
	}
	left.PrintText(0, 0, line)
	right.PrintText(1, 0, remark)
	c.Rule(1, "")
	_, c = c.SplitY(2)
	q.pager.Draw(c, blocksOf(question)...)
}

// drawAnswers draws the latest answers in a pane.
func (q *queue) drawAnswers(c kit.Canvas, top concept.ID) {
	c = c.Pane("Answered "+say.Number(len(q.answers)), "u takes one back", false)
	for y := range min(c.H, len(q.answers)) {
		given := q.answers[len(q.answers)-1-y]
		line := kit.Styled(kit.Good, "✓ ")
		if given.verdict == concept.Rejected {
			line = kit.Styled(kit.Bad, "✗ ")
		}
		if given.Concept != top {
			name := q.host.State.Tree.Concept(given.Concept).Name
			line = line.Add(coding.Hue(given.Concept), quote.Shortened(name, c.W/3)+" ")
		}
		c.Inset(1, 0).PrintText(0, y, line.Add(kit.Muted, given.Passage.Of(given.Text)))
	}
}

// split divides a screen into the question, and below it the progress and the answers.
func split(c kit.Canvas) (question, progress, answers kit.Canvas) {
	question, below := c.SplitY(c.H - max(6, c.H/5))
	progress, answers = below.SplitX(min(c.W*2/3, 80))
	return question, progress, answers
}

// drawProgress draws a pane of a headline, a bar and some advice.
func drawProgress(c kit.Canvas, title string, headline kit.Text, done float64, advice string) {
	c = c.Pane(title, "", false).Inset(1, 0)
	c.PrintText(0, 0, headline)
	c.Row(1).Fill(kit.Faint, '░')
	c.Row(1).Bar(kit.Accent, done)
	_, c = c.SplitY(2)
	quote.Draw(c, kit.Styled(kit.Muted, advice))
}
