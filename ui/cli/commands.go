package cli

import "github.com/spf13/cobra"

// addCommands lists the commands in the order of the help.
func addCommands(root *cobra.Command) {
	cobra.EnableCommandSorting = false
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title})
		for _, command := range commands {
			command.GroupID = title
			root.AddCommand(command)
		}
	}
	group("Read and cut:",
		paragraphsCommand(), entropyCommand(), narrowed(chunksCommand()), narrowed(separatorsCommand()),
		perplexityCommand(), segmentCommand())
	group("Find what recurs:",
		phrasesCommand(), wordingsCommand(), weightsCommand(), clustersCommand())
	group("Search and compare:",
		findCommand(), collocatesCommand(), dispersionCommand(), keywordsCommand(), surprisesCommand())
	group("Keep a project:",
		addCommand(), removeCommand(), refitCommand(),
		narrowed(conceptsCommand()), narrowed(labelsCommand()), reviewCommand(), auditCommand(), qualityCommand(),
		editCommand(), decisionsCommand(), notesCommand(), coderCommand(), changedCommand(),
		historyCommand(), undoCommand(), redoCommand(),
		narrowed(structuresCommand()), matchCommand(), compareCommand(), documentsCommand(), valuesCommand(),
		importCommand(), exportCommand())
}
