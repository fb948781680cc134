package ui

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/vt"

	"upwrite/analysis/testtext"
	"upwrite/ui/kit"
)

var randomSeeds = flag.Int("seeds", 2, "how many streams of random input to run on each corpus")

// TestRandomInput throws keys, actions, clicks and resizes at every view. Run it with -race too.
func TestRandomInput(t *testing.T) {
	awkward := []string{"語彙を見つける。語彙を数える。", "ภาษาไทยไม่มีช่องว่าง", "e\u0301 👩‍🔬 \x1b[31m \u202e",
		strings.Repeat("a", 3000)}
	for name, documents := range map[string][][]string{"leases": append(testtext.Leases(30), awkward),
		"tiny": {{"a"}}} {
		for seed := range uint64(*randomSeeds) {
			t.Run(fmt.Sprint(name, seed), func(t *testing.T) {
				t.Chdir(t.TempDir()) // where exports land
				d, random := open(t, testtext.Folder(t, documents)), rand.New(rand.NewPCG(seed, 0))
				d.pressAtRandom(random, 1500)
			})
		}
	}
}

func (d *driver) pressAtRandom(random *rand.Rand, times int) {
	d.Helper()
	for range times {
		d.send(randomInput(d, random))
		d.catchUp(time.Duration(random.IntN(3)) * 100 * time.Microsecond)
		d.checkFrame()
	}
}

func randomInput(d *driver, random *rand.Rand) tea.Msg {
	// Nothing here spells a path that leaves the test's folder.
	typed := []string{"the", "rent", "Law", "語", "3", "0", "count>2", "a, -b", "x.csv"}
	editing := strings.Fields("left right home end backspace delete space alt+d alt+b alt+f alt+left alt+right " +
		"alt+backspace alt+delete ctrl+w ctrl+k ctrl+a ctrl+e ctrl+d ctrl+h")
	switch choice := random.IntN(100); {
	case choice < 3:
		sizes := [][2]int{{80, 24}, {200, 50}, {leastWidth, leastHeight}, {random.IntN(140), random.IntN(60)}}
		size := sizes[random.IntN(len(sizes))]
		return tea.WindowSizeMsg{Width: size[0], Height: size[1]}
	case choice < 13:
		buttons := []tea.MouseButton{tea.MouseButtonLeft, tea.MouseButtonWheelUp, tea.MouseButtonWheelDown}
		return tea.MouseMsg{X: random.IntN(d.app.width + 1), Y: random.IntN(d.app.height + 1),
			Button: buttons[random.IntN(len(buttons))]}
	case choice < 18:
		return keyMessage([]string{"", "", "alt+"}[random.IntN(3)] +
			string(rune('A'+random.IntN(26)+32*random.IntN(2))))
	}
	actions := d.app.actions()
	if d.app.host.Typing() && random.IntN(3) > 0 {
		choices := [][]string{typed, editing}[random.IntN(2)]
		return keyMessage(choices[random.IntN(len(choices))])
	}
	if own := d.app.screenActions(); len(own) > 0 && random.IntN(4) > 0 {
		actions = own
	}
	action := actions[random.IntN(len(actions))]
	if action.Key != nil {
		names := action.Key.Keys()
		return keyMessage(names[random.IntN(len(names))])
	}
	return kit.Later(func() {
		if slices.ContainsFunc(d.app.actions(), func(a kit.Action) bool {
			return a.Help == action.Help && a.Reason() == ""
		}) {
			action.Do()
		}
	})
}

// catchUp takes what background work finishes within some time.
func (d *driver) catchUp(wait time.Duration) {
	for deadline := time.After(wait); ; {
		select {
		case message := <-d.messages:
			d.send(message)
		case <-deadline:
			return
		}
	}
}

func (d *driver) checkFrame() {
	d.Helper()
	screen := d.screen()
	lines := strings.Split(screen, "\n")
	for _, line := range lines {
		if len(lines) > max(1, d.app.height) || cellsOf(line) > d.app.width ||
			strings.ContainsFunc(line, unicode.IsControl) {
			d.Fatalf("at %d×%d, the line %q is out of bounds:\n%s", d.app.width, d.app.height, line, screen)
		}
	}
	if strings.Contains(strings.ToLower(screen), "internal fault") {
		d.Fatalf("%v\n%s", d.app.host.Message(), screen)
	}
}

// ruler is a terminal that is wider than any frame, and the widths that it has measured.
var ruler = struct {
	*vt.Emulator
	widths map[string]int
}{vt.NewEmulator(1000, 1), map[string]int{}}

// cellsOf is how far a line moves the cursor of an emulated terminal, which knows nothing of our widths.
func cellsOf(line string) int {
	width, measured := ruler.widths[line]
	if !measured {
		_, _ = ruler.WriteString("\r" + line)
		width = ruler.CursorPosition().X
		ruler.widths[line] = width
	}
	return width
}
