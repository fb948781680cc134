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
	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/analysis/suggest"
	"upwrite/store"
)

// conceptEdit is an edit of one concept, named by its path after the project.
type conceptEdit struct {
	name, arguments string
	least, most     int // of the arguments after the path; most is -1 for any number
	short, example  string
	plan            func(s *session, id concept.ID, args []string) (concept.Plan, error)
}

func editCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "edit",
		Short: "Change the tree or decide on paragraphs, one undoable step at a time",
		Long: `Change the tree of concepts or decide on paragraphs. Each edit is one step that upwrite undo
takes back. A PATH joins names with a slash, and a slash inside a name is written \/.
An ID is a paragraph's, as upwrite paragraphs lists them. To confirm, reject or clear a
passage, give its words after the ID and a colon.`,
		Example: `  upwrite edit new legal.upwrite General/Notices
  upwrite edit confirm legal.upwrite General/Notices 88 412
  upwrite edit confirm legal.upwrite General/Notices '90:Notices must be in writing.'`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(&cobra.Command{
		Use: "new PROJECT PATH", Short: "Make a concept, and any of its parents that are missing",
		Example: "  upwrite edit new legal.upwrite General/Notices", Args: needs(2, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			return editWith(withTree, cmd, args[0], func(*session) (concept.Plan, error) {
				return func(e *concept.Editor) (string, error) {
					id, err := e.Ensure(args[1])
					return "made " + say.Quoted(e.Path(id)), err
				}, nil
			})
		},
	})
	cmd.AddCommand(editValueCommand(), withdrawCommand())
	cmd.AddCommand(noteCommands()...)
	for _, edit := range conceptEdits() {
		cmd.AddCommand(edit.command())
	}
	return cmd
}

// editProject takes an edit that changes nothing as done, so that a script can run twice.
func editProject(cmd *cobra.Command, project string, planned func(*session) (concept.Plan, error)) error {
	return editWith(withProject, cmd, project, planned)
}

type opener func(cmd *cobra.Command, project string, do func(*session) error) error

func editWith(open opener, cmd *cobra.Command, project string, planned func(*session) (concept.Plan, error)) error {
	return open(cmd, project, func(s *session) error {
		plan, err := planned(s)
		if err == nil {
			err = s.edit(plan)
		}
		if errors.Is(err, store.ErrNoChange) {
			cmd.PrintErrln("upwrite:", err)
			return nil
		}
		return err
	})
}

// treeEdits need none of the text, which is then not loaded.
var treeEdits = []string{"rename", "describe", "alias", "move", "merge", "delete", "rule", "unrule"}

func (edit conceptEdit) command() *cobra.Command {
	most := edit.most
	if most >= 0 {
		most += 2
	}
	cmd := &cobra.Command{
		Use: strings.TrimSpace(edit.name + " PROJECT PATH " + edit.arguments), Short: edit.short,
		Args:    needs(edit.least+2, most),
		Example: "  upwrite edit " + edit.name + " legal.upwrite " + edit.example,
		RunE: func(cmd *cobra.Command, args []string) error {
			open := withProject
			if slices.Contains(treeEdits, edit.name) {
				open = withTree
			}
			return editWith(open, cmd, args[0], func(s *session) (concept.Plan, error) {
				id, err := s.state.Tree.Find(args[1])
				if err != nil {
					return nil, err
				}
				return edit.plan(s, id, args[2:])
			})
		},
	}
	cmd.Flags().SetInterspersed(false) // a name or a rule may start with a minus
	return cmd
}

func conceptEdits() []conceptEdit {
	simple := func(plan func(concept.ID, []string) concept.Plan) func(*session, concept.ID, []string) (concept.Plan,
		error) {
		return func(_ *session, id concept.ID, args []string) (concept.Plan, error) { return plan(id, args), nil }
	}
	return []conceptEdit{
		{"rename", "NAME", 1, 1, "Give a concept another name", "General/Law 'Governing law'",
			simple(func(id concept.ID, args []string) concept.Plan { return curate.Rename(id, args[0]) })},
		{"describe", "TEXT", 1, 1, "Say what a concept means", "Notices 'How the parties must write to each other'",
			simple(func(id concept.ID, args []string) concept.Plan {
				return curate.Describe([]concept.ID{id}, args[0])
			})},
		{"alias", "[NAME...]", 0, -1, "Set a concept's alternative names", "Notices Notifications Communications",
			simple(curate.SetAltNames)},
		{"move", "PARENT [PLACE]", 1, 2, "Move a concept into another, or to the top with /, last or at a place from 1",
			"Notices General", planMove},
		{"merge", "INTO", 1, 1, "Merge a concept into another", "Notifications General/Notices", planMerge},
		{"split", "NAME ID...", 2, -1, "Move some of a concept's paragraphs to a new one beside it",
			"Notices 'Notices by email' 88 412", planSplit},
		{"delete", "", 0, 0, "Delete a concept with all that is inside", "General/Notices",
			simple(func(id concept.ID, _ []string) concept.Plan { return curate.Delete([]concept.ID{id}) })},
		{"rule", "RULE", 1, 1, "Add a phrase rule, whose catch is suggested", "Law 'governed by, laws, -arbitration'",
			planRule(func(id concept.ID, rule concept.Rule) concept.Plan {
				return curate.AddTo(id, curate.RuleEvidence(rule))
			})},
		{"unrule", "RULE", 1, 1, "Remove a phrase rule", "Law 'governed by, laws, -arbitration'",
			planRule(func(id concept.ID, rule concept.Rule) concept.Plan { return curate.ReplaceRule(id, rule) })},
		{"slot", "PATTERN NAME", 2, 2, "Name a value by the words around it; an empty NAME takes it away",
			"Notices 'within _ days' days", planSlot},
		{"confirm", "ID...", 1, -1, "Confirm paragraphs as a concept", "Notices 88 412", planDecide(concept.Confirmed)},
		{"reject", "ID...", 1, -1, "Keep paragraphs out of a concept", "Notices 90", planDecide(concept.Rejected)},
		{"clear", "ID...", 1, -1, "Take back decisions on paragraphs", "Notices 88 90", planDecide(concept.Undecided)},
		{"prefer", "ID", 1, 1, "Compare new documents with a paragraph's wording of a concept", "Notices 88",
			planPrefer},
		{"unprefer", "ID", 1, 1, "Stop preferring a paragraph's wording", "Notices 88", planUnprefer},
		{"accept", "CONFIDENCE", 1, 1, "Confirm a concept's suggestions that reach a confidence, from 0 to 1",
			"Notices 0.9", planAccept},
	}
}

func planMove(s *session, id concept.ID, args []string) (plan concept.Plan, err error) {
	parent, place := concept.Root, 0
	if args[0] != "/" {
		parent, err = s.state.Tree.Find(args[0])
		if err != nil {
			return nil, err
		}
	}
	if len(args) > 1 {
		place, err = strconv.Atoi(args[1])
		if err != nil || place < 1 {
			return nil, fmt.Errorf("%q is no place: they count from 1", args[1])
		}
	}
	return curate.Move([]concept.ID{id}, parent, place-1), nil
}

func planMerge(s *session, id concept.ID, args []string) (concept.Plan, error) {
	into, err := s.state.Tree.Find(args[0])
	return curate.Merge([]concept.ID{id}, into), err
}

func planSplit(s *session, id concept.ID, args []string) (concept.Plan, error) {
	paragraphs, err := s.paragraphs(args[1:])
	ids := make([]corpus.ID, len(paragraphs))
	for i, paragraph := range paragraphs {
		ids[i] = paragraph.ID
	}
	return curate.Split(id, args[0], ids), err
}

func planRule(plan func(concept.ID, concept.Rule) concept.Plan) func(*session, concept.ID,
	[]string) (concept.Plan, error) {
	return func(_ *session, id concept.ID, args []string) (concept.Plan, error) {
		rule, err := concept.ParseRule(args[0])
		if err != nil {
			return nil, err
		}
		return plan(id, rule), nil
	}
}

func planDecide(verdict concept.Verdict) func(*session, concept.ID, []string) (concept.Plan, error) {
	return func(s *session, id concept.ID, args []string) (concept.Plan, error) {
		if slices.ContainsFunc(args, func(arg string) bool { return strings.Contains(arg, ":") }) {
			return planPassages(s, id, verdict, args)
		}
		paragraphs, err := s.paragraphs(args)
		members := make([]curate.Member, len(paragraphs))
		for i, paragraph := range paragraphs {
			members[i] = curate.Member{Label: suggest.Label{Concept: id}, Paragraph: paragraph}
		}
		return curate.Decide(verdict, members...), err
	}
}

func planAccept(s *session, id concept.ID, args []string) (concept.Plan, error) {
	least, err := strconv.ParseFloat(args[0], 64)
	if err != nil || !(0 <= least && least <= 1) {
		return nil, fmt.Errorf("%q is no confidence: give a number from 0 to 1", args[0])
	}
	members, err := pipeline.Members(s.run(), id)
	return curate.Accept(members, least), err
}

func (s *session) paragraphs(ids []string) ([]corpus.Paragraph, error) {
	var paragraphs []corpus.Paragraph
	for _, digits := range ids {
		id, err := strconv.ParseInt(digits, 10, 32)
		index, found := s.state.Corpus.Index(corpus.ID(id))
		if err != nil || !found {
			return nil, fmt.Errorf("the project has no paragraph with the id %s", digits)
		}
		paragraphs = append(paragraphs, s.state.Corpus.Paragraphs[index])
	}
	return paragraphs, nil
}
