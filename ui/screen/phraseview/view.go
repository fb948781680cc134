// Package phraseview is the Phrases view: the terms, the word list, plain n-grams and keywords.
package phraseview

import (
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/count"
	"upwrite/analysis/curate"
	"upwrite/analysis/phrase"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/store/exchange"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/listing"
	"upwrite/ui/part/coding"
	"upwrite/ui/part/pages"
	"upwrite/ui/screen/concordance"
	"upwrite/ui/workspace"
)

// termsPage is the page of terms.
type termsPage struct {
	host       *kit.Host
	showBanned bool
	terms      kit.Query[terms]
	table      kit.Table[term]
	usage      kit.QueryFor[term, usage]
}

// New makes the view.
func New(h *kit.Host) kit.Screen {
	words := newGrams(h, "Word", func() int { return 1 })
	runs := newGrams(h, "Run", func() int { return min(max(gramLength.Of(h.State), 2), count.MaxLength) })
	return pages.New(h, "phrases",
		pages.Page{Title: "Phrases", Purpose: "the phrases", Screen: newTermsPage(h)},
		pages.Page{Title: "Words", Purpose: "the word list", Screen: words},
		pages.Page{Title: "N-grams", Purpose: "the plain n-grams: every run of words", Screen: runs},
		pages.Page{Title: "Keywords", Purpose: "the keywords of some documents", Screen: newKeywords(h)},
	)
}

func newTermsPage(h *kit.Host) *termsPage {
	return &termsPage{host: h, table: kit.Table[term]{
		Columns: columns(), Place: "phrases", Key: term.key,
		Fields: listing.Via(listing.Phrases, func(t term) *phrase.Phrase { return t.Phrase }),
	}}
}

// Sync implements kit.Screen.
func (v *termsPage) Sync() {
	h := v.host
	if !h.State.Loading {
		v.terms.Need(h, listTerms)
	}
	v.showBanned = v.showBanned && len(v.terms.Value.banned) > 0
	if v.showBanned {
		v.table.Sync(h, v.terms.Value.banned)
	} else {
		v.table.Sync(h, v.terms.Value.kept)
	}
	if t, ok := v.table.Selected(); ok {
		v.usage.Need(h, usageOf, t)
	}
}

// Actions implements kit.Screen.
func (v *termsPage) Actions() []kit.Action {
	h := v.host
	selected := func() term { t, _ := v.table.Selected(); return t }
	mark := func(verdict concept.Verdict, already func() bool) func() {
		return func() {
			given := verdict
			if already() {
				given = concept.Undecided
			}
			var texts []string
			for _, t := range v.table.Chosen() {
				texts = append(texts, t.Text)
			}
			h.Edit(curate.MarkPhrases(given, texts...))
			v.table.Unmark()
		}
	}
	return slices.Concat(
		[]kit.Action{{
			Key: keys.Open, Hint: "concordance", Help: "Show every place where the phrase stands",
			Unavailable: v.table.NeedsRow,
			Do:          func() { h.Push(concordance.Of(h, selected().Text, selected().hits)) },
		}},
		v.table.FilterActions(), v.table.SortActions(),
		[]kit.Action{
			{
				Key: keys.Pin, Hint: "pin", Help: "Pin the phrase, so that it gets a cluster; or unpin it",
				Unavailable: v.table.NeedsRow,
				Do:          mark(concept.Confirmed, func() bool { return selected().Pinned }),
			},
			{
				Key: keys.Ban, Hint: "ban", Help: "Ban the phrase from the list and the clusters; or lift its ban",
				Unavailable: v.table.NeedsRow,
				Do:          mark(concept.Rejected, func() bool { return v.showBanned }),
			},
			concordance.FindAction(h, func() string { return "" }),
		},
		coding.Actions(h, coding.Subject{Unavailable: v.table.NeedsRow, Coded: v.table.Unmark, Evidence: v.rules}),
		[]kit.Action{
			{Key: keys.Less, Hint: "per length", Help: "Keep fewer phrases of each length", Do: func() { v.turn(-1) }},
			{Key: keys.More, Hint: "per length", Help: "Keep more phrases of each length", Do: func() { v.turn(1) }},
			{Key: keys.MuchLess, Help: "Keep a tenth as many phrases of each length", Do: func() { v.turn(-3) }},
			{Key: keys.MuchMore, Help: "Keep ten times as many phrases of each length", Do: func() { v.turn(3) }},
			{Help: "Pin a phrase that the list lacks", Do: v.askPin},
			{
				Help: "Show the banned phrases, or the list again", Do: func() { v.showBanned = !v.showBanned },
				Unavailable: kit.Unless(func() bool { return len(v.terms.Value.banned) > 0 }, "no phrase is banned"),
			},
		},
		v.table.MarkActions(), kit.MoveActions(func() kit.Mover { return &v.table }),
	)
}

// rules is a phrase rule for each chosen phrase.
func (v *termsPage) rules() curate.Evidence {
	var phrases []string
	for _, t := range v.table.Chosen() {
		phrases = append(phrases, t.Text)
	}
	return concordance.RulesFor(phrases)
}

// turn moves the number of phrases kept at each length by some stops of its dial.
func (v *termsPage) turn(steps int) {
	stops := []int{1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000}
	at, _ := slices.BinarySearch(stops, pipeline.PhrasesPerLength.Of(v.host.State))
	workspace.SetOption(v.host.Workspace, pipeline.PhrasesPerLength, stops[max(0, min(len(stops)-1, at+steps))])
}

func (v *termsPage) askPin() {
	v.host.Ask(&kit.Prompt{Title: "Pin the phrase", Submit: func(text string) error {
		return v.host.TryEdit(curate.MarkPhrases(concept.Confirmed, text), func() { v.table.Move(-kit.Far) })
	}})
}

// Listing implements kit.Lister.
func (v *termsPage) Listing() func() exchange.Table { return v.table.Listing() }

// Selection implements kit.Copier.
func (v *termsPage) Selection() string { return v.table.Selection() }

// Draw implements kit.Screen.
func (v *termsPage) Draw(c kit.Canvas) {
	list, detail := c.SplitY(c.H - max(7, c.H/3))
	if c.W >= 160 {
		list, detail = c.SplitX(c.W * 11 / 20)
	}
	title := "Phrases"
	switch {
	case v.showBanned:
		title = say.Count(len(v.terms.Value.banned), "banned phrase")
	case v.terms.Has:
		perLength := say.Number(pipeline.PhrasesPerLength.Of(v.host.State))
		title = say.Count(len(v.terms.Value.kept), "phrase") + " · the best " + perLength + " of each length"
	}
	if v.terms.Has && len(v.table.Rows()) == 0 && v.table.Filter() == "" && len(v.terms.Value.kept) == 0 {
		c.Pane("Phrases", "", true).Notice("No phrase recurs",
			"The text is too short for runs of words to repeat. Press A to add files, or f to find any string.")
		return
	}
	if !v.terms.Has {
		v.terms.Waiting(c.Pane(title, "", true), "finding phrases")
		return
	}
	v.table.Draw(list.Pane(title, v.table.Note(), true), true)
	if _, ok := v.table.Selected(); ok && v.usage.Has {
		v.usage.Value.draw(detail)
	} else {
		detail.Pane("", "", false)
	}
}
