package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"upwrite/analysis/chunk"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/ppm"
	"upwrite/store/exchange"
)

// change is what a flag does to the way of cutting that a project has saved.
type change func(*pipeline.Cutting)

// listsCuts is listsSources for a command that takes flags on how to cut.
func listsCuts(cmd *cobra.Command, addFlags func(*cobra.Command, func(change)), list lister) *cobra.Command {
	var changes []change
	addFlags(cmd, func(c change) { changes = append(changes, c) })
	return listsSources(cmd, func(s *session) (exchange.Table, error) {
		cutting, flags := pipeline.Cut.Of(s.state), s.cmd.Flags()
		saved := cutting.Method
		for _, apply := range changes {
			apply(&cutting)
		}
		named := cutting.Method != chunk.Automatic && (flags.Changed("method") || flags.Changed("separators"))
		switch {
		case !flags.Changed("threshold"):
			if cutting.Method != saved {
				cutting.Rule = pipeline.AutomaticThreshold // a saved one is on another scale
			}
		case cutting.Rule == pipeline.AutomaticThreshold:
		case !named:
			cutting.Method = chunk.ByEntropy
		case !cutting.Method.HasThreshold():
			return exchange.Table{}, fmt.Errorf("cutting by %s takes no --threshold", cutting.Method)
		}
		override(s, pipeline.Cut, cutting)
		if cutting.Method == chunk.BySeparators && len(pipeline.AcceptedSeparators(s.state)) == 0 {
			return exchange.Table{}, errNoSeparators
		}
		return list(s)
	})
}

// modelFlags adds the flags that shape the model.
func modelFlags(cmd *cobra.Command, set func(change)) {
	cmd.Flags().Func("order", fmt.Sprintf("characters of context, from 1 to %d: `N|auto`", ppm.MaxOrder),
		func(value string) error {
			order, err := strconv.Atoi(value)
			if value != "auto" && (err != nil || order < 1 || order > ppm.MaxOrder) {
				return fmt.Errorf("give a number from 1 to %d, or auto", ppm.MaxOrder)
			}
			set(func(c *pipeline.Cutting) { c.Order = order })
			return nil
		})
	cmd.Flags().BoolFunc("strip", "take out case, spaces and punctuation first", func(value string) error {
		stripped, err := strconv.ParseBool(value)
		set(func(c *pipeline.Cutting) { c.Stripped = stripped })
		return err
	})
}

// cuttingFlags adds those, and the flags that say where to cut.
func cuttingFlags(cmd *cobra.Command, set func(change)) {
	modelFlags(cmd, set)
	cmd.Flags().Func("threshold", "cut wherever entropy exceeds `BITS|paper|auto`", func(value string) error {
		rule, bits := pipeline.FixedThreshold, 0.0
		var err error
		switch value {
		case "auto":
			rule = pipeline.AutomaticThreshold
		case "paper":
			rule = pipeline.PaperThreshold
		default:
			bits, err = strconv.ParseFloat(value, 64)
		}
		if err != nil || bits < 0 || math.IsNaN(bits) {
			return errors.New("give a number of bits such as 3.5, or paper, or auto")
		}
		set(func(c *pipeline.Cutting) { c.Rule, c.Fixed = rule, chunk.ThresholdOf(bits) })
		return nil
	})
	names := []string{"auto"}
	for _, method := range chunk.Methods() {
		names = append(names, string(method))
	}
	cmd.Flags().Func("method", "the `WAY` to cut: "+strings.Join(names, ", "), func(name string) error {
		if !slices.Contains(names, name) {
			return errors.New("use one of " + strings.Join(names, ", "))
		}
		set(func(c *pipeline.Cutting) { c.Method = chunk.Method(strings.TrimPrefix(name, "auto")) })
		return nil
	})
	_ = cmd.RegisterFlagCompletionFunc("method",
		cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp)) // the flag exists
	cmd.Flags().Func("separators", "cut after each of these `SYMBOLS`, in place of a project's accepted ones",
		func(symbols string) error {
			set(func(c *pipeline.Cutting) { c.Method, c.Separators = chunk.BySeparators, symbols })
			return nil
		})
}

// listsWords is listsSources for a command whose results are built from words.
func listsWords(cmd *cobra.Command, list lister) *cobra.Command {
	return printsWords(cmd, func(s *session, out *printer) error { return out.of(list)(s) })
}

// printsWords is listsWords for a command that does its own printing.
func printsWords(cmd *cobra.Command, do func(*session, *printer) error) *cobra.Command {
	var (
		source     pipeline.WordSource
		separators string
	)
	sources := []pipeline.WordSource{pipeline.UsualWords, pipeline.UnicodeWords, pipeline.SeparatedWords,
		pipeline.ChunkWords}
	cmd.Flags().Func("words", "build on these words: `auto|unicode|separators|chunks`", func(name string) error {
		source = pipeline.WordSource(name)
		if !slices.Contains(sources, source) {
			return errors.New("use auto, unicode, separators or chunks")
		}
		return nil
	})
	cmd.Flags().StringVar(&separators, "separators", "", "take as words what lies between these `SYMBOLS`")
	return printsSources(cmd, func(s *session, out *printer) error {
		if separators != "" {
			cutting := pipeline.Cut.Of(s.state)
			cutting.Method, cutting.Separators = chunk.BySeparators, separators
			override(s, pipeline.Cut, cutting)
			source = cmp.Or(source, pipeline.SeparatedWords)
		}
		if source != "" {
			override(s, pipeline.WordsFrom, source)
			if pipeline.WordSourceOf(s.state) != source {
				return errNoSeparators
			}
		}
		return do(s, out)
	})
}

var errNoSeparators = errors.New("no separator is accepted: name some with --separators")
