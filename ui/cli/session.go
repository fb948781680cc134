package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"upwrite/analysis/concept"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/store"
	"upwrite/store/source/omit"
	"upwrite/ui/workspace"
)

// session is a command with its workspace open and loaded.
type session struct {
	*workspace.Workspace
	ctx   context.Context
	cmd   *cobra.Command
	state workspace.State
	added workspace.Added // by loading
	// quiet takes the progress line off the terminal for good; call it before printing.
	quiet func()
}

// withWorkspace opens and loads a request, reports the files that were skipped, and calls do.
func withWorkspace(cmd *cobra.Command, request workspace.Request, do func(*session) error) (err error) {
	ctx := cmd.Context()
	request.Stdin = cmd.InOrStdin()
	w, err := workspace.Open(ctx, request)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, w.Close()) }()
	quiet := showProgress(w)
	added, err := w.Load(ctx, false)
	quiet()
	warnOfFiles(cmd, added)
	if err != nil {
		return err
	}
	warnOfDuplicates(cmd, added, w.State())
	s := &session{Workspace: w, ctx: ctx, cmd: cmd, state: w.State(), added: added, quiet: showProgress(w)}
	defer s.quiet()
	if err := s.narrow(); err != nil {
		return askForOrder(err)
	}
	return askForOrder(do(s))
}

// withProject is withWorkspace for a command's PROJECT argument.
func withProject(cmd *cobra.Command, path string, do func(*session) error) error {
	project, err := store.ProjectOf(path)
	if err != nil {
		return err
	}
	return withWorkspace(cmd, workspace.Request{Project: project}, do)
}

// consultProject is withProject for a command that promises to leave the file as it is.
func consultProject(cmd *cobra.Command, path string, do func(*session) error) error {
	project, err := store.ProjectOf(path)
	if err != nil {
		return err
	}
	return withWorkspace(cmd, workspace.Request{Project: project, Untouched: true}, do)
}

// run starts a request for nodes in the session's state.
func (s *session) run() *pipeline.Run { return s.Run(s.ctx, s.state) }

// override gives an option a flag's value, for this command alone.
func override[T any](s *session, option pipeline.Option[T], value T) {
	s.state.State = option.With(s.state.State, value)
}

// warn says something beside the results, on standard error.
func (s *session) warn(message string) {
	s.quiet()
	s.cmd.PrintErrln("upwrite:", message)
}

// edit saves a plan and prints what it did.
func (s *session) edit(plan concept.Plan) error { return s.await(s.Edit(plan)) }

func (s *session) await(pending workspace.Pending) error {
	summary, err := pending()
	s.quiet()
	if err == nil {
		fmt.Fprintln(s.cmd.OutOrStdout(), summary)
	}
	s.state = s.State()
	return err
}

// warnOfFiles says on standard error what was skipped or left out, and what a reader had to decide.
// Among many files, those that lost only their furniture share one line, so as not to bury the rest.
func warnOfFiles(cmd *cobra.Command, added workspace.Added) {
	const fewFiles = 10
	var furniture omit.List
	furnished := 0
	for _, file := range added.Files {
		if file.Note != "" && file.Err == nil {
			cmd.PrintErrf("upwrite: %s: %s\n", file.Name, file.Note)
		}
		switch {
		case len(file.LeftOut) == 0:
		case len(added.Files) > fewFiles && !file.LeftOut.Matters():
			furniture.Merge(file.LeftOut)
			furnished++
		default:
			cmd.PrintErrf("upwrite: %s: left out %s\n", file.Name, file.LeftOut.Ranked())
		}
	}
	if furnished > 0 {
		cmd.PrintErrf("upwrite: %s: left out %s\n", say.Count(furnished, "file"), furniture)
	}
	for _, note := range added.Remarks {
		cmd.PrintErrf("upwrite: %s: %s: %s\n", note.Kind, note.About, note.Text)
	}
	for _, problem := range added.Problems() {
		cmd.PrintErrln("upwrite:", problem)
	}
}

// showProgress keeps a line on standard error up to date, if that is a terminal, until stop is called.
func showProgress(w *workspace.Workspace) (stop func()) {
	if !isTerminal(os.Stderr) {
		return func() {}
	}
	const eraseLine = "\r\x1b[K"
	ending, ended := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(ended)
		for ticks := time.Tick(100 * time.Millisecond); ; {
			select {
			case <-ending:
				fmt.Fprint(os.Stderr, eraseLine)
				return
			case <-ticks:
				if progress, _ := w.Progress(); progress.Label != "" {
					fmt.Fprintf(os.Stderr, "%s%s %.0f%%", eraseLine, progress.Label, 100*progress.Done)
				}
			}
		}
	}()
	return sync.OnceFunc(func() {
		close(ending)
		<-ended
	})
}
