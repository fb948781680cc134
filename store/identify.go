package store

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"upwrite/store/source"
)

// Move is a folder that was moved or copied, with the files in and around it.
type Move struct{ From, To string }

// origin is where a file was before the move.
func (m Move) origin(path string) string {
	relative, err := filepath.Rel(m.To, path)
	if err != nil {
		return ""
	}
	return filepath.Join(m.From, relative)
}

// Root is the folder that a source's name is relative to.
func (s Source) Root() string { return rootOf(s.Path, s.Name) }

func rootOf(path, name string) string { return strings.TrimSuffix(path, filepath.FromSlash(name)) }

func fromStdin(path string) bool { return strings.HasPrefix(path, source.Stdin) }

// identified gives standard input, which has no path to know it by, one made of its contents.
func identified(files []source.File) []source.File {
	files = slices.Clone(files)
	for i, file := range files {
		if rest, ok := strings.CutPrefix(file.Path, source.Stdin); ok {
			files[i].Path, files[i].Modified = fmt.Sprintf("%s%x%s", source.Stdin, file.Digest[:8], rest),
				time.Unix(0, 0)
		}
	}
	return files
}

// identifier works out which source each of some files is, so that its decisions follow it.
type identifier struct {
	*Text
	files    []source.File
	fileAt   map[string]source.File
	byPath   map[string]int
	byDigest map[[32]byte][]int
	sourceOf map[string]int // by the path of a file that has moved
	movedTo  map[int]string // the reverse
}

// identify returns the sources that files are, by path. Those that are new are left out.
func (t *Text) identify(files []source.File, moves []Move) map[string]int {
	if len(t.Sources) == 0 {
		return map[string]int{}
	}
	id := identifier{
		Text: t, files: files, fileAt: map[string]source.File{}, byPath: map[string]int{},
		byDigest: map[[32]byte][]int{}, sourceOf: map[string]int{}, movedTo: map[int]string{},
	}
	for _, file := range files {
		id.fileAt[file.Path] = file
	}
	for of, s := range t.Sources {
		id.byPath[s.Path] = of
		if s.End > s.Start && !fromStdin(s.Path) {
			id.byDigest[s.Digest] = append(id.byDigest[s.Digest], of)
		}
	}
	id.followMoves(moves, func(int) bool { return true })
	found := id.followContents()
	id.followMoves(found, id.left)
	id.keepOverwritten()
	id.followRemoved(slices.Concat(moves, found))
	id.followSuccessions()
	for _, file := range files {
		_, moved := id.sourceOf[file.Path]
		if of, known := id.byPath[file.Path]; known && !moved && id.movedTo[of] == "" {
			id.sourceOf[file.Path] = of
		}
	}
	return id.sourceOf
}

// followMoves finds the files at new paths that stand where a source stood before a move, and are
// still mostly its text.
func (id identifier) followMoves(moves []Move, may func(of int) bool) {
	for _, file := range id.files {
		_, known := id.byPath[file.Path]
		if _, moved := id.sourceOf[file.Path]; known || moved || file.Err != nil {
			continue
		}
		for _, move := range moves {
			origin := move.origin(file.Path)
			_, stays := id.fileAt[origin]
			if of, ok := id.byPath[origin]; ok && !stays && id.movedTo[of] == "" && may(of) && id.resembles(of, file) {
				id.sourceOf[file.Path], id.movedTo[of] = of, file.Path
				break
			}
		}
	}
}

// followContents finds the files that hold the very bytes of a source which has left its path.
// It returns the moves of folders that this shows.
func (id identifier) followContents() (moves []Move) {
	const mostMoves = 100
	tried := map[[32]byte]int{}
	for _, file := range id.files {
		own, known := id.byPath[file.Path]
		if _, moved := id.sourceOf[file.Path]; moved || file.Err != nil || known &&
			id.Sources[own].Digest == file.Digest {
			continue
		}
		for _, of := range id.byDigest[file.Digest][tried[file.Digest]:] {
			tried[file.Digest]++
			if id.movedTo[of] != "" || !id.left(of) {
				continue
			}
			id.sourceOf[file.Path], id.movedTo[of] = of, file.Path
			move := Move{id.Sources[of].Root(), rootOf(file.Path, file.Name)}
			if move.From != move.To && len(moves) < mostMoves && !slices.Contains(moves, move) {
				moves = append(moves, move)
			}
			break
		}
	}
	return moves
}

// followRemoved finds the new files that the expert has removed: by their paths, also before a move, or their bytes.
func (id identifier) followRemoved(moves []Move) {
	byDigest := map[[32]byte]int{}
	for of, s := range id.Sources {
		if s.Removed {
			byDigest[s.Digest] = of
		}
	}
	if len(byDigest) == 0 {
		return
	}
	for _, file := range id.files {
		_, known := id.byPath[file.Path]
		if _, placed := id.sourceOf[file.Path]; known || placed {
			continue
		}
		of, found := byDigest[file.Digest]
		found = found && file.Err == nil
		for _, move := range append([]Move{{}}, moves...) {
			path := cmp.Or(move.origin(file.Path), file.Path)
			for _, spelling := range []string{path, erasedPath(path)} {
				if at, ok := id.byPath[spelling]; ok && id.Sources[at].Removed && !found {
					of, found = at, true
				}
			}
		}
		if found {
			id.sourceOf[file.Path] = of
		}
	}
}

// keepOverwritten takes back a move onto a source that has gone nowhere: that source has changed.
func (id identifier) keepOverwritten() {
	for _, file := range id.files {
		for path := file.Path; ; {
			own, known := id.byPath[path]
			of, moved := id.sourceOf[path]
			if !known || !moved || id.movedTo[own] != "" {
				break
			}
			delete(id.sourceOf, path)
			delete(id.movedTo, of)
			path = id.Sources[of].Path
		}
	}
}

// left reports whether a source is no longer at its path: nothing is, or quite another text.
// A file that was copied and then edited has not left.
func (id identifier) left(of int) bool {
	s := id.Sources[of]
	if now, read := id.fileAt[s.Path]; read {
		return now.Err == nil && now.Digest != s.Digest && (id.byDigest[now.Digest] != nil || !id.resembles(of, now))
	}
	path := s.Path
	info, err := os.Stat(path)
	for err != nil && !errors.Is(err, fs.ErrPermission) && filepath.Dir(path) != path {
		path = filepath.Dir(path)
		info, err = os.Stat(path)
	}
	if err != nil || path == s.Path {
		return errors.Is(err, fs.ErrNotExist)
	}
	// A member's path runs through its archive, which is read whole once it has changed.
	return info.IsDir() || info.Size() != s.Size || !info.ModTime().Equal(s.Modified)
}

// resembles reports whether a file holds half of a source's text, at least.
func (id identifier) resembles(of int, file source.File) bool {
	s := id.Sources[of]
	if s.Digest == file.Digest || s.Start == s.End {
		return s.Digest == file.Digest
	}
	holds := map[string]bool{}
	for _, draft := range file.Documents {
		for _, text := range draft.Texts {
			holds[text] = true
		}
	}
	all, kept := 0, 0
	start, end := id.paragraphsOf(of)
	for _, paragraph := range id.Corpus.Paragraphs[start:end] {
		all += len(paragraph.Text)
		if holds[paragraph.Text] {
			kept += len(paragraph.Text)
		}
	}
	return 2*kept >= all
}

// Usual returns how a source.Reader is to read a file where it is not told: as the file was read
// before, at its path or elsewhere, and otherwise with the fallback.
func (t *Text) Usual(fallback source.Options) func(source.File) source.Options {
	byPath, byDigest := map[string]source.Options{}, map[[32]byte]source.Options{}
	for _, s := range t.Sources {
		if s.End > s.Start || s.keepsOut() {
			byPath[s.Path], byDigest[s.Digest] = s.Options, s.Options
		}
	}
	return func(file source.File) source.Options {
		if options, ok := byDigest[file.Digest]; ok && byPath[file.Path] == (source.Options{}) {
			return options
		}
		return cmp.Or(byPath[file.Path], fallback)
	}
}

// Unchanged returns the test by which a source.Reader passes over the files that t holds as they are on disk.
func (t *Text) Unchanged(asked source.Options) func(path string, size int64, modified time.Time) bool {
	sources := slices.SortedFunc(slices.Values(t.Sources), func(a, b Source) int { return cmp.Compare(a.Path, b.Path) })
	from := func(path string) int {
		at, _ := slices.BinarySearchFunc(sources, path, func(s Source, path string) int {
			return cmp.Compare(s.Path, path)
		})
		return at
	}
	return func(path string, size int64, modified time.Time) bool {
		// The file itself, or else the members of the archive that it is.
		held := sources[from(path):from(path+"\x00")]
		if len(held) == 0 {
			held = sources[from(path+"/"):from(path+"0")]
		}
		if len(held) == 0 && t.Erasures > 0 {
			held = sources[from(erasedPath(path)):from(erasedPath(path)+"\x00")]
		}
		return len(held) > 0 && !slices.ContainsFunc(held, func(s Source) bool {
			return s.Problem != "" || s.Size != size || !s.Modified.Equal(modified) || rereads(s.Options, asked) ||
				s.outdated()
		})
	}
}

// rereads reports whether the expert now asks for a file to be read otherwise than it was.
func rereads(was, asked source.Options) bool {
	differs := func(was, asked string) bool { return asked != "" && !strings.EqualFold(was, asked) }
	return differs(was.TextColumn, asked.TextColumn) || differs(was.DocColumn, asked.DocColumn) ||
		differs(was.Encoding, asked.Encoding) || differs(string(was.Speakers), string(asked.Speakers))
}
