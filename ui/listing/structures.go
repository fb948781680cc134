package listing

import (
	"math"

	"upwrite/analysis/say"
	"upwrite/analysis/structure"
	"upwrite/store/exchange"
)

// Structures lists the orders of concepts that recur.
var Structures = Fields[structure.Entry]{
	{
		Name: "kind",
		Cell: func(e structure.Entry) any { return string(e.Kind()) },
		Text: covers,
	},
	Text("standing", structure.Entry.Standing),
	Text("name", func(e structure.Entry) string { return e.Name }),
	Count("documents", func(e structure.Entry) int { return e.Documents }),
	Count("times", func(e structure.Entry) int { return len(e.Members) }),
	Value("concepts", func(e structure.Entry) any { return e.Base.Paths(e.Steps) }),
	Value("presence", func(e structure.Entry) any {
		presence := make([]float64, len(e.Presence))
		for j, share := range e.Presence {
			presence[j] = math.Round(100*share) / 100
		}
		return presence
	}),
	Value("docs", func(e structure.Entry) any {
		names, listed := []string{}, map[int32]bool{}
		for _, member := range e.Members {
			if !listed[member.Doc] {
				listed[member.Doc], names = true, append(names, e.Base.Corpus.Documents[member.Doc].Name)
			}
		}
		return names
	}),
}

// covers says in a plain word what a skeleton and a run are the order of.
func covers(e structure.Entry) string {
	if e.Run {
		return "part"
	}
	return "document"
}

// StructuresInBrief fits a terminal.
var StructuresInBrief = Fields[structure.Entry]{
	Text("covers", covers), Structures.Named("standing"), Structures.Named("documents"), Structures.Named("times"),
	Text("concepts", func(e structure.Entry) string {
		switch {
		case len(e.Steps) == 0:
			return say.Quoted(e.Name)
		case e.Saved.Name != "":
			return e.Name + ": " + e.Base.Spell(e.Steps)
		}
		return e.Base.Spell(e.Steps)
	}),
}

// Steps lists the flow of a structure.
func Steps(e structure.Entry) exchange.Table {
	table := exchange.Table{Columns: []string{"step", "concept", "presence"}}
	for j, step := range e.Steps {
		table.Rows = append(table.Rows, []any{j + 1, e.Base.Path(step), e.Presence[j]})
	}
	return table
}

// Followers lists the documents of a structure, with how each holds every step.
func Followers(e structure.Entry) exchange.Table {
	table := exchange.Table{Columns: append([]string{"doc", "correspondence"}, e.Base.Paths(e.Steps)...)}
	for _, member := range e.Members {
		row := []any{e.Base.Corpus.Documents[member.Doc].Name, member.Correspondence}
		for _, place := range member.Places {
			row = append(row, place.Fit.String())
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}
