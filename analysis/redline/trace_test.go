package redline

import (
	"fmt"
	"strings"
	"testing"

	"upwrite/analysis/corpus"
)

func TestTrace(t *testing.T) {
	for _, c := range []struct{ name, older, newer, want string }{
		{"numbered", "Rent|Reserved.|Reserved.|Give 50 g daily",
			"1 Rent|1.1 Reserved.|1.2 Reserved.|2 Give 50 μg daily", "0 1 2 3"},
		{"dropped", "Ask if the tenant has a dog.|Pay monthly. Or concede if the tenant insists.", "Pay monthly.",
			"- 0"},
		{"joined", "1. A latch that has:|a bar of steel; and|a pin of brass.",
			"1. A latch that has: a bar of steel; and a pin of brass.",
			"0+ 0+ 0+"},
		{"cut", "Ana: It was cold there. Paul: I did not mind.", "It was cold there.|I did not mind.", "-"},
		{"moved", "Upper field|Lower field|Mown in early June|Left to the sheep",
			"Upper field Mown in early June|Lower field Left to the sheep", "0+ 1+ 0 1"},
		{"unspaced", "租户应当支付租金。", "第一条 租户应当支付租金。", "0"},
	} {
		ids := corpus.ID(0)
		reading := func(texts string) (paragraphs []corpus.Paragraph) {
			for text := range strings.SplitSeq(texts, "|") {
				paragraphs, ids = append(paragraphs, corpus.Paragraph{ID: ids, Text: text}), ids+1
			}
			return paragraphs
		}
		older := reading(c.older)
		trace := NewTrace(older, reading(c.newer))
		var got []string
		for i, p := range older {
			switch landing, found := trace.Find(i, corpus.Span{End: int32(len(p.Text))}); {
			case !found:
				got = append(got, "-")
			case landing.Shared:
				got = append(got, fmt.Sprint(landing.Paragraph, "+"))
			default:
				got = append(got, fmt.Sprint(landing.Paragraph))
			}
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestUnnumbered(t *testing.T) {
	for text, want := range map[string]string{
		"4.2 Rent": "Rent", "(iv) the roof": "the roof", "ARTICLE IX Rent": "Rent", "[0012] A bar": "A bar",
		"30 days pass": "30 days pass", "1.5 million is due": "1.5 million is due", "3.": "3.",
	} {
		if got := Unnumbered(text); got != want {
			t.Errorf("%q gave %q", text, got)
		}
	}
}
