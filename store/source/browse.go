package source

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Entry is a file or a folder, for the expert to choose from.
type Entry struct {
	Name, Path string
	Folder     bool
	Size       int64
	Modified   time.Time
	Unreadable error // why, if its name shows that it is not read
}

// Browse lists what is in a folder, folders first. It leaves out what Read passes over, but for projects.
func Browse(folder string) ([]Entry, error) {
	found, err := os.ReadDir(folder)
	if err != nil {
		return nil, withoutPath(err)
	}
	var entries []Entry
	for _, item := range found {
		name := item.Name()
		if passedOver(strings.TrimSuffix(name, projectExtension)) {
			continue
		}
		entry := Entry{Name: name, Path: filepath.Join(folder, name)}
		info, err := os.Stat(entry.Path)
		if err != nil {
			continue
		}
		entry.Folder, entry.Modified = info.IsDir(), info.ModTime()
		if !entry.Folder {
			entry.Size = info.Size()
			_, entry.Unreadable = formatByName(name)
		}
		entries = append(entries, entry)
	}
	slices.SortStableFunc(entries, func(a, b Entry) int {
		switch {
		case a.Folder && !b.Folder:
			return -1
		case b.Folder && !a.Folder:
			return 1
		}
		return cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name))
	})
	return entries, nil
}
