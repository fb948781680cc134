package testtext

import (
	"flag"
	"os"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the generated pages of docs")

// Generated fails a test unless a file holds the text that the code now gives. With -update it rewrites the file.
func Generated(tb testing.TB, path, text string) {
	tb.Helper()
	if *update {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			tb.Fatal(err)
		}
	}
	if saved, err := os.ReadFile(path); strings.ReplaceAll(string(saved), "\r\n", "\n") != text {
		tb.Errorf("%s is out of date (%v): run this test with -update", path, err)
	}
}
