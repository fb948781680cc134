// Package cli is the command line: the commands, and their output as a table, CSV or JSON Lines.
// Results go to standard output; progress, warnings and errors go to standard error.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"upwrite/ui/workspace"
)

// Screen runs the app on a request, and returns the project's file if there is one.
type Screen func(context.Context, workspace.Request) (project string, err error)

// version is set when a release is linked.
var version string

// Main runs the command that the process was given, and returns its exit status.
func Main(screen Screen) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	// A second signal ends the process at once, even if it is blocked on its input.
	context.AfterFunc(ctx, stop)
	// Output into head must not end the process in the middle of a write to the project.
	signal.Ignore(syscall.SIGPIPE)
	root := newRoot(screen)
	root.SetErr(harmless{os.Stderr})
	if isTerminal(os.Stdout) {
		root.SetOut(harmless{os.Stdout})
	}
	err := root.ExecuteContext(ctx)
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil && errors.Is(err, context.Cause(ctx)), errors.Is(err, context.Canceled):
		return 130
	case errors.Is(err, syscall.EPIPE):
		return 141
	}
	root.PrintErrln("upwrite:", err)
	return 1
}

func newRoot(screen Screen) *cobra.Command {
	var request workspace.Request
	root := &cobra.Command{
		Use:   "upwrite [SOURCE...]",
		Short: "Find what recurs in a pile of documents, name it, and read new documents in those terms",
		Long: `upwrite finds what recurs in a pile of documents, lets you name it, and reads new
documents in those terms.

With files or folders it opens the app, and saves every edit in a project as you
make it. Whatever the app computes, the commands give to a script. A SOURCE is
files and folders, - for standard input, or one project (NAME.upwrite).`,
		Example: `  upwrite contracts/                            open the app on a folder
  upwrite contracts/ --project legal.upwrite    the same, in a project file that you name
  upwrite legal.upwrite                         reopen it, with or without the files
  upwrite clusters contracts/ --top 20          list the kinds of paragraph`,
		Version: buildVersion(), Args: cobra.ArbitraryArgs, SilenceUsage: true, SilenceErrors: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 && piped(os.Stdin) {
				args = []string{"-"}
			}
			if err := mistyped(cmd, args); err != nil {
				return err
			}
			request.Paths, request.Keep, request.Stdin = args, len(args) > 0, cmd.InOrStdin()
			project, err := screen(cmd.Context(), request)
			if err == nil && project != "" {
				cmd.PrintErrln("Your work is in", project)
			}
			return err
		},
	}
	root.Flags().StringVar(&request.Project, "project", "", "keep the project in `FILE`, not in your data folder")
	watchFlag(root, &request.Watch)
	readingFlags(root, &request.Options)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	addCommands(root)
	return root
}

// mistyped catches a first argument that is no file and looks like a command.
func mistyped(root *cobra.Command, args []string) error {
	if len(args) == 0 || args[0] == "-" {
		return nil
	}
	root.SuggestionsMinimumDistance = 2
	if _, err := os.Stat(args[0]); err != nil {
		if near := root.SuggestionsFor(args[0]); len(near) > 0 {
			return fmt.Errorf("there is no file or command %s; did you mean upwrite %s?", args[0], near[0])
		}
	}
	return nil
}

func piped(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && (info.Mode()&os.ModeNamedPipe != 0 || info.Mode().IsRegular())
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
