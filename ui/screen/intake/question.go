package intake

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"upwrite/analysis/say"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/workspace"
)

// option is an answer to a question, with the text that it would give.
type option struct {
	name, detail string
	preview      []kit.Text
	doubtful     bool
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
	q := questions[0]
	c := &chooser{host: h, question: q, later: questions[1:], done: done}
	name := q.Files[0].Name
	if others := len(q.Files) - 1; others > 0 {
		name += " and " + say.Count(others, "other file")
	}
	if q.Columns != nil {
		c.title, c.cause = "Which column is the text?", "Several columns of "+name+" could be."
		if q.Columns.Missing != "" {
			c.cause = fmt.Sprintf("There is no column %q in %s.", q.Columns.Missing, name)
		}
		c.options = columnOptions(q)
	} else {
		c.title, c.cause = "Which encoding reads right?", "The text of "+name+" is not "+q.Encoding.Encoding+"."
		c.options = encodingOptions(q)
	}
	c.list.SetCount(len(c.options))
	h.Push(c)
}

func columnOptions(q workspace.Question) []option {
	var options []option
	for _, column := range q.Columns.Columns {
		o := option{name: column.Name, detail: say.Count(max(1, int(column.Words+0.5)), "word")}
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
	return append([]kit.Action{
		{Key: keys.Open, Hint: "choose", Help: "Read with this choice", Do: func() { c.answer(c.question, c.later) }},
		{Key: keys.OnlyThis, Hint: "only this file", Help: "Read the first file with it, and ask about the others", Unavailable: several, Do: func() {
			first, rest := c.question.Split()
			c.answer(first, slices.Concat(rest, c.later))
		}},
		{Key: keys.Back, Hint: "skip", Help: "Leave these files out", Do: func() {
			c.host.Close(c)
			ask(c.host, c.later, c.done)
		}},
	}, kit.MoveActions(func() kit.Mover { return &c.list })...)
}

func (c *chooser) answer(q workspace.Question, later []workspace.Question) {
	h, w, name := c.host, c.host.Workspace, c.options[c.list.Cursor].name
	h.Close(c)
	kit.Run(h, func(ctx context.Context) (workspace.Added, error) {
		added, err := w.Answer(ctx, q, name)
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
	box.Print(0, 0, kit.Plain, c.cause)
	box.Rule(1, "")
	_, box = box.SplitY(2)
	list, preview := box.SplitX(min(listWidth, box.W/2))
	c.list.Draw(list, true, func(row kit.Canvas, i int) {
		o, style := c.options[i], kit.Plain
		if o.doubtful {
			style = kit.Muted
		}
		_, rest := row.SplitX(row.Print(1, 0, style, o.name) + 2)
		rest.PrintRight(0, kit.Muted, o.detail+" ")
	})
	var pager kit.Pager
	pager.Draw(preview.Inset(1, 0), c.options[c.list.Cursor].preview...)
}
