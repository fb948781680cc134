package cli

import (
	"errors"
	"math"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"upwrite/analysis/concept"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/structure"
	"upwrite/store/exchange"
	"upwrite/ui/listing"
	"upwrite/ui/workspace"
)

func structuresCommand() *cobra.Command {
	var all bool
	cmd := &cobra.Command{
		Use:   "structures PROJECT",
		Short: "List the orders of concepts that recur",
		Long: `List the orders of concepts that recur: those that whole documents share (kind "skeleton"),
and shorter ones inside documents ("run"). Each is kept, found, or novel: appended by add, for review.
Clusters stand in until two concepts hold paragraphs.`,
		Example: `  upwrite structures legal.upwrite
  upwrite structures legal.upwrite --level 1 --least 20 --correspondence 0.7
  upwrite structures legal.upwrite --format jsonl`,
		Args: needs(1, 1),
	}
	dials := structureFlags(cmd)
	cmd.Flags().BoolVar(&all, "all", false, "list the dismissed structures too")
	out := listingFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return withProject(cmd, args[0], out.of(func(s *session) (exchange.Table, error) {
			base, err := pipeline.Structures(s.Run(s.ctx, dials(s.state)))
			if err != nil {
				return exchange.Table{}, err
			}
			entries := slices.DeleteFunc(slices.Clone(base.Entries), func(e structure.Entry) bool {
				return e.Saved.Standing == concept.Dismissed && !all
			})
			if out.format == asTable {
				return listing.StructuresInBrief.Table(entries), nil
			}
			return listing.Structures.Table(entries), nil
		}))
	}
	return cmd
}

// structureFlags adds the dials of the Structures view. The function that it returns puts those
// that were given in a state.
func structureFlags(cmd *cobra.Command) func(workspace.State) pipeline.State {
	var turns []func(*pipeline.StructureDials)
	cmd.Flags().Func(
		"level",
		"read documents at level `N` of the tree (1 is its top, 0 every concept), or as clusters",
		func(text string) error {
			level, err := strconv.Atoi(text)
			if text == "clusters" {
				level = pipeline.ClusterLevel
			} else if err != nil || level < 0 {
				return errors.New(`give a level from 0 up, or "clusters"`)
			}
			turns = append(turns, func(d *pipeline.StructureDials) { d.Level = level })
			return nil
		},
	)
	cmd.Flags().Func(
		"least",
		"a structure needs `N` documents, or a run N occurrences (default: by the corpus's size)",
		func(text string) error {
			least, err := strconv.Atoi(text)
			if err != nil || least < 2 {
				return errors.New("give a number from 2 up")
			}
			turns = append(turns, func(d *pipeline.StructureDials) { d.Least = least })
			return nil
		},
	)
	cmd.Flags().Func(
		"correspondence",
		"a document must correspond to its structure by this `SHARE` (default 0.6)",
		func(text string) error {
			share, err := strconv.ParseFloat(text, 64)
			if err != nil || !(share >= 0.01 && share <= 1) {
				return errors.New("give a share above 0 and at most 1, such as 0.7")
			}
			turns = append(turns, func(d *pipeline.StructureDials) { d.Correspondence = int(math.Round(100 * share)) })
			return nil
		},
	)
	return func(state workspace.State) pipeline.State {
		dials := pipeline.StructureOption.Of(state)
		for _, turn := range turns {
			turn(&dials)
		}
		return pipeline.StructureOption.With(state.State, dials)
	}
}
