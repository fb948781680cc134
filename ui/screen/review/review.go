package review

import (
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/curate"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/analysis/suggest"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/part/quote"
)

// Review asks about the guesses whose answers would help most, until more are unlikely to.
type Review struct {
	queue
	top     concept.ID
	query   kit.QueryFor[request, agenda]
	goingOn bool // past the end
}

type request struct {
	top     concept.ID
	skipped int // rounded up, so that most skips ask for nothing new
}

type agenda struct {
	questions []pipeline.Question
	progress  suggest.Progress
}

// ahead is how many questions are kept ready, so that none waits for learning.
const ahead = 40

func agendaOf(r *pipeline.Run, asked request) (agenda, error) {
	questions, err := pipeline.Questions(r, asked.top, asked.skipped+ahead)
	if err != nil {
		return agenda{}, err
	}
	progress, err := pipeline.ReviewProgress(r, asked.top)
	return agenda{questions, progress}, err
}

// New makes the review of a concept and those below it, or of all with concept.Root.
func New(h *kit.Host, top concept.ID) *Review {
	undecided := func(tree *concept.Tree, m curate.Member) bool {
		d := tree.Decision(m.Concept, m.ID)
		return !d.Verdict.Decided() || d.Verdict == concept.Rejected && !d.Whole()
	}
	return &Review{queue: queue{host: h, open: undecided}, top: top}
}

// Sync implements kit.Screen.
func (v *Review) Sync() {
	const step = ahead / 2
	v.query.Need(v.host, agendaOf, request{v.top, v.skipped() / step * step})
	v.sync(v.query.Value.questions, v.ended())
}

func (v *Review) ended() bool { return v.query.Value.progress.Advice.Ended() && !v.goingOn }

// Actions implements kit.Screen.
func (v *Review) Actions() []kit.Action {
	h := v.host
	atEnd := func() bool { return v.current == nil && v.ended() }
	return slices.Concat(
		v.actions(),
		kit.When(func() bool { return atEnd() && v.top != concept.Root }, "review has not ended",
			kit.Action{Key: keys.Open, Hint: "audit", Help: "Audit the concept", Do: func() {
				h.Close(v)
				StartAudit(h, v.top)
			}}),
		kit.When(atEnd, "review has not ended",
			kit.Action{Key: keys.Right, Hint: "go on", Help: "Go on past the end", Do: func() { v.goingOn = true }}),
		[]kit.Action{{Key: keys.YesToMany, Hint: "accept many", Help: "Confirm all suggestions above a confidence",
			Do: func() {
				AskAccept(h, func(r *pipeline.Run) ([]curate.Member, error) { return pipeline.Members(r, v.top) })
			}}},
		quote.Unhinted(quote.SimilarAction(h,
			kit.Unless(func() bool { return v.current != nil }, "there is no question now"),
			func() int { return v.current.Index })),
	)
}

// Draw implements kit.Screen.
func (v *Review) Draw(c kit.Canvas) {
	title := "Review"
	if v.top != concept.Root {
		title += " " + say.Quoted(v.host.State.Tree.Path(v.top))
	}
	if !v.query.Has && v.current == nil {
		v.query.Waiting(c.Pane(title, "", true), "suggesting")
		return
	}
	main, progress, answers := split(c)
	v.drawProgress(progress)
	v.drawAnswers(answers, v.top)
	if v.current != nil {
		v.drawQuestion(main, title, kit.Styled(kit.Warn, Standing(v.current.Member)))
		return
	}
	main = main.Pane(title, "", true)
	next := "Press l to go on all the same."
	if v.top != concept.Root {
		next = "Press enter for an audit, which measures the list by a blind sample, or l to go on all the same."
	}
	switch p := v.query.Value.progress; {
	case v.ended() && p.Advice == suggest.Dry:
		main.Notice("More answers are unlikely to help", "The last questions were all noes. If you know of a wording "+
			"that is missing, find it with f and add it, or give the concept another name. "+next)
	case v.ended():
		main.Notice("More answers are unlikely to help",
			"Little is left in doubt. That is the program's own view. "+next)
	case !v.query.Fresh():
		main.Notice("Learning…", "")
	default:
		main.Notice("Nothing to ask", "Nothing else in the text resembles it. Give the concept another name or a "+
			"description in the text's own words, or confirm an example. Press esc to come back.")
	}
}

func (v *Review) drawProgress(c kit.Canvas) {
	p, title := v.query.Value.progress, "Documents"
	if v.host.State.Corpus.Noun() == "row" {
		title = "Rows"
	}
	headline, done := kit.Styled(kit.Bold, p.String()), 0.0
	if !p.Unknown {
		done = float64(p.Found) / max(p.Expected, float64(p.Found))
	}
	advice := p.Advice.Sentence()
	if v.ended() && v.current != nil {
		advice = "This is the last question: more answers are unlikely to help."
	}
	drawProgress(c, title, headline, done, advice)
}
