package cli

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"upwrite/analysis/corpus"
	"upwrite/analysis/count"
	"upwrite/analysis/group"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/query"
	"upwrite/store/exchange"
	"upwrite/ui/listing"
)

// countFlag is a whole number from 1 up, or 0 if it is not given.
func countFlag(cmd *cobra.Command, name, usage string) *int {
	n := 0
	cmd.Flags().Func(name, usage, func(digits string) (err error) {
		n, err = strconv.Atoi(digits)
		if err != nil || n < 1 {
			return errors.New("give a whole number from 1 up")
		}
		return nil
	})
	return &n
}

// choiceFlag is one of some names, the first unless another is given.
func choiceFlag[T ~string](cmd *cobra.Command, name, usage string, choices ...T) *T {
	chosen, names := choices[0], make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
	}
	cmd.Flags().Func(name, usage+" `"+strings.Join(names, "|")+"`", func(given string) error {
		if !slices.Contains(names, given) {
			return fmt.Errorf("use %s or %s", strings.Join(names[:len(names)-1], ", "), names[len(names)-1])
		}
		chosen = T(given)
		return nil
	})
	completion := cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp)
	_ = cmd.RegisterFlagCompletionFunc(name, completion) // the flag exists
	return &chosen
}

const querySyntax = `A query is whole words in a row, in any letter case and with or without accents:

  invoic*  wom?n      * is any letters, and ? is one
  as * as possible    * alone is one word
  notice ... days     up to ten words of the same sentence
  lease|tenancy       either word; (shall not|may not) is either phrase
  /deduc(e|tion)/     a regular expression, also inside words
  =Baker              only in this spelling`

// searchFlags say what a command looks for, and where.
func searchFlags(cmd *cobra.Command) *pipeline.Search {
	search, flags := new(pipeline.Search), cmd.Flags()
	flags.Func("query", "the query `Q` to find", func(given string) error {
		search.Text = given
		_, err := query.Parse(given, nil)
		return err
	})
	flags.Func("text", "the string `T` to find, as it stands but for letter case", func(given string) error {
		search.Text, search.Literal = given, true
		if corpus.Clean(given) == "" {
			return errors.New("give something to find")
		}
		return nil
	})
	flags.BoolVar(&search.Whole, "whole", false, "let --text match whole words only")
	cmd.MarkFlagsOneRequired("query", "text")
	cmd.MarkFlagsMutuallyExclusive("query", "text")
	scopeFlags(cmd)
	return search
}

func findCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "find SOURCE... --query Q",
		Short: "List every place that matches a query or a string, with its context",
		Long:  "List every place that matches a query or a string, with its context.\n\n" + querySyntax,
		Example: `  upwrite find contracts/ --query "terminat* ... notice" --sort right
  upwrite find contracts/ --text "governed by" --where 'doc=*lease*'
  upwrite find reports/ --text pump --whole --format csv`,
	}
	search, order := searchFlags(cmd), choiceFlag(cmd, "sort", "order by", query.Orders()...)
	reach := cmd.Flags().Uint16("context", 60, "give up to `N` bytes of the paragraph on each side")
	return printsWords(cmd, func(s *session, out *printer) error {
		hits, err := pipeline.Find(s.run(), *search)
		if err == nil {
			hits, err = query.Sorted(s.ctx, s.state.Corpus, hits, *order)
		}
		if err != nil {
			return err
		}
		return out.printInParts(s, len(hits), func(from, to int) exchange.Table {
			return listing.Concordance(s.state.Corpus, hits[from:to], int(*reach))
		})
	})
}

// hits finds what a command counts, and says so if there is none.
func (s *session) hits(search pipeline.Search) ([]query.Hit, error) {
	hits, err := pipeline.Find(s.run(), search)
	if err == nil && len(hits) == 0 {
		s.warn("nothing matches " + search.Text)
	}
	return hits, err
}

func collocatesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "collocates SOURCE... --query Q",
		Short: "List the words that stand near a query more than chance would have it",
		Long: `List the words that stand near a query more than chance would have it, strongest first.
Near is within five words to either side, in the same paragraph. count is the word's
uses there, and frequency all its uses. The score is Dunning's log-likelihood unless
--measure names another.`,
		Example: `  upwrite collocates stories/ --query Baker
  upwrite collocates reports/ --query 'slip*' --left 0 --right 3 --measure logdice`,
	}
	search, measure := searchFlags(cmd), choiceFlag(cmd, "measure", "score by", count.Measures()...)
	left := cmd.Flags().Uint8("left", uint8(count.DefaultWindow.Left), "look `N` words to the left")
	right := cmd.Flags().Uint8("right", uint8(count.DefaultWindow.Right), "look `N` words to the right")
	least := countFlag(cmd, "least", "list only the words that are near at least `N` times")
	return listsWords(cmd, func(s *session) (exchange.Table, error) {
		hits, err := s.hits(*search)
		if err != nil {
			return exchange.Table{}, err
		}
		window := count.Window{Left: int(*left), Right: int(*right)}
		options := count.CollocateOptions{Window: window, Measure: *measure, Least: *least}
		collocates, err := pipeline.Collocates(s.run(), hits, options)
		return listing.Collocates.Table(collocates), err
	})
}

func dispersionCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "dispersion SOURCE... --query Q",
		Short: "Count a query in each document, or by a column or a date",
		Long: `Count a query in each document, or in each group of them. plot shows where its hits
fall. Every row repeats two figures of the whole: range is the number of rows with a hit,
and dp is Gries's deviation of proportions, from 0 for an even spread to nearly 1.`,
		Example: `  upwrite dispersion stories/ --query 'moor*'
  upwrite dispersion reports.csv --query ladder --by date:year`,
	}
	search := searchFlags(cmd)
	by := cmd.Flags().String("by", group.Doc, "count by a `COLUMN`, COLUMN:day, :month or :year, or a concept")
	return listsWords(cmd, func(s *session) (exchange.Table, error) {
		grouping, err := s.grouping(*by)
		if err != nil {
			return exchange.Table{}, err
		}
		hits, err := s.hits(*search)
		if err != nil {
			return exchange.Table{}, err
		}
		d, err := pipeline.Dispersion(s.run(), hits, grouping)
		if err != nil {
			return exchange.Table{}, err
		}
		return listing.Dispersion.Table(listing.PartsOf(d)), nil
	})
}

func keywordsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "keywords SOURCE... --where COLUMN=PATTERN",
		Short: "List the words and phrases that set some documents apart from the rest",
		Long: `List the words and phrases that set some documents apart from the rest, most distinctive
first. Every document has the columns doc, folder and file. score is the log-likelihood,
damped for a word that fills only a few of the documents; each 1 of log_ratio is twice
the rate.`,
		Example: `  upwrite keywords stories/ --where 'doc=*hound*'
  upwrite keywords reports.csv --where 'date>=2020' --where state=TX
  upwrite keywords leases.upwrite --in General/Notices`,
	}
	scopeFlags(cmd)
	length := countFlag(cmd, "length", "compare every run of `N` words")
	avoided := cmd.Flags().Bool("avoided", false, "list what these documents use less than the rest")
	cmd.MarkFlagsOneRequired("where", "has", "in", "mentions")
	return listsWords(cmd, func(s *session) (exchange.Table, error) {
		keywords, err := pipeline.Keywords(s.run(), count.KeywordOptions{Length: *length, Avoided: *avoided})
		if err == nil && len(keywords) == 0 {
			s.warn("no word differs by more than chance")
		}
		return listing.Keywords.Table(keywords), err
	})
}

func surprisesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "surprises SOURCE...",
		Short: "List the words that are likely errors, odd passages, or boilerplate",
		Long: `List what the rest of the corpus makes unlikely, most surprising first. Nothing is judged
by a model that has seen it.

  words        misread scans, typing slips and broken encodings, each with a likely correction
  passages     the least predictable sentences
  boilerplate  the most predictable ones
  documents    each document, with a strip of where it departs from the corpus`,
		Example: `  upwrite surprises scans/
  upwrite surprises stories/ --where 'doc=*carfax*'
  upwrite surprises contracts/ --of boilerplate --top 20`,
	}
	of := choiceFlag(cmd, "of", "list", "words", "passages", "boilerplate", "documents")
	scopeFlags(cmd)
	return printsWords(cmd, func(s *session, out *printer) error {
		c, r := s.state.Corpus, s.run()
		if *of == "words" {
			words, err := pipeline.SurprisingWords(r)
			if err != nil {
				return err
			}
			return out.print(s, listing.SurprisingWords.Table(listing.SurprisingWordsOf(c, words)))
		}
		passages, err := pipeline.Passages(r)
		if err != nil {
			return err
		}
		if *of == "documents" {
			return out.print(s, listing.Strips.Table(listing.StripsOf(passages, r.Scope())))
		}
		list := passages.Odd
		if *of == "boilerplate" {
			list = passages.Boilerplate
		}
		return out.print(s, listing.Passages.Table(listing.PassagesOf(c, list(r.Scope(), max(out.top, 0)))))
	})
}
