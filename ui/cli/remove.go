package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"upwrite/analysis/corpus"
	"upwrite/analysis/pipeline"
	"upwrite/store"
)

func removeCommand() *cobra.Command {
	var (
		erase bool
		ids   []string
	)
	cmd := &cobra.Command{
		Use:   "remove PROJECT DOC...",
		Short: "Take documents out of a project, or erase them from its file",
		Long: `Take documents out of a project. A DOC is a document's name, a file's name, or the path
of a file or folder. Undo brings them back with their decisions. They are not read
again until you add that file alone, or with --restore. Your files are never touched.

--erase leaves no trace of their text in the project's file. It also deletes the
decisions and notes on them, and nothing before it can be undone. With no DOC it erases
all text that has left the project: what was removed, and the old wording of
paragraphs that changed in their sources, such as what was redacted there.`,
		Example: `  upwrite remove legal.upwrite acme-supply.docx
  upwrite remove interviews.upwrite P07 --erase    a participant has withdrawn
  upwrite remove interviews.upwrite --erase        after redacting the files and adding them again`,
		Args: needs(1, -1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 1 && len(ids) == 0 && !erase {
				return fmt.Errorf("name the documents to remove; see %s --help", cmd.CommandPath())
			}
			return withProject(cmd, args[0], func(s *session) error {
				selection, err := s.selection(args[1:], ids)
				switch {
				case err != nil:
					return err
				case erase:
					return s.erase(selection)
				}
				if err := s.await(s.Remove(selection)); !errors.Is(err, store.ErrNoChange) {
					return err
				}
				cmd.PrintErrln("upwrite: nothing changed: that is removed already")
				return nil
			})
		},
	}
	cmd.Flags().BoolVar(&erase, "erase", false, "leave no trace of the text in the file; this cannot be undone")
	cmd.Flags().StringSliceVar(&ids, "id", nil, "also the document that holds the paragraph with this `ID`")
	return cmd
}

func (s *session) selection(names, ids []string) (store.Selection, error) {
	selection, err := s.state.Text.Select(names)
	if err != nil {
		return selection, err
	}
	var paragraphs []corpus.Paragraph
	paragraphs, err = s.paragraphs(ids)
	for _, paragraph := range paragraphs {
		selection.Paragraphs = append(selection.Paragraphs, paragraph.ID)
	}
	return selection, err
}

// erase also fits the model again, which erasing drops, so that the next command starts at once.
func (s *session) erase(selection store.Selection) error {
	if err := s.await(s.Erase(selection)); err != nil || len(s.state.Corpus.Paragraphs) == 0 {
		return err
	}
	return pipeline.Fitted(s.run())
}
