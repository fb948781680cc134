package tuning

import (
	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/ui/kit"
	"upwrite/ui/workspace"
)

// WordsAction lets the expert choose what phrases and clusters are built from.
func WordsAction(h *kit.Host) kit.Action {
	return kit.Action{Help: "Choose the words that phrases and clusters are built from", Do: func() {
		picker := &kit.Picker{Title: "Build phrases and clusters from"}
		offer := func(source pipeline.WordSource, name, detail string) {
			unusable := source == pipeline.SeparatedWords && len(pipeline.AcceptedSeparators(h.State)) == 0
			if source == pipeline.WordSourceOf(h.State) {
				detail = "✓ in use"
			}
			picker.Choices = append(picker.Choices,
				kit.Choice{Label: say.Sentence(name), Detail: detail, Muted: unusable, Choose: func() {
					if unusable {
						h.Say(noneAccepted)
						return
					}
					workspace.SetOption(h.Workspace, pipeline.WordsFrom, source)
					h.Say("phrases and clusters are now built from " + name)
				}})
		}
		offer(pipeline.UsualWords, "the usual words", "discovered where unspaced")
		offer(pipeline.UnicodeWords, "Unicode words", "in every script")
		offer(pipeline.SeparatedWords, "what the accepted separators cut", "")
		offer(pipeline.ChunkWords, "the current chunks", "follows the threshold")
		h.Pick(picker)
	}}
}

const noneAccepted = "no separator is accepted yet: press y on one in the Chunks view"
