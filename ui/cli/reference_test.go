package cli

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"upwrite/analysis/testtext"
	"upwrite/store/source"
)

const referenceIntroduction = `# Commands

A SOURCE is files and folders, read in sorted order; - for standard input; or one project. A PROJECT is a project file, or the path of a corpus that the app has opened. Results go to standard output, progress and errors to standard error, and failure exits with 1. The same command on the same input gives the same output on any number of cores.

Commands that read sources take these options; [Formats](formats.md) explains them.

%s
Commands that list rows take these. Only a table on a terminal is cut by default, and it says so.

%s`

func TestCommandReference(t *testing.T) {
	root, reading, listing := newRoot(nil), &cobra.Command{}, &cobra.Command{}
	readingFlags(reading, new(source.Options))
	listingFlags(listing)
	var page strings.Builder
	fmt.Fprintf(&page, referenceIntroduction, flagTable(reading), flagTable(listing))
	var describe func(*cobra.Command)
	describe = func(cmd *cobra.Command) {
		if cmd.Example == "" {
			t.Errorf("%s has no example", cmd.CommandPath())
		}
		about := cmd.Long
		if about == "" {
			about = cmd.Short + "."
		}
		fmt.Fprintf(&page, "\n## %s\n\n```\n%s\n\n%s\n\n%s\n```\n", cmd.CommandPath(),
			strings.TrimSuffix(cmd.UseLine(), " [flags]"), about, cmd.Example)
		if table := flagTable(cmd, reading, listing); table != "" {
			page.WriteString("\n" + table)
		}
		for _, sub := range cmd.Commands() {
			describe(sub)
		}
	}
	describe(root)
	testtext.Generated(t, "../../docs/commands.md", page.String())
}

// flagTable lists a command's flags, less those of some others.
func flagTable(cmd *cobra.Command, shared ...*cobra.Command) string {
	var rows strings.Builder
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		for _, other := range shared {
			if other.Flags().Lookup(flag.Name) != nil {
				return
			}
		}
		value, usage := pflag.UnquoteUsage(flag)
		escape := strings.NewReplacer("|", `\|`).Replace
		fmt.Fprintf(&rows, "| `--%s` | %s |\n", escape(strings.TrimSpace(flag.Name+" "+value)), escape(usage))
	})
	if rows.Len() == 0 {
		return ""
	}
	return "| Option | Meaning |\n|---|---|\n" + rows.String()
}
