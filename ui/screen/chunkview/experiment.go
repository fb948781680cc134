package chunkview

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"upwrite/analysis/chunk"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/listing"
	"upwrite/ui/part/tuning"
)

// experiment is the pane that runs the upwrite experiment and draws its curve as it grows.
type experiment struct {
	host  *kit.Host
	tuner *tuning.Tuner
	table kit.Table[chunk.Step]

	steps    []chunk.Step
	settings string // that the steps were measured with
	outcome  string // how the last run ended
	err      error
	stop     context.CancelFunc // nil unless it is running
	follows  int                // the row that the cursor was last put on; once moved off it, the cursor is left alone
}

func (e *experiment) init(h *kit.Host, tuner *tuning.Tuner) {
	e.host, e.tuner = h, tuner
	e.table = kit.Table[chunk.Step]{
		Key:    func(s chunk.Step) string { return strconv.Itoa(s.Chunks) },
		Fields: listing.Perplexity,
		Columns: []kit.Column[chunk.Step]{
			{Title: "Chunks", Field: "chunks", Width: 6, Style: kit.Muted},
			{Title: "Added", Field: "added", Draw: func(cell kit.Canvas, s chunk.Step) {
				cell.Print(0, 0, kit.Plain, tuning.Visible(s.Added))
			}},
			{Title: "Perplexity", Field: "perplexity", Width: 10},
		},
	}
}

func (e *experiment) sync() {
	following := e.table.Cursor == e.follows
	e.table.Sync(e.host, e.steps)
	if following && len(e.steps) > 0 {
		e.follows = len(e.steps) - 1
		if e.stop == nil {
			e.follows = slices.Index(e.steps, e.lowest())
		}
		e.table.Cursor = e.follows
	}
}

func (e *experiment) actions(started func()) []kit.Action {
	running := func() bool { return e.stop != nil }
	return []kit.Action{
		{
			Help: "Stop the upwrite experiment", Unavailable: kit.Unless(running, "the experiment is not running"),
			Do: func() { e.stop() },
		},
		{
			Help: "Run the upwrite experiment", Do: func() { e.start(); started() },
			Unavailable: kit.Unless(func() bool { return !running() && e.tuner.Analysis.Fresh() },
				"wait for the work in hand"),
		},
	}
}

func (e *experiment) rowActions() []kit.Action {
	added := func() string { step, _ := e.table.Selected(); return step.Added }
	return []kit.Action{{
		Key: keys.Open, Help: "Show every place where the added chunk stands",
		Unavailable: kit.Unless(func() bool { return added() != "" }, "no chunk was added here"),
		Do:          func() { e.host.Open.Concordance(added()) },
	}}
}

func (e *experiment) start() {
	e.steps, e.outcome, e.err, e.follows, e.table.Cursor = nil, "", nil, 0, 0
	e.settings = e.tuner.Way()
	if e.tuner.HasThreshold() {
		e.settings += fmt.Sprintf(" · over %.2f", e.tuner.Threshold().Bits())
	}
	stopped, stop := context.WithCancel(context.Background())
	e.stop = stop
	w, state, steps := e.host.Workspace, e.host.State, make(chan chunk.Step)
	var failure error // read only once steps is closed
	kit.Run(e.host, func(ctx context.Context) (none struct{}, _ error) {
		defer close(steps)
		defer context.AfterFunc(ctx, stop)()
		failure = pipeline.Upwrite(w.Run(stopped, state), chunk.UntilItTurns, func(step chunk.Step) {
			select {
			case steps <- step:
			case <-stopped.Done():
			}
		})
		return none, nil
	}, func(_ struct{}, fault error) { e.host.Fail(fault) })
	e.receive(steps, &failure)
}

// receive waits for one step, and then for the next.
func (e *experiment) receive(steps <-chan chunk.Step, failure *error) {
	kit.Run(e.host, func(context.Context) (*chunk.Step, error) {
		if step, more := <-steps; more {
			return &step, nil
		}
		return nil, *failure
	}, func(step *chunk.Step, err error) {
		if step != nil {
			e.steps = append(e.steps, *step)
			e.receive(steps, failure)
			return
		}
		e.stop()
		e.stop = nil
		switch {
		case errors.Is(err, context.Canceled), errors.Is(err, pipeline.ErrStopped):
			e.outcome = "stopped · "
		default:
			e.err = err
		}
	})
}

func (e *experiment) lowest() chunk.Step {
	return slices.MinFunc(e.steps, func(a, b chunk.Step) int { return cmp.Compare(a.Perplexity, b.Perplexity) })
}

func (e *experiment) note() string {
	if len(e.steps) == 0 {
		return ""
	}
	return e.outcome + e.settings
}

func (e *experiment) draw(c kit.Canvas, focused bool) {
	const wide, listWidth, listHeight = 80, 38, 3
	switch {
	case e.err != nil:
		c.Notice("Nothing to show", say.Sentence(e.err.Error()))
		return
	case len(e.steps) == 0 && e.stop != nil:
		c.Notice("Training…", "")
		return
	case len(e.steps) == 0:
		c.Notice("What are the chunks worth?", "Press : and choose “Run the upwrite experiment”. "+
			"It adds them to the model's alphabet, one by one, and shows how much better it predicts unseen text.")
		return
	}
	chart, list := c.SplitY(c.H - listHeight)
	e.table.Headless = c.W < wide
	if !e.table.Headless {
		chart, list = c.SplitX(c.W - listWidth)
	}
	e.table.Draw(list, focused)
	e.drawCurve(chart.Inset(1, 0))
}

// drawCurve plots perplexity against chunks. The first chunks matter most, so their scale is the square root.
func (e *experiment) drawCurve(c kit.Canvas) {
	first, last, lowest := e.steps[0], e.steps[len(e.steps)-1], e.lowest()
	summary, c := c.SplitY(1)
	summary.PrintText(0, 0, kit.Styled(kit.Good, "▼ ").Add(kit.Bold, fmt.Sprintf("lowest %.3f", lowest.Perplexity)).
		Add(kit.Plain, " at "+say.Number(lowest.Chunks)).
		Add(kit.Muted, fmt.Sprintf(" · %.1f%% under %.3f", 100*(1-lowest.Perplexity/first.Perplexity),
			first.Perplexity)))
	highest := 0.0
	for _, step := range e.steps {
		highest = max(highest, step.Perplexity)
	}
	top, bottom := fmt.Sprintf("%.2f", highest), fmt.Sprintf("%.2f", lowest.Perplexity)
	c, xAxis := c.SplitY(c.H - 1)
	yAxis, c := c.SplitX(len(top) + 1)
	_, xAxis = xAxis.SplitX(yAxis.W)
	yAxis.Sub(yAxis.W-1, 0, 1, yAxis.H).Fill(kit.Faint, '│')
	yAxis.PrintText(0, 0, kit.Styled(kit.Muted, top).Add(kit.Faint, "┤"))
	yAxis.PrintText(len(top)-len(bottom), yAxis.H-1, kit.Styled(kit.Muted, bottom).Add(kit.Faint, "┤"))

	const leastSpan = 200 // chunks, so that the curve grows to the right at first
	span := max(last.Chunks, leastSpan)
	at := func(s chunk.Step) tuning.Point {
		return tuning.Point{
			X: math.Sqrt(float64(s.Chunks) / float64(span)),
			Y: (s.Perplexity - lowest.Perplexity) / max(highest-lowest.Perplexity, 1e-9),
		}
	}
	free := 0
	for _, chunks := range []int{0, 10, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000} {
		label := say.Number(chunks)
		if x := at(chunk.Step{Chunks: chunks}).Column(c); chunks <= span && min(x, c.W-len(label)) >= free {
			free = xAxis.Print(min(x, c.W-len(label)), 0, kit.Muted, label) + 1
		}
	}
	points := make([]tuning.Point, len(e.steps))
	for i, step := range e.steps {
		points[i] = at(step)
	}
	selected, _ := e.table.Selected()
	tuning.Plot(c, points, func(x int) kit.Style {
		switch x {
		case at(lowest).Column(c):
			return kit.Good
		case at(selected).Column(c):
			return kit.Plain
		}
		return kit.Accent
	})
	c.Put(at(lowest).Column(c), c.H-2, kit.Good, '▼')
}
