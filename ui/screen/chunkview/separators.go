package chunkview

import (
	"slices"
	"strings"

	"upwrite/analysis/chunk"
	"upwrite/analysis/concept"
	"upwrite/analysis/curate"
	"upwrite/analysis/say"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/listing"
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
	listing.Symbol
	verdict concept.Verdict
}

func (r symbolRow) status() (string, kit.Style) {
	switch {
	case r.verdict == concept.Confirmed:
		return "✓ accepted", kit.Good
	case r.verdict == concept.Rejected:
		return "✗ rejected", kit.Bad
	case r.Anomaly:
		return "by chance", kit.Faint
	}
	return "separator", kit.Plain
}

func (s *separators) init(h *kit.Host, tuner *tuning.Tuner) {
	s.host, s.tuner, s.table = h, tuner, kit.Table[symbolRow]{
		Key:    func(r symbolRow) string { return string(r.Separator.Symbol) },
		Fields: listing.Via(listing.Separators, func(r symbolRow) listing.Symbol { return r.Symbol }),
		Columns: []kit.Column[symbolRow]{
			{Title: "Symbol", Width: 7, Field: "symbol", Draw: func(cell kit.Canvas, r symbolRow) {
				if x := cell.Print(0, 0, kit.Bold, tuning.Symbol(r.Separator.Symbol)); r.Separator.Symbol == ' ' {
					cell.Print(x, 0, kit.Muted, " space")
				}
			}},
			{Title: "Status", Width: 10, Text: statusOf, Draw: func(cell kit.Canvas, r symbolRow) {
				text, style := r.status()
				cell.Print(0, 0, style, text)
			}},
			{Title: "Count", Width: 9, From: 38, Field: "count"},
			{Title: "Reliability", Width: 11, From: 58, Style: kit.Muted, Field: "reliability"},
			{Title: "Share", Width: 6, Field: "share"},
			{Draw: func(cell kit.Canvas, r symbolRow) {
				if r.Anomaly {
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
	symbols, marks := listing.Symbols(s.tally, mostAnomalies), s.tree.Marks(concept.SeparatorMark)
	// A decision stays in sight, to be taken back, even when its symbol no longer stands before a cut.
	for _, marked := range strings.Join(slices.Concat(marks.Confirmed, marks.Rejected), "") {
		if !slices.ContainsFunc(symbols, func(s listing.Symbol) bool { return s.Symbol == marked }) {
			symbols = append(symbols, listing.Symbol{Separator: chunk.Separator{Symbol: marked}, Anomaly: true})
		}
	}
	for _, symbol := range symbols {
		s.rows = append(s.rows, symbolRow{symbol, s.tree.Mark(concept.SeparatorMark, string(symbol.Symbol))})
	}
}

func (s *separators) actions() []kit.Action {
	decide := func(verdict concept.Verdict) func() {
		return func() {
			row, _ := s.table.Selected()
			if row.verdict == verdict {
				s.host.Edit(curate.MarkSeparator(row.Separator.Symbol, concept.Undecided))
				return
			}
			s.host.Edit(curate.MarkSeparator(row.Separator.Symbol, verdict))
			s.table.Move(1)
		}
	}
	return []kit.Action{
		{
			Key: keys.Yes, Hint: "accept", Help: "Accept the separator, or take that back",
			Unavailable: s.table.NeedsRow, Do: decide(concept.Confirmed),
		},
		{
			Key: keys.No, Hint: "reject", Help: "Reject the separator, or take that back",
			Unavailable: s.table.NeedsRow, Do: decide(concept.Rejected),
		},
		{
			Help: "Cut by the accepted separators", Unavailable: s.tuner.Unusable(chunk.BySeparators),
			Do: func() { s.tuner.CutBy(chunk.BySeparators) },
		},
		{Key: keys.Open, Help: "Show every place where the symbol stands", Unavailable: s.table.NeedsRow, Do: func() {
			row, _ := s.table.Selected()
			s.host.Open.Concordance(string(row.Separator.Symbol))
		}},
	}
}

func (s *separators) note() string {
	switch {
	case s.tally == nil:
		return ""
	case s.table.Filter() != "":
		return s.table.Note()
	}
	return say.Count(len(s.tally.Separators), "separator") + " · " + say.Number(len(s.tally.Anomalies)) + " by chance"
}

func (s *separators) draw(c kit.Canvas, focused bool) {
	if len(s.tally.Separators) == 0 {
		c.Print(1, 0, kit.Warn, "This text has no separators.")
		_, c = c.SplitY(1)
	}
	s.table.Draw(c, focused)
}

func statusOf(r symbolRow) string {
	text, _ := r.status()
	return text
}
