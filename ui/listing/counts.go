package listing

import (
	"slices"

	"upwrite/analysis/count"
)

// Gram is a row of a word list, or of a list of n-grams.
type Gram struct {
	count.Gram
	Of *count.Grams
}

// Grams lists plain runs of words.
var Grams = Fields[Gram]{
	Text("phrase", func(g Gram) string { return g.Of.Text(g.Gram) }),
	Count("count", func(g Gram) int { return int(g.Count) }),
	Count("documents", func(g Gram) int { return int(g.Documents) }),
	Real("score", 1, func(g Gram) float64 { return g.Of.PerMillion(g.Gram) }).Rounded(), // uses in a million words
	Count("length", func(g Gram) int { return g.Length() }),
}

// GramsOf gives the rows of some of a list's grams.
func GramsOf(of *count.Grams, grams []count.Gram) []Gram {
	rows := make([]Gram, len(grams))
	for i, g := range grams {
		rows[i] = Gram{g, of}
	}
	return rows
}

// Collocates lists the words near a query.
var Collocates = Fields[count.Collocate]{
	Text("word", func(c count.Collocate) string { return c.Word }),
	Real("score", 1, func(c count.Collocate) float64 { return c.Score }).Rounded(),
	Count("count", count.Collocate.Count),
	Count("left", func(c count.Collocate) int { return c.Left }),
	Count("right", func(c count.Collocate) int { return c.Right }),
	Real("expected", 1, func(c count.Collocate) float64 { return c.Expected }).Rounded(),
	Count("documents", func(c count.Collocate) int { return c.Documents }),
	Count("frequency", func(c count.Collocate) int { return c.Frequency }),
	Text("measure", func(c count.Collocate) string { return string(c.Measure) }),
}

// Keywords lists what sets a scope apart.
var Keywords = Fields[count.Keyword]{
	Text("phrase", func(k count.Keyword) string { return k.Text }),
	Real("score", 0, func(k count.Keyword) float64 { return k.Score }).Rounded(),
	Count("count", func(k count.Keyword) int { return int(k.Count) }),
	Count("documents", func(k count.Keyword) int { return int(k.Documents) }),
	Count("rest", func(k count.Keyword) int { return k.Elsewhere }),
	Real("per_million", 0, func(k count.Keyword) float64 { return k.PerMillion }).Rounded(),
	Real("rest_per_million", 0, func(k count.Keyword) float64 { return k.PerMillionElsewhere }).Rounded(),
	Real("log_ratio", 1, func(k count.Keyword) float64 { return k.LogRatio }).Rounded(),
	Real("log_likelihood", 0, func(k count.Keyword) float64 { return k.LogLikelihood }).Rounded(),
}

// Part is a document, or a group of them, in a query's dispersion.
type Part struct {
	*count.Part
	Of *count.Dispersion
}

// Dispersion lists a query's hits by document or by group.
var Dispersion = Fields[Part]{
	Text("value", func(p Part) string { return p.Group.Value }),
	Count("count", func(p Part) int { return len(p.Hits) }),
	Count("words", func(p Part) int { return p.Words }),
	Real("per_million", 0, func(p Part) float64 { return p.PerMillion() }).Rounded(),
	Count("range", func(p Part) int { return p.Of.Range }),
	Real("dp", 2, func(p Part) float64 { return p.Of.DP }).Rounded(),
	Text("plot", plot),
}

// PartsOf gives the rows of a dispersion.
func PartsOf(d *count.Dispersion) []Part {
	rows := make([]Part, len(d.Parts))
	for i := range rows {
		rows[i] = Part{&d.Parts[i], d}
	}
	return rows
}

func plot(p Part) string {
	if p.Plot == nil {
		return ""
	}
	const cells = count.PlotCells / 2
	levels := make([]float64, cells)
	for i, hits := range p.Plot {
		levels[i*cells/count.PlotCells] += float64(hits)
	}
	return bars(levels, slices.Max(levels))
}

// bars writes levels up to a highest as a line of text, with a dot for none.
func bars(levels []float64, highest float64) string {
	heights := []rune("▁▂▃▄▅▆▇█")
	line := make([]rune, len(levels))
	for i, level := range levels {
		line[i] = '·'
		if level > 0 {
			line[i] = heights[min(int(level/highest*float64(len(heights))), len(heights)-1)]
		}
	}
	return string(line)
}
