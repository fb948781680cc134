package listing

import (
	"slices"

	"upwrite/analysis/chunk"
)

// Chunks lists the runs that the cuts make.
var Chunks = Fields[chunk.Count]{
	Text("chunk", func(c chunk.Count) string { return c.Text }),
	Count("count", func(c chunk.Count) int { return c.Count }),
}

// Symbol is a separator, or a symbol that stands before a cut only by chance.
type Symbol struct {
	chunk.Separator
	Anomaly bool
}

// Separators lists the symbols that stand before the cuts.
var Separators = Fields[Symbol]{
	Text("symbol", func(s Symbol) string { return string(s.Symbol) }),
	Count("count", func(s Symbol) int { return s.Count }),
	Share("share", 1, func(s Symbol) float64 { return s.Share }),
	Share("reliability", 1, func(s Symbol) float64 { return s.Reliability }),
	Text("kind", func(s Symbol) string {
		if s.Anomaly {
			return "anomaly"
		}
		return "separator"
	}),
}

// Symbols lists a tally's separators, and then at most some of its anomalies.
func Symbols(tally *chunk.Tally, anomalies int) []Symbol {
	var symbols []Symbol
	for i, found := range slices.Concat(tally.Separators, tally.Anomalies[:min(anomalies, len(tally.Anomalies))]) {
		symbols = append(symbols, Symbol{found, i >= len(tally.Separators)})
	}
	return symbols
}

// Perplexity lists the steps of the upwrite experiment.
var Perplexity = Fields[chunk.Step]{
	Count("chunks", func(s chunk.Step) int { return s.Chunks }),
	Text("added", func(s chunk.Step) string { return s.Added }),
	Real("perplexity", 3, func(s chunk.Step) float64 { return s.Perplexity }),
}
