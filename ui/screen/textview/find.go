package textview

import (
	"context"
	"strings"
	"unicode"
	"unicode/utf8"

	"upwrite/analysis/chunk"
	"upwrite/analysis/corpus"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
)

// finder searches the text in the background, in either case.
type finder struct {
	typed   string
	asked   search
	pending bool // the cursor has yet to go to the answer
	queued  int  // further matches asked for meanwhile, forwards or backwards
	answer  kit.QueryFor[search, hit]
}

type search struct {
	page   page
	sought string // folded
	from   place  // the first place that may match, or going backwards the first that may not
	way    int
	serial int
}

type hit struct {
	place
	found, wrapped bool
}

func (v *View) findActions() []kit.Action {
	sought := kit.Unless(func() bool { return v.sought() != "" }, "press / to say what to find")
	return []kit.Action{
		{Key: keys.Filter, Hint: "find", Help: "Find in the text", Do: v.askWhatToFind},
		{Key: keys.Next, Help: "Find the next match", Unavailable: sought, Do: func() { v.findAgain(1) }},
		{Key: keys.Previous, Help: "Find the previous match", Unavailable: sought, Do: func() { v.findAgain(-1) }},
		{Key: keys.Back, Help: "Stop showing the matches", Unavailable: sought, Do: func() { v.find("", v.cursor, 1) }},
	}
}

// sought is what was typed, in the form that it has on the page, folded.
func (v *View) sought() string {
	if v.page.stripped != nil {
		return fold(chunk.Strip(corpus.Clean(v.finder.typed)))
	}
	// Cleaning would take away a space at either end, which narrows the search to a word's edge.
	framed := corpus.Clean("|" + v.finder.typed + "|")
	return fold(framed[1 : len(framed)-1])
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
	f.typed, f.queued = typed, 0
	f.asked = search{v.page, v.sought(), from, way, f.asked.serial + 1}
	f.pending = f.asked.sought != ""
}

func (v *View) syncFinder() {
	f := &v.finder
	if f.pending && (f.asked.page.corpus != v.page.corpus || f.asked.page.stripped != v.page.stripped) {
		v.find(f.typed, v.cursor, 1)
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
	if v.goTo(place{found.paragraph, cellStart(v.page.text(found.paragraph), found.offset)}); found.wrapped {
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
			end = min(s.from.offset+len(s.sought)-1, end)
		}
		if at := s.within(ctx, text, start, end); at >= 0 {
			return hit{place{p, at}, true, unwrapped != p}, nil
		}
	}
	return hit{}, ctx.Err()
}

// within searches part of a text a stretch at a time, so that a near match is quick however long the text is.
func (s search) within(ctx context.Context, text string, start, end int) int {
	const stretch = 256 << 10
	overlap := len(s.sought) + utf8.UTFMax
	for done := 0; done < end-start && ctx.Err() == nil; done += stretch {
		from, to, index := start+done, min(start+done+stretch+overlap, end), strings.Index
		if s.way < 0 {
			from, to, index = max(end-done-stretch-overlap, start), end-done, strings.LastIndex
		}
		if at := index(fold(text[from:to]), s.sought); at >= 0 {
			return from + at
		}
	}
	return -1
}

// fold puts a text in lower case wherever that moves no byte.
func fold(text string) string {
	folded := []byte(text)
	for at, r := range text {
		if lower := unicode.ToLower(r); lower != r && utf8.RuneLen(lower) == utf8.RuneLen(r) {
			utf8.EncodeRune(folded[at:], lower)
		}
	}
	return string(folded)
}

// matches returns the matches that touch a line.
func matches(text string, l line, sought string) (found []line) {
	if sought == "" {
		return nil
	}
	from := max(0, l.start-len(sought))
	folded := fold(text[from:min(len(text), l.end+len(sought))])
	for at := 0; ; at += len(sought) {
		next := strings.Index(folded[at:], sought)
		if next < 0 {
			return found
		}
		at += next
		found = append(found, line{l.paragraph, from + at, from + at + len(sought)})
	}
}
