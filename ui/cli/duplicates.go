package cli

import (
	"github.com/spf13/cobra"

	"upwrite/analysis/say"
	"upwrite/store"
	"upwrite/ui/workspace"
)

// warnOfDuplicates says on standard error which of the files just read repeat an earlier one.
func warnOfDuplicates(cmd *cobra.Command, added workspace.Added, state workspace.State) {
	const mostNamed = 10
	if len(added.Files) == 0 || len(state.Text.Sources) < 2 {
		return
	}
	fresh := map[string]bool{}
	for _, file := range added.Files {
		fresh[file.Path] = true
	}
	count := 0
	for _, file := range state.Text.Files() {
		if file.Status != store.FileDuplicate || !fresh[file.Path] {
			continue
		}
		count++
		if count <= mostNamed {
			cmd.PrintErrf("upwrite: duplicate %s: %s; both are kept\n", file.Name, file.Reason)
		}
	}
	if count > mostNamed {
		cmd.PrintErrf("upwrite: and %s; documents --files lists a project's\n",
			say.Count(count-mostNamed, "more duplicate"))
	}
}
