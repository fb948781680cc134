// Package tuning is what the Text and Chunks views share: the cuts in force, the keys that change
// them, and the charts that show where the threshold stands.
package tuning

import (
	"cmp"
	"fmt"
	"slices"

	"upwrite/analysis/chunk"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/ppm"
	"upwrite/analysis/query"
	"upwrite/analysis/say"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/screen/concordance"
	"upwrite/ui/workspace"
)

// Tuner keeps the analysis and the counts in step with the settings.
type Tuner struct {
	Analysis kit.Query[*chunk.Analysis]
	Tally    kit.Query[*chunk.Tally]

	host *kit.Host
}

// New makes a tuner. Screens share one, so that none holds on to an old analysis.
func New(h *kit.Host) *Tuner { return &Tuner{host: h} }

// Sync asks for the analysis and counts of the current options.
func (t *Tuner) Sync() {
	t.Analysis.Need(t.host, pipeline.Analysis)
	t.Tally.Need(t.host, pipeline.Chunks)
}

func (t *Tuner) cutting() pipeline.Cutting { return pipeline.Cut.Of(t.host.State) }

func (t *Tuner) change(change func(*pipeline.Cutting)) {
	cutting := t.cutting()
	change(&cutting)
	workspace.SetOption(t.host.Workspace, pipeline.Cut, cutting)
}

// Threshold is the one in force. There must be an analysis.
func (t *Tuner) Threshold() chunk.Level { return t.cutting().Threshold(t.Analysis.Value) }

// HasThreshold reports whether there are cuts that a threshold makes.
func (t *Tuner) HasThreshold() bool { return t.Analysis.Has && t.Analysis.Value.Method.HasThreshold() }

// Ceiling is the top of every chart: a whole number of bits that takes in nearly all levels, and the threshold.
func (t *Tuner) Ceiling() chunk.Level {
	top := t.Analysis.Value.Histogram.Quantile(0.99)
	if t.HasThreshold() {
		top = max(top, t.Threshold())
	}
	return (top/chunk.Bit + 1) * chunk.Bit
}

var methodNames = map[chunk.Method]string{
	chunk.ByEntropy:    "entropy",
	chunk.ByJump:       "jumps in entropy",
	chunk.ByBoth:       "entropy both ways",
	chunk.ByWords:      "discovered words",
	chunk.BySeparators: "accepted separators",
	chunk.ByFields:     "record fields",
}

// Way says how the text is cut, as in "entropy · order 3".
func (t *Tuner) Way() string {
	a := t.Analysis.Value
	way := fmt.Sprintf("%s · order %d", methodNames[a.Method], a.Order)
	if a.Text.Stripped {
		way += " · stripped"
	}
	return way
}

// Dial says what the threshold is and where it comes from, or nothing if there is none.
func (t *Tuner) Dial() kit.Text {
	if !t.HasThreshold() {
		return nil
	}
	dial := kit.Styled(kit.Warn|kit.Bold, fmt.Sprintf("threshold %.2f", t.Threshold().Bits()))
	switch t.cutting().Rule {
	case pipeline.AutomaticThreshold:
		return dial.Add(kit.Muted, " auto")
	case pipeline.PaperThreshold:
		return dial.Add(kit.Muted, " paper")
	}
	return dial
}

// Distinct says how many different chunks there are, once that is known.
func (t *Tuner) Distinct() string {
	if !t.Tally.Has {
		return ""
	}
	return say.Count(len(t.Tally.Value.Chunks), "chunk")
}

// Ready is the Unavailable of an action that needs the analysis.
func (t *Tuner) Ready() string {
	if !t.Analysis.Has {
		return "the entropy is not measured yet"
	}
	return ""
}

// DialActions are the keys that move the threshold.
func (t *Tuner) DialActions() []kit.Action {
	const fine, coarse = 5, 25
	turn := func(by int) func() { return func() { t.turn(by) } }
	return []kit.Action{
		{Key: keys.Less, Hint: "threshold", Help: "Lower the threshold", Unavailable: t.Ready, Do: turn(-fine)},
		{Key: keys.More, Hint: "threshold", Help: "Raise the threshold", Unavailable: t.Ready, Do: turn(fine)},
		{Key: keys.MuchLess, Help: "Lower the threshold a long way", Unavailable: t.Ready, Do: turn(-coarse)},
		{Key: keys.MuchMore, Help: "Raise the threshold a long way", Unavailable: t.Ready, Do: turn(coarse)},
	}
}

// MethodActions are the other keys that change how the text is cut.
func (t *Tuner) MethodActions() []kit.Action {
	actions := []kit.Action{
		{Key: keys.Automatic, Hint: "auto", Help: "Return to the automatic order and threshold", Do: t.automatic},
		{Help: "Cut as the paper does, at its threshold", Do: t.asPaper},
		{Help: "Raise the order: give the model more context", Unavailable: t.Ready, Do: func() { t.reorder(1) }},
		{Help: "Lower the order", Unavailable: t.Ready, Do: func() { t.reorder(-1) }},
		{Key: keys.Cut, Hint: "way to cut", Help: "Switch to the next way to cut", Unavailable: t.Ready,
			Do: t.nextMethod},
		{Help: "Strip case, spaces and punctuation, or put them back", Do: t.strip},
	}
	for _, method := range chunk.Methods() {
		actions = append(actions, kit.Action{
			Help: "Cut by " + methodNames[method], Unavailable: t.Unusable(method), Do: func() { t.CutBy(method) },
		})
	}
	return actions
}

// turn moves the threshold to the next multiple of a step.
func (t *Tuner) turn(step int) {
	if !t.HasThreshold() {
		t.CutBy(chunk.ByEntropy)
		return
	}
	level, size := int(t.Threshold()), max(step, -step)
	if step < 0 {
		level += size - 1
	}
	t.setThreshold(level/size*size + step)
}

func (t *Tuner) setThreshold(level int) {
	t.change(func(c *pipeline.Cutting) {
		c.Rule, c.Fixed = pipeline.FixedThreshold, chunk.Level(max(0, min(level, int(chunk.MaxLevel))))
	})
}

func (t *Tuner) automatic() {
	t.change(func(c *pipeline.Cutting) {
		c.Rule, c.Order = pipeline.AutomaticThreshold, 0
		if !c.Method.HasThreshold() {
			c.Method = chunk.Automatic
		}
	})
	t.host.Say("order and threshold are those that describe the text most briefly")
}

func (t *Tuner) asPaper() {
	t.change(func(c *pipeline.Cutting) {
		c.Rule = pipeline.PaperThreshold
		if t.method() != chunk.ByEntropy {
			c.Method = chunk.ByEntropy
		}
	})
	t.host.Say("the paper's threshold is half the entropy of a uniform alphabet")
}

// method is the one asked for, which the analysis on screen may not have caught up with.
func (t *Tuner) method() chunk.Method {
	if method := t.cutting().Method; method != chunk.Automatic || !t.Analysis.Has {
		return method
	}
	return t.Analysis.Value.Method
}

func (t *Tuner) reorder(by int) {
	t.change(func(c *pipeline.Cutting) {
		c.Order = max(1, min(cmp.Or(c.Order, t.Analysis.Value.Order)+by, ppm.MaxOrder))
		t.host.Say(fmt.Sprintf("order %d: the model sees %s of context", c.Order, say.Count(c.Order, "character")))
	})
}

func (t *Tuner) strip() {
	t.change(func(c *pipeline.Cutting) {
		// Stripping takes away the delimiters, and what held for one text need not hold for the other.
		c.Stripped = !c.Stripped
		if c.Method == chunk.ByFields || c.Method == chunk.BySeparators {
			c.Method = chunk.Automatic
		}
	})
}

// Unusable is the Unavailable of an action that switches to a way to cut.
func (t *Tuner) Unusable(method chunk.Method) func() string {
	return func() string { return t.whyNot(method) }
}

func (t *Tuner) whyNot(method chunk.Method) string {
	switch {
	case method == chunk.ByFields && (!t.Analysis.Has || t.Analysis.Value.Layout == nil):
		return chunk.ErrNoRecords.Error()
	case method == chunk.BySeparators && len(pipeline.AcceptedSeparators(t.host.State)) == 0:
		return noneAccepted
	}
	return ""
}

func (t *Tuner) nextMethod() {
	methods := chunk.Methods()
	at := slices.Index(methods, t.method())
	for at = (at + 1) % len(methods); t.whyNot(methods[at]) != ""; {
		at = (at + 1) % len(methods)
	}
	t.CutBy(methods[at])
}

// CutBy switches to a way to cut, with its own automatic threshold.
func (t *Tuner) CutBy(method chunk.Method) {
	t.change(func(c *pipeline.Cutting) { c.Method, c.Rule = method, pipeline.AutomaticThreshold })
	t.host.Say("cutting by " + methodNames[method])
}

// OpenConcordance shows every place where a chunk is cut.
func (t *Tuner) OpenConcordance(text string) {
	hits := func(r *pipeline.Run) ([]query.Hit, error) { return pipeline.ChunkHits(r, text) }
	t.host.Push(concordance.Of(t.host, Visible(text), hits))
}
