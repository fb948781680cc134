package clusterview

import (
	"strings"

	"upwrite/analysis/cluster"
	"upwrite/analysis/corpus"
	"upwrite/analysis/phrase"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/analysis/template"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/part/quote"
)

// grounds is what a paragraph is read against. Either may be nil.
type grounds struct {
	set      *cluster.Set // without it, the paragraph's own phrases are marked
	template *template.Template
}

// reader shows a paragraph with its shared phrases marked, why it is there, and its diff.
type reader struct {
	grounds
	entry    *entry // a copy of the one asked for
	reading  kit.QueryFor[request, reading]
	showDiff bool
	pager    kit.Pager
}

type request struct {
	*entry
	grounds
}

type reading struct {
	corpus       *corpus.Corpus
	paragraph    int
	why          kit.Text
	marked, diff kit.Text
}

// mostCompared is the cells of a paragraph that are compared: more than a pager scrolls through.
const mostCompared = 200_000

func (r *reader) sync(h *kit.Host, e entry, g grounds) {
	r.grounds = g
	if e.paragraphs == nil {
		r.reading.Reset()
		return
	}
	if r.entry == nil || r.entry.corpus != e.corpus || r.entry.key()+r.entry.noun != e.key()+e.noun {
		r.entry = &e
		r.pager.Move(-kit.Far)
	}
	r.reading.Need(h, read, request{r.entry, g})
}

func read(run *pipeline.Run, asked request) (reading, error) {
	e, g := asked.entry, asked.grounds
	r := reading{corpus: e.corpus, paragraph: e.first()}
	text := e.corpus.Paragraphs[r.paragraph].Text
	var marks []corpus.Span
	if g.set != nil {
		why := g.set.Why(r.paragraph)
		r.why, marks = explain(e.corpus, r.paragraph, why), why.Marks
	}
	switch {
	case e.noun == "value":
		if at := strings.Index(text, e.text); at >= 0 {
			marks = []corpus.Span{{Start: int32(at), End: int32(at + len(e.text))}}
		}
	case e.noun == "variant", g.set == nil:
		phrases, err := pipeline.Phrases(run)
		if err != nil {
			return r, err
		}
		marks = ownMarks(phrases, r.paragraph, e.marked)
	}
	r.marked = kit.Marked(kit.Plain, text, kit.Accent|kit.Bold, marks)
	if g.template != nil {
		r.diff = quote.Diff(g.template.Diff(kit.Fit(text, mostCompared)))
	}
	return r, nil
}

// ownMarks is where a paragraph's phrases stand: those with some texts, or with nil all of them.
func ownMarks(phrases *phrase.Set, paragraph int, texts []string) (spans []corpus.Span) {
	wanted := map[string]bool{}
	for _, text := range texts {
		wanted[text] = true
	}
	for _, mark := range phrases.Marks(paragraph) {
		if mark.Own && (texts == nil || wanted[phrases.Phrases[mark.Phrase].Text]) {
			spans = append(spans, mark.Span)
		}
	}
	return spans
}

func explain(c *corpus.Corpus, paragraph int, why cluster.Why) kit.Text {
	quoted := func(texts []string) string {
		const most = 3
		var quotes []string
		for _, text := range texts[:min(most, len(texts))] {
			quotes = append(quotes, say.Quoted(text))
		}
		return strings.Join(quotes, ", ")
	}
	var reasons []string
	if len(why.Phrases) > 0 {
		reasons = append(reasons, "holds "+quoted(why.Phrases))
	}
	if len(why.Words) > 0 && why.Like != paragraph {
		reasons = append(reasons, "shares "+quoted(why.Words)+" with "+quote.Whereabouts(c, why.Like, 36))
	}
	if reasons == nil {
		return nil
	}
	return kit.Styled(kit.Muted, "↳ "+strings.Join(reasons, ", and "))
}

func (r *reader) actions() []kit.Action {
	return append(r.pager.ScrollActions(), kit.Action{
		Key: keys.Diff, Hint: "diff", Help: "Compare the paragraph with the template, or mark its phrases again",
		Unavailable: kit.Unless(func() bool { return r.template != nil }, "there is no template here"),
		Do:          func() { r.showDiff = !r.showDiff },
	})
}

// draw shows the text and its diff side by side where there is room, unless the expert asks for the diff alone.
func (r *reader) draw(c kit.Canvas) {
	const bothWidth = 96
	reading := r.reading.Value
	switch {
	case !r.reading.Has:
		c.Pane("", "", false)
	case reading.diff != nil && r.showDiff:
		r.pager.Draw(c.Pane(reading.whereabouts(c), "against the template", false).Inset(1, 0), reading.diff)
	default:
		if reading.diff != nil && c.W >= bothWidth {
			var side kit.Canvas
			c, side = c.SplitX(c.W / 2)
			quote.Draw(side.Pane("Against the template", "", false).Inset(1, 0), reading.diff)
		}
		inside := c.Pane(reading.whereabouts(c), "", false).Inset(1, 0)
		why := reading.why.Wrap(inside.W, 1+inside.H/8)
		if last := len(why) - 1; last >= 0 && len(reading.why.Wrap(inside.W, last+2)) > len(why) {
			why[last] = why[last].Add(kit.Muted, " …")
		}
		height := min(inside.H-len(why), len(reading.marked.Wrap(inside.W-1, inside.H))+1)
		text, foot := inside.SplitY(height)
		r.pager.Draw(text, reading.marked)
		for y, line := range why {
			foot.PrintText(0, y, line)
		}
	}
}

func (r reading) whereabouts(c kit.Canvas) string {
	return quote.Whereabouts(r.corpus, r.paragraph, c.W-6)
}
