package listing

import (
	"math"

	"upwrite/analysis/concept"
	"upwrite/analysis/knowledge"
	"upwrite/store/exchange"
)

// Groups lists how many documents of each group have each of some concepts.
func Groups(tree *concept.Tree, ids []concept.ID, column string, groups []*knowledge.Group) exchange.Table {
	table := exchange.Table{Title: "Concepts by " + column, Columns: []string{"concept", "value", "confirmed", "suggested", "of", "share"}}
	for _, id := range ids {
		path := tree.Path(id)
		for _, group := range groups {
			holders := group.Holders(id)
			table.Rows = append(table.Rows, []any{
				path, group.Value, holders.Confirmed, holders.Suggested, group.Documents, math.Round(1000*group.Share(id)) / 1000,
			})
		}
	}
	return table
}
