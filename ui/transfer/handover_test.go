package transfer

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/testtext"
	"upwrite/ui/workspace"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// handedOver has the rent of leases 0 to 3 confirmed in each of the four ways, and that of lease 4 as a passage
// with a note. Lease 9 has no rent.
func handedOver(t *testing.T) (w *workspace.Workspace, export func(name string, unsure bool) string) {
	leases := testtext.Leases(10)
	leases[9] = leases[9][1:]
	w = opened(t, filepath.Join(t.TempDir(), "leases.upwrite"), testtext.Folder(t, leases))
	text := w.State().Corpus
	rent := func(doc int) corpus.Paragraph { return text.Paragraphs[text.Documents[doc].Start] }
	must(w.Edit(func(e *concept.Editor) (string, error) {
		id := must(e.Ensure("Rent"))
		for doc, how := range concept.Hows {
			must(0, e.DecideAs(how, id, concept.Confirmed, rent(doc).ID))
		}
		for _, p := range text.Paragraphs[1:7] {
			must(0, e.Decide(id, concept.Rejected, p.ID))
		}
		passage := must(curate.FindPassage(rent(4), "a monthly rent", -1))
		must(0, e.DecidePassage(concept.Read, id, concept.Confirmed, passage))
		must(e.SaveNote(concept.Note{Passage: passage, Text: "Ask <them>."}))
		sum := must(curate.TypedAnswer(rent(0), strings.Fields(rent(0).Text)[8]))
		return curate.GiveValues(curate.SlotRef{Concept: id, Name: "crowns"}, sum)(e)
	})())
	return w, func(name string, unsure bool) string {
		to := Destination{Path: filepath.Join(t.TempDir(), name)}
		must(Export(t.Context(), w, w.State(), to, ExportOptions{Unsure: unsure}))
		return to.Path
	}
}

func TestTheWorkbookOpensOnTheGridAndComesBackCorrected(t *testing.T) {
	w, export := handedOver(t)
	path := export("grid.xlsx", false)
	book := must(excelize.OpenFile(path))
	grid := must(book.GetRows(book.GetSheetName(0)))
	if !slices.Equal(grid[0], []string{"doc", "Rent", "Rent: crowns", "Rent: crowns, status"}) {
		t.Fatalf("the first sheet has %q", grid[0])
	}
	for doc, want := range map[int]string{
		0: `^\[read\] The tenant.*\.$`, 1: `^\[accepted with a cluster\] The`, 2: `^\[accepted in bulk\] The`,
		3: `^\[imported\] The`, 4: `^\[read\] a monthly rent$`, 5: `^\[suggested \d+%\] The`,
		9: `^(lacks|may have \d+%)$`,
	} {
		if !regexp.MustCompile(want).MatchString(grid[doc+1][1]) {
			t.Errorf("lease %d has %q", doc, grid[doc+1][1])
		}
	}
	kind, panes := must(book.GetCellType("Grid", "C2")), must(book.GetPanes("Grid"))
	if grid[1][3] != "given" || grid[2][3] == "given" || kind == excelize.CellTypeInlineString || panes.XSplit != 1 ||
		panes.YSplit != 1 {
		t.Errorf("values %q and %q of type %v, panes %+v", grid[1][2:], grid[2][2:], kind, panes)
	}
	if names := book.GetDefinedName(); len(names) == 0 || !strings.Contains(names[0].Name, "Filter") {
		t.Errorf("no filters: %v", names)
	}
	standing := must(pipeline.Knowledge(w.Run(t.Context(), w.State()))).Standing(1)
	want := fmt.Sprint([]any{"Rent", standing.Has(), 2, 1, 1, 1, standing.Suggested, standing.MayHave, standing.Lacks})
	if got := must(book.GetRows("Concepts"))[1][:9]; fmt.Sprint(got) != want {
		t.Errorf("the summary is %v, want %s", got, want)
	}
	if notes := must(book.GetRows("Notes")); !slices.Contains(notes[1], "Ask <them>.") ||
		!slices.Contains(notes[1], "a monthly rent") {
		t.Errorf("notes %q", notes)
	}

	must(0, book.SetCellStr("Passages", "D2", "rejected"))
	must(0, book.SetCellStr("Values", "E3", "a peppercorn"))
	must(0, book.Save())
	imported := must(Import(t.Context(), w, w.State(), path, ImportOptions{}))
	if tree := w.State().Tree; imported.Valued != 1 || imported.Rejected != 1 ||
		tree.Verdict(1, 0) != concept.Rejected {
		t.Errorf("the corrections give %v", imported.Outcome)
	}
}

func TestTheReportListsWhatIsBehindItsFigures(t *testing.T) {
	_, export := handedOver(t)
	page := string(must(os.ReadFile(export("report.html", false))))
	for _, want := range []string{
		`2 read, 1 accepted with a cluster, 1 accepted in bulk, 1 imported`,
		`04\.txt</bdi></p><blockquote[^>]*><p[^>]*>a monthly rent</p><footer><b[^>]*>read</b>`,
		`id="(lacks|may)1">.*09\.txt`, `Ask &lt;them&gt;\.`, `<mark>725</mark>|<mark>900</mark>`,
		`not found</bdi><span>0<`,
		`No concept has been audited`,
	} {
		if !regexp.MustCompile(`(?s)` + want).MatchString(page) {
			t.Errorf("the report lacks %s", want)
		}
	}
	for _, link := range regexp.MustCompile(`href="#(\w+)"`).FindAllStringSubmatch(page, -1) {
		if !strings.Contains(page, `id="`+link[1]+`"`) {
			t.Errorf("the link to %s leads nowhere", link[1])
		}
	}
}

func TestUnsureGuessesLeaveOnlyWhenAskedFor(t *testing.T) {
	_, export := handedOver(t)
	for _, asked := range []bool{false, true} {
		if table := string(must(os.ReadFile(export("labels.csv", asked)))); strings.Contains(table,
			",unsure,") != asked {
			t.Errorf("asked for: %v, and the table is\n%s", asked, table)
		}
	}
}
