package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/analysis/knowledge"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/store/exchange"
	"upwrite/ui/listing"
)

// slotChoice is the flags that choose slots.
type slotChoice struct{ concept, name string }

func valuesCommand() *cobra.Command {
	var choice slotChoice
	cmd := listsProject(&cobra.Command{
		Use:   "values PROJECT",
		Short: "List each named value where it stands, to check and correct",
		Long: `List each named value with its paragraph. Its status is given if you said so, and else suggested or
unsure; where there is none, the value is "not found". Correct the column value in a spreadsheet, and
import takes in the rows that you changed. documents --slot counts the values instead.`,
		Example: `  upwrite values legal.upwrite --slot place
  upwrite values legal.upwrite --format csv > values.csv`,
	}, func(s *session) (exchange.Table, error) {
		tallies, err := choice.tallies(s)
		return listing.ValueTable(tallies), err
	})
	cmd.Flags().StringVar(&choice.concept, "concept", "",
		"list the values of one `CONCEPT`, with those that have no name yet")
	cmd.Flags().StringVar(&choice.name, "slot", "", "list the values with one `NAME`")
	whereFlags(cmd)
	return cmd
}

// tallies counts the chosen slots. Those without a name, which take longer, come only if they are asked for.
func (choice slotChoice) tallies(s *session) ([]*listing.SlotTally, error) {
	tree, top := s.state.Tree, concept.Root
	if choice.concept != "" {
		ids, err := findConcepts(tree, choice.concept)
		if err != nil {
			return nil, err
		}
		top = ids[0]
	}
	chosen := func(slots []*knowledge.Slot) []*knowledge.Slot {
		return slices.DeleteFunc(slices.Clone(slots), func(slot *knowledge.Slot) bool {
			return !tree.Within(slot.Concept, top) || choice.name != "" &&
				!strings.EqualFold(slot.Label(), corpus.Clean(choice.name))
		})
	}
	named, err := pipeline.Slots(s.run())
	if err != nil {
		return nil, err
	}
	slots := chosen(named.All())
	if choice.name == "" && choice.concept != "" || choice.name != "" && len(slots) == 0 {
		labels, err := pipeline.Labels(s.run())
		if err != nil {
			return nil, err
		}
		templates, err := knowledge.ReadTemplates(s.ctx, labels, top, named, nil)
		if err != nil {
			return nil, err
		}
		slots = chosen(templates.Slots())
	}
	if len(slots) == 0 && choice.name != "" {
		return nil, fmt.Errorf("there is no slot %s; edit value give makes one from an example",
			say.Quoted(choice.name))
	}
	var tallies []*listing.SlotTally
	for _, slot := range slots {
		tallies = append(tallies, listing.NewSlotTally(s.state.Corpus, tree, slot, s.state.Scope))
	}
	return tallies, nil
}

func editValueCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "value",
		Short: "Teach a value by example, correct it, or merge its spellings",
		Long: `Teach a value by example, correct it, or merge its spellings. SLOT is the value's name, such as place.
Give a few examples, and the rest are learnt.`,
		Example: "  upwrite edit value give legal.upwrite Law place 88 'New York'",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	add := func(name, arguments string, least, most int, short, example string, plan slotPlan) {
		edit := conceptEdit{"value " + name, strings.TrimSpace("SLOT " + arguments), least, most, short,
			"Law place " + example, plan.ofConcept}
		verb := edit.command()
		verb.Use, verb.Example = strings.TrimPrefix(verb.Use, "value "), strings.TrimRight(verb.Example, " ")
		cmd.AddCommand(verb)
	}
	add("give", "ID VALUE...", 3, -1, "Give a paragraph's value, or 'not found'; the first makes the slot",
		"88 'New York'", planGive)
	add("clear", "ID...", 2, -1, "Take back the values given for paragraphs", "88", planClearValues)
	add("merge", "INTO VALUE...", 3, -1, "Count some values as another, or under a new name",
		"England 'England and Wales'", planMergeValues)
	add("part", "VALUE", 2, 2, "Count the spellings of a merged value apart again", "England", planPartValues)
	add("per", "document|paragraph", 2, 2, "Read one value from each document, or from each paragraph", "paragraph",
		func(_ *session, ref curate.SlotRef, args []string) (concept.Plan, error) {
			return curate.SetPer(ref, concept.Per(args[0])), nil
		})
	add("rename", "NAME", 2, 2, "Give a slot another name", "jurisdiction",
		func(_ *session, ref curate.SlotRef, args []string) (concept.Plan, error) {
			return curate.RenameSlot(ref, args[0]), nil
		})
	add("delete", "", 1, 1, "Delete a slot with its examples and corrections", "",
		func(_ *session, ref curate.SlotRef, _ []string) (concept.Plan, error) {
			return curate.DeleteSlot(ref), nil
		})
	return cmd
}

// slotPlan plans an edit of the slot that is named by the first argument after a concept's path.
type slotPlan func(s *session, ref curate.SlotRef, args []string) (concept.Plan, error)

func (plan slotPlan) ofConcept(s *session, id concept.ID, args []string) (concept.Plan, error) {
	return plan(s, curate.SlotRef{Concept: id, Name: args[0]}, args[1:])
}

func planGive(s *session, ref curate.SlotRef, args []string) (concept.Plan, error) {
	paragraphs, err := s.paragraphs(args[:1])
	if err != nil {
		return nil, err
	}
	var answers []concept.Answer
	for _, typed := range args[1:] {
		answer, err := curate.TypedAnswer(paragraphs[0], typed)
		if err != nil {
			return nil, err
		}
		if answer.Typed != "" {
			s.cmd.PrintErrf("upwrite: %s is not in the paragraph: it is kept as typed, and teaches nothing\n",
				say.Excerpt(typed))
		}
		answers = append(answers, answer)
	}
	return curate.GiveValues(ref, answers...), nil
}

func planClearValues(s *session, ref curate.SlotRef, args []string) (concept.Plan, error) {
	paragraphs, err := s.paragraphs(args)
	ids := make([]corpus.ID, len(paragraphs))
	for i, paragraph := range paragraphs {
		ids[i] = paragraph.ID
	}
	return curate.WithdrawValues(ref, ids...), err
}

// findValues finds a slot, and the values of it that some texts spell.
func findValues(s *session, ref curate.SlotRef, texts []string) (*knowledge.Slot, []*knowledge.Value, error) {
	slots, err := pipeline.Slots(s.run())
	if err != nil {
		return nil, nil, err
	}
	slot := slots.Named(ref.Concept, ref.Name)
	if slot == nil {
		return nil, nil, fmt.Errorf("%s has no value called %v", say.Quoted(s.state.Tree.Path(ref.Concept)), ref)
	}
	var values []*knowledge.Value
	for _, text := range texts {
		v, found := slot.Find(text)
		if !found {
			return nil, nil, fmt.Errorf("no paragraph has %s as its %v; documents --slot lists the values",
				say.Excerpt(text), ref)
		}
		values = append(values, v)
	}
	return slot, values, nil
}

func planMergeValues(s *session, ref curate.SlotRef, args []string) (concept.Plan, error) {
	slot, values, err := findValues(s, ref, args[1:])
	if err != nil {
		return nil, err
	}
	return curate.MergeValues(slot, args[0], values...), nil
}

func planPartValues(s *session, ref curate.SlotRef, args []string) (concept.Plan, error) {
	_, values, err := findValues(s, ref, args)
	if err != nil {
		return nil, err
	}
	return curate.PartValues(ref, values[0].Spellings...), nil
}

func planSlot(_ *session, id concept.ID, args []string) (concept.Plan, error) {
	pattern, err := curate.ValuePattern(args[0])
	return curate.NameSlot(id, concept.Slot{Pattern: pattern, Name: args[1]}), err
}
