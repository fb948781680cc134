package cli

import (
	"time"

	"github.com/spf13/cobra"

	"upwrite/store/exchange"
	"upwrite/ui/workspace"
)

func historyCommand() *cobra.Command {
	return listsProject(&cobra.Command{
		Use:     "history PROJECT",
		Short:   "List every edit in words, newest first",
		Example: `  upwrite history legal.upwrite --top 10`,
	}, func(s *session) (exchange.Table, error) {
		steps, err := s.History(s.ctx)
		table := exchange.Table{Columns: []string{"step", "time", "undone", "edit"}}
		for _, step := range steps {
			table.Rows = append(table.Rows, []any{step.Number, step.Time.Format(time.RFC3339), step.Undone, step.Summary})
		}
		return table, err
	})
}

func undoCommand() *cobra.Command {
	return stepCommand("undo", "Take back the latest edit", (*workspace.Workspace).Undo)
}

func redoCommand() *cobra.Command {
	return stepCommand("redo", "Carry out again the edit last undone", (*workspace.Workspace).Redo)
}

func stepCommand(name, short string, step func(*workspace.Workspace) workspace.Pending) *cobra.Command {
	return &cobra.Command{
		Use: name + " PROJECT", Short: short, Example: "  upwrite " + name + " legal.upwrite", Args: needs(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return withProject(cmd, args[0], func(s *session) error { return s.await(step(s.Workspace)) })
		},
	}
}
