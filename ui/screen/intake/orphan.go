package intake

import (
	"context"

	"upwrite/analysis/say"
	"upwrite/store"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
)

// offerOrphan calls begin, unless the corpus has no project yet and the expert takes the one that it seems
// to have had under another name.
func offerOrphan(h *kit.Host, begin func()) {
	request := h.Workspace.Request()
	if !request.Keep || h.Workspace.ProjectPath() != "" {
		begin()
		return
	}
	kit.Run(h, func(ctx context.Context) (*store.Orphan, error) {
		if orphan, found := store.FindOrphan(ctx, request.Paths); found {
			return &orphan, nil
		}
		return nil, nil //nolint:nilnil // there is none
	}, func(orphan *store.Orphan, _ error) {
		if orphan == nil {
			begin()
			return
		}
		adopt := func() {
			kit.Run(h, func(ctx context.Context) (struct{}, error) {
				return struct{}{}, orphan.Adopt(ctx, request.Project)
			},
				func(_ struct{}, err error) {
					if err != nil {
						h.Open.Exit(err)
						return
					}
					h.Open.Again()
				})
		}
		h.Put(&kit.Question{
			Title: "Open the project that this corpus had?",
			Text: kit.Paragraphs(
				"These files look like those of " + orphan.Was() + ", which is no longer there. Its project has " +
					say.Count(orphan.Concepts, "concept") + ", and was last opened on " +
					orphan.Opened.Format("2 January 2006") + ".",
			),
			Answers: []kit.Answer{
				{Key: keys.Yes, Hint: "open it", Help: "Open that project, and keep it with the new name", Do: adopt},
				{Key: keys.Open, Hint: "open it", Help: "The same", Do: adopt},
				{Key: keys.No, Hint: "start afresh", Help: "Start an empty project", Do: begin},
			},
		})
	})
}
