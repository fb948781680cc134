package cli

import (
	"cmp"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"upwrite/analysis/count"
	"upwrite/analysis/phrase"
	"upwrite/analysis/pipeline"
	"upwrite/store/exchange"
	"upwrite/ui/listing"
)

// listsPhrases makes a command list something about the phrases of its SOURCE arguments.
func listsPhrases(cmd *cobra.Command, list func(*phrase.Set) exchange.Table) *cobra.Command {
	return listsWords(cmd, phraseLister(cmd, list))
}

func phraseLister(cmd *cobra.Command, list func(*phrase.Set) exchange.Table) lister {
	perLength := cmd.Flags().Int("per-length", phrase.DefaultPerLength, "keep the best `N` phrases of each length")
	scopeFlags(cmd)
	return func(s *session) (exchange.Table, error) {
		if *perLength < 1 {
			return exchange.Table{}, errors.New("--per-length must be at least 1")
		} else if cmd.Flags().Changed("per-length") {
			override(s, pipeline.PhrasesPerLength, *perLength)
		}
		set, err := pipeline.PhrasesInScope(s.run())
		if err != nil {
			return exchange.Table{}, err
		}
		if len(set.Phrases) == 0 {
			s.warn("no phrase recurs in this text")
		}
		return list(set), nil
	}
}

func phrasesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "phrases SOURCE...",
		Short: "List the terms of the corpus, best first, or all its words and n-grams",
		Long: `List the terms of the corpus, best first.

count is every occurrence; own is those outside longer phrases, with repeated paragraphs counted
once. spread is the phrase's documents as a share of those that chance would put it in.
cohesion is how much more alike its surroundings are than any two places.

--all lists plain runs of words instead, commonest first: with --length 1 the word list, and with
no length the runs of one to five words that occur twice or more.`,
		Example: `  upwrite phrases contracts/
  upwrite phrases tickets.csv --per-length 100 --format csv > terms.csv
  upwrite phrases stories/ --all --length 1
  upwrite phrases stories/ --all --length 3 --least 5 --where 'doc=*hound*'`,
	}
	all := cmd.Flags().Bool("all", false, "list every run of words, commonest first")
	length := countFlag(cmd, "length", "list only those of `N` words")
	least := countFlag(cmd, "least", "list only those that occur at least `N` times")
	terms := phraseLister(cmd, func(set *phrase.Set) exchange.Table {
		return listing.Phrases.Table(slices.DeleteFunc(listing.Pointers(set.Phrases), func(p *phrase.Phrase) bool {
			return *length > 0 && len(p.Words) != *length || p.Count < *least
		}))
	})
	cmd.MarkFlagsMutuallyExclusive("all", "per-length")
	return printsWords(cmd, func(s *session, out *printer) error {
		if !*all {
			return out.of(terms)(s)
		}
		options := count.GramOptions{Shortest: *length, Longest: *length, Least: *least}
		if *length == 0 {
			options = count.GramOptions{Shortest: 1, Longest: 5, Least: cmp.Or(*least, 2)}
		}
		grams, err := pipeline.Grams(s.run(), options)
		if err != nil {
			return err
		}
		return out.printInParts(s, len(grams.List), func(from, to int) exchange.Table {
			return listing.Grams.Table(listing.GramsOf(grams, grams.List[from:to]))
		})
	})
}

func wordingsCommand() *cobra.Command {
	return listsPhrases(&cobra.Command{
		Use:   "wordings SOURCE...",
		Short: "List the sets of paragraphs that hold exactly the same phrases, heaviest first",
		Example: `  upwrite wordings contracts/ --top 20
  upwrite wordings contracts/ --per-length 50 --format jsonl`,
	}, func(set *phrase.Set) exchange.Table {
		return listing.Wordings(set).Table(set.ExactSets(nil))
	})
}

func weightsCommand() *cobra.Command {
	return listsPhrases(&cobra.Command{
		Use:     "weights SOURCE...",
		Short:   "List the paragraphs that are densest in useful phrases, heaviest first",
		Example: `  upwrite weights contracts/ --top 20`,
	}, func(set *phrase.Set) exchange.Table {
		return listing.Weights(set).Table(set.Heaviest())
	})
}
