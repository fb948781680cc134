package conceptview

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/query"
	"upwrite/analysis/say"
	"upwrite/analysis/work"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/part/quote"
)

func (o *outline) chooseRule() {
	h, c := o.host, o.host.State.Tree.Concept(o.selected())
	edit := func(old *concept.Rule) func() { return func() { h.Push(newRuleEditor(h, c.ID, old)) } }
	if len(c.Rules) == 0 {
		edit(nil)()
		return
	}
	choices := []kit.Choice{{Label: "Add a rule", Choose: edit(nil)}}
	for _, rule := range c.Rules {
		choices = append(choices, kit.Choice{Label: rule.String(), Detail: "change or remove", Choose: edit(&rule)})
	}
	h.Pick(&kit.Picker{Title: "Phrase rules of " + say.Quoted(c.Name), Choices: choices})
}

// ruleEditor is a dialog that shows what a rule catches as it is typed.
type ruleEditor struct {
	host    *kit.Host
	id      concept.ID
	old     *concept.Rule // nil for a new one
	field   *kit.Field
	preview kit.QueryFor[typedRule, preview]
	problem error // with saving it
}

type typedRule struct {
	id   concept.ID
	text string
}

type preview struct {
	pipeline.Catch
	examples []example
}

type example struct {
	text string
	at   corpus.Span
}

const mostExamples = 24

func newRuleEditor(h *kit.Host, id concept.ID, old *concept.Rule) *ruleEditor {
	e := &ruleEditor{host: h, id: id, old: old, field: kit.NewField("")}
	if old != nil {
		e.field = kit.NewField(old.String())
	}
	return e
}

func previewOf(r *pipeline.Run, typed typedRule) (preview, error) {
	rule, err := concept.ParseRule(typed.text)
	if err != nil {
		return preview{}, err
	}
	var p preview
	p.Catch, err = pipeline.CatchOf(r, typed.id, rule)
	if err != nil {
		return p, err
	}
	first := query.AsYouType(rule.With[0], nil)
	for _, index := range work.Evenly(p.Paragraphs, mostExamples) {
		shown := example{text: r.Corpus().Paragraphs[index].Text}
		if matches := first.Find(shown.text); len(matches) > 0 {
			shown.at = matches[0].Span
		}
		p.examples = append(p.examples, shown)
	}
	return p, nil
}

func (e *ruleEditor) blank() bool { return strings.TrimSpace(e.field.Text()) == "" }

// Sync implements kit.Screen.
func (e *ruleEditor) Sync() {
	if e.blank() {
		e.preview.Reset()
		return
	}
	e.preview.Need(e.host, previewOf, typedRule{e.id, e.field.Text()})
}

// Type implements kit.Dialog.
func (e *ruleEditor) Type(key tea.KeyMsg) {
	if e.field.Type(key) {
		e.problem = nil
	}
}

// Actions implements kit.Screen.
func (e *ruleEditor) Actions() []kit.Action {
	return []kit.Action{
		{Key: keys.Open, Hint: "save", Help: "Save the rule", Do: func() {
			e.problem = e.save()
			if e.problem == nil {
				e.host.Close(e)
			}
		}},
		{Key: keys.Clear, Hint: "clear", Help: "Clear the line", Do: func() { e.field.SetText("") }},
		{Key: keys.Back, Hint: "cancel", Help: "Cancel", Do: func() { e.host.Close(e) }},
	}
}

func (e *ruleEditor) save() error {
	if e.old != nil && e.blank() {
		return e.host.TryEdit(curate.ReplaceRule(e.id, *e.old))
	}
	rule, err := concept.ParseRule(e.field.Text())
	switch {
	case err != nil:
		return err
	case e.old != nil:
		return e.host.TryEdit(curate.ReplaceRule(e.id, *e.old, rule))
	}
	return e.host.TryEdit(curate.AddTo(e.id, curate.RuleEvidence(rule)))
}

// Draw implements kit.Screen.
func (e *ruleEditor) Draw(c kit.Canvas) {
	const width, above = 120, 5
	c.Dim()
	box := c.Dialog("Phrase rule of "+say.Quoted(e.host.State.Tree.Concept(e.id).Name), "", width,
		min(c.H-2, above+mostExamples+2))
	e.field.Draw(box.Row(1))
	_, below := box.SplitY(3)
	switch {
	case e.problem != nil:
		quote.Draw(below, kit.Styled(kit.Bad, say.Sentence(e.problem.Error())))
	case e.blank() && e.old != nil:
		quote.Draw(below, kit.Styled(kit.Muted, "Enter removes the rule."))
	case e.blank():
		quote.Draw(below, kit.Styled(kit.Muted, "Phrases that a paragraph must hold, with commas between, and a minus "+
			"before those that it must not. * is any letters, | is either, and ... is a few words:"), nil,
			kit.Styled(kit.Plain, "govern* ... laws, state|country, -arbitration"))
	case e.preview.Err != nil:
		quote.Draw(below, kit.Styled(kit.Muted, say.Sentence(e.preview.Err.Error())))
	case e.preview.Has:
		p := e.preview.Value
		below.PrintText(0, 0, e.summary(p.Catch))
		for i, shown := range work.Evenly(p.examples, max(0, box.H-above)) {
			box.PrintText(0, above+i, quote.Around(shown.text, shown.at, box.W))
		}
	}
}

func (e *ruleEditor) summary(catch pipeline.Catch) kit.Text {
	noun := e.host.State.Corpus.Noun()
	line := kit.Styled(kit.Bold, "Catches "+say.Count(len(catch.Paragraphs), noun))
	if noun == "paragraph" {
		line = line.Add(kit.Plain, " in "+say.Count(catch.Documents, "document"))
	}
	if catch.Confirmed > 0 {
		line = line.Add(kit.Good, " · "+say.Number(catch.Confirmed)+" confirmed")
	}
	if catch.Rejected > 0 {
		line = line.Add(kit.Bad, " · "+say.Number(catch.Rejected)+" that you rejected")
	}
	return line
}
