// Package testtext gives tests and benchmarks real text that every Go installation has.
package testtext

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"upwrite/analysis/corpus"
	"upwrite/analysis/word"
)

// OpticksPath is the file of Newton's Opticks, 0.6 MB of hard-wrapped English.
func OpticksPath(tb testing.TB) string {
	tb.Helper()
	root, err := exec.CommandContext(tb.Context(), "go", "env", "GOROOT").Output()
	if err != nil {
		tb.Fatal(err)
	}
	return filepath.Join(strings.TrimSpace(string(root)), "src", "testdata", "Isaac.Newton-Opticks.txt")
}

// Opticks is that book as a corpus of one document.
func Opticks(tb testing.TB) *corpus.Corpus {
	tb.Helper()
	book, err := os.ReadFile(OpticksPath(tb))
	if err != nil {
		tb.Fatal(err)
	}
	return Of(strings.Split(string(book), "\n\n"))
}

// Of makes a corpus with a document, named a, b, c and so on, for each list of paragraphs.
func Of(documents ...[]string) *corpus.Corpus {
	drafts := make([]corpus.Draft, len(documents))
	for doc, texts := range documents {
		drafts[doc].Name = strings.Repeat("z", doc/26) + string(rune('a'+doc%26))
		for _, text := range texts {
			if clean := corpus.Clean(text); clean != "" {
				drafts[doc].Texts = append(drafts[doc].Texts, clean)
			}
		}
	}
	return corpus.New(drafts)
}

// Words cuts a corpus into Unicode words.
func Words(tb testing.TB, c *corpus.Corpus) *word.Index {
	tb.Helper()
	index, err := word.NewIndex(tb.Context(), c, word.Unicode)
	if err != nil {
		tb.Fatal(err)
	}
	return index
}
