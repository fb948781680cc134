package textview

import (
	"context"
	"slices"

	"upwrite/analysis/chunk"
	"upwrite/analysis/corpus"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/query"
	"upwrite/analysis/say"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
)

// finder searches the text in the background, with the matcher of every other search.
type finder struct {
	typed    string
	asked    search
	pending  bool // the cursor has yet to go to the answer
	queued   int  // further matches asked for meanwhile, forwards or backwards
	answer   kit.QueryFor[search, hit]
	words    kit.Query[corpus.Splitter] // asked for once a query needs them
	hadWords bool                       // when the search was read
}

type search struct {
	page   page
	sought *query.Query
	from   place // the first place that may match, or going backwards the first that may not
	way    int
	serial int
}

type hit struct {
	place
	found, wrapped bool
}

func (v *View) findActions() []kit.Action {
	sought := kit.Unless(func() bool { return v.finder.asked.sought != nil }, "press / to say what to find")
	return []kit.Action{
		{Key: keys.Filter, Hint: "find", Help: "Find in the text, by any part of a word or by a query",
			Do: v.askWhatToFind},
		{Key: keys.Next, Help: "Find the next match", Unavailable: sought, Do: func() { v.findAgain(1) }},
		{Key: keys.Previous, Help: "Find the previous match", Unavailable: sought, Do: func() { v.findAgain(-1) }},
		{Key: keys.Back, Help: "Stop showing the matches", Unavailable: sought, Do: func() { v.find("", v.cursor, 1) }},
	}
}

// read makes a query of what was typed, in the form that the text has on the page.
func (v *View) read(typed string) *query.Query {
	if v.page.stripped != nil {
		return query.AsYouType(chunk.Strip(corpus.Clean(typed)), nil)
	}
	return query.AsYouType(typed, v.finder.words.Value)
}

func (v *View) askWhatToFind() {
	v.pause()
	pg, origin := v.page, v.cursor
	back := func() {
		if pg.stripped == v.page.stripped {
			v.goToIn(pg.corpus, origin)
		}
	}
	v.host.Ask(&kit.Prompt{
		Title: "/", Inline: true,
		Change: func(typed string) { back(); v.find(typed, v.cursor, 1) },
		Cancel: func() { back(); v.find("", v.cursor, 1) },
	})
}

func (v *View) findAgain(way int) {
	if v.finder.pending {
		v.finder.queued += way
		return
	}
	from := v.cursor
	if way > 0 {
		from.offset = cellEnd(v.page.text(from.paragraph), from.offset)
	}
	v.find(v.finder.typed, from, way)
}

func (v *View) find(typed string, from place, way int) {
	f := &v.finder
	f.typed, f.queued, f.hadWords = typed, 0, f.words.Has
	f.asked = search{v.page, v.read(typed), from, way, f.asked.serial + 1}
	f.pending = f.asked.sought != nil
}

func (v *View) syncFinder() {
	f := &v.finder
	if !query.IsPlain(f.typed) && !v.loading {
		f.words.Need(v.host, pipeline.Splitter)
	}
	if f.asked.page.corpus != v.page.corpus || f.asked.page.stripped != v.page.stripped || f.hadWords != f.words.Has {
		pending := f.pending
		v.find(f.typed, v.cursor, 1)
		f.pending = f.pending && pending
	}
	if !f.pending {
		f.answer.Reset()
		return
	}
	f.answer.Need(v.host, func(r *pipeline.Run, asked search) (hit, error) { return asked.run(r) }, f.asked)
	if !f.answer.Fresh() {
		return
	}
	f.pending = false
	found := f.answer.Value
	if !found.found {
		v.host.Say(say.Quoted(f.typed) + " is not in the text")
		return
	}
	v.goTo(place{found.paragraph, cellStart(v.page.text(found.paragraph), found.offset)})
	if found.wrapped {
		v.host.Say("the search went on from the other end")
	}
	if queued := f.queued; queued != 0 {
		way := max(-1, min(queued, 1))
		v.findAgain(way)
		f.queued = queued - way
		v.syncFinder()
	}
}

// run goes once round the text.
func (s search) run(ctx context.Context) (hit, error) {
	count := len(s.page.corpus.Paragraphs)
	for passed := 0; passed <= count && ctx.Err() == nil; passed++ {
		unwrapped := s.from.paragraph + s.way*passed
		p := (unwrapped + count) % count
		if !s.page.scope.Has(p) {
			continue
		}
		text := s.page.text(p)
		start, end := 0, len(text)
		if passed == 0 && s.way > 0 {
			start = min(s.from.offset, end)
		} else if passed == 0 {
			end = min(s.from.offset, end)
		}
		if at := s.within(ctx, text, start, end); at >= 0 {
			return hit{place{p, at}, true, unwrapped != p}, nil
		}
	}
	return hit{}, ctx.Err()
}

// within finds the first match that starts in part of a text, or going backwards the last. It takes
// a stretch at a time, so that a near match is quick however long the text is.
func (s search) within(ctx context.Context, text string, start, end int) int {
	const stretch = 256 << 10
	for done := 0; done < end-start && ctx.Err() == nil; done += stretch {
		part := line{start: start + done, end: min(start+done+stretch, end)}
		if s.way < 0 {
			part = line{start: max(end-done-stretch, start), end: end - done}
		}
		found := slices.DeleteFunc(matches(text, part, s.sought), func(l line) bool { return l.start < part.start })
		switch {
		case len(found) == 0:
		case s.way < 0:
			return found[len(found)-1].start
		default:
			return found[0].start
		}
	}
	return -1
}

// matches returns the matches that touch a line. Of a very long text it reads only what is near.
func matches(text string, l line, sought *query.Query) (found []line) {
	const near = 2 << 10
	whole := corpus.Span{Start: int32(l.start), End: int32(l.end)}.Widened(text, near)
	for _, match := range sought.Find(whole.Of(text)) {
		start, end := int(whole.Start+match.Start), int(whole.Start+match.End)
		if start < l.end && end > l.start {
			found = append(found, line{l.paragraph, start, end})
		}
	}
	return found
}
