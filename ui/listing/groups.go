package listing

import (
	"upwrite/analysis/group"
	"upwrite/analysis/knowledge"
	"upwrite/store/exchange"
)

// cell is a row of a crosstab in one of its groups.
type cell struct {
	group.Cell
	row   knowledge.Row
	value string
	coded int
}

func cellFields(t *knowledge.Crosstab) Fields[cell] {
	fields := Fields[cell]{
		Text("concept", func(c cell) string { return c.row.Path }),
		Text("value", func(c cell) string { return c.value }),
		Count("confirmed", func(c cell) int { return c.Confirmed }),
		Count("suggested", func(c cell) int { return c.Suggested }),
		Count("of", func(c cell) int { return c.Size }),
		Share("share", 0, func(c cell) float64 { return float64(c.Found()) / float64(c.Size) }).Rounded(),
		Real("expected", 1, func(c cell) float64 { return c.Expected }).Rounded(),
		Share("prevalence", 0, cell.Share).Rounded(),
		Share("low", 0, func(c cell) float64 { low, _ := c.Interval(); return low }).Rounded(),
		Share("high", 0, func(c cell) float64 { _, high := c.Interval(); return high }).Rounded(),
		Count("coded", func(c cell) int { return c.coded }),
	}
	if t.OfClusters {
		fields = Fields[cell]{
			Count("cluster", func(c cell) int { return c.row.Number + 1 }),
			Text("label", func(c cell) string { return c.row.Name }),
			fields.Named("value"), Count("count", cell.Found),
			fields.Named("of"), fields.Named("share"), fields.Named("low"), fields.Named("high"),
		}
	}
	if t.Period != "" {
		fields = append(fields,
			Text("trend", func(c cell) string { return c.row.Trend.Direction() }),
			Real("slope", 5, func(c cell) float64 { return Thousandths(100*c.row.Trend.Slope) / 100 }),
		)
	}
	return fields
}

// Crosstab lists what each group has of some of a crosstab's rows.
func Crosstab(t *knowledge.Crosstab, rows []knowledge.Row) exchange.Table {
	cells := make([]cell, 0, len(rows)*len(t.Groups))
	for _, row := range rows {
		for g, group := range t.Groups {
			cells = append(cells, cell{t.Cell(row.Number, g), row, group.Value, t.Coded[g]})
		}
	}
	table := cellFields(t).Table(cells)
	table.Title = t.Title()
	return table
}
