package store

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
)

const (
	victimVariable   = "UPWRITE_TEST_VICTIM"
	decisionsPerEdit = 300
)

// writeUntilKilled is the child's part: it reports each edit once it is saved.
func writeUntilKilled(t *testing.T, path string) {
	p := must(Open(t.Context(), path))
	paragraphs := make([]corpus.ID, decisionsPerEdit)
	for i := range paragraphs {
		paragraphs[i] = corpus.ID(i)
	}
	for n := must(p.Load(t.Context())).Tree.Len() + 1; n < 10_000; n++ {
		must(p.Edit(t.Context(), making(strconv.Itoa(n), paragraphs...)))
		fmt.Println("saved", n)
	}
}

func TestAKillDuringWritesLosesNoSavedEditAndTearsNone(t *testing.T) {
	if path := os.Getenv(victimVariable); path != "" {
		writeUntilKilled(t, path)
		return
	}
	p := filledProject(t, decisionsPerEdit)
	for round := range 12 {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), victimVariable+"="+p.Path())
		reports := bufio.NewScanner(must(child.StdoutPipe()))
		must(0, child.Start())
		saved := 0
		for reports.Scan() {
			if saved == 0 {
				time.AfterFunc(time.Duration(round)*700*time.Microsecond, func() { _ = child.Process.Kill() })
			}
			saved = must(strconv.Atoi(strings.TrimPrefix(reports.Text(), "saved ")))
		}
		_ = child.Wait() // it was killed

		after := another(t, p)
		tree := after.Snapshot().Tree
		if tree.Len() < saved || len(must(after.History(t.Context()))) != tree.Len() {
			t.Fatalf("round %d: %d edits were reported saved, and %d are there", round, saved, tree.Len())
		}
		for c := range tree.Walk(concept.Root) {
			if got := len(tree.Paragraphs(c.ID, concept.Confirmed)); got != decisionsPerEdit {
				t.Fatalf("round %d: edit %s has %d of its decisions", round, c.Name, got)
			}
		}
	}
}
