package store

import (
	"slices"
	"strings"
	"testing"
	"time"

	"upwrite/store/source"
)

// confirmedTexts lists what is confirmed, with the passages of retired paragraphs as "-".
func confirmedTexts(s Snapshot) string {
	var texts []string
	for d := range s.Tree.AllDecisions() {
		text := "-"
		if index, present := s.Text.Corpus.Index(d.Paragraph); present {
			text = d.Of(s.Text.Corpus.Paragraphs[index].Text)
		}
		texts = append(texts, text)
	}
	slices.Sort(texts)
	return strings.Join(texts, "|")
}

func TestBetterReadersKeepDecisions(t *testing.T) {
	p := newProject(t)
	was := file("/x/a.docx", "Give 50 g daily.", "Ask the client about this.", "A latch that has:",
		"a bar of steel.", "Signed.")
	was.Modified = time.Unix(5, 0)
	add(t, p, was)
	must(p.Edit(t.Context(), making("All", 0, 1, 2, 3, 4)))
	if !p.Snapshot().Text.Unchanged(source.Options{})(was.Path, was.Size, was.Modified) {
		t.Fatal("a file that these readers have read would be read again")
	}
	p.Snapshot().Text.Sources[0].Edition = 0
	if p.Snapshot().Text.Unchanged(source.Options{})(was.Path, was.Size, was.Modified) {
		t.Fatal("a file that earlier readers have read would be passed over")
	}
	now := file(was.Path, "1.1 Give 50 μg daily.", "A latch that has: a bar of steel.", "Signed.")
	now.Digest = was.Digest
	growth := add(t, p, now)
	want := "-|1.1 Give 50 μg daily.|A latch that has:|Signed.|a bar of steel."
	if got := confirmedTexts(another(t, p).Snapshot()); got != want || growth.Reread != 1 {
		t.Errorf("got %s after it %s", got, growth)
	}
}

func TestDecisionsFollowARenumberedClauseButNotAnEditedOne(t *testing.T) {
	p := newProject(t)
	add(t, p, file("/x/a.docx", "1.1 Rent is due monthly.", "1.2 Notice is 30 days at least."))
	must(p.Edit(t.Context(), making("All", 0, 1)))
	add(t, p, file("/x/a.docx", "1.1 Pets are welcome.", "1.2 Rent is due monthly.", "1.3 Notice is 60 days at least."))
	if got := confirmedTexts(p.Snapshot()); got != "-|1.2 Rent is due monthly." {
		t.Errorf("got %s", got)
	}
}
