package cli

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/analysis/query"
	"upwrite/store"
	"upwrite/store/exchange"
	"upwrite/ui/listing"
)

// provenance picks decisions by flags.
type provenance struct {
	path, who string
	hows      []concept.How
}

func (p *provenance) flags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&p.path, "concept", "", "only this concept and those inside it, by its `PATH`")
	cmd.Flags().StringVar(&p.who, "who", "", "only those of the coder with this `NAME`")
	cmd.Flags().Func("how", "only those made so: `read,cluster,bulk,import`", func(names string) error {
		for name := range strings.SplitSeq(names, ",") {
			how, err := concept.ParseHow(strings.ToLower(strings.TrimSpace(name)))
			if err != nil {
				return err
			}
			p.hows = append(p.hows, how)
		}
		return nil
	})
}

func (p *provenance) entries(s *session) (entries []curate.Entry, err error) {
	top := concept.Root
	if p.path != "" {
		top, err = s.state.Tree.Find(p.path)
		if err != nil {
			return nil, err
		}
	}
	entries, err = listing.DecisionRows(s.run(), top)
	return slices.DeleteFunc(entries, func(e curate.Entry) bool {
		return p.hows != nil && !slices.Contains(p.hows, e.How) || p.who != "" && !strings.EqualFold(p.who, e.Who)
	}), err
}

func decisionsCommand() *cobra.Command {
	var only provenance
	cmd := listsProject(&cobra.Command{
		Use:   "decisions PROJECT",
		Short: "List every decision, with who made it, when and how",
		Long: `List every decision on a paragraph or a passage, with who made it, when and how: read
(it was on screen, or named by its id), cluster (it came with one), bulk (accepted
above a confidence) or import. Start and end count characters in the paragraph, from 0.`,
		Example: `  upwrite decisions legal.upwrite --format csv > record.csv
  upwrite decisions legal.upwrite --concept Notices --how cluster,bulk    what nobody has read`,
	}, func(s *session) (exchange.Table, error) {
		s.warnOfDisplaced()
		entries, err := only.entries(s)
		return listing.Decisions.Table(entries), err
	})
	only.flags(cmd)
	return cmd
}

func withdrawCommand() *cobra.Command {
	var only provenance
	cmd := &cobra.Command{
		Use: "withdraw PROJECT --how HOW", Short: "Take back the decisions that were made in some way, or by someone",
		Example: "  upwrite edit withdraw legal.upwrite --how cluster,bulk --concept Notices", Args: needs(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return editProject(cmd, args[0], func(s *session) (concept.Plan, error) {
				entries, err := only.entries(s)
				return curate.Withdraw(entries), err
			})
		},
	}
	only.flags(cmd)
	cmd.MarkFlagsOneRequired("how", "who")
	return cmd
}

func notesCommand() *cobra.Command {
	var sought string
	cmd := listsProject(&cobra.Command{
		Use:   "notes PROJECT",
		Short: "List or search your notes on passages, paragraphs and documents",
		Example: `  upwrite notes legal.upwrite --query 'ask|check'
  upwrite notes legal.upwrite --format csv > notes.csv`,
	}, func(s *session) (exchange.Table, error) {
		notes, err := listing.NoteRows(s.run())
		if err != nil || sought == "" {
			return listing.Notes.Table(notes), err
		}
		q, err := query.Parse(sought, nil)
		if err != nil {
			return exchange.Table{}, err
		}
		return listing.Notes.Table(
			slices.DeleteFunc(notes, func(a curate.Annotation) bool { return !q.Matches(a.Note.Text) }),
		), nil
	})
	cmd.Flags().StringVar(&sought, "query", "", "only the notes whose text matches a `QUERY`")
	return cmd
}

func noteCommands() []*cobra.Command {
	edit := func(cmd *cobra.Command, note func(*session, string) (concept.Note, error)) *cobra.Command {
		cmd.Args = needs(3, 3)
		cmd.Flags().SetInterspersed(false) // a note may start with a minus
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			return editProject(cmd, args[0], func(s *session) (concept.Plan, error) {
				n, err := note(s, args[1])
				return curate.WriteNote(s.state.Corpus, n, args[2]), err
			})
		}
		return cmd
	}
	return []*cobra.Command{
		edit(&cobra.Command{
			Use:   "note PROJECT ID[:WORDS]|doc:NAME TEXT",
			Short: "Write a note on a paragraph, a passage of it, or a document",
			Example: `  upwrite edit note legal.upwrite '88:within ten days' 'Shorter than our standard'
  upwrite edit note legal.upwrite doc:acme-supply.docx 'Unsigned'`,
		}, blankNote),
		edit(&cobra.Command{
			Use:     "renote PROJECT NUMBER TEXT",
			Short:   "Change a note, as upwrite notes numbers it; an empty TEXT deletes it",
			Example: "  upwrite edit renote legal.upwrite 12 'Signed on 3 May'",
		}, func(s *session, number string) (concept.Note, error) {
			id, _ := strconv.ParseInt(number, 10, 64)
			note, found := s.state.Tree.Note(concept.ID(id))
			if !found {
				return note, fmt.Errorf("the project has no note with the number %s", number)
			}
			return note, nil
		}),
	}
}

func blankNote(s *session, subject string) (concept.Note, error) {
	name, onDocument := strings.CutPrefix(subject, "doc:")
	if !onDocument {
		_, passage, err := s.passage(subject)
		return concept.Note{Passage: passage}, err
	}
	var starts []int
	for _, document := range s.state.Corpus.Documents {
		if document.Name == name && document.End > document.Start {
			starts = append(starts, document.Start)
		}
	}
	if len(starts) != 1 {
		return concept.Note{}, fmt.Errorf("the project has %d documents named %q, not one", len(starts), name)
	}
	return curate.NoteOnDocument(s.state.Corpus, starts[0]), nil
}

// passage reads ID or ID:WORDS.
func (s *session) passage(named string) (corpus.Paragraph, concept.Passage, error) {
	id, words, isPart := strings.Cut(named, ":")
	paragraphs, err := s.paragraphs([]string{id})
	if err != nil {
		return corpus.Paragraph{}, concept.Passage{}, err
	}
	if !isPart {
		return paragraphs[0], concept.Passage{Paragraph: paragraphs[0].ID}, nil
	}
	passage, err := curate.FindPassage(paragraphs[0], words, -1)
	return paragraphs[0], passage, err
}

// planPassages decides on passages, if any of the arguments names one.
func planPassages(s *session, id concept.ID, verdict concept.Verdict, args []string) (concept.Plan, error) {
	entries := make([]curate.Entry, len(args))
	for i, named := range args {
		paragraph, passage, err := s.passage(named)
		if err != nil {
			return nil, err
		}
		entries[i] = curate.EntryOn(id, paragraph, passage)
	}
	return curate.Revise(verdict, entries...), nil
}

func coderCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "coder [NAME]",
		Short: "Show or set the name that signs your decisions and notes",
		Long: `Show or set the name that signs your decisions and notes, in every project. It is your
account's until you set one, and again if you set ''. ` + store.CoderVariable + ` overrides it.`,
		Example: "  upwrite coder 'Second reader'",
		Args:    needs(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 1 {
				if store.IsProject(args[0]) {
					return errors.New("the name is yours in every project, so give no project")
				}
				if err := store.SetCoder(args[0]); err != nil {
					return err
				}
			}
			fmt.Fprintln(cmd.OutOrStdout(), store.Coder())
			return nil
		},
	}
}
