package coding

import (
	"upwrite/analysis/corpus"
	"upwrite/analysis/say"
	"upwrite/store"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
)

// RemoveActions take the selected documents or files out of the project, or erase them after a question.
func RemoveActions(
	h *kit.Host,
	noun string,
	unavailable func() string,
	chosen func() (store.Selection, string),
) []kit.Action {
	return []kit.Action{
		{Key: keys.Delete, Help: "Remove the " + noun + " from the project", Unavailable: unavailable, Do: func() {
			selection, _ := chosen()
			h.Await(h.Workspace.Remove(selection))
		}},
		{Help: "Erase the " + noun + " from the project's file, for good", Unavailable: unavailable, Do: func() {
			selection, what := chosen()
			if selection.Empty() { // which would mean all former text
				return
			}
			askToErase(h, selection, "Erase "+what+" for good?",
				"No trace of its text stays in the project's file, and the decisions and notes on it go too.")
		}},
	}
}

// Documents selects the documents that hold the paragraphs at some indexes, and names them.
func Documents(c *corpus.Corpus, indexes ...int) (selection store.Selection, what string) {
	for _, index := range indexes {
		selection.Paragraphs = append(selection.Paragraphs, c.Paragraphs[index].ID)
	}
	if len(indexes) == 1 {
		return selection, say.Excerpt(c.DocumentOf(indexes[0]).Name)
	}
	return selection, say.Count(len(indexes), "document")
}

// EraseFormerAction erases the text that is no longer in the corpus.
func EraseFormerAction(h *kit.Host) kit.Action {
	return kit.Action{
		Help:        "Erase all removed text and old wordings from the project's file, for good",
		Unavailable: kit.Unless(func() bool { return !h.State.Loading }, "the text is still being read"),
		Do: func() {
			askToErase(h, store.Selection{}, "Erase all text that has left the project?",
				"That is each document that you removed, with its decisions and notes, and the old wording of each paragraph "+
					"that changed in its source, such as what was redacted there.")
		},
	}
}

func askToErase(h *kit.Host, selection store.Selection, title, effect string) {
	h.Put(&kit.Question{
		Title: title,
		Text:  kit.Paragraphs(effect, "This cannot be undone, nor can any edit before it. Your own files are not touched."),
		Answers: []kit.Answer{
			{Key: keys.Yes, Hint: "erase", Help: "Erase", Do: func() { h.Await(h.Workspace.Erase(selection)) }},
			{Key: keys.Back, Hint: "cancel", Help: "Leave it as it is"},
		},
	})
}
