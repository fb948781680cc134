package intake

import (
	"path/filepath"
	"slices"
	"strings"

	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/store"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/workspace"
)

// start is the screen of an app that was given nothing to open.
type start struct {
	host   *kit.Host
	focus  kit.Focus
	recent kit.Query[[]recentProject]
	list   kit.List
	files  *browser
	placed bool // the focus has been given its first pane
}

const (
	recentPane kit.Focus = iota
	filesPane
)

// recentProject is a project with what opens it.
type recentProject struct {
	store.Recent
	paths []string
}

// NewStart makes the start screen: recent projects, and a file picker.
func NewStart(h *kit.Host) kit.Screen {
	return &start{host: h, focus: filesPane, files: newBrowser(h, "Open", func(paths []string) {
		if len(paths) > 1 && slices.ContainsFunc(paths, workspace.IsProject) {
			h.Say("a project must be opened alone")
			return
		}
		h.Open.Other(paths...)
	})}
}

func (s *start) Actions() []kit.Action {
	onRecent := func() bool { return s.focus == recentPane && len(s.recent.Value) > 0 }
	return slices.Concat(
		kit.When(onRecent, "no recent project is in focus", kit.Action{
			Key: keys.Open, Hint: "reopen", Help: "Reopen the project",
			Do: func() { s.host.Open.Other(s.recent.Value[s.list.Cursor].paths...) },
		}),
		kit.When(func() bool { return s.focus == filesPane }, "tab goes to the files", s.files.actions()...),
		kit.When(func() bool { return len(s.recent.Value) > 0 }, "there are no recent projects", s.focus.Actions(2)...),
		kit.MoveActions(func() kit.Mover {
			if s.focus == recentPane {
				return &s.list
			}
			return &s.files.table
		}),
	)
}

func (s *start) Sync() {
	s.recent.Need(s.host, func(*pipeline.Run) ([]recentProject, error) {
		found, err := store.RecentProjects()
		projects := make([]recentProject, len(found))
		for i, recent := range found {
			projects[i] = recentProject{recent, reopening(recent)}
		}
		return projects, err
	})
	s.list.SetCount(len(s.recent.Value))
	if len(s.recent.Value) > 0 && !s.placed {
		s.focus, s.placed = recentPane, true
	}
	s.files.sync()
}

func (s *start) Draw(c kit.Canvas) {
	const mostRecent = 8
	welcome, c := c.SplitY(3)
	welcome.Print(1, 1, kit.Plain, "Choose a folder of documents, a long text or a table, to see what recurs.")
	if n := len(s.recent.Value); n > 0 {
		var recent kit.Canvas
		recent, c = c.SplitY(min(n, mostRecent, c.H/3) + 2)
		s.list.Draw(s.focus.Pane(recent, recentPane, "Recent projects", ""), s.focus == recentPane, s.drawRecent)
	}
	list, preview, roomy := split(c)
	s.files.table.Draw(s.focus.Pane(list, filesPane, s.files.title(list.W), s.files.table.Note()), s.focus == filesPane)
	if roomy {
		s.files.drawPreview(preview)
	}
}

func (s *start) drawRecent(row kit.Canvas, i int) {
	project := s.recent.Value[i]
	name := strings.TrimSuffix(filepath.Base(project.paths[0]), store.Extension)
	if others := len(project.paths) - 1; others > 0 {
		name += " and " + say.Count(others, "other")
	}
	row, _ = row.SplitX(row.PrintRight(0, kit.Muted, project.Opened.Local().Format("2006-01-02 15:04 ")) - 2)
	label, place := row.SplitX(min(40, row.W/2))
	label.Print(1, 0, kit.Bold, name)
	place.Print(2, 0, kit.Muted, filepath.Dir(project.paths[0]))
}
