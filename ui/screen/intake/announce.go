package intake

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"upwrite/analysis/say"
	"upwrite/store/source"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/workspace"
)

const seeFiles = " (7 Documents names them)"

// announce says what came in and what did not. The Files page has the detail for each file.
func announce(h *kit.Host, added workspace.Added) {
	switch problems := added.Problems(); {
	case len(problems) == 0:
		sayWithOffer(h, added, outline(added))
	case len(added.Files) == 1:
		h.Fail(problems[0])
	default:
		h.Say(added.Summary() + " (7 Documents says why)")
	}
}

// outline is what there is to say of files that were all read. A plain first reading speaks for itself.
func outline(added workspace.Added) string {
	var parts []string
	broughtWork := slices.ContainsFunc(added.Files, func(file source.File) bool { return file.Work != nil })
	if added.FirstID > 0 || added.Read() == 0 || broughtWork {
		parts = append(parts, added.Summary())
	}
	partial := 0
	for _, file := range added.Files {
		if file.LeftOut.Matters() {
			partial++
		}
	}
	if len(added.Files) == 1 && added.Files[0].Note != "" {
		parts = append(parts, added.Files[0].Note)
	}
	if len(added.Files) == 1 && partial == 1 {
		parts = append(parts, "left out "+added.Files[0].LeftOut.Ranked().Counts()+seeFiles)
	} else if partial > 0 {
		parts = append(parts, "left out parts of "+say.Count(partial, "file")+seeFiles)
	}
	return strings.Join(parts, "; ")
}

// sayWithOffer offers a column of labels in the status line. A dialog that opened by itself would
// take the keys meant for something else.
func sayWithOffer(h *kit.Host, added workspace.Added, message string) {
	if message != "" {
		h.Say(message)
	}
	state := h.Workspace.State()
	kit.Run(h, func(context.Context) (string, error) {
		column, ok := added.LabelOffer(state)
		if !ok {
			return "", nil
		}
		return fmt.Sprintf("%s makes concepts of the %s in column %s",
			keys.Import, say.Count(len(column.Labels), "label"), say.Quoted(column.Name)), nil
	}, func(offer string, _ error) {
		if offer != "" {
			h.Say(strings.TrimSuffix(offer+"; "+message, "; "))
		}
	})
}
