package exchange

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func says(text string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	}
}

func TestWriteFileIsWholeOrNothing(t *testing.T) {
	ctx, dir := t.Context(), t.TempDir()
	path := filepath.Join(dir, "out.csv")
	expect := func(step string, err, wantErr error, want string) {
		t.Helper()
		got, _ := os.ReadFile(path)
		entries, _ := os.ReadDir(dir)
		if !errors.Is(err, wantErr) || string(got) != want || len(entries) != 1 {
			t.Fatalf("%s: error %v, content %q, %d files", step, err, got, len(entries))
		}
	}
	expect("new", WriteFile(ctx, path, false, says("one")), nil, "one")
	expect("not told to replace", WriteFile(ctx, path, false, says("two")), fs.ErrExist, "one")
	halfway := func(w io.Writer) error { return errors.Join(says("tw")(w), io.ErrShortWrite) }
	expect("failing", WriteFile(ctx, path, true, halfway), io.ErrShortWrite, "one")
	cancelled, cancel := context.WithCancel(ctx)
	cancel()
	expect("cancelled", WriteFile(cancelled, path, true, says("two")), context.Canceled, "one")
	expect("told to replace", WriteFile(ctx, path, true, says("two")), nil, "two")

	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	overtaken := func(w io.Writer) error {
		return errors.Join(os.WriteFile(path, []byte("theirs"), 0o600), says("ours")(w))
	}
	expect("overtaken", WriteFile(ctx, path, false, overtaken), fs.ErrExist, "theirs")
}
