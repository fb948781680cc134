package cli

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"upwrite/analysis/corpus"
	"upwrite/analysis/phrase"
	"upwrite/analysis/pipeline"
	"upwrite/store/exchange"
	"upwrite/ui/listing"
)

// listsPhrases makes a command list something about the phrases of its SOURCE arguments.
func listsPhrases(cmd *cobra.Command, list func(*phrase.Set) exchange.Table) *cobra.Command {
	perLength := cmd.Flags().Int("per-length", phrase.DefaultPerLength, "keep the best `N` phrases of each length")
	return listsWords(cmd, func(s *session) (exchange.Table, error) {
		if *perLength < 1 {
			return exchange.Table{}, errors.New("--per-length must be at least 1")
		} else if cmd.Flags().Changed("per-length") {
			override(s, pipeline.PhrasesPerLength, *perLength)
		}
		set, err := pipeline.Phrases(s.run())
		if err != nil {
			return exchange.Table{}, err
		}
		if len(set.Phrases) == 0 {
			s.quiet()
			cmd.PrintErrln("upwrite: no phrase recurs in this text")
		}
		return list(set), nil
	})
}

func phrasesCommand() *cobra.Command {
	return listsPhrases(&cobra.Command{
		Use:   "phrases SOURCE...",
		Short: "List the terms of the corpus, best first",
		Long: `List the terms of the corpus, best first.

count is every occurrence; own is those outside longer phrases, with repeated paragraphs counted
once. spread is the phrase's documents as a share of those that chance would put it in.
cohesion is how much more alike its surroundings are than any two places.`,
		Example: `  upwrite phrases contracts/
  upwrite phrases tickets.csv --per-length 100 --format csv > terms.csv`,
	}, func(set *phrase.Set) exchange.Table {
		return listing.Phrases.Table(listing.Pointers(set.Phrases))
	})
}

func wordingsCommand() *cobra.Command {
	return listsPhrases(&cobra.Command{
		Use:   "wordings SOURCE...",
		Short: "List the sets of paragraphs that hold exactly the same phrases, heaviest first",
		Example: `  upwrite wordings contracts/ --top 20
  upwrite wordings contracts/ --per-length 50 --format jsonl`,
	}, func(set *phrase.Set) exchange.Table {
		table := exchange.Table{Columns: []string{"weight", "size", "phrases", "paragraphs"}}
		for _, w := range set.ExactSets(nil) {
			table.Rows = append(table.Rows, []any{listing.Thousandths(w.Weight), len(w.Paragraphs), set.Texts(w.Phrases), set.Index.Corpus.IDs(w.Paragraphs)})
		}
		return table
	})
}

func weightsCommand() *cobra.Command {
	return listsPhrases(&cobra.Command{
		Use:     "weights SOURCE...",
		Short:   "List the paragraphs that are densest in useful phrases, heaviest first",
		Example: `  upwrite weights contracts/ --top 20`,
	}, func(set *phrase.Set) exchange.Table {
		c, table := set.Index.Corpus, exchange.Table{Columns: []string{"id", "doc", "weight", "copies", "text"}}
		for _, w := range set.Heaviest() {
			index := int(w.Paragraph)
			p := c.Paragraphs[index]
			table.Rows = append(table.Rows, []any{int(p.ID), c.DocumentOf(index).Name, listing.Thousandths(w.Weight), len(set.Index.Copies(index)), p.Text})
		}
		return table
	})
}

func findCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "find SOURCE... --text T",
		Short: "List every place where a string stands, in either case, with its context",
		Example: `  upwrite find contracts/ --text "governed by" --sort right
  upwrite find reports/ --text pump --whole --format csv`,
	}
	order, orders := phrase.ByPlace, []string{string(phrase.ByPlace), string(phrase.ByLeft), string(phrase.ByRight)}
	var text string
	cmd.Flags().Func("text", "the string `T` to find", func(given string) error {
		if text = given; corpus.Clean(text) == "" {
			return errors.New("give something to find")
		}
		return nil
	})
	cmd.Flags().Func("sort", "order by `place|left|right`", func(name string) error {
		if order = phrase.Order(name); !slices.Contains(orders, name) {
			return errors.New("use place, left or right")
		}
		return nil
	})
	whole := cmd.Flags().Bool("whole", false, "match whole words only")
	reach := cmd.Flags().Uint16("context", 60, "give up to `N` bytes of the paragraph on each side")
	_ = cmd.MarkFlagRequired("text") // the flags exist
	_ = cmd.RegisterFlagCompletionFunc("sort", cobra.FixedCompletions(orders, cobra.ShellCompDirectiveNoFileComp))
	return printsSources(cmd, func(s *session, out *printer) error {
		hits, err := pipeline.Find(s.run(), text, *whole)
		if err == nil {
			hits, err = phrase.Sorted(s.ctx, s.state.Corpus, hits, order)
		}
		if err != nil {
			return err
		}
		return out.printInParts(s, len(hits), func(from, to int) exchange.Table {
			return listing.Concordance(s.state.Corpus, hits[from:to], int(*reach))
		})
	})
}
