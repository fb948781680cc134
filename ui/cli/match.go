package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"upwrite/analysis/corpus"
	"upwrite/analysis/match"
	"upwrite/analysis/pipeline"
	"upwrite/store/exchange"
	"upwrite/store/source"
	"upwrite/ui/listing"
	"upwrite/ui/transfer"
	"upwrite/ui/workspace"
)

func matchCommand() *cobra.Command {
	var (
		options  source.Options
		baseline pipeline.Baseline
	)
	cmd := &cobra.Command{
		Use:   "match PROJECT SOURCE...",
		Short: "Say what is changed, unusual or missing in new documents",
		Long: `Compare new documents with a project, which does not change.

A draft of a known document is compared with that one: its paragraphs are changed, added, moved or
removed, and another value is a change like any other.

Any other document gets a row for each concept, those that depart most first: missing, doubtful,
unusual, reworded, filled or usual. A paragraph is standard if it has a known one's words; filled if
only values differ, where the corpus varies too; changed if it is a known one edited or belongs to
a concept; and otherwise novel.

The table is a report, jsonl has a row for each document, and csv one for each concept and paragraph.
upwrite export --match writes a report that can go to a client.`,
		Example: `  upwrite match legal.upwrite new-supplier.docx
  upwrite match legal.upwrite redraft.docx --against our-form.docx
  upwrite match legal.upwrite inbox/ --format jsonl`,
		Args: projectThenSources,
	}
	readingFlags(cmd, &options)
	baselineFlags(cmd, &baseline)
	dials, out := structureFlags(cmd), matchFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return consultProject(cmd, args[0], func(s *session) error {
			s.state.State = dials(s.state)
			documents, err := s.match(args[1:], options, baseline)
			if err != nil {
				return err
			}
			return out.printMatch(s, documents)
		})
	}
	return cmd
}

func baselineFlags(cmd *cobra.Command, baseline *pipeline.Baseline) {
	cmd.Flags().StringVar(
		&baseline.Document,
		"against",
		"",
		"compare with the known document `DOC`, as a version of it",
	)
	cmd.Flags().BoolVar(
		&baseline.NoVersion,
		"no-version",
		false,
		"compare even a draft of a known document with the whole corpus",
	)
	cmd.MarkFlagsMutuallyExclusive("against", "no-version")
}

// readNew reads sources without adding them, and warns of those that it skips.
func (s *session) readNew(paths []string, options source.Options) ([]corpus.Draft, error) {
	drafts, read, err := s.ReadNew(s.ctx, paths, options)
	warnOfFiles(s.cmd, read)
	return drafts, err
}

func (s *session) match(paths []string, options source.Options, baseline pipeline.Baseline) ([]match.Document, error) {
	drafts, err := s.readNew(paths, options)
	if err != nil {
		return nil, err
	}
	return pipeline.Match(s.run(), drafts, baseline)
}

func compareCommand() *cobra.Command {
	var (
		options source.Options
		report  transfer.Destination
	)
	cmd := &cobra.Command{
		Use:   "compare [PROJECT] OLD NEW",
		Short: "Show every difference between two versions of a document",
		Long: `Show the paragraphs that were changed, added, moved and removed between two files, which may be
of different formats. With a project, each of OLD and NEW is one of its documents or else a file.

Every difference counts but spacing, paragraph breaks, and the style of quotation marks and dashes.
The output is that of match.`,
		Example: `  upwrite compare lease-v1.docx lease-v2.pdf
  upwrite compare lease-v1.docx lease-v2.docx --report changes.html
  upwrite compare legal.upwrite acme-2023.docx acme-2024.docx`,
		Args: needs(2, 3),
	}
	readingFlags(cmd, &options)
	cmd.Flags().StringVar(
		&report.Path,
		"report",
		"",
		"write the changes to `FILE`.html for a browser, and print nothing",
	)
	cmd.Flags().BoolVarP(&report.Replace, "force", "f", false, "replace the report if it exists")
	out := matchFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		names := args[len(args)-2:]
		if slices.ContainsFunc(names, workspace.IsProject) {
			return errors.New("name two files, or a project and then two of its documents")
		}
		show := func(s *session, older, newer corpus.Draft) error {
			d, err := match.Compare(s.ctx, older, newer)
			if err != nil {
				return err
			}
			if report.Path != "" {
				return s.exportMatch(report, exchange.MatchReport{Documents: []match.Document{d}})
			}
			return out.printMatch(s, []match.Document{d})
		}
		if len(args) == 3 {
			return consultProject(cmd, args[0], func(s *session) error {
				older, oldErr := s.documentOrFile(names[0], options)
				newer, newErr := s.documentOrFile(names[1], options)
				if oldErr != nil || newErr != nil {
					return errors.Join(oldErr, newErr)
				}
				return show(s, older, newer)
			})
		}
		err := errors.Join(notFolder(names[0]), notFolder(names[1]))
		if err != nil {
			return err
		}
		return withWorkspace(cmd, workspace.Request{Paths: names[:1], Options: options}, func(s *session) error {
			older := corpus.Draft{Name: names[0]}
			for _, p := range s.state.Corpus.Paragraphs {
				older.Texts = append(older.Texts, p.Text)
			}
			newer, err := s.wholeFile(names[1], options)
			if err != nil {
				return err
			}
			return show(s, older, newer)
		})
	}
	return cmd
}

func notFolder(path string) error {
	info, err := os.Stat(path)
	if err == nil && info.IsDir() {
		return fmt.Errorf("%s is a folder: compare takes one file on each side", path)
	}
	return nil
}

// documentOrFile takes a document's whole name first, then a file, and then a part of a document's name.
func (s *session) documentOrFile(name string, options source.Options) (corpus.Draft, error) {
	c := s.state.Corpus
	doc, err := pipeline.FindDocument(c, name)
	_, statErr := os.Stat(name)
	isFile := statErr == nil || name == source.Stdin
	switch {
	case err == nil && (c.Documents[doc].Name == name || !isFile):
		return c.Draft(doc), nil
	case !isFile:
		return corpus.Draft{}, err
	}
	return s.wholeFile(name, options)
}

// wholeFile reads a file as one document, also where it is a table of many.
func (s *session) wholeFile(path string, options source.Options) (corpus.Draft, error) {
	whole := corpus.Draft{Name: path}
	err := notFolder(path)
	if err != nil {
		return whole, err
	}
	drafts, err := s.readNew([]string{path}, options)
	for _, d := range drafts {
		whole.Texts = append(whole.Texts, d.Texts...)
	}
	return whole, err
}

// exportMatch writes a report, and says what it discloses.
func (s *session) exportMatch(to transfer.Destination, report exchange.MatchReport) error {
	disclosure, err := transfer.ExportMatch(s.ctx, s.Workspace, to, report)
	s.quiet()
	switch {
	case errors.Is(err, fs.ErrExist):
		return fmt.Errorf("%s exists already; --force replaces it", to.Path)
	case err == nil:
		s.cmd.PrintErrln("upwrite:", disclosure)
	}
	return err
}

// matchPrinter is how the expert wants a match printed.
type matchPrinter struct {
	*printer
	all bool
}

func matchFlags(cmd *cobra.Command) *matchPrinter {
	out := &matchPrinter{printer: listingFlags(cmd)}
	cmd.Flags().BoolVar(&out.all, "all", false, "list every paragraph in the table, as csv and jsonl always do")
	return out
}

func (l *matchPrinter) printMatch(s *session, documents []match.Document) error {
	c := s.state.Corpus
	switch l.format {
	case asJSONL:
		return l.printInParts(s, len(documents), func(from, to int) exchange.Table {
			return listing.Matches(c, documents[from:to])
		})
	case asCSV:
		var lines []listing.MatchLine
		for _, d := range listing.Pointers(documents) {
			lines = append(append(lines, listing.FindingLines(c, d)...), listing.ParagraphLines(c, d)...)
		}
		return l.printInParts(s, len(lines), func(from, to int) exchange.Table {
			return listing.MatchLines.Table(lines[from:to])
		})
	}
	if l.top > 0 {
		documents = documents[:min(l.top, len(documents))]
	}
	s.quiet()
	return writeMatches(s.cmd.OutOrStdout(), c, documents, l.all)
}
