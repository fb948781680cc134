package markup

import (
	"strings"
	"testing"
)

const benchSentence = "The bar drops into the notch when the gate swings shut, and is lifted by a cord. "

func BenchmarkPatents(b *testing.B) {
	paragraph := `<p num="1">` + strings.Repeat(benchSentence+"<b>12</b> ", 6) + "</p>\n"
	week := strings.Repeat(strings.Replace(patents[0].source, "<heading>", strings.Repeat(paragraph, 80)+"<heading>",
		1)+"\n", 100)
	b.SetBytes(int64(len(week)))
	for b.Loop() {
		if _, err := XML(b.Context(), week); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkDOCX(b *testing.B) {
	body := strings.Repeat(item(1, 1, benchSentence)+para("",
		strings.Repeat(run(`<sz val="22"/>`, benchSentence), 6)), 2000)
	file := wordFile(b, body, wordLists)
	b.SetBytes(int64(len(body)))
	for b.Loop() {
		if _, err := DOCX(file); err != nil {
			b.Fatal(err)
		}
	}
}
