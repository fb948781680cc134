package store

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"upwrite/store/source"
)

// dataFolder is where projects live unless the expert names a file.
func dataFolder() (string, error) {
	base := os.Getenv("XDG_DATA_HOME")
	var err error
	switch {
	case filepath.IsAbs(base):
	case runtime.GOOS == "windows" || runtime.GOOS == "darwin":
		base, err = os.UserConfigDir()
	default:
		base, err = os.UserHomeDir()
		base = filepath.Join(base, ".local", "share")
	}
	return filepath.Join(base, "upwrite"), err
}

// MakeDataFolder sees that the folder of DefaultPath exists, private to its owner.
func MakeDataFolder() error {
	folder, err := dataFolder()
	if err != nil {
		return err
	}
	return os.MkdirAll(folder, 0o700)
}

// DefaultPath is the project of a corpus: the same for the same files and folders, however their
// paths are spelled or ordered. Piped is the text on standard input, if that is one of them.
func DefaultPath(paths []string, piped []byte) (string, error) {
	folder, err := dataFolder()
	if err != nil {
		return "", fmt.Errorf("there is no folder for projects (%w): name a file with --project", err)
	}
	var known []string
	for _, path := range paths {
		if path == source.Stdin {
			known = append(known, "stdin")
			continue
		}
		known = append(known, source.Canonical(path))
	}
	slices.Sort(known)
	known = slices.Compact(known)
	hash := sha256.New()
	fmt.Fprintf(hash, "%q", known)
	hash.Write(piped)
	name := strings.TrimSuffix(filepath.Base(known[0]), filepath.Ext(known[0]))
	return filepath.Join(folder, fmt.Sprintf("%.40s-%x%s", strings.Trim(name, `./\`), hash.Sum(nil)[:6], Extension)),
		nil
}

// ProjectOf finds the project that a command means: a project file, or the corpus that the screen made one for.
func ProjectOf(path string) (string, error) {
	if strings.EqualFold(filepath.Ext(path), Extension) {
		return path, nil
	}
	project, err := DefaultPath([]string{path}, nil)
	if _, missing := os.Stat(project); err == nil && missing == nil {
		return project, nil
	}
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return path, nil // a project under another name, or something for Open to refuse
	}
	if orphan, found := FindOrphan(context.Background(), []string{path}); found {
		return "", fmt.Errorf(
			"%s has no project yet; if it was %s, run upwrite %[1]s once to give it that one's",
			path,
			orphan.Was(),
		)
	}
	return "", fmt.Errorf("%s has no project yet: make one with upwrite add NAME%s %[1]s", path, Extension)
}

// Recent is a project that was open on screen.
type Recent struct {
	Path    string    `json:"path"`
	Sources []string  `json:"sources,omitempty"` // the files and folders that it was opened by
	Opened  time.Time `json:"opened"`
}

const (
	recentFile = "recent.json"
	mostRecent = 50
)

// RecentProjects lists the projects last opened that still exist, newest first.
func RecentProjects() ([]Recent, error) {
	folder, err := dataFolder()
	if err != nil {
		return nil, err
	}
	encoded, err := os.ReadFile(filepath.Join(folder, recentFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var recent []Recent
	_ = json.Unmarshal(encoded, &recent) // a list that is missing or cut short starts again
	return slices.DeleteFunc(recent, func(r Recent) bool { _, err := os.Stat(r.Path); return err != nil }), nil
}

// Remember puts a project first among the recent ones. With no sources it keeps those it had.
func Remember(path string, sources []string) error {
	recent, err := RecentProjects()
	if err != nil {
		return err
	}
	path, err = filepath.Abs(path)
	if err != nil {
		return err
	}
	if at := slices.IndexFunc(recent, func(r Recent) bool { return r.Path == path }); at >= 0 {
		if len(sources) == 0 {
			sources = recent[at].Sources
		}
		recent = slices.Delete(recent, at, at+1)
	}
	recent = slices.Insert(recent[:min(len(recent), mostRecent-1)], 0, Recent{path, sources, time.Now()})
	folder, err := dataFolder()
	if err := errors.Join(err, MakeDataFolder()); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, recentFile), []byte(asJSON(recent)), 0o600)
}

// NameOf is what a project is called: its file's name, less the extension and the hash that DefaultPath adds.
func NameOf(path string) string {
	name := strings.TrimSuffix(filepath.Base(path), Extension)
	if folder, err := dataFolder(); err == nil && filepath.Dir(path) == folder {
		name = name[:max(1, strings.LastIndexByte(name, '-'))]
	}
	return name
}
