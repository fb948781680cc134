//go:build unix

package main

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"

	"upwrite/analysis/testtext"
)

// asProgram makes the test binary be upwrite: the same packages, initialised in the same order.
const asProgram = "UPWRITE_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
	}
	os.Exit(m.Run())
}

// terminal is the program running on an emulated screen.
type terminal struct {
	testing.TB
	program *exec.Cmd
	keys    *os.File
	ended   chan struct{}

	mu       sync.Mutex
	emulator *vt.Emulator
	written  bytes.Buffer
}

func program(tb testing.TB, args ...string) *exec.Cmd {
	command := exec.CommandContext(tb.Context(), os.Args[0], args...)
	// With CI set, the terminal libraries take no output for a terminal.
	command.Env = append(os.Environ(), asProgram+"=1", "TERM=xterm-256color", "CI=", "XDG_DATA_HOME="+tb.TempDir())
	return command
}

func launch(tb testing.TB, command *exec.Cmd) *terminal {
	tb.Helper()
	const width, height = 100, 30
	// The terminal is made the controlling one through standard output, since standard input may be a pipe.
	keys, err := pty.StartWithAttrs(command, &pty.Winsize{Cols: width, Rows: height},
		&syscall.SysProcAttr{Setsid: true, Setctty: true, Ctty: 1})
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = keys.Close() })
	term := &terminal{TB: tb, program: command, keys: keys, ended: make(chan struct{}),
		emulator: vt.NewEmulator(width, height)}
	go io.Copy(keys, term.emulator) //nolint:errcheck // the emulator's replies, until the terminal closes
	go func() {
		defer close(term.ended)
		_, _ = io.Copy(term, keys) // ends in an error when the program does
		_ = command.Wait()
	}()
	return term
}

func (t *terminal) Write(output []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.written.Write(output)
	return t.emulator.Write(output)
}

func (t *terminal) screen() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.emulator.String()
}

func (t *terminal) press(keys string) {
	t.Helper()
	if _, err := t.keys.WriteString(keys); err != nil {
		t.Fatal(err)
	}
}

func (t *terminal) see(pattern string) {
	t.Helper()
	wanted := regexp.MustCompile(pattern)
	for deadline := time.Now().Add(time.Minute); !wanted.MatchString(t.screen()); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("the screen never showed %s:\n%s", pattern, t.screen())
		}
	}
}

// end waits for the program to end, and returns all that it wrote.
func (t *terminal) end() string {
	t.Helper()
	select {
	case <-t.ended:
	case <-time.After(time.Minute):
		t.Fatalf("the program did not end:\n%s", t.screen())
	}
	return t.written.String()
}

func (t *terminal) checkRestored() {
	t.Helper()
	written := t.end()
	for mode, restore := range map[string]string{"?1049h": "?1049l", "?25l": "?25h", "?1002h": "?1002l",
		"?2004h": "?2004l"} {
		if strings.LastIndex(written, "\x1b["+mode) > strings.LastIndex(written, "\x1b["+restore) {
			t.Errorf("the terminal is left in mode %s", mode)
		}
	}
}

func TestAConceptOnScreenIsInTheProjectHoweverTheProgramEnds(t *testing.T) {
	leases, project := testtext.Folder(t, testtext.Leases(40)), filepath.Join(t.TempDir(), "p.upwrite")
	for name, signal := range map[string]syscall.Signal{"quit": 0, "hangup": syscall.SIGHUP, "term": syscall.SIGTERM,
		"kill": syscall.SIGKILL} {
		term := launch(t, program(t, leases, "--project", project))
		term.see("280 paragraphs|Concepts")
		term.press("4")
		term.see(`\d clusters`)
		term.press("c\x15By " + name + "\r")
		term.see("Made “By " + name)
		if signal == 0 {
			term.press("q")
		} else if err := term.program.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		term.end()
		if signal != syscall.SIGKILL {
			term.checkRestored()
		}
		listed, err := program(t, "concepts", project, "--format", "csv").Output()
		if !regexp.MustCompile("(?m)^By " + name + ",[1-9]").Match(listed) {
			t.Errorf("after %s: %v\n%s", name, err, listed)
		}
	}
}

func TestTheScreenIsRedrawnAfterAResize(t *testing.T) {
	term := launch(t, program(t, testtext.Folder(t, testtext.Leases(3))))
	for _, size := range []struct {
		columns uint16
		shows   string
	}{{100, "The tenant shall"}, {30, "^Window too small"}, {100, "(?s)upwrite +1 Text.*The tenant shall.*help"}} {
		if err := pty.Setsize(term.keys, &pty.Winsize{Cols: size.columns, Rows: 30}); err != nil {
			t.Fatal(err)
		}
		term.see(size.shows)
	}
	term.press("q")
	term.checkRestored()
}

func TestPipedTextOpensAndKeysStillWork(t *testing.T) {
	command := program(t)
	command.Stdin = strings.NewReader("Words that came down a pipe.\n")
	term := launch(t, command)
	term.see("came down a pipe")
	term.press("q")
	term.checkRestored()
}

func TestEscapesInTextAndNamesNeverReachTheTerminal(t *testing.T) {
	const escape = "\x1b]0;owned\x07\u009b31m"
	folder := t.TempDir()
	text := strings.Repeat("Plenty of ordinary words stand around it. ", 40)
	if err := os.WriteFile(filepath.Join(folder, "name"+escape+".txt"), []byte("Before "+escape+" after. "+text),
		0o600); err != nil {
		t.Fatal(err)
	}
	for _, args := range [][]string{{}, {"paragraphs"}, {"paragraphs", "--format", "csv"},
		{"paragraphs", "--format", "jsonl"}, {"paragraphs", escape}} {
		term := launch(t, program(t, append(args, folder)...))
		term.see("owned")
		if len(args) == 0 {
			term.press("q")
		}
		if written := term.end(); strings.Contains(written, "\x1b]") || strings.ContainsAny(written, "\a\u009b") {
			t.Errorf("%v wrote %q", args, written)
		}
	}
}

func TestNothingToReadGetsAPlainMessageAndNoProject(t *testing.T) {
	for contents, message := range map[string]string{"": "empty|no text", "\x00\x01\x02\x00\xff": "binary|not text"} {
		folder := t.TempDir()
		path, project := filepath.Join(folder, "file.txt"), filepath.Join(folder, "p.upwrite")
		if err := os.WriteFile(path, []byte(contents), 0o600); err != nil {
			t.Fatal(err)
		}
		term := launch(t, program(t, path, "--project", project))
		term.checkRestored()
		term.see(message)
		if _, err := os.Stat(project); err == nil || term.program.ProcessState.Success() {
			t.Errorf("%q: %v, and a project: %v", contents, term.program.ProcessState, err == nil)
		}
	}
}
