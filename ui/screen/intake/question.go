package intake

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"upwrite/analysis/say"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/part/quote"
	"upwrite/ui/workspace"
)

// option is an answer to a question, with the text that it would give.
type option struct {
	name, detail string
	preview      []kit.Text
	doubtful     bool
	marked       bool
}

// chooser is the dialog for a question: options on the left, and a preview of the one in hand.
type chooser struct {
	host         *kit.Host
	title, cause string
	options      []option
	list         kit.List

	question workspace.Question
	later    []workspace.Question
	done     func()
}

// ask puts questions one after another, reads the files again with each answer, and then calls done.
func ask(h *kit.Host, questions []workspace.Question, done func()) {
	if len(questions) == 0 {
		done()
		return
	}
	h.Push(newChooser(h, questions[0], questions[1:], done))
}

func newChooser(h *kit.Host, q workspace.Question, later []workspace.Question, done func()) *chooser {
	c := &chooser{host: h, question: q, later: later, done: done}
	name := q.Files[0].Name
	if others := len(q.Files) - 1; others > 0 {
		name += " and " + say.Count(others, "other file")
	}
	if q.Columns != nil {
		c.title, c.cause = "Which column is the text?",
			"Several columns of "+name+" could be. Space marks more than one."
		if q.Columns.Missing != "" {
			c.cause = fmt.Sprintf("There is no column %q in %s.", q.Columns.Missing, name)
		}
		c.options = columnOptions(q)
	} else {
		c.title, c.cause = "Which encoding reads right?", "The text of "+name+" is not "+q.Encoding.Encoding+"."
		c.options = encodingOptions(q)
	}
	c.list.SetCount(len(c.options))
	return c
}

func columnOptions(q workspace.Question) []option {
	var options []option
	for _, column := range q.Columns.Columns {
		o := option{name: column.Name, detail: say.Count(max(1, int(column.Words+0.5)), "word")}
		if column.Filled < 0.9 {
			o.detail += ", " + say.Percent(max(column.Filled, 0.01)) + " filled"
		}
		o.preview = append(o.preview, kit.Styled(kit.Bold, cmp.Or(column.Question, column.Name)), nil)
		for _, sample := range column.Samples {
			o.preview = append(o.preview, kit.Styled(kit.Plain, kit.Fit(sample, 240)), nil)
		}
		options = append(options, o)
	}
	return options
}

func encodingOptions(q workspace.Question) []option {
	var options []option
	for _, choice := range q.Encoding.Choices() {
		o := option{name: choice.Name, detail: choice.Use, doubtful: !choice.Fits}
		for line := range strings.SplitSeq(choice.Preview, "\n") {
			if strings.TrimSpace(line) != "" {
				o.preview = append(o.preview, markNonASCII(line))
			}
		}
		options = append(options, o)
	}
	return options
}

// markNonASCII draws the eye to the only characters on which the encodings differ.
func markNonASCII(line string) kit.Text {
	var text kit.Text
	for _, r := range line {
		style := kit.Muted
		if r == '\ufffd' {
			style = kit.Bad
		} else if r > '~' {
			style = kit.Accent | kit.Bold
		}
		if n := len(text); n > 0 && text[n-1].Style == style {
			text[n-1].Text += string(r)
		} else {
			text = text.Add(style, string(r))
		}
	}
	return text
}

func (c *chooser) Actions() []kit.Action {
	several := kit.Unless(func() bool { return len(c.question.Files) > 1 }, "there is only one file")
	var marking []kit.Action
	if c.question.Columns != nil {
		marking = []kit.Action{{Key: keys.Mark, Hint: "mark", Help: "Mark the column, to read several as text",
			Do: c.mark}}
	}
	choose := kit.Action{
		Key: keys.Open, Hint: "choose", Help: "Read with this choice, or with those marked",
		Do: func() { c.answer(c.question, c.later) },
	}
	return slices.Concat([]kit.Action{choose}, marking, []kit.Action{
		{Key: keys.OnlyThis, Hint: "only this file", Help: "Read the first file with it, and ask about the others",
			Unavailable: several, Do: func() {
				first, rest := c.question.Split()
				c.answer(first, slices.Concat(rest, c.later))
			}},
		{Key: keys.Back, Hint: "skip", Help: "Leave these files out", Do: func() {
			c.host.Close(c)
			ask(c.host, c.later, c.done)
		}},
	}, kit.MoveActions(func() kit.Mover { return &c.list }))
}

func (c *chooser) mark() {
	o := &c.options[c.list.Cursor]
	o.marked = !o.marked
	c.list.Cursor = min(c.list.Cursor+1, len(c.options)-1)
}

// chosen names the marked options, or else the one in hand.
func (c *chooser) chosen() []string {
	var names []string
	for _, o := range c.options {
		if o.marked {
			names = append(names, o.name)
		}
	}
	if names == nil {
		return []string{c.options[c.list.Cursor].name}
	}
	return names
}

func (c *chooser) answer(q workspace.Question, later []workspace.Question) {
	h, w, names := c.host, c.host.Workspace, c.chosen()
	h.Close(c)
	kit.Run(h, func(ctx context.Context) (workspace.Added, error) {
		added, err := w.Answer(ctx, q, names...)
		_ = w.Remember()
		return added, err
	}, func(added workspace.Added, err error) {
		if err != nil && !errors.Is(err, workspace.ErrNoText) {
			h.Fail(err)
		} else {
			announce(h, added)
		}
		// A table that now decodes may have columns to choose from, and a wrong encoding gets another try.
		ask(h, append(added.Questions(true), later...), c.done)
	})
}

func (*chooser) Sync()           {}
func (*chooser) Type(tea.KeyMsg) {}

func (c *chooser) Draw(canvas kit.Canvas) {
	const listWidth = 42
	canvas.Dim()
	box := canvas.Dialog(c.title, "", 120, 24)
	const mostLines = 2
	cause := kit.Styled(kit.Plain, c.cause).Wrap(box.W, mostLines)
	for y, line := range cause {
		box.PrintText(0, y, line)
	}
	box.Rule(len(cause), "")
	_, box = box.SplitY(len(cause) + 1)
	list, preview := box.SplitX(min(listWidth, box.W/2))
	c.list.Draw(list, true, func(row kit.Canvas, i int) {
		o, style := c.options[i], kit.Plain
		if o.doubtful {
			style = kit.Muted
		}
		if o.marked {
			style = kit.Accent | kit.Bold
			row.Print(1, 0, style, "✓")
		}
		const indent = 3
		name := quote.Shortened(o.name, max(row.W/2, row.W-indent-kit.Width(o.detail)-2))
		row.Print(indent, 0, style, name)
		_, rest := row.SplitX(indent + kit.Width(name) + 1)
		rest.PrintRight(0, kit.Muted, quote.Shortened(o.detail, max(2, rest.W-1))+" ")
	})
	var pager kit.Pager
	pager.Draw(preview.Inset(1, 0), c.options[c.list.Cursor].preview...)
}
