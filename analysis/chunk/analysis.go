package chunk

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"upwrite/analysis/corpus"
	"upwrite/analysis/ppm"
	"upwrite/analysis/work"
)

// trainingBytes bounds the model, and with it time and memory. A longer text is sampled evenly.
const trainingBytes = 4 << 20

// Method is a way to cut.
type Method string

// The methods. The first three cut where a level passes a threshold.
const (
	ByEntropy    Method = "entropy"    // the entropy before a character
	ByJump       Method = "jump"       // its rise since the character before
	ByBoth       Method = "both"       // its mean over both reading directions
	ByWords      Method = "words"      // Options.Words
	BySeparators Method = "separators" // after Options.Separators
	ByFields     Method = "fields"     // between the fields of records; see Layout

	// Automatic is ByFields for a text made of records, and otherwise ByEntropy.
	Automatic Method = ""
)

// Methods lists the ways to cut.
func Methods() []Method {
	return []Method{ByEntropy, ByJump, ByBoth, ByWords, BySeparators, ByFields}
}

// HasThreshold reports whether a threshold has any bearing on the method's cuts.
func (m Method) HasThreshold() bool { return m == ByEntropy || m == ByJump || m == ByBoth }

// Errors that say why a text cannot be cut as asked.
var (
	ErrTooShort  = errors.New("the text is too short to analyse")
	ErrNoRecords = errors.New("the text is not made of records with fixed-width or delimited fields")
)

// Options says how to cut.
type Options struct {
	Method     Method
	Order      int // of the model, up to ppm.MaxOrder; 0 chooses it from the text
	Words      corpus.Splitter
	Separators []rune
}

// Analysis is a text with a level for each character.
type Analysis struct {
	Text      *Text
	Method    Method // never Automatic
	Order     int
	Histogram *Histogram
	Choice    Choice
	Layout    *Layout // nil unless the text is made of records

	scorer scorer
	cut    corpus.Splitter // for a method without a threshold
	levels []Level         // by byte of the text
}

// Analyse trains a model on a text, chooses whatever the options leave open, and scores every character.
func Analyse(ctx context.Context, t *Text, options Options) (*Analysis, error) {
	if options.Order < 0 || options.Order > ppm.MaxOrder {
		return nil, fmt.Errorf("the order must be from 1 to %d", ppm.MaxOrder)
	}
	if t.Bytes() == 0 {
		return nil, ErrTooShort
	}
	const perByte, perTrained = 2, 12 // a level; and the sequence and tables of a model of a usual order
	if err := work.Afford("measuring entropy", perByte*t.Bytes()+perTrained*min(t.Bytes(), trainingBytes)); err != nil {
		return nil, err
	}
	a := &Analysis{Text: t, Method: options.Method, Layout: findLayout(t)}
	if err := a.settleMethod(options); err != nil {
		return nil, err
	}
	// The work on the sample is bounded, so its share of the progress shrinks as the text grows.
	trained := 0.8 * trainingBytes / float64(max(t.Bytes()/4, trainingBytes))
	var err error
	a.scorer, a.Choice, err = choose(work.Stage(ctx, 0, trained), sample(t.Paragraphs, trainingBytes), a.Method,
		options.Order)
	if err != nil {
		return nil, err
	}
	a.Order = a.scorer.forward.Order()
	a.levels, a.Histogram, err = a.scorer.scoreAll(work.Stage(ctx, trained, 1), t)
	if err != nil {
		return nil, err
	}
	if a.cut != nil {
		err = a.mark(work.Stage(ctx, 1, 1))
	}
	return a, err
}

func (a *Analysis) settleMethod(options Options) error {
	if a.Method == Automatic {
		a.Method = ByEntropy
		if a.Layout != nil {
			a.Method = ByFields
		}
	}
	switch a.Method {
	case ByEntropy, ByJump, ByBoth:
	case ByWords:
		a.cut = options.Words
	case BySeparators:
		a.cut = cutAfter(options.Separators)
	case ByFields:
		if a.Layout == nil {
			return ErrNoRecords
		}
		a.cut = a.Layout.cut
	default:
		return fmt.Errorf("unknown way to cut %q", a.Method)
	}
	return nil
}

// mark records the cuts of a method without a threshold. What lies between two pieces stays with the first.
func (a *Analysis) mark(ctx context.Context) error {
	pieces := make([][]corpus.Span, work.Workers())
	return work.Each(ctx, len(a.Text.Paragraphs), 64, func(worker, lo, hi int) {
		for p := lo; p < hi; p++ {
			pieces[worker] = a.cut(pieces[worker][:0], a.Text.Paragraphs[p])
			for _, piece := range pieces[worker] {
				a.levelsOf(p)[piece.Start] |= marked
			}
		}
	})
}

func (a *Analysis) levelsOf(paragraph int) []Level {
	return a.levels[a.Text.starts[paragraph]:a.Text.starts[paragraph+1]]
}

// bar is what a stored level must pass for a cut.
func (a *Analysis) bar(threshold Level) Level {
	if a.cut != nil {
		return marked - 1
	}
	return threshold
}

// Level is that of the character at an offset in a paragraph. For a method without a threshold it is the entropy.
func (a *Analysis) Level(paragraph, offset int) Level { return a.levelsOf(paragraph)[offset] &^ marked }

// Starts reports whether a chunk starts at an offset in a paragraph.
func (a *Analysis) Starts(paragraph, offset int, threshold Level) bool {
	return offset == 0 || a.levelsOf(paragraph)[offset] > a.bar(threshold)
}

// Cuts is the number of chunks that start between two offsets of a paragraph.
func (a *Analysis) Cuts(paragraph, from, to int, threshold Level) (cuts int) {
	for at := from; at < to; at++ {
		if a.Starts(paragraph, at, threshold) {
			cuts++
		}
	}
	return cuts
}

// Around returns the chunk that holds an offset, as far as it lies within reach bytes of it.
func (a *Analysis) Around(paragraph, offset, reach int, threshold Level) corpus.Span {
	text := a.Text.Paragraphs[paragraph]
	start, end := offset, offset+1
	for start > offset-reach && !a.Starts(paragraph, start, threshold) {
		start--
	}
	for end < min(len(text), offset+reach) && !a.Starts(paragraph, end, threshold) {
		end++
	}
	return corpus.Span{Start: int32(runeStart(text, start)), End: int32(runeStart(text, end))}
}

// PaperThreshold is half the entropy of an alphabet of equally likely symbols. The paper's
// alphabet is all of ASCII, whatever part of it a text uses.
func (a *Analysis) PaperThreshold() Level {
	return ThresholdOf(math.Log2(float64(max(a.scorer.forward.Seen(), utf8.RuneSelf))) / 2)
}

// Forecast is what the model, reading forwards, expects of the character at an offset in a paragraph.
func (a *Analysis) Forecast(paragraph, offset int) ppm.Forecast {
	text := a.Text.Paragraphs[paragraph]
	start, end := surround(text, offset, offset)
	seq := ppm.Sequence(nil).Append(text[start:end])
	return a.scorer.forward.At(seq, ppm.MaxOrder+utf8.RuneCountInString(text[start:offset]), true)
}

// Read returns a forecast for each character of a passage. One that is part of the text is held out.
func (a *Analysis) Read(passage string) []ppm.Forecast {
	known := slices.ContainsFunc(a.Text.Paragraphs, func(text string) bool { return strings.Contains(text, passage) })
	seq := ppm.Sequence(nil).Append(passage)
	var forecasts []ppm.Forecast
	for at := ppm.MaxOrder; at < len(seq)-1; at++ {
		forecasts = append(forecasts, a.scorer.forward.At(seq, at, known))
	}
	return forecasts
}

// chunksAbove yields the bounds of each chunk of a text that has these levels.
func chunksAbove(levels []Level, bar Level) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		for start, end := 0, 1; start < len(levels); end++ {
			if end == len(levels) || levels[end] > bar {
				if !yield(start, end) {
					return
				}
				start = end
			}
		}
	}
}
