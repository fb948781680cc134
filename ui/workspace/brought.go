package workspace

import (
	"fmt"
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/store"
	"upwrite/store/source"
)

// takeWork brings in the codes, codings and notes that came with new text, in the same step of undo.
// A file that was there already brings nothing again, since the expert may have taken some of it back.
func (w *Workspace) takeWork(before *store.Text, added *Added) error {
	for _, file := range added.Files {
		known := func(s store.Source) bool { return s.Digest == file.Digest }
		if file.Work == nil || w.file() == nil || w.State().Unsaved != nil ||
			slices.ContainsFunc(before.Sources, known) {
			continue
		}
		text := w.State().Text
		var drafts []corpus.Draft
		for _, s := range text.Sources {
			for doc := s.Start; doc < s.End && s.Path == file.Path; doc++ {
				drafts = append(drafts, text.Corpus.Draft(doc))
			}
		}
		found := file.Work.Onto(corpus.New(drafts))
		var outcome curate.Outcome
		summary, err := w.editAfter(added.Step, func(e *concept.Editor) (_ string, err error) {
			outcome, err = found.Import(e)
			return "took in " + outcome.String(), err
		})()
		if !Harmless(err) {
			return fmt.Errorf("the text of %s was added, but not its codings, which import can take: %w", file.Name,
				err)
		}
		added.Remarks = append(added.Remarks, outcome.Notes...)
		if summary != "" {
			added.work = append(added.work, summary)
		}
	}
	return nil
}

// LabelOffer finds a column that came with a new table, looks like labels, and has not become concepts.
func (a Added) LabelOffer(state State) (curate.LabelColumn, bool) {
	isTable := func(file source.File) bool { return file.Options.TextColumn != "" && file.Err == nil }
	if a.Read() == 0 || !slices.ContainsFunc(a.Files, isTable) {
		return curate.LabelColumn{}, false
	}
	return curate.UnusedLabels(state.Corpus, state.Tree)
}

// decidedColumns returns, for a table that is read again, its columns of text that hold decisions.
func decidedColumns(state State) func(source.File) []string {
	return func(file source.File) []string {
		c := state.Text.Corpus
		at := slices.IndexFunc(state.Text.Sources, func(s store.Source) bool {
			return s.Path == file.Path || s.Digest == file.Digest
		})
		if at < 0 {
			return nil
		}
		s := state.Text.Sources[at]
		var decided []string
		for d := range state.Tree.Decisions() {
			index, here := c.Index(d.Paragraph)
			if !here || int(c.Paragraphs[index].Doc) < s.Start || int(c.Paragraphs[index].Doc) >= s.End {
				continue
			}
			for _, column := range s.Options.ColumnOf(c.ParagraphFields(index)) {
				if !slices.Contains(decided, column) {
					decided = append(decided, column)
				}
			}
		}
		return decided
	}
}
