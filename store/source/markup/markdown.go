package markup

import (
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer/html"
)

// Markdown reads CommonMark, with tables and footnotes, and without its front matter.
func Markdown(text string) ([]string, error) {
	var source []byte
	for line := range strings.Lines(withoutFrontMatter(text)) {
		// Several dialects fence a part of the text with colons.
		if strings.HasPrefix(line, ":::") {
			line = "\n"
		}
		source = append(source, line...)
		// The parser's time grows with the square of the nesting.
		markers := line[:len(line)-len(strings.TrimLeft(line, ">-+*[ \t"))]
		if strings.Count(markers, ">")+strings.Count(markers, "[")+len(strings.Fields(markers)) > MaxDepth {
			return nil, errTooDeep
		}
	}
	// The HTML is only read here, never shown, so the file's own tags may pass.
	converter := goldmark.New(
		goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.TaskList, extension.Footnote),
		goldmark.WithParserOptions(parser.WithHeadingAttribute()),
		goldmark.WithRendererOptions(html.WithUnsafe()),
	)
	var page strings.Builder
	if err := converter.Convert(source, &page); err != nil {
		return nil, err
	}
	root, err := parseHTML(page.String())
	if err != nil {
		return nil, err
	}
	return gather(htmlRole, root), nil
}

func withoutFrontMatter(text string) string {
	for _, fence := range []string{"---\n", "+++\n"} {
		// After a rule, which looks the same, comes a blank line.
		if rest, ok := strings.CutPrefix(text, fence); ok && !strings.HasPrefix(rest, "\n") {
			if _, body, ok := strings.Cut(rest, "\n"+fence); ok {
				return body
			}
		}
	}
	return text
}
