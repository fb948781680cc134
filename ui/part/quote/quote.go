// Package quote is how every screen quotes the corpus: where a paragraph is from, a name cut to
// fit, a word diff, and the keys that lead on from a paragraph.
package quote

import (
	"strings"

	"upwrite/analysis/corpus"
	"upwrite/analysis/say"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
)

// Whereabouts names a paragraph by its document, any speaker or question, and its place, in at most some cells.
func Whereabouts(c *corpus.Corpus, index, cells int) string {
	place := ""
	if c.Noun() == "paragraph" {
		place = " · " + Place(c, index)
	}
	if own := c.ParagraphFields(index); len(own) > 0 {
		place = " · " + Shortened(own[0].Value, max(2, cells/3)) + place
	}
	return Shortened(c.DocumentOf(index).Name, cells-kit.Width(place)) + place
}

// Place numbers a paragraph within its document: "¶ 12".
func Place(c *corpus.Corpus, index int) string {
	return "¶ " + say.Number(index-c.DocumentOf(index).Start+1)
}

// Shortened cuts the end from a text that takes more than some cells.
func Shortened(text string, cells int) string {
	if kit.Fit(text, cells) == text {
		return text
	}
	return kit.Fit(text, cells-1) + "…"
}

// Elided cuts the middle instead, for a list of names that are alike but for their ends.
func Elided(name string, cells int) string {
	if kit.Fit(name, cells) == name {
		return name
	}
	end := kit.FitEnd(name, cells/3)
	return Shortened(name, cells-kit.Width(end)) + end
}

// Joined is the texts of some rows as paragraphs, for the clipboard.
func Joined[T any](rows []T, text func(T) string) string {
	texts := make([]string, len(rows))
	for i, row := range rows {
		texts[i] = text(row)
	}
	return strings.Join(texts, "\n\n")
}

// Around is a text with a span marked, begun late enough for that to be in sight within some cells.
func Around(text string, span corpus.Span, cells int) kit.Text {
	before := kit.FitEnd(text[:span.Start], cells/2)
	if len(before) < int(span.Start) {
		before = "… " + before
	}
	return kit.Styled(kit.Plain, before).Add(kit.Found, span.Of(text)).Add(kit.Plain, text[span.End:])
}

// Draw draws blocks of text from the top, as far as they fit. A nil block is a blank line.
func Draw(c kit.Canvas, blocks ...kit.Text) { new(kit.Pager).Draw(c, blocks...) }

// PassageAction opens the selected paragraph, given by its index, in its document.
func PassageAction(h *kit.Host, unavailable func() string, index func() int) kit.Action {
	return kit.Action{
		Key: keys.Open, Hint: "passage", Help: "Open the passage", Unavailable: unavailable,
		Do: func() { h.Open.Passage(index(), corpus.Span{}) },
	}
}

// SimilarAction lists the paragraphs most like the selected one.
func SimilarAction(h *kit.Host, unavailable func() string, index func() int) kit.Action {
	return kit.Action{
		Key: keys.Like, Hint: "more like this", Unavailable: unavailable,
		Help: "Show more " + h.State.Corpus.Noun() + "s like this one",
		Do:   func() { h.Open.Similar(index()) },
	}
}

// Unhinted takes actions out of the footer, to leave room for what is particular to a screen.
func Unhinted(actions ...kit.Action) []kit.Action {
	for i := range actions {
		actions[i].Hint = ""
	}
	return actions
}
