package ui

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"upwrite/analysis/testtext"
	"upwrite/ui/workspace"
)

var (
	benchCorpus = flag.String("corpus", "", "the folder of text files for BenchmarkScreen; Opticks if not given")
	benchCopies = flag.Int("copies", 1, "how many copies of it to read, each with one word in twelve changed")
)

// BenchmarkScreen lives through a first opening and a reopening at 200×50, and reports the waits in milliseconds.
func BenchmarkScreen(b *testing.B) {
	b.Setenv("XDG_DATA_HOME", b.TempDir())
	const counted = `▸ • [^│]* [\d,]+ +[\d,]+ +[\d,]+[^│]*│` // the first concept's row, once it has its counts
	path := benchPath(b)
	defer spareThreads()()
	for b.Loop() {
		request := workspace.Request{Paths: []string{path}, Project: filepath.Join(b.TempDir(), "bench.upwrite")}
		var d *driver
		timed := func(metric string, do func()) {
			began := time.Now()
			do()
			b.ReportMetric(milliseconds(time.Since(began)), metric)
		}
		launch := func() {
			d = start(b, request)
			d.send(tea.WindowSizeMsg{Width: 200, Height: 50})
			d.until("text", func() bool { return len(d.state().Corpus.Paragraphs) > 0 })
		}
		quit := func() {
			if err := d.app.host.Workspace.Close(); err != nil {
				b.Fatal(err)
			}
		}

		timed("ms-first-text", launch)
		var busy []time.Duration
		for view := 0; d.working(); view++ {
			busy = append(busy, d.timeKeys(view%len(d.app.views), 20)...)
		}
		reportKeys(b, "busy", busy)

		d.press("4")
		for range 10 {
			d.see(`\d clusters`)
			d.press("c", "enter", "j")
			d.settle()
		}
		for view, v := range d.app.views {
			d.press(fmt.Sprint(view + 1))
			d.settle()
			reportKeys(b, v.name, d.timeKeys(view, 200))
		}
		b.ReportMetric(d.playback(), "frames/s")
		follow := func(metric, pattern, key string) {
			d.settle()
			before := d.see(pattern)[0]
			timed(metric, func() { d.press(key); d.lose(regexp.QuoteMeta(before)); d.see(pattern) })
		}
		follow("ms-threshold", `[\d,]+ chunks`, "}")
		d.press("4")
		follow("ms-dial", `[\d,]+ clusters`, "]")
		d.press("5", "g", "enter", "G")
		follow("ms-decision", counted, "y")

		d.settle()
		quit()
		timed("ms-reopen-concepts", func() { launch(); d.see(counted) })
		d.settle()
		d.press("4")
		quit()
		timed("ms-reopen-ready", func() { launch(); d.see(`\d clusters`) })
		d.settle()
		d.do("Refit the model to all the text; no decision changes")
		d.catchUp(300 * time.Millisecond)
		timed("ms-quit-busy", quit)
	}
}

func milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }

func reportKeys(b *testing.B, name string, times []time.Duration) {
	slices.Sort(times)
	if len(times) > 0 {
		b.ReportMetric(milliseconds(times[len(times)*99/100]), "ms-p99-key-"+name)
	}
}

// timeKeys presses a view's usual keys at the pace of a held key, and times each from when it is due to
// its finished frame.
func (d *driver) timeKeys(view, n int) []time.Duration {
	const pace = 15 * time.Millisecond
	keys := []string{fmt.Sprint(view + 1), "j", "j", "pgdown", "j", "k", "G", "pgup", "g", "j"}
	times := make([]time.Duration, n)
	for i := range times {
		due := time.Now().Add(pace)
		d.catchUp(pace)
		d.press(keys[i%len(keys)])
		times[i] = time.Since(due)
	}
	return times
}

func (d *driver) working() bool {
	_, busy := d.app.host.Workspace.Progress()
	return busy || d.state().Loading || !d.app.warming.Has && d.app.warming.Err == nil
}

func (d *driver) settle() {
	for d.catchUp(100 * time.Millisecond); d.working() || d.app.host.Workspace.Saving(); {
		d.catchUp(100 * time.Millisecond)
	}
}

// playback plays at 60 characters a second, and counts the frames that differ.
func (d *driver) playback() float64 {
	const span = 2 * time.Second
	d.press("1", "g", ".", "space")
	defer d.press("space")
	frames, last := 0, ""
	for end := time.Now().Add(span); time.Now().Before(end); {
		d.catchUp(time.Millisecond)
		if d.frame != last {
			frames, last = frames+1, d.frame
		}
	}
	return float64(frames) / span.Seconds()
}

func benchPath(b *testing.B) string {
	if *benchCorpus == "" {
		return testtext.OpticksPath(b)
	}
	files, err := os.ReadDir(*benchCorpus)
	if err != nil {
		b.Fatal(err)
	}
	if *benchCopies == 1 {
		return *benchCorpus
	}
	folder, random := b.TempDir(), rand.New(rand.NewPCG(1, 1))
	for _, file := range files {
		text, err := os.ReadFile(filepath.Join(*benchCorpus, file.Name()))
		words := strings.Fields(string(text))
		for n := 0; n < *benchCopies && err == nil; n++ {
			parts := strings.Split(string(text), " ")
			for i, part := range parts {
				if random.IntN(12) == 0 && part != "" && !strings.Contains(part, "\n") {
					parts[i] = words[random.IntN(len(words))]
				}
			}
			err = os.WriteFile(filepath.Join(folder, fmt.Sprint(n, "-", file.Name())), []byte(strings.Join(parts, " ")),
				0o600)
		}
		if err != nil {
			b.Fatal(err)
		}
	}
	return folder
}
