package table

import (
	"html"
	"regexp"
	"strings"

	"upwrite/analysis/corpus"
	"upwrite/store/source/markup"
	"upwrite/store/source/prose"
)

// appendTexts adds a cell's text whole, unless it has blank lines or is as long as a document.
func appendTexts(texts []string, cell string, unit corpus.Unit) []string {
	const longestParagraph = 2000
	if strings.IndexByte(cell, '\r') >= 0 {
		cell = strings.ReplaceAll(strings.ReplaceAll(cell, "\r\n", "\n"), "\r", "\n")
	}
	switch oneLine := strings.IndexByte(cell, '\n') < 0; {
	case oneLine && unit != corpus.BySentence:
		// The usual case, which needs no list of its own.
		if text := corpus.Clean(cell); text != "" {
			texts = append(texts, text)
		}
		return texts
	case strings.Contains(cell, "\n\n") || len(cell) > longestParagraph && !oneLine:
		return append(texts, prose.Split(cell, unit)...)
	}
	return append(texts, prose.Finish([]string{cell}, unit)...)
}

// elements are those that help desks, forums and editors put in a cell.
const elements = `a|b|i|u|s|p|br|hr|em|ul|ol|li|dl|dt|dd|td|th|tr|h[1-6]|div|img|pre|sub|sup|del|ins|body|code|` +
	`font|head|html|meta|span|mark|link|title|small|style|table|tbody|thead|tfoot|col|colgroup|caption|center|` +
	`figure|figcaption|script|strike|strong|section|article|blockquote|[ovw]:\w+`

var (
	// A text about HTML names a tag; a text in HTML closes one, or breaks a line.
	inHTML = regexp.MustCompile(`(?i)</(?:` + elements + `)>|<br\s*/?>|^<(?:p|div)[ >]`)
	tag    = regexp.MustCompile(`(?i)<(?:/?(?:` + elements + `)(?:\s[^<>]*)?/?>|!--|!doctype)|<`)
	entity = regexp.MustCompile(`&(?:[a-zA-Z][a-zA-Z0-9]{1,30}|#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6});`)
)

// plainCell returns a cell as its reader saw it, and reports whether it was written in HTML.
func plainCell(cell string) (text string, wasHTML bool) {
	if strings.IndexByte(cell, '<') >= 0 && inHTML.MatchString(cell) {
		// Any other angle bracket is text, such as <ana@example.org> or <redacted>.
		escaped := tag.ReplaceAllStringFunc(cell, func(found string) string {
			if found == "<" {
				return "&lt;"
			}
			return found
		})
		if read, err := markup.Fragment(escaped); err == nil {
			return strings.Join(read.Paragraphs, "\n\n"), true
		}
	}
	if strings.IndexByte(cell, '&') < 0 || strings.IndexByte(cell, ';') < 0 {
		return cell, false
	}
	text = entity.ReplaceAllStringFunc(cell, func(found string) string {
		// An unknown name may start with a known one, as &notes; does.
		if decoded := html.UnescapeString(found); decoded == ";" || !strings.HasSuffix(decoded, ";") {
			return decoded
		}
		return found
	})
	return text, text != cell
}
