package ui

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"upwrite/analysis/testtext"
)

func writeFiles(t *testing.T, texts map[string]string) string {
	folder := t.TempDir()
	for name, text := range texts {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

// openScan is Newton's book, and a page that was badly read.
func openScan(t *testing.T) *driver {
	const page = "The Rays whicb fall on the Prism are reflected from the Company’s Glass.\n\n" +
		"Gestern kaufte meine Schwester zwei grüne Fahrräder auf dem Wochenmarkt."
	return open(t, testtext.OpticksPath(t), writeFiles(t, map[string]string{"scan.txt": page}))
}

func TestSurprisesLeadToTheirPlaces(t *testing.T) {
	d := openScan(t)
	d.press("2", ":Show the surprising words")
	d.see(`whicb +which +h as b`)
	d.press("/", "wh*b", "enter")
	d.see(`(?s)▸ whicb.*scan.txt · ¶ 1`)
	d.press("right")
	d.see(`▸ Gestern kaufte`)
	d.press("right", "right")
	d.see(`▸ scan.txt`)
	d.press("enter")
	d.see(`(?s)scan.txt · ¶ 2.*1 odd passage`)
	d.press("(", "n")
	d.see(`scan.txt · ¶ 2`)
}

func TestTheTextViewFindsAsEverySearchDoes(t *testing.T) {
	d := openScan(t)
	d.see(`document 1 of 2`)
	for typed, place := range map[string]string{"company's": "¶ 1", "fahrrader": "¶ 2", "kaufte * schw*": "¶ 2"} {
		d.press("g")
		d.see(`document 1 of 2`)
		d.press("/", typed, "enter")
		d.see(`scan.txt · ` + place)
	}
}

func TestAQueryHasCollocatesAndADispersion(t *testing.T) {
	d := openScan(t)
	d.press("3", "f", "vitri*", "enter")
	places := d.see(`“vitri\*” · (\d+) places in 1 document`)[1]
	d.press("right")
	d.see(`▸ Oil +\d`)
	d.press("[", ":Score collocates by logDice")
	d.see(`4 left, 4 right · logDice`)
	d.press("right")
	d.see(`(?s)in 1 of 2 · DP 0.00.*Opticks.txt +` + places)
	d.press("f", "/a(/", "enter")
	d.see(`cannot be read`)
}

func TestWordListAndKeywordsOfAFolder(t *testing.T) {
	filler := strings.Repeat("It was the same as ever. ", 20)
	d := open(t, writeFiles(t, map[string]string{
		"sea/a.txt": filler + "The gull, the gull, the gull.", "sea/b.txt": filler + "A gull met a gull and a gull.",
		"land/c.txt": filler + "A cow.", "land/d.txt": filler + "The cow.",
	}))
	d.press("3", "right")
	d.see(`the +84 +4 `)
	d.press("right", "]")
	d.see(`runs of 3 words`)
	d.press("right")
	d.see(`Choose some documents`)
	d.press("F")
	d.see(`folder +2 values`)
	d.press("folder", "enter", "sea", "enter")
	d.see(`(?s)Keywords of “folder=sea”.*▸ gull +\d+ +6 +2 +0 +only here`)
	d.press("F")
	d.see("All the others")
	d.press("others", "enter")
	d.see(`Keywords of “not folder=sea”`)
}

func TestMarkedDocumentsCanBeTheScope(t *testing.T) {
	d := openLeases(t)
	d.press("7")
	d.see(`1 of \d+`)
	d.press(" ", " ", "F")
	d.see(`▸ The 2 marked documents`)
	d.press("enter")
	d.see(`Every view shows 2 documents`)
}

// openTickets has more of parking in each month, and dates that can be read both ways.
func openTickets(t *testing.T) *driver {
	rows := "opened,text\n"
	for month := 1; month <= 6; month++ {
		for i := range 40 {
			text := "The canteen queue takes half of my lunch break"
			if i < 6*month {
				text = "The parking permits cost far too much this year"
			}
			rows += fmt.Sprintf("%02d/%02d/2024,%s %d.\n", month, 1+i%9, text, 100*month+i)
		}
	}
	d := open(t, writeFiles(t, map[string]string{"tickets.csv": rows}))
	d.press("3", "f", "parking", "enter")
	d.see(`126 places`)
	d.press("p", "Parking", "enter")
	d.see(`✓`)
	d.press("7", "]", "]")
	return d
}

func TestAmbiguousDatesAreAskedAboutAndShowATrend(t *testing.T) {
	d := openTickets(t)
	d.see(`In opened, “\d\d/\d\d/2024” is`)
	d.press("month", "enter")
	d.press("o")
	d.see(`opened by month`)
	d.press("opened by month", "enter")
	d.see(`(?s)2024-01 +2024-02.*Parking · rising 1\d points a month`)
	d.press("l", "l", "enter")
	d.see(`“Parking · 2024-01” · 6 places`)
}

// Random keys seldom get as far as a trend or a collocate, so this keeps to those screens.
func TestRandomExploring(t *testing.T) {
	steps := [][]string{
		{"2"}, {"3"}, {"7"}, {"7"}, {"esc"}, {"esc"}, {"left"}, {"right"}, {"right"}, {"right"}, {"down"}, {"down"},
		{"end"},
		{"enter"}, {"enter"}, {"F"}, {"o"}, {"tab"}, {"f", "the *"}, {"/", "p*", "enter"}, {"pgdown"},
	}
	for seed := range uint64(*randomSeeds) {
		d, random := openTickets(t), rand.New(rand.NewPCG(seed, 1))
		for range 300 {
			if random.IntN(20) == 0 {
				d.send(tea.WindowSizeMsg{Width: random.IntN(220), Height: random.IntN(60)})
			}
			step := steps[random.IntN(len(steps))]
			if d.app.host.Typing() {
				step = []string{[]string{"down", "enter", "enter", "esc"}[random.IntN(4)]}
			}
			d.press(step...)
			d.catchUp(time.Duration(random.IntN(3)) * time.Millisecond)
			d.checkFrame()
		}
	}
}
