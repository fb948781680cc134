package cli

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"upwrite/analysis/cluster"
	"upwrite/analysis/corpus"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/store/exchange"
	"upwrite/ui/listing"
)

func clustersCommand() *cobra.Command {
	var (
		shape                      *cluster.Shape
		left, members, aside, tree bool
	)
	cmd := &cobra.Command{
		Use:   "clusters SOURCE...",
		Short: "Group the paragraphs that are of one kind",
		Long: `Group the paragraphs that are of one kind, best group first. A cluster's core shares
its phrases, and the rest say the same in other words. Its paragraphs are listed
core first. Page furniture, fragments and non-answers are set aside. A project's
clusters are those on its screen, shaped by its pinned and banned phrases.`,
		Example: `  upwrite clusters contracts/
  upwrite clusters tickets.csv --text-column body --clusters 40 --format jsonl
  upwrite clusters contracts/ --members --format csv > members.csv
  upwrite clusters contracts/ --hierarchy
  upwrite clusters legal.upwrite --left`,
	}
	flags := cmd.Flags()
	flags.Func("clusters", "make at most `N` clusters, or auto to choose from the corpus",
		func(digits string) (err error) {
			shape = new(cluster.Shape)
			if digits != "auto" {
				shape.Number, err = strconv.Atoi(digits)
				if err != nil || shape.Number < 1 {
					return errors.New("give a number of clusters from 1 up, or auto")
				}
			}
			return nil
		})
	flags.BoolVar(&left, "left", false, "cluster only what a project has not yet named")
	flags.BoolVar(&members, "members", false, "list each paragraph, with why it is in its cluster")
	flags.BoolVar(&aside, "aside", false, "list the paragraphs that are set aside, with the reason")
	flags.BoolVar(&tree, "hierarchy", false, "list the clusters in a drafted hierarchy")
	by := flags.String("by", "", "count each cluster by a `COLUMN`, COLUMN:day, :month or :year, or a concept")
	scopeFlags(cmd)
	cmd.MarkFlagsMutuallyExclusive("members", "aside", "hierarchy", "by")
	return listsWords(cmd, func(s *session) (exchange.Table, error) {
		if left {
			s.state.State = s.state.OnlyLeft(true)
		}
		if shape != nil {
			override(s, pipeline.ClusterShape(s.state), *shape)
		}
		if *by != "" {
			return s.crosstab(*by, true)
		}
		set, err := pipeline.Clusters(s.run())
		if err != nil {
			return exchange.Table{}, err
		}
		s.quiet()
		if len(set.Clusters) == 0 {
			s.cmd.PrintErrln("upwrite: no paragraphs are alike in this text")
		}
		if added := set.Tree.Added(); added > 0 {
			s.cmd.PrintErrf("upwrite: %s came after the model was fitted; `upwrite refit` takes them in\n",
				say.Count(added, "paragraph"))
		}
		switch {
		case members:
			return memberTable(s.state.Corpus, set), nil
		case aside:
			return listing.Asides(s.state.Corpus).Table(set.Aside), nil
		case tree:
			return hierarchyTable(s.ctx, set)
		}
		return listing.Clusters.Table(listing.ClustersOf(s.state.Corpus, set)), nil
	})
}

func memberTable(c *corpus.Corpus, set *cluster.Set) exchange.Table {
	var rows []listing.Member
	for _, each := range listing.ClustersOf(c, set) {
		rows = append(rows, listing.MembersOf(set, each, each.Members...)...)
	}
	return listing.Members.Table(rows)
}

func hierarchyTable(ctx context.Context, set *cluster.Set) (exchange.Table, error) {
	table := exchange.Table{Columns: []string{"cluster", "size", "path"}}
	var list func(above []string, branches []cluster.Branch)
	list = func(above []string, branches []cluster.Branch) {
		for _, branch := range branches {
			path := append(slices.Clone(above), strings.ReplaceAll(branch.Name, "/", `\/`))
			list(path, branch.Children)
			if branch.Children == nil {
				table.Rows = append(table.Rows, []any{branch.Cluster + 1, branch.Size, strings.Join(path, "/")})
			}
		}
	}
	branches, err := set.Hierarchy(ctx)
	list(nil, branches)
	return table, err
}
