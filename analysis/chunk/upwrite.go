package chunk

import (
	"context"
	"math"
	"unicode/utf8"

	"upwrite/analysis/ppm"
	"upwrite/analysis/work"
)

const (
	// everyStepUpTo is the number of chunks up to which each one is measured. After that each step adds a tenth.
	everyStepUpTo = 200
	// firstBatch is the number of chunks that the first cutting gives. Each later one doubles the number.
	firstBatch = 10
	// The curve has turned up when it is this far above its lowest point.
	turnedUp = 1.02
)

// UntilItTurns is the number of chunks that runs the experiment until adding more clearly does harm.
const UntilItTurns = -1

// Step is one measurement of the upwrite experiment.
type Step struct {
	Chunks     int     // in the alphabet
	Added      string  // the last of them
	Perplexity float64 // per character
}

// Upwrite runs the paper's experiment. A model trained on the first third of the text cuts the
// second; the commonest chunk joins the alphabet; the model is trained again, and its perplexity
// measured on the last third; and so on, up to a number of chunks or until there are no more.
func (a *Analysis) Upwrite(ctx context.Context, threshold Level, most int, report func(Step)) error {
	quiet := work.WithProgress(ctx, func(float64) {})
	e, err := a.newExperiment(quiet, threshold)
	if err != nil {
		return err
	}
	lowest, added := math.Inf(1), ""
	for {
		n := len(e.alphabet.chunks)
		bits, err := e.evaluation.Information(quiet, e.characters+n)
		if err != nil {
			return err
		}
		step := Step{n, added, math.Exp2(bits / float64(utf8.RuneCountInString(e.test.text)))}
		report(step)
		lowest = min(lowest, step.Perplexity)
		if n == most || most == UntilItTurns && n >= everyStepUpTo && step.Perplexity > turnedUp*lowest {
			return nil
		}
		next := nextStep(n)
		if most != UntilItTurns {
			next = min(next, most)
		}
		work.Report(ctx, stepsTo(n)/stepsTo(max(most, 2*n, everyStepUpTo)))
		if err := e.growTo(quiet, next); err != nil || len(e.alphabet.chunks) == n {
			return err
		}
		added = e.alphabet.chunks[len(e.alphabet.chunks)-1]
	}
}

func nextStep(chunks int) int {
	if chunks < everyStepUpTo {
		return chunks + 1
	}
	return (chunks + chunks/10) / 10 * 10
}

// stepsTo is roughly the work of reaching a number of chunks, for showing progress.
func stepsTo(chunks int) float64 {
	return float64(min(chunks, everyStepUpTo)) + float64(chunks)/10
}

// experiment is the three parts of a text, rewritten in a growing alphabet.
type experiment struct {
	order                 int
	threshold             Level
	characters            int // how many different ones the parts have
	alphabet              *alphabet
	train, chunking, test *part
	evaluation            *ppm.Evaluation

	// recuts says whether the model of the moment does the cutting, as in the paper. Any other
	// way to cut has no use for the added symbols, and gives all its chunks at the start.
	recuts  bool
	waiting []string // the chunks to add next, commonest first
}

func (a *Analysis) newExperiment(ctx context.Context, threshold Level) (*experiment, error) {
	thirds := splitInThirds(sample(a.Text.Paragraphs, trainingBytes))
	if len(thirds[0]) == 0 || len(thirds[1]) == 0 || len(thirds[2]) == 0 {
		return nil, ErrTooShort
	}
	e := &experiment{
		order: a.Order, threshold: threshold, alphabet: newAlphabet(), evaluation: ppm.NewEvaluation(a.Order),
		recuts: a.Method == ByEntropy,
	}
	e.train = newPart(thirds[0], a.Order, e.evaluation.Train)
	e.chunking = newPart(thirds[1], a.Order, func([]ppm.Symbol, int32) {})
	e.test = newPart(thirds[2], a.Order, e.evaluation.Test)
	var characters symbolCounts
	for _, r := range e.train.text + e.chunking.text + e.test.text {
		characters.add(r, 1)
	}
	e.characters = len(characters.symbols())
	if e.recuts {
		return e, ctx.Err()
	}
	cut := a.cut
	if cut == nil {
		s, err := newLesson(thirds[0], a.Method).train(ctx, a.Order)
		if err != nil {
			return nil, err
		}
		cut = s.cutAbove(threshold)
	}
	var found counter
	for _, text := range thirds[1] {
		pieces := cut(nil, text)
		for i, piece := range pieces {
			piece.End = int32(len(text))
			if i+1 < len(pieces) {
				piece.End = pieces[i+1].Start
			}
			found.add(text, int(piece.Start), int(piece.End), 1)
		}
	}
	e.queue(&found, math.MaxInt)
	return e, ctx.Err()
}

// splitInThirds divides texts by their length, between texts.
func splitInThirds(texts []string) (thirds [3][]string) {
	t := textOf(texts, false)
	for i, text := range texts {
		third := 3 * (t.starts[i] + len(text)/2) / t.Bytes()
		thirds[third] = append(thirds[third], text)
	}
	return thirds
}

// growTo adds chunks until the alphabet has n of them, or none is left that recurs.
func (e *experiment) growTo(ctx context.Context, n int) error {
	for len(e.alphabet.chunks) < n {
		if len(e.waiting) == 0 && e.recuts {
			if err := e.recut(ctx); err != nil {
				return err
			}
		}
		if len(e.waiting) == 0 || ctx.Err() != nil {
			break
		}
		chunk := e.waiting[0]
		e.waiting = e.waiting[1:]
		e.alphabet.add(chunk)
		for _, p := range []*part{e.train, e.chunking, e.test} {
			p.upwrite(chunk, e.alphabet)
		}
	}
	return ctx.Err()
}

// recut cuts the chunking part with the model of the moment, and queues the next batch.
func (e *experiment) recut(ctx context.Context) error {
	model, err := ppm.NewPredictor(ctx, e.train.sequence(), e.order)
	if err != nil {
		return err
	}
	var found counter
	seq, p := e.chunking.sequence(), e.chunking
	uncertain := make([]bool, len(seq))
	err = work.Each(ctx, len(seq), batchBytes, func(_, lo, hi int) {
		for i := lo; i < hi; i++ {
			uncertain[i] = seq[i] != ppm.Start && levelOf(float32(model.At(seq, i, false).Entropy())) > e.threshold
		}
	})
	if err != nil {
		return err
	}
	start, at := 0, 0
	for i, symbol := range seq {
		if symbol == ppm.Start {
			continue
		}
		if at > start && (symbol == ppm.End || uncertain[i] && !isMark(p.firstRune(at))) {
			found.add(p.text, start, at, 1)
			start = at
		}
		at = p.next(at)
		if symbol == ppm.End {
			start = at
		}
	}
	e.queue(&found, max(firstBatch, len(e.alphabet.chunks)))
	return nil
}

// queue takes the commonest chunks that recur and are not yet symbols.
func (e *experiment) queue(found *counter, most int) {
	for _, chunk := range found.ranked() {
		if chunk.Count < 2 || len(e.waiting) == most {
			break
		}
		if _, size := e.alphabet.longest(chunk.Text); size < len(chunk.Text) {
			e.waiting = append(e.waiting, chunk.Text)
		}
	}
}
