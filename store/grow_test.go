package store

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"upwrite/analysis/corpus"
	"upwrite/store/source"
)

func listed(text *Text) string {
	var parts []string
	for _, p := range text.Corpus.Paragraphs {
		parts = append(parts, fmt.Sprintf("%d:%s", p.ID, p.Text))
	}
	for _, r := range text.Retired {
		parts = append(parts, fmt.Sprintf("(%d:%s near %d)", r.ID, r.Text, r.Near))
	}
	return strings.Join(parts, " ")
}

func TestAChangedSourceKeepsTheIDsOfUnchangedParagraphs(t *testing.T) {
	p := newProject(t)
	for _, step := range []struct{ texts, want string }{
		{"a x b x c", "0:a 1:x 2:b 3:x 4:c"},
		{"a x b x c", "0:a 1:x 2:b 3:x 4:c"},
		{"new a b x c", "5:new 0:a 2:b 3:x 4:c (1:x near 2)"},
		{"new a B x c", "5:new 0:a 6:B 3:x 4:c (1:x near 2) (2:b near 6)"},
		{"a x b x c", "0:a 1:x 2:b 3:x 4:c (5:new near 0) (6:B near 1)"},
	} {
		add(t, p, file("/x/a.txt", strings.Fields(step.texts)...))
		if here, saved := listed(
			p.Snapshot().Text,
		), listed(
			another(t, p).Snapshot().Text,
		); here != step.want ||
			saved != step.want {
			t.Fatalf("after %q:\nhere  %s\nsaved %s\nwant  %s", step.texts, here, saved, step.want)
		}
	}
}

func TestInterleavedRowsKeepTheirOrderAsIDs(t *testing.T) {
	p, table := newProject(t), file("/x/rows.csv")
	table.Documents = []corpus.Draft{
		{
			Name:   "p",
			Texts:  []string{"r0", "r2"},
			IDs:    []corpus.ID{0, 2},
			Fields: []corpus.Field{{Name: "site", Value: "north"}},
		},
		{Name: "q", Texts: []string{"r1"}, IDs: []corpus.ID{1}},
	}
	add(t, p, file("/x/a.txt", "a"), table)
	text := another(t, p).Snapshot().Text
	if got := listed(text); got != "0:a 1:r0 3:r2 2:r1" || text.Corpus.Documents[1].Field("site") != "north" {
		t.Errorf("got %s, %v", got, text.Corpus.Documents)
	}
}

func TestAMovedFileIsTheSameSourceButACopyIsNot(t *testing.T) {
	p, folder := newProject(t), t.TempDir()
	moved := filepath.Join(folder, "moved.txt")
	must(0, os.WriteFile(moved, nil, 0o600))
	add(t, p, file(filepath.Join(folder, "gone.txt"), "a"))
	add(t, p, file(moved, "a"))
	add(t, p, file(filepath.Join(folder, "copy.txt"), "a"))
	if text := p.Snapshot().Text; listed(text) != "0:a 1:a" || text.Sources[0].Path != moved {
		t.Errorf("got %s from %v", listed(text), text.Sources)
	}
}

func TestASourceThatTurnsUnreadableKeepsItsText(t *testing.T) {
	p := newProject(t)
	good := file("/x/a.txt", "a")
	good.Modified = time.Unix(5, 0)
	add(t, p, good)
	if !p.Snapshot().Text.Unchanged(source.Options{})(good.Path, 0, good.Modified) {
		t.Error("an unchanged file would be read again")
	}
	add(t, p, source.File{Path: good.Path, Name: good.Name, Err: errors.New("torn")})
	if text := another(t, p).Snapshot().Text; listed(text) != "0:a" || text.Sources[0].Problem != "torn" {
		t.Errorf("got %s from %v", listed(text), text.Sources)
	}
}

func FuzzIDRanges(f *testing.F) {
	f.Add("0-4 9-9 5-7", uint8(9))
	f.Fuzz(func(t *testing.T, ranges string, count uint8) {
		ids, err := parseIDs(ranges, int(count), 1000)
		if err != nil {
			return
		}
		if len(ids) != int(count) || len(ids) > 0 && (slices.Min(ids) < 0 || slices.Max(ids) >= 1000) {
			t.Errorf("%q gave %v", ranges, ids)
		}
	})
}

func TestDecisionsFollowTheTextWhenNamesChangeHands(t *testing.T) {
	a, b, c := []string{"a1", "a2", "a3"}, []string{"b1"}, []string{"c1"}
	for name, test := range map[string]struct {
		files []source.File
		want  string
	}{
		"swapped": {
			[]source.File{file("/x/a", b...), file("/x/b", a...)},
			"b 0:a1 1:a2 2:a3 3:b1",
		},
		"rotated": {
			[]source.File{file("/x/a", c...), file("/x/b", a...), file("/x/c", b...)},
			"b 0:a1 1:a2 2:a3 3:b1 4:c1",
		},
		"backed up, edited": {
			[]source.File{file("/x/0", a...), file("/x/a", "a1", "a2")},
			"a 0:a1 1:a2 3:b1 4:a1 5:a2 6:a3 (2:a3 near 1)",
		},
		"overwritten": {
			[]source.File{file("/x/b", a...)},
			"a 0:a1 1:a2 2:a3 4:a1 5:a2 6:a3 (3:b1 near 4)",
		},
		"moved and edited": {
			[]source.File{file("/y/a", "a1", "a2", "new"), file("/y/b", b...)},
			"a 0:a1 1:a2 4:new 3:b1 (2:a3 near 4)",
		},
		"only the same name": {
			[]source.File{file("/y/a", c...), file("/y/b", b...)},
			"a 0:a1 1:a2 2:a3 3:b1 4:c1",
		},
	} {
		p := newProject(t)
		add(t, p, file("/x/a", a...), file("/x/b", b...))
		add(t, p, test.files...)
		if text := another(t, p).Snapshot().Text; text.Sources[0].Name+" "+listed(text) != test.want {
			t.Errorf("%s: got %s %s, want %s", name, text.Sources[0].Name, listed(text), test.want)
		}
	}
}

func TestAMemberRenamedInItsArchiveIsTheSameSource(t *testing.T) {
	p, archive := newProject(t), filepath.Join(t.TempDir(), "all.zip")
	must(0, os.WriteFile(archive, []byte("repacked"), 0o600))
	add(t, p, file(filepath.Join(archive, "old.txt"), "a"))
	if growth := add(
		t,
		p,
		file(filepath.Join(archive, "new.txt"), "a"),
	); growth.Moved != 1 ||
		listed(p.Snapshot().Text) != "0:a" {
		t.Errorf("got %s after %+v", listed(p.Snapshot().Text), growth)
	}
}

func TestAnyShuffleOfFilesLeavesOneSourceAtEachPath(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 300 {
		text := NoText()
		for range 6 {
			var files []source.File
			for _, name := range random.Perm(6)[:1+random.IntN(6)] {
				files = append(
					files,
					file(fmt.Sprintf("/x%d/%d", name/3, name%3), fmt.Sprint(random.IntN(3)),
						fmt.Sprint(random.IntN(2))),
				)
			}
			text, _, _ = text.With(Batch{Files: files, Moves: []Move{{"/x0", "/x1"}}[:random.IntN(2)]})
			for _, f := range files {
				at := slices.DeleteFunc(slices.Clone(text.Sources), func(s Source) bool { return s.Path != f.Path })
				if len(at) != 1 || !slices.Equal(text.Corpus.Draft(at[0].Start).Texts, f.Documents[0].Texts) {
					t.Fatalf("%s is held by %v", f.Path, at)
				}
			}
			if kept := len(text.Corpus.Paragraphs) + len(text.Retired); kept != int(text.nextID) {
				t.Fatalf("%d of %d IDs are accounted for", kept, text.nextID)
			}
		}
	}
}
