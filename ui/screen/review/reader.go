package review

import (
	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/analysis/suggest"
	"upwrite/ui/kit"
)

// Reader shows a member's text, with the phrases behind its label marked. Its zero value is ready.
type Reader struct {
	member curate.Member
	why    kit.QueryFor[labelled, []corpus.Span]
	pager  kit.Pager
}

type labelled struct {
	index   int
	concept concept.ID
}

// Sync gives the reader its member.
func (r *Reader) Sync(h *kit.Host, member curate.Member) {
	if member.ID != r.member.ID {
		r.pager.Move(-kit.Far)
	}
	r.member = member
	r.why.Need(h, why, labelled{member.Index, member.Concept})
}

func why(r *pipeline.Run, l labelled) ([]corpus.Span, error) {
	const mostPhrases = 5
	labels, err := pipeline.Labels(r)
	if err != nil {
		return nil, err
	}
	return labels.Why(l.index, l.concept, mostPhrases), nil
}

// Actions scroll the text.
func (r *Reader) Actions() []kit.Action { return r.pager.ScrollActions() }

// Draw draws the text.
func (r *Reader) Draw(c kit.Canvas) {
	var spans []corpus.Span
	if r.why.Arg == (labelled{r.member.Index, r.member.Concept}) {
		spans = r.why.Value
	}
	r.pager.Draw(c, kit.Marked(kit.Plain, r.member.Text, kit.Accent|kit.Bold, spans))
}

// Standing says where a member stands with its concept, and on what grounds.
func Standing(m curate.Member) string {
	switch {
	case m.Rejected:
		return "rejected"
	case m.Status == suggest.Confirmed:
		return "confirmed"
	}
	return m.Status.String() + " by " + m.Basis.String()
}

// DrawStanding draws that in six cells.
func DrawStanding(c kit.Canvas, m curate.Member) {
	switch {
	case m.Rejected:
		c.Print(0, 0, kit.Bad, "✗ no")
	case m.Status == suggest.Confirmed:
		c.Print(0, 0, kit.Good, "✓ yes")
	default:
		c.Print(0, 0, kit.Warn, "? "+say.Percent(float64(m.Confidence)))
	}
}
