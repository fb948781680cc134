package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"upwrite/analysis/concept"
	"upwrite/analysis/knowledge"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/store/exchange"
	"upwrite/ui/listing"
)

// documentsFlags are the options of the documents command.
type documentsFlags struct {
	has, lacks       []string
	mayHave          []string
	confirmed        bool
	values, slot, by string
	wide, files      bool
	unnamed          bool
	families         bool
}

func documentsCommand() *cobra.Command {
	var f documentsFlags
	cmd := listsProject(&cobra.Command{
		Use:   "documents PROJECT",
		Short: "Ask the knowledge base: each document's structure, concepts and slot values",
		Long: `List each document as its structure, its concepts and the values in their slots.

A document has a concept if one of its paragraphs is confirmed or suggested there, or in a
concept below it. It lacks the concept only if its chance is slight; in between, it may have it.
--has, --may-have, --lacks and --where choose the documents; --values, --slot, --by and --wide
ask something else of those chosen.`,
		Example: `  upwrite documents leases.upwrite --format jsonl
  upwrite documents leases.upwrite --has Rent --lacks General/Law
  upwrite documents leases.upwrite --values General/Law --slot country
  upwrite documents tickets.upwrite --by region
  upwrite documents leases.upwrite --files`,
	}, f.list)
	flags := cmd.Flags()
	flags.StringArrayVar(&f.has, "has", nil, "take the documents that have a `CONCEPT`; may be repeated")
	flags.StringArrayVar(&f.mayHave, "may-have", nil, "take the documents that may have a `CONCEPT`; may be repeated")
	flags.StringArrayVar(&f.lacks, "lacks", nil, "take the documents that lack a `CONCEPT`; may be repeated")
	flags.BoolVar(&f.confirmed, "confirmed", false, "let --has and --lacks go by confirmed paragraphs alone")
	whereFlags(cmd)
	flags.StringVar(&f.values, "values", "", "count the values in the slots of a `CONCEPT`")
	flags.StringVar(&f.slot, "slot", "", "count the values in the slots with a `NAME`")
	flags.StringVar(&f.by, "by", "", "count the documents that have each concept, by a `COLUMN`, COLUMN:month, or a concept")
	flags.BoolVar(&f.unnamed, "unnamed", false, "list the values that have no name yet too, which takes longer")
	flags.BoolVar(&f.wide, "wide", false, "give the document-by-concept table")
	flags.BoolVar(&f.files, "files", false, "list the files that were read, skipped and duplicated")
	flags.BoolVar(&f.families, "families", false, "list the families of documents that share most of their text")
	for _, other := range []string{"has", "may-have", "lacks", "values", "slot", "by", "wide", "files"} {
		cmd.MarkFlagsMutuallyExclusive("families", other)
	}
	cmd.MarkFlagsMutuallyExclusive("values", "by", "wide", "files")
	cmd.MarkFlagsMutuallyExclusive("slot", "by", "wide", "files")
	for _, choice := range []string{"has", "may-have", "lacks", "where"} {
		cmd.MarkFlagsMutuallyExclusive("files", choice)
	}
	return cmd
}

func (f *documentsFlags) list(s *session) (table exchange.Table, err error) {
	if f.files {
		return listing.Files.Table(s.state.Text.Files()), nil
	}
	tree, question := s.state.Tree, knowledge.Question{ConfirmedOnly: f.confirmed}
	var hasErr, mayErr, lacksErr error
	question.MayHave, mayErr = findConcepts(tree, f.mayHave...)
	question.Has, hasErr = findConcepts(tree, f.has...)
	question.Lacks, lacksErr = findConcepts(tree, f.lacks...)
	if err := errors.Join(hasErr, mayErr, lacksErr); err != nil {
		return table, err
	}
	if f.families {
		kin, err := pipeline.Families(s.run())
		return listing.Families.Table(kin), err
	}
	if f.values+f.slot != "" && !question.Asks() {
		return f.countValues(s)
	}
	base, err := pipeline.Knowledge(s.run())
	if err != nil {
		return table, err
	}
	documents := base.Answer(question)
	if f.by != "" {
		if question.Asks() {
			s.narrowTo(documents)
		}
		return s.crosstab(f.by, false)
	}
	if f.values+f.slot != "" {
		s.narrowTo(documents)
		return f.countValues(s)
	}
	grid, err := listing.NewGrid(s.run(), false)
	if err != nil {
		return table, err
	}
	if f.wide {
		return grid.Counted(documents), nil
	}
	slotsOf := grid.Slots.Of
	if f.unnamed {
		templates, err := pipeline.Templates(s.run())
		if err != nil {
			return table, err
		}
		slotsOf = func(id concept.ID) []*knowledge.Slot { return templates.Of(id).Slots }
	}
	return listing.Records(base, slotsOf).Table(documents), nil
}

func (f *documentsFlags) countValues(s *session) (exchange.Table, error) {
	tallies, err := slotChoice{f.values, f.slot}.tallies(s)
	return listing.ValueCountTable(tallies), err
}

// findConcepts takes paths, or the bare name of a concept that is the only one so named.
func findConcepts(tree *concept.Tree, paths ...string) ([]concept.ID, error) {
	var ids []concept.ID
	for _, path := range paths {
		id, err := tree.Find(path)
		if err != nil {
			named := slices.DeleteFunc(tree.Below(concept.Root), func(id concept.ID) bool {
				return !strings.EqualFold(tree.Concept(id).Name, path)
			})
			if len(named) > 1 {
				return nil, fmt.Errorf("several concepts are named %s: give a path, such as %s", say.Quoted(path),
					say.Quoted(tree.Path(named[0])))
			} else if len(named) == 0 {
				return nil, err
			}
			id = named[0]
		}
		ids = append(ids, id)
	}
	return ids, nil
}
