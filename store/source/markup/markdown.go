package markup

import (
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer/html"

	"upwrite/store/source/omit"
)

// Markdown reads CommonMark, with tables and footnotes, and without its front matter.
func Markdown(text string) (Text, error) {
	var source []byte
	front, body := cutFrontMatter(text)
	for line := range strings.Lines(body) {
		// Several dialects fence a part of the text with colons.
		if strings.HasPrefix(line, ":::") {
			line = "\n"
		}
		source = append(source, line...)
		// The parser's time grows with the square of the nesting.
		markers := line[:len(line)-len(strings.TrimLeft(line, ">-+*[ \t"))]
		if strings.Count(markers, ">")+strings.Count(markers, "[")+len(strings.Fields(markers)) > MaxDepth {
			return Text{}, errTooDeep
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
		return Text{}, err
	}
	read, err := Fragment(page.String())
	read.LeftOut.AddText(frontMatter, front)
	return read, err
}

var frontMatter = omit.Kind{One: "block of front matter", Many: "blocks of front matter"}

func cutFrontMatter(text string) (front, body string) {
	for _, fence := range []string{"---\n", "+++\n"} {
		rest, fenced := strings.CutPrefix(text, fence)
		front, body, closed := strings.Cut(rest, "\n"+fence)
		// After a rule, which looks the same, comes a blank line.
		if fenced && closed && !strings.HasPrefix(rest, "\n") {
			return front, body
		}
	}
	return "", text
}
