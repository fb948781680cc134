package cli

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"upwrite/analysis/chunk"
	"upwrite/analysis/corpus"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/store/exchange"
	"upwrite/ui/listing"
)

func entropyCommand() *cobra.Command {
	var passage string
	cmd := &cobra.Command{
		Use:   "entropy SOURCE... --text TEXT",
		Short: "Show the model's uncertainty before each character of a text, and its surprise at it",
		Long: `Train a model on the sources, and read a text with it. Entropy is the model's uncertainty
before a character and information its surprise at it, both in bits. A text that stands in
the sources is held out, so that the model cannot simply remember it.`,
		Example: `  upwrite entropy holmes/ --text "To Sherlock Holmes she is always the woman."
  upwrite entropy holmes/ --text "elementary" --order 2 --format csv`,
	}
	cmd.Flags().StringVar(&passage, "text", "", "the `TEXT` to read")
	_ = cmd.MarkFlagRequired("text") // the flag exists
	return listsCuts(cmd, modelFlags, func(s *session) (exchange.Table, error) {
		table := exchange.Table{Columns: []string{"symbol", "entropy", "information", "likeliest"}}
		text := corpus.Clean(passage)
		if pipeline.Cut.Of(s.state).Stripped {
			text = chunk.Strip(text)
		} else if text != "" && strings.HasSuffix(passage, " ") {
			text += " "
		}
		if text == "" {
			return table, errors.New("--text has no characters to read")
		}
		a, err := pipeline.Analysis(s.run())
		if err != nil {
			return table, err
		}
		symbols := []rune(text)
		for i, f := range a.Read(text) {
			table.Rows = append(table.Rows,
				[]any{string(symbols[i]), f.Entropy(), f.Information(), string(f.Likeliest(1)[0].Symbol)})
		}
		return table, nil
	})
}

func chunksCommand() *cobra.Command {
	var least uint
	cmd := &cobra.Command{
		Use:   "chunks SOURCE...",
		Short: "List the chunks that the text is cut into, commonest first",
		Long: `Cut the text wherever a model of it is uncertain what comes next, and count the pieces. The
order and threshold are chosen from the text unless they are given or saved in a project.
Logs and fixed-width records are cut into their fields.`,
		Example: `  upwrite chunks holmes/
  upwrite chunks holmes/ --order 3 --threshold paper --min-count 11
  upwrite chunks holmes/ --strip --method both --format csv`,
	}
	cmd.Flags().UintVar(&least, "min-count", 1, "leave out chunks seen fewer than `N` times; the paper's cut is 11")
	return listsCuts(cmd, cuttingFlags, func(s *session) (exchange.Table, error) {
		tally, err := pipeline.Chunks(s.run())
		if err != nil {
			return exchange.Table{}, err
		}
		return listing.Chunks.Table(tally.Common(int(least))), nil
	})
}

func separatorsCommand() *cobra.Command {
	var anomalies bool
	cmd := &cobra.Command{
		Use:   "separators SOURCE...",
		Short: "List the symbols that stand just before the cuts",
		Long: `List the symbols that separate the text's chunks. Share is a symbol's part of all the cuts, and
reliability is how often a cut follows it. Symbols that stand before a cut only now and then
are anomalies, and are left out unless asked for.`,
		Example: `  upwrite separators holmes/ --order 3 --threshold 3.5
  upwrite separators server.log --unit line --anomalies`,
	}
	cmd.Flags().BoolVar(&anomalies, "anomalies", false, "list the anomalies too, after the separators")
	return listsCuts(cmd, cuttingFlags, func(s *session) (exchange.Table, error) {
		tally, err := pipeline.Chunks(s.run())
		if err != nil {
			return exchange.Table{}, err
		}
		if len(tally.Separators) == 0 {
			s.quiet()
			s.cmd.PrintErrln("upwrite: this text has no separators: no symbol stands dependably before its cuts")
		}
		symbols := listing.Symbols(tally, 0)
		if anomalies {
			symbols = listing.Symbols(tally, len(tally.Anomalies))
		}
		return listing.Separators.Table(symbols), nil
	})
}

func perplexityCommand() *cobra.Command {
	most := chunk.UntilItTurns
	cmd := &cobra.Command{
		Use:   "perplexity SOURCE...",
		Short: "Add chunks to the model's alphabet, and show what each is worth",
		Long: `Run the upwrite experiment. A model trained on the first third of the text cuts the second, and
the commonest chunk joins its alphabet. Perplexity per character is then measured on the last
third, and so on: for each chunk up to 200, and then in growing steps.`,
		Example: `  upwrite perplexity holmes/ --order 3 --threshold 3.5 --chunks 1000
  upwrite perplexity holmes/ --format csv > curve.csv`,
	}
	cmd.Flags().Func("chunks", "add `N` chunks (default: until the curve has turned up)",
		func(digits string) (err error) {
			most, err = strconv.Atoi(digits)
			if err != nil || most < 0 {
				return errors.New("give a number of chunks from 0 up")
			}
			most = min(most, math.MaxInt32)
			return nil
		})
	return listsCuts(cmd, cuttingFlags, func(s *session) (exchange.Table, error) {
		var steps []chunk.Step
		last := 0
		err := pipeline.Upwrite(s.run(), most, func(step chunk.Step) {
			steps, last = append(steps, step), step.Chunks
		})
		if err == nil && last < most {
			s.quiet()
			s.cmd.PrintErrf("upwrite: no more chunks recur after %s\n", say.Number(last))
		}
		return listing.Perplexity.Table(steps), err
	})
}
