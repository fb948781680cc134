package review

import (
	"context"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/analysis/say"
	"upwrite/analysis/suggest"
	"upwrite/ui/kit"
	"upwrite/ui/workspace"
)

// Reader shows a member's text, with the phrases behind its label marked. Its zero value is ready.
type Reader struct {
	member curate.Member
	why    kit.Query[whyKey, []corpus.Span]
	pager  kit.Pager
}

type whyKey struct {
	index   int
	concept concept.ID
}

// Sync gives the reader its member.
func (r *Reader) Sync(h *kit.Host, member curate.Member) {
	const mostPhrases = 5
	if member.ID != r.member.ID {
		r.pager.Move(-kit.Far)
	}
	r.member = member
	r.why.Need(h, whyKey{member.Index, member.Concept}, func(ctx context.Context, state workspace.State) ([]corpus.Span, error) {
		labels, err := h.Workspace.Labels(ctx, state)
		if err != nil {
			return nil, err
		}
		return labels.Why(member.Index, member.Concept, mostPhrases), nil
	})
}

// Actions scroll the text.
func (r *Reader) Actions() []kit.Action { return r.pager.ScrollActions() }

// Draw draws the text.
func (r *Reader) Draw(c kit.Canvas) {
	var spans []corpus.Span
	if r.why.Key == (whyKey{r.member.Index, r.member.Concept}) {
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
