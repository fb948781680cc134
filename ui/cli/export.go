package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/spf13/cobra"

	"upwrite/analysis/pipeline"
	"upwrite/store/exchange"
	"upwrite/store/source"
	"upwrite/ui/listing"
	"upwrite/ui/transfer"
)

// exportFlags are the options of the export command.
type exportFlags struct {
	force, utf16    bool
	unsure          bool
	table, language string
	match           []string
	baseline        pipeline.Baseline
	internal        bool
	reading         source.Options
}

func exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export PROJECT FILE",
		Short: "Write a report, a table, the tree or the coded corpus",
		Long: `Write a file, whole or not at all. Its extension says what goes in it:

  .xlsx       a workbook: the grid of documents by concepts and values, and the passages behind it
  .html       a report for a browser: each figure with its documents and quotations, values, notes, audit
  .csv        the confirmed and suggested paragraphs
  .qdpx       the coded corpus as a REFI-QDA project, for NVivo, ATLAS.ti and QualCoder
  .qdc        the tree as a REFI-QDA codebook
  .ttl        the tree as a SKOS vocabulary
  .json .md   the tree as JSON, or as a Markdown outline

With --table, a .csv or .xlsx holds just that table. With --match, the .html is a report
on new documents, for a client. A suggestion is marked as one or left out; it never leaves
as confirmed.`,
		Example: `  upwrite export leases.upwrite report.html
  upwrite export leases.upwrite grid.xlsx --where region=north
  upwrite export leases.upwrite labels.xlsx --table labels
  upwrite export leases.upwrite clauses.ttl --language en --force
  upwrite export leases.upwrite review.html --match new-lease.docx`,
		Args: needs(2, 2),
	}
	var f exportFlags
	flags := cmd.Flags()
	flags.BoolVarP(&f.force, "force", "f", false, "replace the file if it exists")
	flags.StringVar(&f.table, "table", "", "write one table as .csv or .xlsx: `grid|labels|values|documents`")
	flags.BoolVar(&f.unsure, "unsure", false, "put in the unsure guesses too")
	flags.StringVar(&f.language, "language", "", "the `TAG` of the language of a SKOS vocabulary, such as en")
	flags.BoolVar(&f.utf16, "utf16", false, "count positions in a REFI-QDA project as NVivo does")
	flags.StringArrayVar(&f.match, "match", nil, "report on a new `SOURCE` as match reads it; may be repeated")
	whereFlags(cmd)
	flags.BoolVar(&f.internal, "internal", false,
		"let a --match report name and quote other documents; it must not go to a client")
	baselineFlags(cmd, &f.baseline)
	readingFlags(cmd, &f.reading)
	cmd.MarkFlagsMutuallyExclusive("match", "table")
	cmd.MarkFlagsMutuallyExclusive("match", "where")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return withProject(cmd, args[0], func(s *session) error {
			caveat, err := f.export(s, transfer.Destination{Path: args[1], Replace: f.force})
			s.quiet()
			switch {
			case errors.Is(err, fs.ErrExist):
				return fmt.Errorf("%s exists already; --force replaces it", args[1])
			case err == nil && caveat != "":
				cmd.PrintErrf("upwrite: %s (--utf16)\n", caveat)
			}
			return err
		})
	}
	return cmd
}

func (f exportFlags) export(s *session, to transfer.Destination) (caveat string, err error) {
	if f.match != nil {
		documents, err := s.match(f.match, f.reading, f.baseline)
		if err != nil {
			return "", err
		}
		return "", s.exportMatch(to, exchange.MatchReport{Documents: documents, Corpus: s.state.Corpus,
			Internal: f.internal})
	}
	if f.table != "" {
		list, known := map[string]func(*pipeline.Run) (exchange.Table, error){
			"grid":   func(r *pipeline.Run) (exchange.Table, error) { return listing.GridTable(r, f.unsure) },
			"labels": func(r *pipeline.Run) (exchange.Table, error) { return listing.ExportedLabels(r, f.unsure) },
			"values": listing.Values, "documents": listing.Documents,
		}[f.table]
		if !known {
			return "", errors.New("--table is grid, labels, values or documents")
		}
		return "", transfer.ExportTable(s.ctx, s.Workspace, to, func(ctx context.Context) (exchange.Table, error) {
			return list(s.Run(ctx, s.state))
		})
	}
	options := transfer.ExportOptions{Language: f.language, Unsure: f.unsure}
	if f.utf16 {
		options.Offsets = exchange.UTF16
	}
	return transfer.Export(s.ctx, s.Workspace, s.state, to, options)
}
