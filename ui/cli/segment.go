package cli

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"upwrite/analysis/corpus"
	"upwrite/analysis/lexicon"
	"upwrite/analysis/pipeline"
	"upwrite/store/source"
	"upwrite/ui/workspace"
)

func segmentCommand() *cobra.Command {
	var (
		request workspace.Request
		rules   lexicon.Rules
		project string
		known   string
	)
	cmd := &cobra.Command{
		Use:   "segment SOURCE...",
		Short: "Put spaces between the words of text that has none",
		Long: `Put spaces between the words of text that has none, such as Chinese, Japanese or
Thai. The words are learnt from the text itself, so more text gives better words.

A plain text file comes back line for line, with single spaces between its words
and nothing else changed. Any other source gives a line for each paragraph.
Spaces already there are kept, and so are a project's decisions on words.

Whether spaces are missing, and whether capitals, digits and signs mark boundaries
or are letters, is judged from the text. A note says why when nothing is cut, or
when the text is too short to learn from.`,
		Example: `  upwrite segment news.txt > words.txt
  upwrite segment news.txt --pin 南京市 --forbid 市长
  upwrite segment news.txt --known dictionary.txt
  upwrite segment lost.txt --cut "of the" --join anything
  upwrite segment thai.upwrite                       a project's own text
  upwrite segment note.txt --project thai.upwrite    new text, in a project's words`,
		Args: needs(1, -1),
	}
	readingFlags(cmd, &request.Options)
	cmd.Flags().Func("pin", "always keep `WORD` whole; may be repeated", appendWord(&rules.Pinned))
	cmd.Flags().Func("forbid", "never cut out `WORD`; may be repeated", appendWord(&rules.Forbidden))
	cmd.Flags().Func("cut", "cut a discovered word as in `\"TWO WORDS\"`; may be repeated", func(text string) error {
		text = corpus.Clean(text)
		if !strings.Contains(text, " ") {
			return fmt.Errorf("put a space in %q where it is to be cut", text)
		}
		rules.Readings = append(rules.Readings, text)
		return nil
	})
	cmd.Flags().Func("join", "join the discovered words that spell `WORD`; may be repeated",
		appendWord(&rules.Readings))
	cmd.Flags().StringVar(&known, "known", "", "be guided by the known words in `FILE`, one on each line")
	cmd.Flags().StringVar(&project, "project", "", "use the words of the project in `FILE`, which is left as it is")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var piped bytes.Buffer
		cmd.SetIn(io.TeeReader(cmd.InOrStdin(), &piped))
		request.Paths = args
		if request.Options.Unit == "" && !slices.ContainsFunc(args, workspace.IsProject) {
			request.Options.Unit = corpus.ByLine // so that words are learnt from the lines that are cut
		}
		return withWorkspace(cmd, request, func(text *session) error {
			lines := linesOf(text, piped.Bytes())
			segment := func(words *session) error {
				if known != "" {
					list, err := workspace.ReadWordList(known, request.Options.Encoding)
					if err != nil {
						return err
					}
					override(words, pipeline.KnownWords, list)
				}
				return printSegmented(words, lines, rules)
			}
			if project == "" {
				return segment(text)
			}
			text.quiet()
			return consultProject(cmd, project, segment)
		})
	}
	return cmd
}

func appendWord(words *[]string) func(string) error {
	return func(text string) error {
		text = corpus.Clean(text)
		if text == "" || strings.Contains(text, " ") {
			return fmt.Errorf("%q is not one word", text)
		}
		*words = append(*words, text)
		return nil
	}
}

// linesOf returns the lines of the source if it is one plain text file, and else its paragraphs.
func linesOf(s *session, piped []byte) []string {
	if files := s.added.Files; len(files) == 1 {
		data := piped
		if info, err := os.Stat(files[0].Path); files[0].Path != source.Stdin && err == nil && info.Mode().IsRegular() {
			data, _ = os.ReadFile(files[0].Path) // it was just read; if it has gone since, its paragraphs serve
		}
		if text, ok := s.Request().Options.Verbatim(files[0].Name, data); ok && text != "" {
			return slices.Collect(strings.Lines(text))
		}
	}
	lines := make([]string, len(s.state.Corpus.Paragraphs))
	for i, paragraph := range s.state.Corpus.Paragraphs {
		lines[i] = paragraph.Text
	}
	return lines
}

func printSegmented(s *session, lines []string, rules lexicon.Rules) error {
	lines, err := pipeline.Segment(s.run(), lines, rules)
	if err != nil {
		return err
	}
	words, err := pipeline.Lexicon(s.run())
	if err != nil {
		return err
	}
	s.quiet()
	if advice := words.Advice(); advice != "" {
		s.cmd.PrintErrln("upwrite:", advice)
	}
	out := bufio.NewWriterSize(s.cmd.OutOrStdout(), 1<<16)
	for _, line := range lines {
		_, _ = out.WriteString(line) // Flush reports any failure
		_ = out.WriteByte('\n')
	}
	return out.Flush()
}
