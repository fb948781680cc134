package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"upwrite/analysis/corpus"
	"upwrite/store/source"
	"upwrite/ui/workspace"
)

// readingFlags adds the options that say how sources are read.
func readingFlags(cmd *cobra.Command, options *source.Options) {
	flags := cmd.Flags()
	flags.Func("unit", "what counts as a paragraph: `paragraph|line|sentence`", func(name string) (err error) {
		options.Unit, err = corpus.ParseUnit(name)
		return err
	})
	flags.Func("text-column", "the `COLUMN` of a table that holds the text; repeat it for several",
		func(name string) error {
			*options = options.WithTextColumns(append(options.TextColumns(), name)...)
			return nil
		})
	flags.StringVar(&options.DocColumn, "doc-column", "", "the `COLUMN` of a table that groups rows into documents")
	flags.StringVar(&options.Encoding, "encoding", "",
		"the `NAME` of the encoding of files that are not UTF-8, such as windows-1252")
	flags.StringVar((*string)(&options.Speakers), "speakers", "",
		"what the names in a transcript become: `column|text`")
}

// needs checks a command's arguments against the names in its usage line; most is -1 for any number.
func needs(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || most >= 0 && len(args) > most {
			return fmt.Errorf("usage: %s; see %s --help", cmd.UseLine(), cmd.CommandPath())
		}
		return nil
	}
}

// projectThenSources checks the arguments PROJECT SOURCE..., which are easily swapped.
func projectThenSources(cmd *cobra.Command, args []string) error {
	if err := needs(2, -1)(cmd, args); err != nil {
		return err
	}
	if last := len(args) - 1; workspace.IsProject(args[last]) && !workspace.IsProject(args[0]) {
		return fmt.Errorf("the project comes first: %s %s %s", cmd.CommandPath(), args[last],
			strings.Join(args[:last], " "))
	}
	return nil
}

func watchFlag(cmd *cobra.Command, watch *bool) {
	cmd.Flags().BoolVar(watch, "watch", false,
		"go on adding files as they arrive or change, once they are fully written")
}
