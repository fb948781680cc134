package structureview

import (
	"fmt"
	"math"

	"upwrite/analysis/concept"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/workspace"
)

func (v *View) dialActions() []kit.Action {
	h := v.host
	turn := func(change func(*pipeline.StructureDials)) func() {
		return func() {
			dials := pipeline.StructureOption.Of(h.Workspace.State())
			change(&dials)
			workspace.SetOption(h.Workspace, pipeline.StructureOption, dials)
		}
	}
	correspondence := func(by int) func() {
		return turn(func(d *pipeline.StructureDials) {
			d.Correspondence = min(max(int(math.Round(100*d.Options(h.State.Part()).Correspondence))+by, 20), 100)
		})
	}
	least := func(by int) func() {
		return turn(func(d *pipeline.StructureDials) {
			now := d.Options(h.State.Part()).Least
			d.Least = min(max(2, now+by*max(1, now/10)), max(2, len(h.State.Corpus.Paragraphs)))
		})
	}
	return []kit.Action{
		{
			Key:  keys.Less,
			Hint: "likeness",
			Help: "Let documents differ more from their structure",
			Do:   correspondence(-2),
		},
		{Key: keys.More, Hint: "likeness", Help: "Hold documents closer to their structure", Do: correspondence(2)},
		{Key: keys.MuchLess, Help: "Let documents differ much more", Do: correspondence(-10)},
		{Key: keys.MuchMore, Help: "Hold documents much closer", Do: correspondence(10)},
		{Help: "Show smaller structures too", Do: least(-1)},
		{Help: "Show only larger structures", Do: least(1)},
		{
			Help:        "Read documents at the next level of the tree, or as clusters",
			Unavailable: kit.Unless(func() bool { return h.State.Tree.Len() > 0 }, "there are no concepts yet"),
			Do:          turn(func(d *pipeline.StructureDials) { d.Level = nextLevel(h.State.Tree, d.Level) }),
		},
		{
			Key:  keys.Automatic,
			Help: "Set the dials back",
			Do:   turn(func(d *pipeline.StructureDials) { *d = pipeline.StructureDials{} }),
		},
	}
}

// nextLevel goes from every concept to the top level, down the tree, to clusters and round again.
func nextLevel(tree *concept.Tree, level int) int {
	if level == pipeline.ClusterLevel {
		return 0
	}
	for _, depth := range tree.Walk(concept.Root) {
		if depth > level {
			return level + 1
		}
	}
	return pipeline.ClusterLevel
}

// dialsNote says where the dials stand now, which the structures on screen may not yet show.
func (v *View) dialsNote() string {
	dials := pipeline.StructureOption.Of(v.host.State)
	options, level := dials.Options(v.host.State.Part()), "concepts"
	switch {
	case dials.Level == pipeline.ClusterLevel || v.base.Fresh() && v.shown.ByClusters():
		level = "clusters"
	case dials.Level > 0:
		level = fmt.Sprint("level ", dials.Level)
	}
	least, alike := say.Number(options.Least), say.Percent(options.Correspondence)
	return fmt.Sprintf("%s · %s+ documents · %s alike", level, least, alike)
}
