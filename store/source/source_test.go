package source

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"upwrite/analysis/testtext"
	"upwrite/store/source/unpack"
)

func must(tb testing.TB, errs ...error) {
	tb.Helper()
	if err := errors.Join(errs...); err != nil {
		tb.Fatal(err)
	}
}

func folder(t *testing.T, files map[string]string) string {
	t.Helper()
	root := t.TempDir()
	for name, text := range files {
		path := filepath.Join(root, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600))
	}
	return root
}

func zipped(t *testing.T, namesAndTexts ...string) string {
	t.Helper()
	var data strings.Builder
	archive := zip.NewWriter(&data)
	for pair := range slices.Chunk(namesAndTexts, 2) {
		member, err := archive.Create(pair[0])
		must(t, err)
		_, err = io.WriteString(member, pair[1])
		must(t, err)
	}
	must(t, archive.Close())
	return data.String()
}

func gzipped(t *testing.T, text string) string {
	t.Helper()
	var data strings.Builder
	stream := gzip.NewWriter(&data)
	_, err := io.WriteString(stream, text)
	must(t, err, stream.Close())
	return data.String()
}

// outcomes gives a line for each document, and for each file that was skipped.
func outcomes(t *testing.T, reader Reader, paths ...string) []string {
	t.Helper()
	var lines []string
	must(t, reader.Read(t.Context(), paths, func(file File) error {
		if file.Err != nil {
			lines = append(lines, fmt.Sprintf("%s! %v", file.Name, file.Err))
		}
		for _, document := range file.Documents {
			lines = append(lines, document.Name+": "+strings.Join(document.Texts, "|"))
		}
		return nil
	}))
	return lines
}

func expect(t *testing.T, got []string, starts ...string) {
	t.Helper()
	if !slices.EqualFunc(got, starts, strings.HasPrefix) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(starts, "\n"))
	}
}

func TestFolderWithBadFiles(t *testing.T) {
	root := folder(t, map[string]string{
		"a.txt": "One.\r\n\r\nTwo.", "b.docx": "not a zip", "c.txt": "", "d.txt": "caf\xe9", "e.bin": "\x00\x01\x02",
		"f.doc": "old", "sub/g.MD": "*Three.*",
		".hidden": "x", ".git/HEAD": "x", "~$b.docx": "x", "p.upwrite": "x", "p.upwrite-journal": "x",
	})
	if err := os.Symlink(root, filepath.Join(root, "sub", "loop")); runtime.GOOS != "windows" {
		must(t, err)
	}
	expect(t, outcomes(t, Reader{}, root, filepath.Join(root, "a.txt")),
		"a.txt: One.|Two.", "b.docx! is damaged", "c.txt! is empty",
		"d.txt! line 1 is not UTF-8: name the encoding with --encoding",
		"e.bin! is binary", "f.doc! .doc files are not read", "sub/g.MD: Three.")
}

func TestSameTextInAnyForm(t *testing.T) {
	root := folder(t, map[string]string{
		"a.txt":    "The cafe\u0301 is ﬁne.\r\rIt opens early.",
		"b.html":   "<meta charset=windows-1252><p>The caf\xe9 is\nfine.<p>It opens early.",
		"c.md":     "The **café** is fine.\n\n> It opens early.",
		"d.xml.gz": gzipped(t, "<d><p>The caf&#233; is fine.</p><p>It opens early.</p></d>"),
		"e.docx": zipped(t, "word/document.xml",
			"<d><p><t>The café is fine.</t></p><p><t>It opens early.</t></p></d>"),
		"f.csv": "id,note\n1,\"The café is fine.\r\n\r\nIt opens early.\"",
	})
	const text = ": The café is fine.|It opens early."
	expect(t, outcomes(t, Reader{}, root), "a.txt"+text, "b.html"+text, "c.md"+text, "d.xml.gz"+text, "e.docx"+text,
		"f.csv:1"+text)
}

func TestStandardInput(t *testing.T) {
	for piped, want := range map[string]string{
		"Plain.": "stdin: Plain.", `{"text": "A whole row."}`: "stdin:1: A whole row.",
		gzipped(t, "Packed."): "stdin: Packed.",
		zipped(t, "word/document.xml", "<p><t>Word.</t></p>"): "stdin: Word.",
	} {
		expect(t, outcomes(t, Reader{Stdin: strings.NewReader(piped)}, Stdin), want)
	}
}

func TestUsualColumnsApplyWhereTheyExist(t *testing.T) {
	root := folder(t, map[string]string{"a.csv": "ask,reply\nIs it open today?,It is open all day.",
		"b.csv": "id,note\n1,The door sticks in winter."})
	expect(t, outcomes(t, Reader{Usual: func(File) Options { return Options{TextColumn: "reply"} }}, root),
		"a.csv:1: It is open", "b.csv:1: The door")
}

func TestArchives(t *testing.T) {
	var taped bytes.Buffer
	tape := tar.NewWriter(&taped)
	must(t, tape.AddFS(os.DirFS(folder(t, map[string]string{"in/t.txt": "Taped."}))), tape.Close())
	deep := "Too deep."
	for range maxNesting + 1 {
		deep = gzipped(t, deep)
	}
	root := folder(t, map[string]string{
		"a.zip": zipped(t, "z.txt", "Last.", "../up.txt", "Kept inside.", "__MACOSX/z.txt", "x", "in.zip",
			zipped(t, "n.txt", "Nested."), "bad.epub", "x"),
		"b.tgz":   gzipped(t, taped.String()),
		"bomb.gz": strings.Repeat(gzipped(t, strings.Repeat("a", 1<<20)), 70),
		"deep.gz": deep,
	})
	expect(t, outcomes(t, Reader{}, root), "a.zip/bad.epub! is damaged", "a.zip/in.zip/n.txt: Nested.",
		"a.zip/up.txt: Kept inside.", "a.zip/z.txt: Last.",
		"b.tgz/in/t.txt: Taped.", "bomb.gz! "+unpack.ErrTooLarge.Error(), "deep.gz! is more than 4 archives deep")
}

func TestFailures(t *testing.T) {
	root := folder(t, map[string]string{"a.txt": "One.", "b.txt": "Two."})
	enough, calls := errors.New("enough"), 0
	deliver := func(File) error {
		calls++
		return enough
	}
	if err := (Reader{}).Read(t.Context(), []string{root}, deliver); !errors.Is(err, enough) || calls != 1 {
		t.Errorf("after %d deliveries: %v", calls, err)
	}
	if err := (Reader{}).Read(t.Context(), []string{root + "/none"}, deliver); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing path: %v", err)
	}
	must(t, os.Truncate(filepath.Join(root, "b.txt"), MaxBytes))
	if err := (Reader{}).Read(t.Context(), []string{root}, deliver); !errors.Is(err, ErrTooMuch) || calls != 1 {
		t.Errorf("too much text: %v", err)
	}
}

func TestManyFilesComeInOrder(t *testing.T) {
	files := map[string]string{}
	var want []string
	for i := range 300 {
		name := fmt.Sprintf("%03d.txt", i)
		files[name], want = strings.Repeat("Word. ", 1+i%7*500), append(want, name)
	}
	expect(t, outcomes(t, Reader{}, folder(t, files)), want...)
}

func TestOpening(t *testing.T) {
	root := folder(t, map[string]string{"line.txt": strings.Repeat("語", 100_000)})
	for path, start := range map[string]string{testtext.OpticksPath(t): "Produced by", root: "語語"} {
		if drafts := (Reader{}).Opening(t.Context(), []string{path}); len(drafts) != 1 ||
			!strings.HasPrefix(drafts[0].Texts[0], start) {
			t.Errorf("%s: %d documents", path, len(drafts))
		}
	}
}

func TestWatcherWaitsForWriting(t *testing.T) {
	root := folder(t, map[string]string{"old.txt": "Old."})
	now := time.Now().Add(time.Hour)
	watcher := Watcher{Paths: []string{root}}
	after := func(wait time.Duration, want int) {
		t.Helper()
		now = now.Add(wait)
		if len(watcher.look(t.Context(), now)) != want {
			t.Fatalf("want %d files ready", want)
		}
	}
	after(0, 1)
	arriving, err := os.Create(filepath.Join(root, "new.txt"))
	must(t, err)
	for range 3 {
		_, err = arriving.WriteString("More. ")
		must(t, err)
		after(settling, 0)
	}
	if openForWriting(arriving.Name()) {
		after(settling, 0)
	}
	must(t, arriving.Close())
	after(settling, 1)
	after(settling, 0)
}

func BenchmarkRead(b *testing.B) {
	path := testtext.OpticksPath(b)
	for b.Loop() {
		must(b, Reader{}.Read(b.Context(), []string{path}, func(file File) error {
			b.SetBytes(file.Size)
			return file.Err
		}))
	}
}
