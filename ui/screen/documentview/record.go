package documentview

import (
	"context"

	"upwrite/analysis/curate"
	"upwrite/analysis/say"
	"upwrite/store"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/part/coding"
	"upwrite/ui/workspace"
)

// recordActions annotate and remove documents.
func (p *documents) recordActions() []kit.Action {
	h := p.host
	hasText := kit.Unless(
		func() bool { d, ok := p.grid.Selected(); return ok && d.End > d.Start },
		"there is no document here",
	)
	chosen := func() (store.Selection, string) {
		var starts []int
		for _, d := range p.grid.Chosen() {
			if d.End > d.Start {
				starts = append(starts, d.Start)
			}
		}
		return coding.Documents(h.State.Corpus, starts...)
	}
	return append(coding.RemoveActions(h, "document", hasText, chosen), kit.Action{
		Key: keys.Note, Help: "Write or change a note on the document", Unavailable: hasText, Do: func() {
			d, _ := p.grid.Selected()
			coding.AskNote(h, curate.NoteOnDocument(h.State.Corpus, d.Start), nil)
		},
	})
}

// removalActions take a file out of the project, and bring it back.
func (p *files) removalActions() []kit.Action {
	h := p.host
	selected := func() store.File { file, _ := p.table.Selected(); return file }
	chosen := func() (store.Selection, string) {
		return store.Selection{Sources: []string{selected().Path}}, say.Excerpt(selected().Name)
	}
	known := kit.Unless(func() bool { return selected().Path != "" && !selected().Erased() }, "there is no file here")
	restorable := func() bool {
		file := selected()
		return !file.Erased() && (file.Removed || len(file.RemovedDocuments) > 0)
	}
	return append(coding.RemoveActions(h, "file", known, chosen), kit.Action{
		Help:        "Bring back what you removed from the file",
		Unavailable: kit.Unless(restorable, "nothing of it is removed"),
		Do: func() {
			path := selected().Path
			kit.Run(h, func(ctx context.Context) (workspace.Added, error) {
				return h.Workspace.Restore(ctx, []string{path})
			},
				func(added workspace.Added, err error) {
					h.Fail(err)
					if err == nil {
						h.Say(added.Summary())
					}
				})
		},
	})
}
