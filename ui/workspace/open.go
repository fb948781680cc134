package workspace

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/pipeline"
	"upwrite/store"
	"upwrite/store/source"
)

// Request says what to open.
type Request struct {
	// Paths are files, folders and source.Stdin, or else one project file.
	Paths   []string
	Options source.Options
	Stdin   io.Reader
	// Project names the project file, which is made when there is text to put in it.
	Project string
	// Keep gives Paths their own project in the user's data folder, if Project names none.
	// Without either, the text is read and nothing is written.
	Keep bool
	// Watch makes Load leave Paths to Workspace.Watch.
	Watch bool
	// Untouched keeps a model that has to be fitted out of the project, for work that must not change the file.
	Untouched bool
	// Restore asks for what the expert has removed from Paths to come back.
	Restore bool
	// WithoutText loads the tree alone, at a cost that does not grow with the corpus.
	WithoutText bool
	// Attended means that the expert is watching: edits wait for a file that will not take them, and
	// what other programs write to it is shown.
	Attended bool
	// Picked means that Paths were chosen on the start screen, which is where a failure leads.
	Picked bool
}

// reading holds the options that sources were last added with, for those added later.
var reading = Setting[source.Options]{Name: "reading"}

// IsProject reports whether a path is meant as a project file.
func IsProject(path string) bool { return strings.EqualFold(filepath.Ext(path), store.Extension) }

// Open checks a request and opens its project, if that exists. It is quick; Load reads the text.
func Open(ctx context.Context, request Request) (*Workspace, error) {
	if err := request.resolve(); err != nil {
		return nil, err
	}
	text := store.NoText()
	w := &Workspace{
		request: request, changed: make(chan struct{}, 1),
		state: State{State: pipeline.State{Corpus: text.Corpus, Tree: new(concept.Tree), Loading: true}, Text: text},
	}
	w.life, w.end = context.WithCancel(context.Background())
	w.Engine = pipeline.New(w.life, shelf{w}, w.notify)
	if request.Attended {
		go w.follow()
	}
	if _, err := os.Stat(
		request.Project,
	); request.Project == "" ||
		errors.Is(err, fs.ErrNotExist) && len(request.Paths) > 0 {
		return w, nil
	}
	project, err := store.Open(ctx, request.Project)
	if err != nil {
		w.end()
		return nil, err
	}
	settings, err := project.Settings(ctx)
	if err := cmp.Or(err, sameUnit(project, request.Options)); err != nil {
		w.end()
		return nil, errors.Join(err, project.Close())
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.project, w.state.settings = project, map[string]any{}
	w.state.State = w.state.WithSaved(settings)
	for name, value := range settings {
		w.state.settings[name] = value
	}
	return w, nil
}

// resolve settles which file is the project, and leaves only sources in Paths.
func (r *Request) resolve() (err error) {
	if err := r.Options.Validate(); err != nil {
		return err
	}
	at := slices.IndexFunc(r.Paths, IsProject)
	if len(r.Paths) == 1 && store.IsProject(r.Paths[0]) {
		at = 0
	}
	if at >= 0 {
		if len(r.Paths) > 1 || r.Project != "" {
			return fmt.Errorf("%s is a project and must be given alone; upwrite add puts more text in it", r.Paths[at])
		}
		if r.Options != (source.Options{Unit: r.Options.Unit}) {
			return fmt.Errorf(
				"%s holds text that is read already: --text-column, --doc-column and --encoding go with upwrite add",
				r.Paths[0],
			)
		}
		r.Project, r.Paths = r.Paths[0], nil
	}
	for _, path := range r.Paths {
		if _, err := os.Stat(path); err != nil && path != source.Stdin {
			return fmt.Errorf("cannot read %s: %w", path, errors.Unwrap(err))
		}
	}
	if r.Watch && (len(r.Paths) == 0 || slices.Contains(r.Paths, source.Stdin)) {
		return errors.New("--watch needs a folder or a file to watch")
	}
	if !r.Keep {
		return nil
	}
	// The screen may have to read standard input again, with an answer to a question.
	var piped []byte
	if slices.Contains(r.Paths, source.Stdin) {
		piped, err = io.ReadAll(io.LimitReader(r.Stdin, source.MaxBytes+1))
		if err != nil {
			return err
		}
		r.Stdin = bytes.NewReader(piped)
	}
	r.Keep = r.Project == ""
	if r.Keep {
		r.Project, err = store.DefaultPath(r.Paths, piped)
	}
	return err
}

func sameUnit(project *store.Project, options source.Options) error {
	if options.Unit != "" && options.Unit != project.Unit() {
		return fmt.Errorf(
			"%s reads by %s, and a project's unit is fixed: name a new project to read by %s",
			project.Path(),
			project.Unit(),
			options.Unit,
		)
	}
	return nil
}

// Request is what was opened, with the project apart from the sources.
func (w *Workspace) Request() Request { return w.request }

// Load reads the project and then adds the request's sources. With glimpse set, the opening of the
// text is in the State long before the rest.
func (w *Workspace) Load(ctx context.Context, glimpse bool) (Added, error) {
	if glimpse {
		w.glimpse(ctx)
	}
	if w.request.WithoutText {
		tree, err := w.file().LoadTree(ctx)
		w.show(store.Snapshot{Tree: tree})
		return Added{}, err
	}
	if project := w.file(); project != nil {
		err := w.Job(ctx, "opening the project", func(ctx context.Context) error {
			snapshot, err := project.Load(ctx)
			if err == nil && (len(snapshot.Text.Sources) > 0 || len(w.request.Paths) == 0) {
				w.show(snapshot)
			}
			return err
		})
		if err != nil || len(w.request.Paths) == 0 {
			return Added{}, err
		}
	}
	if w.request.Watch {
		return Added{}, nil
	}
	if !w.request.Attended && !w.request.Restore {
		return w.Grow(ctx, w.request.Paths, w.request.Options)
	}
	return w.grow(ctx, w.request.Paths, w.request.Options, selection{restore: w.request.Restore})
}

// glimpse shows what can be had at once. Whatever goes wrong here goes wrong again in the full
// reading, which reports it.
func (w *Workspace) glimpse(ctx context.Context) {
	var drafts []corpus.Draft
	if project := w.file(); project != nil {
		drafts, _ = project.Opening(ctx)
	}
	if len(drafts) == 0 && !w.request.Watch {
		drafts = source.Reader{Options: w.request.Options}.Opening(ctx, w.request.Paths)
	}
	opening := corpus.New(drafts)
	w.update(func(s *State) { s.Corpus = opening })
}

// Remember puts the project first among the recent ones.
func (w *Workspace) Remember() error {
	if w.ProjectPath() == "" {
		return nil
	}
	var sources []string
	for _, path := range w.request.Paths {
		if absolute, err := filepath.Abs(path); err == nil && path != source.Stdin {
			sources = append(sources, absolute)
		}
	}
	return store.Remember(w.ProjectPath(), sources)
}
