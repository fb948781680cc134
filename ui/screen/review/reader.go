package review

import (
	"cmp"
	"slices"

	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/analysis/suggest"
	"upwrite/ui/kit"
)

// Reader shows a member's text, with the sentence and the phrases behind its label marked. Its zero value is ready.
type Reader struct {
	member    curate.Member
	explained kit.QueryFor[curate.Member, pipeline.Question]
	pager     kit.Pager
}

// Sync gives the reader its member.
func (r *Reader) Sync(h *kit.Host, member curate.Member) {
	if member.ID != r.member.ID {
		r.pager.Move(-kit.Far)
	}
	r.member = member
	r.explained.Need(h, explain, member)
}

func explain(r *pipeline.Run, m curate.Member) (pipeline.Question, error) {
	labels, err := pipeline.Labels(r)
	if err != nil {
		return pipeline.Question{}, err
	}
	return pipeline.Explain(labels, m), nil
}

// Actions scroll the text.
func (r *Reader) Actions() []kit.Action { return r.pager.ScrollActions() }

func (r *Reader) question() pipeline.Question {
	if shown := r.explained.Value; r.explained.Has && shown.ID == r.member.ID && shown.Concept == r.member.Concept {
		return shown
	}
	return pipeline.Question{Member: r.member, Passage: corpus.Span{End: int32(len(r.member.Text))}}
}

// Passage is the deciding sentence, or all of the text until that is known.
func (r *Reader) Passage() corpus.Span { return r.question().Passage }

// Draw draws the text.
func (r *Reader) Draw(c kit.Canvas) { r.pager.Draw(c, blocksOf(r.question())...) }

// blocksOf gives the deciding sentence first, and then its whole paragraph if there is more.
func blocksOf(q pipeline.Question) []kit.Text {
	why := slices.SortedFunc(slices.Values(q.Why), func(a, b corpus.Span) int { return cmp.Compare(a.Start, b.Start) })
	part := func(style, mark kit.Style, from, to int32) kit.Text {
		var inside []corpus.Span
		for _, span := range why {
			if from <= span.Start && span.End <= to {
				inside = append(inside, corpus.Span{Start: span.Start - from, End: span.End - from})
			}
		}
		return kit.Marked(style, q.Text[from:to], mark, inside)
	}
	start, end, size := q.Passage.Start, q.Passage.End, int32(len(q.Text))
	sentence := part(kit.Plain, kit.Accent|kit.Bold, start, end)
	if end-start == size {
		return []kit.Text{sentence}
	}
	around := slices.Concat(
		kit.Styled(kit.Muted|kit.Bold, "In context: "), part(kit.Muted, kit.Accent, 0, start),
		kit.Styled(kit.Plain, "[the above]"), part(kit.Muted, kit.Accent, end, size))
	return []kit.Text{sentence, nil, around}
}

// Standing says where a member stands with its concept, and on what grounds.
func Standing(m curate.Member) string {
	switch {
	case m.Rejected:
		return "rejected, " + m.How.InWords()
	case m.Status == suggest.Confirmed:
		return "confirmed, " + m.How.InWords()
	}
	grounds := map[suggest.Basis]string{
		suggest.Cluster: ", came with a cluster", suggest.Rule: ", caught by a rule",
		suggest.Repeat: ", repeats a confirmed one",
	}
	return say.Percent(float64(m.Confidence)) + " likely" + grounds[m.Basis]
}

// DrawStanding draws that in eight cells.
func DrawStanding(c kit.Canvas, m curate.Member) {
	switch {
	case m.Rejected:
		c.Print(0, 0, kit.Bad, "✗ no")
	case m.Status == suggest.Confirmed && m.How.Unread():
		c.Print(0, 0, kit.Good, "✓ unread")
	case m.Status == suggest.Confirmed:
		c.Print(0, 0, kit.Good, "✓ yes")
	case m.Status == suggest.Suggested:
		c.Print(0, 0, kit.Warn, "? "+say.Percent(float64(m.Confidence)))
	default:
		c.Print(0, 0, kit.Muted, "· "+say.Percent(float64(m.Confidence)))
	}
}
