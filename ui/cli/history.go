package cli

import (
	"github.com/spf13/cobra"

	"upwrite/store"
	"upwrite/store/exchange"
	"upwrite/ui/listing"
	"upwrite/ui/workspace"
)

func historyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "history PROJECT",
		Short:   "List every edit in words, newest first",
		Example: `  upwrite history legal.upwrite --top 10`,
		Args:    needs(1, 1),
	}
	out := listingFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return withTree(cmd, args[0], out.of(func(s *session) (exchange.Table, error) {
			steps, err := s.History(s.ctx)
			return listing.History.Table(steps), err
		}))
	}
	return cmd
}

// withTree is withProject for a command that needs none of the text.
func withTree(cmd *cobra.Command, path string, do func(*session) error) error {
	project, err := store.ProjectOf(path)
	if err != nil {
		return err
	}
	return withWorkspace(cmd, workspace.Request{Project: project, WithoutText: true}, do)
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
			return withTree(cmd, args[0], func(s *session) error { return s.await(step(s.Workspace)) })
		},
	}
}
