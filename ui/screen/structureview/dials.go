package structureview

import (
	"fmt"
	"math"

	"upwrite/analysis/concept"
	"upwrite/analysis/say"
	"upwrite/ui/kit"
	"upwrite/ui/workspace"
)

func (v *View) dialActions() []kit.Action {
	h := v.host
	turn := func(change func(*workspace.StructureDials)) func() {
		return func() {
			dials := workspace.StructureSetting.Of(h.Workspace.State())
			change(&dials)
			workspace.StructureSetting.Set(h.Workspace, dials)
		}
	}
	correspondence := func(by int) func() {
		return turn(func(d *workspace.StructureDials) {
			d.Correspondence = min(max(int(math.Round(100*d.Options(h.State.Part()).Correspondence))+by, 20), 100)
		})
	}
	least := func(by int) func() {
		return turn(func(d *workspace.StructureDials) {
			now := d.Options(h.State.Part()).Least
			d.Least = min(max(2, now+by*max(1, now/10)), max(2, len(h.State.Corpus.Paragraphs)))
		})
	}
	return []kit.Action{
		{Keys: kit.Keys("["), Hint: "correspondence", Help: "Let documents differ more from their structure", Do: correspondence(-2)},
		{Keys: kit.Keys("]"), Hint: "correspondence", Help: "Hold documents closer to their structure", Do: correspondence(2)},
		{Keys: kit.Keys("{"), Help: "Let documents differ much more", Do: correspondence(-10)},
		{Keys: kit.Keys("}"), Help: "Hold documents much closer", Do: correspondence(10)},
		{Keys: kit.Keys("-"), Hint: "least", Help: "Show smaller structures too", Do: least(-1)},
		{Keys: kit.Keys("+ ="), Hint: "least", Help: "Show only larger structures", Do: least(1)},
		{
			Keys: kit.Keys("L"), Hint: "level", Help: "Read documents at the next level of the tree, or as clusters",
			Unavailable: kit.Unless(func() bool { return h.State.Tree.Len() > 0 }, "there are no concepts yet"),
			Do:          turn(func(d *workspace.StructureDials) { d.Level = nextLevel(h.State.Tree, d.Level) }),
		},
		{Keys: kit.Keys("0"), Help: "Set the dials back", Do: turn(func(d *workspace.StructureDials) { *d = workspace.StructureDials{} })},
	}
}

// nextLevel goes from every concept to the top level, down the tree, to clusters and round again.
func nextLevel(tree *concept.Tree, level int) int {
	if level == workspace.ClusterLevel {
		return 0
	}
	for _, depth := range tree.Walk(concept.Root) {
		if depth > level {
			return level + 1
		}
	}
	return workspace.ClusterLevel
}

// dialsNote says where the dials stand now, which the structures on screen may not yet show.
func (v *View) dialsNote() string {
	dials := workspace.StructureSetting.Of(v.host.State)
	options, level := dials.Options(v.host.State.Part()), "concepts"
	switch {
	case dials.Level == workspace.ClusterLevel || v.base.Fresh() && v.shown.ByClusters():
		level = "clusters"
	case dials.Level > 0:
		level = fmt.Sprint("level ", dials.Level)
	}
	return fmt.Sprintf("%s · least %s · correspondence %s", level, say.Number(options.Least), say.Percent(options.Correspondence))
}
