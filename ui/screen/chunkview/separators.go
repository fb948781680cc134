package chunkview

import (
	"fmt"
	"slices"
	"strings"

	"upwrite/analysis/chunk"
	"upwrite/analysis/concept"
	"upwrite/analysis/curate"
	"upwrite/analysis/say"
	"upwrite/ui/kit"
	"upwrite/ui/part/tuning"
)

// separators is the pane in which the expert accepts and rejects separators.
type separators struct {
	host  *kit.Host
	tuner *tuning.Tuner
	table kit.Table[symbolRow]
	rows  []symbolRow
	tally *chunk.Tally
	tree  *concept.Tree
}

type symbolRow struct {
	chunk.Separator
	anomaly bool
	verdict concept.Verdict
}

func (r symbolRow) status() (string, kit.Style) {
	switch {
	case r.verdict == concept.Confirmed:
		return "✓ accepted", kit.Good
	case r.verdict == concept.Rejected:
		return "✗ rejected", kit.Bad
	case r.anomaly:
		return "anomaly", kit.Faint
	}
	return "separator", kit.Plain
}

func (s *separators) init(h *kit.Host, tuner *tuning.Tuner) {
	share := func(of func(symbolRow) float64) func(symbolRow) string {
		return func(r symbolRow) string { return fmt.Sprintf("%.1f%%", 100*of(r)) }
	}
	ofCuts, ofItself := func(r symbolRow) float64 { return r.Share }, func(r symbolRow) float64 { return r.Reliability }
	s.host, s.tuner, s.table = h, tuner, kit.Table[symbolRow]{
		Key: func(r symbolRow) string { return string(r.Symbol) },
		Columns: []kit.Column[symbolRow]{
			{Title: "Symbol", Width: 7, Text: func(r symbolRow) string { return string(r.Symbol) }, Draw: func(cell kit.Canvas, r symbolRow) {
				if x := cell.Print(0, 0, kit.Bold, tuning.Symbol(r.Symbol)); r.Symbol == ' ' {
					cell.Print(x, 0, kit.Muted, " space")
				}
			}},
			{Title: "Status", Width: 10, Text: func(r symbolRow) string { text, _ := r.status(); return text }, Draw: func(cell kit.Canvas, r symbolRow) {
				text, style := r.status()
				cell.Print(0, 0, style, text)
			}},
			{Title: "Count", Width: 9, From: 38, Value: func(r symbolRow) float64 { return float64(r.Count) }},
			{Title: "Reliability", Width: 11, From: 58, Style: kit.Muted, Value: ofItself, Text: share(ofItself)},
			{Title: "Share", Width: 6, Value: ofCuts, Text: share(ofCuts)},
			{Draw: func(cell kit.Canvas, r symbolRow) {
				if r.anomaly {
					cell.Bar(kit.Faint, r.Share)
				} else {
					cell.Bar(kit.Accent, r.Share)
				}
			}},
		},
	}
}

// mostAnomalies keeps a huge alphabet from slowing a key; the rest are rarer still.
const mostAnomalies = 1000

func (s *separators) sync(tally *chunk.Tally) {
	if tree := s.host.State.Tree; tally != s.tally || tree != s.tree {
		s.tally, s.tree, s.rows = tally, tree, nil
		if tally != nil {
			s.list()
		}
	}
	s.table.Sync(s.host, s.rows)
}

func (s *separators) list() {
	listed := map[rune]bool{}
	add := func(anomaly bool, found ...chunk.Separator) {
		for _, f := range found {
			if !listed[f.Symbol] {
				listed[f.Symbol], s.rows = true, append(s.rows, symbolRow{f, anomaly, s.tree.Mark(concept.SeparatorMark, string(f.Symbol))})
			}
		}
	}
	add(false, s.tally.Separators...)
	add(true, s.tally.Anomalies[:min(len(s.tally.Anomalies), mostAnomalies)]...)
	// A decision stays in sight, to be taken back, even when its symbol no longer stands before a cut.
	marks := s.tree.Marks(concept.SeparatorMark)
	for _, symbol := range strings.Join(slices.Concat(marks.Confirmed, marks.Rejected), "") {
		add(true, chunk.Separator{Symbol: symbol})
	}
}

func (s *separators) actions() []kit.Action {
	decide := func(verdict concept.Verdict) func() {
		return func() {
			row, _ := s.table.Selected()
			if row.verdict == verdict {
				s.host.Edit(curate.MarkSeparator(row.Symbol, concept.Undecided))
				return
			}
			s.host.Edit(curate.MarkSeparator(row.Symbol, verdict))
			s.table.Move(1)
		}
	}
	return []kit.Action{
		{Keys: kit.Keys("y"), Hint: "accept", Help: "Accept the separator, or take that back", Unavailable: s.table.NeedsRow, Do: decide(concept.Confirmed)},
		{Keys: kit.Keys("n"), Hint: "reject", Help: "Reject the separator, or take that back", Unavailable: s.table.NeedsRow, Do: decide(concept.Rejected)},
		{Keys: kit.Keys("b"), Hint: "cut by accepted", Help: "Cut by the accepted separators", Unavailable: s.tuner.Unusable(chunk.BySeparators), Do: func() { s.tuner.CutBy(chunk.BySeparators) }},
		{Keys: kit.Keys("enter"), Help: "Show every place where the symbol stands", Unavailable: s.table.NeedsRow, Do: func() {
			row, _ := s.table.Selected()
			s.host.Open.Concordance(string(row.Symbol))
		}},
	}
}

func (s *separators) note() string {
	switch {
	case s.tally == nil:
		return ""
	case s.table.Filter() != "":
		return s.table.Note()
	case len(s.tally.Anomalies) == 1:
		return say.Count(len(s.tally.Separators), "separator") + " · 1 anomaly"
	}
	return say.Count(len(s.tally.Separators), "separator") + " · " + say.Number(len(s.tally.Anomalies)) + " anomalies"
}

func (s *separators) draw(c kit.Canvas, focused bool) {
	if len(s.tally.Separators) == 0 {
		c.Print(1, 0, kit.Warn, "This text has no separators.")
		_, c = c.SplitY(1)
	}
	s.table.Draw(c, focused)
}
