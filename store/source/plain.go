package source

import (
	"strings"

	"upwrite/analysis/corpus"
)

func plainParagraphs(text string, unit corpus.Unit) []string {
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	separator := "\n\n"
	if unit == corpus.ByLine || !strings.Contains(strings.TrimSpace(text), separator) {
		separator = "\n"
	}
	var texts []string
	for block := range strings.SplitSeq(text, separator) {
		if clean := corpus.Clean(block); clean != "" {
			texts = append(texts, clean)
		}
	}
	return texts
}
