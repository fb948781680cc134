package store

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"slices"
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
		saved := killed(t, p.Path(), time.Duration(round)*700*time.Microsecond)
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

// changeTextUntilKilled migrates, adds, removes, undoes and erases, and reports each file once it is in for good.
func changeTextUntilKilled(t *testing.T, path string) {
	p, ctx := opened(t, path), t.Context()
	fmt.Println("saved 0")
	for n := 1; n < 10_000; n++ {
		kept, gone := fmt.Sprint("/x/kept", n), fmt.Sprint("/x/gone", n)
		add(t, p, file(kept, slices.Repeat([]string{kept}, 50)...), file(gone, gone))
		fmt.Println("saved", n)
		must(p.Remove(ctx, Selection{Sources: []string{gone}}))
		must(p.Undo(ctx))
		must(p.Erase(ctx, Selection{Sources: []string{gone}}))
	}
}

func TestAKillDuringMigrationOrAChangeOfTextTearsNothing(t *testing.T) {
	if path := os.Getenv(victimVariable); path != "" {
		changeTextUntilKilled(t, path)
		return
	}
	for round := range 14 {
		path := released(t)
		before := opened(t, path).Snapshot()
		saved := killed(t, path, time.Duration(round*round)*time.Millisecond)
		after := opened(t, path).Snapshot()
		added := after.Text.Sources[len(before.Text.Sources):]
		if whole(after.Tree) != whole(before.Tree) || len(added) < 2*saved || len(added)%2 != 0 {
			t.Fatalf("round %d: the tree differs, or %d files are there after %d additions", round, len(added), saved)
		}
		for of := len(before.Text.Sources); of < len(after.Text.Sources); of += 2 {
			if start, end := after.Text.paragraphsOf(of); end-start != 50 {
				t.Fatalf("round %d: a file has %d of its paragraphs", round, end-start)
			}
		}
	}
}

// killed runs the test's other part in a child, kills that a while after its first report, and returns its last.
func killed(t *testing.T, path string, after time.Duration) (saved int) {
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), victimVariable+"="+path)
	reports := bufio.NewScanner(must(child.StdoutPipe()))
	must(0, child.Start())
	for first := true; reports.Scan(); first = false {
		if first {
			time.AfterFunc(after, func() { _ = child.Process.Kill() })
		}
		saved = must(strconv.Atoi(strings.TrimPrefix(reports.Text(), "saved ")))
	}
	_ = child.Wait() // it was killed
	return saved
}
