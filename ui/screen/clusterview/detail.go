package clusterview

import (
	"slices"
	"strings"

	"upwrite/analysis/cluster"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/analysis/template"
	"upwrite/ui/kit"
	"upwrite/ui/part/coding"
	"upwrite/ui/part/quote"
)

// tab is one of the lists inside a cluster.
type tab int

const (
	membersTab tab = iota
	wordingsTab
	valuesTab
	neighboursTab
)

// tabs says how each is shown.
var tabs = [...]struct{ name, empty string }{
	{"paragraphs", ""},
	{"variants", "No two of its paragraphs hold just the same phrases."},
	{"values", "Nothing varies in what it usually says."},
	{"neighbours", "There is no other cluster."},
}

// detail shows the cluster under the cursor.
type detail struct {
	row      row
	tab      tab
	profile  kit.QueryFor[subject, profile]
	wordings kit.QueryFor[*cluster.Cluster, []entry]
	browser  *browser
	shown    shownKey
}

// subject is a cluster in its set.
type subject struct {
	set    *cluster.Set
	number int
}

type shownKey struct {
	subject
	tab tab
}

// profile is what is worked out about a cluster when the cursor comes to it.
type profile struct {
	grounds
	slots   []template.Slot
	entries [len(tabs)][]entry // but the wordings, which need the phrases of the whole corpus
}

func (d *detail) sync(h *kit.Host, r row) {
	d.row = r
	if r.Cluster == nil {
		d.profile.Reset()
		d.browser.sync(nil, grounds{})
		return
	}
	d.profile.Need(h, profileOf, subject{r.set, r.number})
	entries := d.profile.Value.entries[d.tab]
	if d.tab == wordingsTab {
		d.wordings.Need(h, wordingsOf, r.Cluster)
		entries = d.wordings.Value
	}
	if shown := (shownKey{d.profile.Arg, d.tab}); shown != d.shown {
		d.shown = shown
		d.browser.restart()
	}
	d.browser.sync(entries, d.profile.Value.grounds)
}

func profileOf(r *pipeline.Run, s subject) (profile, error) {
	c, of := r.Corpus(), &s.set.Clusters[s.number]
	t, err := pipeline.Template(r, of.Paragraphs())
	if err != nil {
		return profile{}, err
	}
	return profile{grounds{s.set, t}, tellingSlots(t, of.Size), [len(tabs)][]entry{
		membersTab: members(c, s.set, s.number), valuesTab: values(c, t), neighboursTab: neighbours(c, s.set, s.number),
	}}, nil
}

func wordingsOf(r *pipeline.Run, of *cluster.Cluster) ([]entry, error) {
	set, err := pipeline.Phrases(r)
	if err != nil {
		return nil, err
	}
	return wordings(set, set.Wordings(of.Paragraphs())), nil
}

// draw draws the template, the list of the tab, and the paragraph under its cursor.
func (d *detail) draw(c kit.Canvas, focus *kit.Focus) {
	if !d.drawable(c) {
		return
	}
	top, rest := c.SplitY(max(5, c.H*7/25))
	d.drawTemplate(top)
	list, reading := rest.SplitY(rest.H * 11 / 20)
	inside := focus.Pane(list, insidePane, "", d.browser.table.Note())
	d.drawTabs(list.Row(0), *focus == insidePane)
	switch {
	case d.tab == wordingsTab && d.wordings.Waiting(inside, "finding phrases"):
	case len(d.browser.entries) == 0:
		inside.Notice("No "+tabs[d.tab].name, tabs[d.tab].empty)
	default:
		d.browser.table.Draw(inside, *focus == insidePane)
	}
	d.browser.reader.draw(reading)
}

// drawBrief leaves out the list, for a narrow window.
func (d *detail) drawBrief(c kit.Canvas) {
	if d.drawable(c) {
		top, reading := c.SplitY(c.H * 11 / 20)
		d.drawTemplate(top)
		d.browser.reader.draw(reading)
	}
}

func (d *detail) drawable(c kit.Canvas) bool {
	if d.row.Cluster == nil {
		c.Pane("", "", false)
	} else if !d.profile.Has {
		d.profile.Waiting(c.Pane(d.row.Label, "", false), "reading")
	}
	return d.profile.Has
}

func (d *detail) drawTabs(edge kit.Canvas, focused bool) {
	x := 1
	for t, look := range tabs {
		name := kit.Muted
		if tab(t) == d.tab {
			name = kit.Bold | kit.Underline
			if focused {
				name |= kit.Accent
			}
		}
		if tab(t) == membersTab {
			look.name = d.row.corpus.Noun() + "s"
		}
		end := edge.Sub(0, 0, edge.W-1, 1).PrintText(x, 0,
			kit.Styled(kit.Plain, " ").Add(name, look.name).Add(kit.Plain, " "))
		edge.Sub(x, 0, end-x, 1).OnClick(func(int, int) { d.tab = tab(t) })
		x = end + 1
	}
}

func (d *detail) drawTemplate(c kit.Canvas) {
	r, p := d.row, d.profile.Value
	note := say.Count(r.Size, r.corpus.Noun())
	if r.corpus.Noun() == "paragraph" {
		note += " in " + say.Count(r.Documents, "document")
	}
	if c.W >= 64 {
		note += " · " + say.Number(r.CoreSize) + " share its phrases"
	}
	c = c.Pane(r.Label, note, false).Inset(1, 0)
	if r.name != "" {
		line := kit.Styled(coding.Hue(r.concept), "? "+r.name).Add(kit.Muted, " is suggested for most of it")
		if r.named {
			line = kit.Styled(coding.Hue(r.concept), "✓ "+r.name)
		}
		c.PrintText(0, c.H-1, line)
		c, _ = c.SplitY(c.H - 1)
	}
	lines := quote.Diff(p.template.Pieces()).Wrap(c.W, c.H+1)
	if room := c.H - min(len(p.slots), (c.H-1)/3); len(lines) > room && room > 0 {
		lines = lines[:room]
		lines[room-1] = lines[room-1].Add(kit.Muted, " …")
	}
	for y, line := range lines {
		c.PrintText(0, y, line)
	}
	_, c = c.SplitY(len(lines))
	if c.H > min(len(p.slots), 2) {
		_, c = c.SplitY(1)
	}
	slots, contextWidth := p.slots[:min(len(p.slots), c.H)], 0
	for _, slot := range slots {
		contextWidth = max(contextWidth, kit.Width(slot.Context()))
	}
	for y, slot := range slots {
		drawSlot(c.Row(y), slot, contextWidth)
	}
	_, c = c.SplitY(len(slots) + min(1, len(slots)))
	if len(r.Phrases) > 0 {
		for y, line := range kit.Styled(kit.Muted, "Its phrases: "+strings.Join(r.Phrases, " · ")).Wrap(c.W,
			min(2, c.H)) {
			c.PrintText(0, y, line)
		}
	}
}

// drawSlot draws a slot's commonest values, after its context if there is room.
func drawSlot(c kit.Canvas, slot template.Slot, contextWidth int) {
	if c.W >= 70 {
		var context kit.Canvas
		context, c = c.SplitX(min(c.W/3, contextWidth+2))
		context.Sub(0, 0, context.W-2, 1).Print(0, 0, kit.Muted, slot.Context())
	}
	x := 0
	for i, value := range slot.Values[:min(len(slot.Values), c.W/4)] {
		text := kit.Styled(kit.Plain, value.Text)
		if i == 0 {
			text = kit.Styled(quote.SlotStyle, "‹"+value.Text+"›")
		}
		text = text.Add(kit.Muted, " ×"+say.Number(len(value.Paragraphs)))
		if i > 0 && x+text.Width() > c.W {
			return
		}
		x = c.PrintText(x, 0, text) + 2
	}
}

// tellingSlots are those in which some value recurs in a fair part of a cluster's paragraphs, in reading order.
func tellingSlots(t *template.Template, size int) []template.Slot {
	return slices.DeleteFunc(slices.Clone(t.Slots), func(s template.Slot) bool {
		return len(s.Values) < 2 || len(s.Values[0].Paragraphs) < max(2, size/60)
	})
}
