// Package review puts the program's guesses before the expert: the review queue, accepting all that
// are sure enough, and more paragraphs like a given one.
package review

import (
	"context"
	"fmt"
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

// Queue asks about one guess at a time. An answer moves on at once, before it is saved or learnt
// from; the questions behind the one on screen are reordered as the program learns.
type Queue struct {
	host      *kit.Host
	top       concept.ID
	questions kit.QueryFor[concept.ID, []curate.Member]
	reader    Reader

	// current is never replaced under the expert's fingers: only an answer or an undo changes it.
	current *curate.Member
	corpus  *corpus.Corpus
	passed  map[guess]bool // answered or skipped
	answers []*answer
}

type guess struct {
	paragraph corpus.ID
	concept   concept.ID
}

type answer struct {
	curate.Member
	verdict concept.Verdict
	settled bool // its edit is no longer on its way
}

// New makes the queue for a concept and those below it, or for all with concept.Root.
func New(h *kit.Host, top concept.ID) *Queue {
	return &Queue{host: h, top: top, passed: map[guess]bool{}}
}

// Sync implements kit.Screen.
func (q *Queue) Sync() {
	h := q.host
	q.questions.Need(h, pipeline.Questions, q.top)
	if q.corpus != h.State.Corpus {
		q.corpus, q.current, q.answers = h.State.Corpus, nil, nil
	}
	// An answer that was undone, or could not be saved, is asked again.
	for len(q.answers) > 0 {
		last := q.answers[len(q.answers)-1]
		if !last.settled || !q.open(last.Member) {
			break
		}
		q.current, q.answers = &last.Member, q.answers[:len(q.answers)-1]
		delete(q.passed, guess{last.ID, last.Concept})
	}
	if q.current == nil || !q.open(*q.current) {
		q.current = nil
		if next := q.coming(1); next != nil {
			q.current = &next[0]
		}
	}
	if q.current != nil {
		q.reader.Sync(h, *q.current)
	}
}

func (q *Queue) open(m curate.Member) bool {
	tree := q.host.State.Tree
	return tree.Has(m.Concept) && !tree.Verdict(m.Concept, m.ID).Decided()
}

// coming lists the next few questions after the current one.
func (q *Queue) coming(n int) []curate.Member {
	const mostLookedAt = 5000 // after a bulk step most may be stale, until the new list arrives
	var next []curate.Member
	for i, m := range q.questions.Value {
		if len(next) >= n || i > mostLookedAt+len(q.passed) {
			break
		}
		if !q.passed[guess{m.ID, m.Concept}] && q.open(m) && (q.current == nil || m.ID != q.current.ID) {
			next = append(next, m)
		}
	}
	return next
}

func (q *Queue) pass(m curate.Member) { q.passed[guess{m.ID, m.Concept}], q.current = true, nil }

func (q *Queue) answer(m curate.Member, verdict concept.Verdict, plan concept.Plan) {
	given, pending := &answer{Member: m, verdict: verdict}, q.host.Workspace.Edit(plan)
	q.answers = append(q.answers, given)
	q.pass(m)
	kit.Run(q.host, func(context.Context) (string, error) { return pending() }, func(_ string, err error) {
		if given.settled = true; err != nil {
			q.host.Await(pending) // to say why; success would only hide the keys
		}
	})
}

// Actions implements kit.Screen.
func (q *Queue) Actions() []kit.Action {
	h := q.host
	decide := func(verdict concept.Verdict) func() {
		return func() { q.answer(*q.current, verdict, curate.Decide(verdict, *q.current)) }
	}
	current := func() int { return q.current.Index }
	correct := func() {
		m := *q.current
		coding.Pick(h, "It belongs in", curate.ParagraphsEvidence(m.Paragraph), func(plan concept.Plan) {
			q.answer(m, concept.Rejected, curate.Correct(m, plan))
		})
	}
	return kit.When(func() bool { return q.current != nil }, "there is no question now", slices.Concat([]kit.Action{
		{Key: keys.Yes, Hint: "yes", Help: "Yes: confirm the guess", Do: decide(concept.Confirmed)},
		{Key: keys.No, Hint: "no", Help: "No: reject the guess", Do: decide(concept.Rejected)},
		{Key: keys.Right, Hint: "skip", Help: "Skip the question", Do: func() { q.pass(*q.current) }},
		{Key: keys.Next, Help: "No: reject the guess", Unavailable: func() string { return "x says no, and l skips" }},
		{Key: keys.AddTo, Hint: "other concept", Help: "Reject the guess and name the right concept", Do: correct},
		{Key: keys.YesToMany, Hint: "accept many", Help: "Confirm all guesses above a confidence", Do: func() { AskAccept(h, q.questions.Value) }},
		quote.PassageAction(h, nil, current),
		quote.SimilarAction(h, nil, current),
	}, kit.MoveActions(func() kit.Mover { return &q.reader.pager }))...)
}

// Selection implements kit.Copier.
func (q *Queue) Selection() string {
	if q.current == nil {
		return ""
	}
	return q.current.Text
}

// Draw implements kit.Screen.
func (q *Queue) Draw(c kit.Canvas) {
	state, title := q.host.State, "Review"
	if q.top != concept.Root {
		title += " " + say.Quoted(state.Tree.Path(q.top))
	}
	if q.current == nil {
		if c = c.Pane(title, "", true); !q.questions.Waiting(c, "suggesting") {
			c.Notice("Nothing left to ask", "Confirm a paragraph or name a cluster, and there will be guesses to review. Press esc to come back.")
		}
		return
	}
	m := *q.current
	main, trail := c.SplitY(c.H - max(5, c.H/4))
	main = main.Pane(title, quote.Whereabouts(state.Corpus, m.Index, c.W-6), true)
	main = main.Inset(max(1, (main.W-110)/2), min(1, main.H/20))
	sure := Standing(m) + " "
	if main.W < 100 {
		sure = ""
	}
	question, meter := main.Row(0).SplitX(main.W - kit.Width(sure) - 16)
	guessed := state.Tree.Concept(m.Concept)
	asked := kit.Styled(kit.Plain, "Is this ").Add(coding.Hue(m.Concept)|kit.Bold, guessed.Name).Add(kit.Plain, "?")
	if guessed.Parent != concept.Root {
		asked = asked.Add(kit.Muted, "  in "+state.Tree.Path(guessed.Parent))
	}
	question.PrintText(0, 0, asked)
	bar := meter.Sub(meter.Print(1, 0, kit.Muted, sure), 0, 10, 1)
	bar.Fill(kit.Faint, '░')
	bar.Bar(kit.Warn, float64(m.Confidence))
	meter.PrintRight(0, kit.Warn, say.Percent(float64(m.Confidence)))
	main.Rule(1, "")
	_, main = main.SplitY(2)
	q.reader.Draw(main)

	answered, next := trail.SplitX(trail.W / 2)
	answered = answered.Pane(fmt.Sprintf("Answered %d", len(q.answers)), "u takes one back", false)
	for y := range min(answered.H, len(q.answers)) {
		given := q.answers[len(q.answers)-1-y]
		mark := kit.Styled(kit.Good, "✓ ")
		if given.verdict == concept.Rejected {
			mark = kit.Styled(kit.Bad, "✗ ")
		}
		q.drawLine(answered, y, mark, given.Member)
	}
	next = next.Pane("Next", say.Number(len(q.questions.Value))+" guesses", false)
	for y, m := range q.coming(next.H) {
		q.drawLine(next, y, kit.Styled(kit.Warn, fmt.Sprintf("%3s ", say.Percent(float64(m.Confidence)))), m)
	}
}

func (q *Queue) drawLine(c kit.Canvas, y int, line kit.Text, m curate.Member) {
	if m.Concept != q.top {
		line = line.Add(coding.Hue(m.Concept), quote.Shortened(q.host.State.Tree.Concept(m.Concept).Name, c.W/3)+" ")
	}
	c.Inset(1, 0).PrintText(0, y, line.Add(kit.Muted, m.Text))
}
