package store

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/analysis/testtext"
	"upwrite/store/source"
)

func numbers(n int) (ids []corpus.ID) {
	for id := range corpus.ID(n) {
		ids = append(ids, id)
	}
	return ids
}

// everything prints all that undo must bring back.
func everything(s Snapshot) string {
	var all strings.Builder
	for _, src := range s.Text.Sources {
		fmt.Fprintln(&all, src.Path, src.Digest, src.Reading, src.Start, src.End)
	}
	for doc := range s.Text.Corpus.Documents {
		fmt.Fprintln(&all, s.Text.Corpus.Draft(doc))
	}
	return fmt.Sprint(all.String(), s.Text.Retired, whole(s.Tree))
}

// tickets is a table with a document column. A row is "key status text".
func tickets(path string, rows ...string) source.File {
	f := source.File{Path: path, Name: filepath.Base(path), Digest: sha256.Sum256(fmt.Append(nil, rows))}
	f.Options.DocColumn = "ticket"
	for _, row := range rows {
		cells := strings.SplitN(row, " ", 3)
		f.Documents = append(f.Documents, corpus.Draft{
			Name: cells[0], Fields: []corpus.Field{{Name: "status", Value: cells[1]}}, Texts: []string{cells[2]},
		})
	}
	return f
}

// numbered is the same table read without a document column.
func numbered(f source.File) source.File {
	f.Options.DocColumn = ""
	for doc := range f.Documents {
		d := &f.Documents[doc]
		d.Name, d.Fields = fmt.Sprint(f.Name, ":", doc+1), append(d.Fields, corpus.Field{Name: "ticket", Value: d.Name})
	}
	return f
}

func live(p *Project) string {
	text, _, _ := strings.Cut(listed(p.Snapshot().Text), " (")
	return text
}

func spanOf(text, words string) corpus.Span {
	at := strings.Index(text, words)
	return corpus.Span{Start: int32(at), End: int32(at + len(words))}
}

func coding(path string, passages ...concept.Passage) concept.Plan {
	return func(e *concept.Editor) (string, error) {
		for _, passage := range passages {
			must(0, e.DecidePassage(concept.Read, must(e.Ensure(path)), concept.Confirmed, passage))
		}
		return "coded", nil
	}
}

func TestARowsKeyOutranksItsColumnsAndItsPlace(t *testing.T) {
	for name, read := range map[string]func(source.File) source.File{
		"named": func(f source.File) source.File { return f }, "found": numbered,
	} {
		p := newProject(t)
		add(t, p, read(tickets("/x/t.csv", "T1 open leak", "T2 open fan", "T3 open a broken door")))
		must(p.Edit(t.Context(), making("A", 0, 2)))
		add(t, p, read(tickets("/x/t.csv", "T4 open leak", "T2 open fan", "T1 shut leak",
			"T5 open a broken door lock")))
		if got := live(p); got != "3:leak 1:fan 0:leak 4:a broken door lock" {
			t.Errorf("%s: got %s", name, got)
		}
		s := another(t, p).Snapshot()
		if changed := must(s.Text.Changed(t.Context(), s.Tree)); len(changed) != 1 || changed[0].Successor != nil {
			t.Errorf("%s: another ticket is offered: %v", name, changed)
		}
	}
}

func TestARunningNumberIsNoKeyAndNewKeysForAllAreNoNewRows(t *testing.T) {
	p := newProject(t)
	add(t, p, numbered(tickets("/x/t.csv", "1 x a", "2 x b", "3 x c")))
	add(t, p, numbered(tickets("/x/t.csv", "1 x new", "2 x a", "3 x b", "4 x c")))
	add(t, p, tickets("/x/u.csv", "1 x d", "2 x e", "3 x f", "4 x g", "5 x h"))
	add(t, p, tickets("/x/u.csv", "01 x d", "02 x e", "03 x f", "04 x g", "05 x h"))
	if got := live(p); got != "3:new 0:a 1:b 2:c 4:d 5:e 6:f 7:g 8:h" {
		t.Errorf("got %s", got)
	}
}

func TestARenamedAndEditedFileSucceedsItsOriginalButTheNextOfItsKindDoesNot(t *testing.T) {
	const form = "The standard terms, which are most of every lease, apply to this one as they do to all."
	p := newProject(t)
	add(t, p, file("/x/1.txt", form, "Flat 1", "The attic"), file("/x/2.txt", form, "Flat 2", "The cellar"))
	if growth := add(t, p, file("/x/3.txt", form, "Flat 3", "The porch")); growth.New != 1 {
		t.Errorf("the next lease: %v", growth)
	}
	growth := add(t, p, file("/x/final.txt", form, "Flat 2a", "The cellar"))
	if !slices.Equal(growth.Successions, []Succession{{"2.txt", "final.txt"}}) || growth.Paragraphs != 1 {
		t.Errorf("the edited lease: %v", growth)
	}
}

func TestPassagesAndNotesOnDocumentsFollowTheirText(t *testing.T) {
	const old = "Rent is due on the first. Pets need the written consent of the owner. Keys are numbered."
	p, ctx := newProject(t), t.Context()
	add(t, p, file("/x/a.txt", old, "The end."))
	rent, pets := spanOf(old, "Rent is due on the first."), spanOf(old, "Pets need the written consent of the owner.")
	must(p.Edit(ctx, coding("A", concept.Passage{Span: rent}, concept.Passage{Span: pets})))
	must(p.Edit(ctx, curate.WriteNote(p.Snapshot().Text.Corpus, concept.Note{OnDocument: true}, "Unsigned")))
	before := everything(p.Snapshot())
	add(
		t,
		p,
		file("/x/a.txt", "Draft.", "In brief. Rent is due on the fifth. "+pets.Of(old)+" Keys are numbered.",
			"The end."),
	)
	coded := func() (words []string) {
		s := another(t, p).Snapshot()
		for _, entry := range curate.Entries(s.Text.Corpus, nil, s.Tree, concept.Root) {
			words = append(words, entry.Words())
		}
		return append(words, curate.Annotations(s.Text.Corpus, nil, s.Tree)[0].Text)
	}
	if got := coded(); !slices.Equal(got, []string{pets.Of(old), "Draft."}) {
		t.Errorf("unchanged words alone follow by themselves: got %q", got)
	}
	s := p.Snapshot()
	must(p.Edit(ctx, curate.Carry(must(s.Text.Changed(ctx, s.Tree))...)))
	if got := coded(); !slices.Equal(got, []string{"Rent is due on the fifth.", pets.Of(old), "Draft."}) {
		t.Errorf("after carrying over: got %q", got)
	}
	must(p.Undo(ctx))
	must(p.Undo(ctx))
	if got := everything(p.Snapshot()); got != before {
		t.Errorf("after undo: %s", got)
	}
}

func TestWhatIsRemovedStaysOutUntilItIsAskedFor(t *testing.T) {
	p, ctx := newProject(t), t.Context()
	add(
		t,
		p,
		file("/x/a.txt", "a"),
		tickets("/x/t.csv", "T1 x one", "T2 x two"),
		numbered(tickets("/x/n.csv", "1 x no", "1 y no")),
	)
	must(p.Edit(ctx, making("A", 0, 1)))
	must(p.Remove(ctx, must(p.Snapshot().Text.Select([]string{"a.txt", "T1", "n.csv:1"}))))
	files := []source.File{
		file("/x/a.txt", "a", "more"), file("/y/moved.txt", "a"), tickets("/x/t.csv", "T2 x two", "T1 y reworded"),
		numbered(tickets("/x/n.csv", "1 x no", "1 y no", "1 z yes")),
	}
	growth := add(t, p, files...)
	if s := p.Snapshot(); live(p) != "2:two 4:no 5:yes" || growth.KeptOut != 4 || s.Text.Unsettled(s.Tree) != 0 {
		t.Errorf("got %s after %v", live(p), growth)
	}
	must(p.Add(ctx, Batch{Files: []source.File{files[0], files[2]}, Restore: true}, func(Snapshot) {}))
	if s := p.Snapshot(); live(p) != "0:a 6:more 2:two 7:reworded 4:no 5:yes" ||
		s.Tree.Verdict(1, 0) != concept.Confirmed {
		t.Errorf("restored: %s", live(p))
	}
}

func holds(tb testing.TB, p *Project, word string) bool {
	tb.Helper()
	return bytes.Contains(bytes.ToLower(must(os.ReadFile(p.Path()))), []byte(word))
}

func TestErasingLeavesNoTrace(t *testing.T) {
	p, ctx := newProject(t), t.Context()
	secret, book := "Quillfeather keeps bees on the roof.", testtext.Opticks(t).Draft(0).Texts
	rows := []string{"T1 x plain", "Quill-7 quillish Quillon moved out"}
	add(
		t,
		p,
		file("/x/book.txt", book...),
		file("/x/quill.txt", secret, "Quills were told."),
		tickets("/x/t.csv", rows...),
	)
	c := p.Snapshot().Text.Corpus
	at := len(book)
	for _, plan := range []concept.Plan{
		curate.NewConcept(concept.Root, "Kept", curate.ParagraphsEvidence(c.Paragraphs[0])),
		curate.AddTo(1, curate.ParagraphEvidence(c, at)),
		curate.NewConcept(concept.Root, "Quillfeather keeps", curate.Evidence{}), curate.Delete([]concept.ID{2}),
		curate.WriteNote(c, curate.NoteOn(c, at, corpus.Span{}), "Ask Quillfeather"),
		func(e *concept.Editor) (string, error) {
			e.SetMark(concept.WordMark, "quillfeather", concept.Confirmed)
			return "pinned “quillfeather”", nil
		},
	} {
		must(p.Edit(ctx, plan))
	}
	add(t, p, file("/x/quill.txt", secret), tickets("/x/t.csv", "T1 x plain", "Quill-7 quillish all new words"))
	must(
		0,
		errors.Join(p.SaveModel(ctx, "m", []byte(secret)),
			p.SaveSettings(ctx, map[string]any{"row": "quillon", "view": 2})),
	)
	stale := another(t, p)

	erasure := must(p.Erase(ctx, must(p.Snapshot().Text.Select([]string{"quill.txt", "Quill-7"}))))
	must(0, stale.SaveModel(ctx, "m", []byte(secret)))
	add(t, p, file("/x/quill.txt", secret, "Quills again"), tickets("/x/t.csv", rows...))
	if holds(t, p, "quill") || erasure.Remaining != nil {
		t.Errorf("a trace is left, or is said to be: %v", erasure)
	}
	s := another(t, p).Snapshot()
	if len(s.Text.Corpus.Paragraphs) != at+1 || len(slices.Collect(s.Tree.AllDecisions())) != 1 ||
		len(must(p.Settings(ctx))) != 1 {
		t.Errorf("too much or too little is left: %d paragraphs, %s", len(s.Text.Corpus.Paragraphs), whole(s.Tree))
	}
}

func TestErasingARedactionKeepsItsDecisionAndNamesWhatRepeatsIt(t *testing.T) {
	p, ctx := newProject(t), t.Context()
	add(t, p, file("/x/a.txt", "I told Quillfeather about the bees on the roof.", "Zebedee left."))
	must(p.Edit(ctx, making("Zebedee", 0)))
	add(t, p, file("/x/a.txt", "I told [name] about the bees on the roof."))
	erasure := must(p.Erase(ctx, Selection{}))
	if holds(t, p, "quill") || !slices.Equal(erasure.Remaining, []string{"the concept “Zebedee”"}) {
		t.Errorf("a trace is left, or not named: %v", erasure)
	}
	if _, err := p.Undo(ctx); !errors.Is(err, ErrNothingToUndo) {
		t.Errorf("undo: %v", err)
	}
	s := p.Snapshot()
	must(p.Edit(ctx, curate.Carry(must(s.Text.Changed(ctx, s.Tree))...)))
	if p.Snapshot().Tree.Verdict(1, 2) != concept.Confirmed {
		t.Error("the decision cannot be carried over")
	}
}

func TestAReplacedFileIsNoticedThoughItHasAsManyEdits(t *testing.T) {
	for name, replace := range map[string]func(from, to string) error{
		"renamed over": os.Rename,
		"written over": func(from, to string) error { return os.WriteFile(to, must(os.ReadFile(from)), 0o600) },
	} {
		p, ctx, elsewhere := filledProject(t, 2), t.Context(), filepath.Join(t.TempDir(), "copy.upwrite")
		must(0, os.WriteFile(elsewhere, must(os.ReadFile(p.Path())), 0o600))
		must(p.Edit(ctx, making("Mine")))
		must(opened(t, elsewhere).Edit(ctx, making("Their")))
		must(0, replace(elsewhere, p.Path()))
		if _, err := p.Edit(ctx, renaming(1, "Wrong")); !errors.Is(err, ErrReplaced) {
			t.Errorf("%s: got %v", name, err)
		}
		before, _ := p.Replaced()
		rescued := must(Rescue(ctx, filepath.Join(t.TempDir(), "mine.upwrite"), p.Unit(), before, p))
		if everything(another(t, rescued).Snapshot()) != everything(before) || before.Tree.Path(1) != "Mine" {
			t.Errorf("%s: my version is not rescued", name)
		}
		if got := another(t, p).Snapshot().Tree.Path(1); got != "Their" {
			t.Errorf("%s: the file has %s", name, got)
		}
	}
}

func TestDamageToADecisionAStepOrTheModelIsNeverUsed(t *testing.T) {
	for _, harm := range []string{
		`UPDATE decisions SET verdict = 2`, `UPDATE decisions SET paragraph = 2 WHERE paragraph = 1`,
		`UPDATE decisions SET how = 'bulk'`, `DELETE FROM decisions WHERE paragraph = 0`, `UPDATE sources SET current = 0`,
		`UPDATE concepts SET record = replace(record, 'Pets', 'Pots')`,
		`UPDATE history SET edit = replace(edit, '[0,1]', '[0]')`,
	} {
		p := filledProject(t, 3)
		must(p.Edit(t.Context(), making("Pets", 0, 1)))
		must(p.db.Exec(harm))
		p = must(Open(t.Context(), p.Path()))
		_, err := p.Load(t.Context())
		if err == nil {
			_, err = p.Undo(t.Context())
		}
		must(0, p.Close())
		if err == nil || !strings.Contains(err.Error(), "damaged") {
			t.Errorf("%s: got %v", harm, err)
		}
	}
	p := newProject(t)
	must(0, p.SaveModel(t.Context(), "m", []byte("model")))
	must(p.db.Exec(`UPDATE model SET data = CAST('medal' AS BLOB)`))
	if data := must(p.Model(t.Context(), "m")); data != nil {
		t.Errorf("got the model %q", data)
	}
}

func TestTheOldestChangesOfTextAreForgottenPastALimit(t *testing.T) {
	defer func(kept int) { keptForUndo = kept }(keptForUndo)
	keptForUndo = 0
	p := newProject(t)
	for version := range 6 {
		add(t, p, numbered(tickets("/x/t.csv", "T1 "+strings.Repeat(fmt.Sprint(version), 1000)+" a")))
	}
	must(p.Undo(t.Context()))
	if _, err := p.Undo(t.Context()); !errors.Is(err, ErrNothingToUndo) || live(another(t, p)) != "0:a" {
		t.Errorf("got %v", err)
	}
}

// randomChange makes a step of any kind, or finds that it changes nothing.
func randomChange(tb testing.TB, random *rand.Rand, p *Project) (stepped bool) {
	ctx, s := tb.Context(), p.Snapshot()
	c, pick := s.Text.Corpus, random.IntN
	sentence := func() string { return fmt.Sprintf("Sentence number %d is long enough to follow.", pick(4)) }
	var err error
	switch choice := pick(9); {
	case choice < 3 || len(c.Paragraphs) == 0:
		f := file(fmt.Sprintf("/x/%d.txt", pick(3)), sentence()+" "+sentence(), sentence())
		if pick(2) == 0 {
			f = tickets("/x/t.csv", fmt.Sprint("T", pick(2), " x ", sentence()),
				fmt.Sprint("U", pick(2), " x ", sentence()))
		}
		return must(p.Add(ctx, Batch{Files: []source.File{f}, Restore: pick(2) == 0}, func(Snapshot) {})).Step > 0
	case choice == 3:
		_, err = p.Remove(ctx, Selection{Paragraphs: []corpus.ID{c.Paragraphs[pick(len(c.Paragraphs))].ID}})
	case choice == 4:
		settle := []func(...curate.Displaced) concept.Plan{curate.Carry, curate.Release}[pick(2)]
		_, err = p.Edit(ctx, settle(must(s.Text.Changed(ctx, s.Tree))...))
	default:
		index := pick(len(c.Paragraphs))
		note := curate.NoteOn(c, index, []corpus.Span{{}, {End: 43}, {Start: 9, End: 30}}[pick(3)])
		note.OnDocument = note.Whole() && pick(2) == 0
		plan := curate.WriteNote(c, note, "A note")
		if choice > 5 {
			how, verdict, name := concept.Hows[pick(4)], concept.Verdict(pick(4)), fmt.Sprint(pick(2))
			plan = func(e *concept.Editor) (string, error) {
				return "decided", e.DecidePassage(how, must(e.Ensure(name)), verdict, note.Passage)
			}
		}
		_, err = p.Edit(ctx, plan)
	}
	if err != nil && !errors.Is(err, ErrNoChange) {
		tb.Fatal(err)
	}
	return err == nil
}

// The model is the list of states that the project has been in.
func TestRandomChangesOfTextAndRecordUndoRedoAndReopenExactly(t *testing.T) {
	for seed := range uint64(3) {
		random, ctx, p := rand.New(rand.NewPCG(seed, 1)), t.Context(), filledProject(t, 0)
		add(t, p, file("/x/first.txt", strings.Repeat("First text. ", 5)))
		p.db = must(connect(p.path, "synchronous(off)"))
		states, at := []string{everything(p.Snapshot())}, 0
		for step := range 200 {
			switch choice := random.IntN(20); {
			case choice < 4 && at > 0:
				must(p.Undo(ctx))
				at--
			case choice < 8 && at < len(states)-1:
				must(p.Redo(ctx))
				at++
			case choice == 8 && step%5 == 0:
				must(p.Erase(ctx, Selection{}))
				states, at = []string{everything(p.Snapshot())}, 0
			case randomChange(t, random, p):
				at++
				states = append(states[:at], everything(p.Snapshot()))
			}
			here, saved := everything(p.Snapshot()), everything(another(t, p).Snapshot())
			if here != states[at] || saved != states[at] {
				t.Fatalf("seed %d, step %d:\nhere  %s\nsaved %s\nwant  %s", seed, step, here, saved, states[at])
			}
		}
	}
}

func blocksOf(c *corpus.Corpus) (blocks []string) {
	must(
		0,
		writeBlocks(c, c.Documents, nil, func(block []byte) error {
			blocks = append(blocks, string(block))
			return nil
		}),
	)
	return blocks
}

func TestBlocksHoldEveryFieldAndMostSurviveAnEdit(t *testing.T) {
	book := corpus.Draft{Name: "book", Texts: slices.Repeat(testtext.Opticks(t).Draft(0).Texts, 4)}
	for i := range book.Texts {
		book.ParagraphFields = append(book.ParagraphFields,
			[][]corpus.Field{nil, {{Name: "speaker", Value: "A"}}}[i/50%2])
	}
	c := corpus.New([]corpus.Draft{{Name: "empty"}, book, tickets("", "T1 open leak").Documents[0]})
	var read contents
	blocks := blocksOf(c)
	for _, block := range blocks {
		must(0, read.read(block, corpus.ID(len(c.Paragraphs))))
	}
	for doc, draft := range read.drafts {
		if fmt.Sprint(draft) != fmt.Sprint(c.Draft(doc)) {
			t.Errorf("%s came back otherwise", draft.Name)
		}
	}
	read.drafts[1].Texts[3] = "Changed."
	fresh := slices.DeleteFunc(
		blocksOf(corpus.New(read.drafts)),
		func(b string) bool { return slices.Contains(blocks, b) },
	)
	if len(blocks) < 4 || len(fresh) != 1 {
		t.Errorf("%d of %d blocks are new", len(fresh), len(blocks))
	}
}

func FuzzBlocks(f *testing.F) {
	f.Add(blocksOf(corpus.New(tickets("", "T1 open leak", "T2 shut fan").Documents))[0])
	f.Fuzz(func(t *testing.T, block string) {
		var read contents
		if read.read(block, 100) != nil {
			return
		}
		c := corpus.New(read.drafts)
		var again contents
		for _, block := range blocksOf(c) {
			must(0, again.read(block, 100))
		}
		if got := corpus.New(again.drafts); !slices.Equal(got.Paragraphs, c.Paragraphs) {
			t.Errorf("%v came back as %v", c.Paragraphs, got.Paragraphs)
		}
	})
}
