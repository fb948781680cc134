package query

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"upwrite/analysis/corpus"
	"upwrite/analysis/word"
)

func found(q *Query, text string, part func(Match) corpus.Span) string {
	var texts []string
	for _, m := range q.Find(text) {
		texts = append(texts, part(m).Of(text))
	}
	return strings.Join(texts, ";")
}

func whole(m Match) corpus.Span { return m.Span }

func mustParse(t testing.TB, typed string, split corpus.Splitter) *Query {
	t.Helper()
	q, err := Parse(typed, split)
	if err != nil {
		t.Fatalf("%s: %v", typed, err)
	}
	return q
}

func TestLanguage(t *testing.T) {
	for _, c := range [][3]string{
		{"art", "Art is a part of art.", "Art;art"},
		{"invoic*", "Invoices, an invoice, no voice", "Invoices;invoice"},
		{"wom?n", "woman women womn", "woman;women"},
		{"as * as possible", "as soon as possible, as very soon as possible", "as soon as possible"},
		{"notice ... days", "notice of ten days. Notice. Two days", "notice of ten days"},
		{"the lease|tenancy ends", "the lease ends; the tenancy ends; the lease", "the lease ends;the tenancy ends"},
		{"act of god | force majeure", "Force Majeure or act of God", "Force Majeure;act of God"},
		{"shall (not|in no event) pay", "shall not pay, shall in no event pay", "shall not pay;shall in no event pay"},
		{"shall (not|) pay", "shall not pay, shall pay", "shall not pay;shall pay"},
		{"organi(s|z)e*", "organised, organize", "organised;organize"},
		{"thirty (30) days", "thirty 30 days", "thirty 30 days"},
		{"know-how", "know how and Know-How", "know how;Know-How"},
		{"company's", "the Company’s", "Company’s"},
		{"tenant", "Tenant’s tenants", "Tenant’s"},
		{"=Tenant", "Tenant’s", ""},
		{"homme", "l'homme", "l'homme"},
		{"can|we|ll", "can't, we'll", ""},
		{"5%", "5 of 5% and 5 %", "5%;5 %"},
		{"$*", "pay $500 or 600", "$500"},
		{"C++", "C and C++", "C++"},
		{"§", "see § 4", "§"},
		{`\*\*\*`, "a *** b", "***"},
		{"how much?", "How much? how much", "How much?"},
		{"user_id", "user_id, user id", "user_id"},
		{"=Baker", "baker Baker", "Baker"},
		{"=si", "sí si", "si"},
		{"atencion", "ATENCIÓN", "ATENCIÓN"},
		{"straße", "STRASSE Straße", "STRASSE;Straße"},
		{"счет", "счёт", "счёт"},
		{"мои", "мой", ""},
		{"كتب", "كَتَبَ", "كَتَبَ"},
		{"कल", "काल कुल", ""},
		{"ขาว", "ข้าว", ""},
		{"かき", "かぎ", ""},
		{"istanbul", "İSTANBUL", "İSTANBUL"},
		{"배송*", "배송이 늦다", "배송이"},
		{"东京", "在东京，东 京", "东京;东 京"},
		{"/deduc(e|tion)s?/", "Deduced deductions", "Deduce;deductions"},
		{"/caf[éè]/", "Ça, CAFÉ", "CAFÉ"},
		{`/\bсч\w+\b/`, "расчет счёт", "счёт"},
		{`/strasse \d+/`, "Große Straße 12", "Straße 12"},
		{"=/[A-Z]{3}/", "the FBI", "FBI"},
		{"/x*/", "ab", ""},
	} {
		if got := found(mustParse(t, c[0], nil), c[1], whole); got != c[2] {
			t.Errorf("%s in %q finds %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestValues(t *testing.T) {
	for _, c := range [][3]string{
		{"within _ days", "within thirty (30) days, within reason. Two days", "thirty (30)"},
		{"laws of _", "the laws of New York apply", "New York"},
		{"laws of _", "the laws of the State of New York and the courts", "State of New York"},
		{"pay _", "pay 30 Euros, or pay the rent", "30;the"},
		{"_ shall pay", "then Acme Corp shall pay", "Acme Corp"},
		{"$_", "pay $1,500 now", "1,500"},
		{`/(\d+) days/`, "é in 30 days", "30"},
	} {
		q := mustParse(t, c[0], nil)
		if got := found(q, c[1], func(m Match) corpus.Span { return m.Value }); got != c[2] || !q.HasValue() {
			t.Errorf("%s in %q gives %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestWholeWordsAreTheDiscoveredOnes(t *testing.T) {
	pairs := func(spans []corpus.Span, text string) []corpus.Span {
		for at := 0; at < len(text); at += 6 {
			spans = append(spans, corpus.Span{Start: int32(at), End: int32(min(at+6, len(text)))})
		}
		return spans
	}
	for typed, want := range map[string]string{"京都": "", "东京": "东京", "东京都市": "东京都市", "*京都*": "东京都市", "都*": "都市"} {
		if got := found(mustParse(t, typed, pairs), "住在东京都市", whole); got != want {
			t.Errorf("%s finds %q, want %q", typed, got, want)
		}
	}
}

func TestLiteralAndAsYouType(t *testing.T) {
	const text = "The Company’s café: a part of art*"
	for want, q := range map[string]*Query{
		"Company’s": Literal("company's", false),
		"":          Literal("cafe", false),
		"art*":      Literal("art*", false),
		"art":       Literal("art", true),
		"art;art":   AsYouType("art", nil),
		"café":      AsYouType("cafe", nil),
		"part":      AsYouType(`"part"`, nil),
		"a pa":      AsYouType("a pa", nil),
		"The;of":    AsYouType("the|of", nil),
	} {
		if got := found(q, text, whole); got != want {
			t.Errorf("%s finds %q, want %q", q, got, want)
		}
	}
}

func TestBadQueries(t *testing.T) {
	for _, typed := range []string{" ", "/a(/", "_ and _", strings.Repeat("(a b|c d) ", 11),
		strings.Repeat("a ... ", 6)} {
		if _, err := Parse(typed, nil); err == nil {
			t.Errorf("%q is accepted", typed)
		}
	}
}

// Random queries agree with a regular expression made from them, with and without an index.
func TestAgainstRegularExpressions(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(n int, from ...string) (picked []string) {
		for range n {
			picked = append(picked, from[random.IntN(len(from))])
		}
		return picked
	}
	var texts []string
	for range 200 {
		texts = append(texts, strings.Join(pick(1+random.IntN(8), "a", "b", "ab", "ba", "Aba", "bb"), " "))
	}
	c := corpus.New([]corpus.Draft{{Name: "d", Texts: texts}})
	x, _ := word.NewIndex(t.Context(), c, word.Unicode)
	regular := map[string]string{
		"a": "a", "ab": "ab", "a*": `a\w*`, "*a": `\w*a`, "?b": `\wb`, "*": `\w+`, "b|aba": "(b|aba)",
		"a ... bb": `a( \w+)*? bb`,
	}
	for range 300 {
		parts := pick(1+random.IntN(3), "a", "ab", "a*", "*a", "?b", "*", "b|aba", "a ... bb")
		q := mustParse(t, strings.Join(parts, " "), nil)
		for i, part := range parts {
			parts[i] = regular[part]
		}
		slow := regexp.MustCompile(`(?i)\b` + strings.Join(parts, " ") + `\b`)
		var want []Hit
		var holders []int32
		for p, text := range texts {
			for _, at := range slow.FindAllStringIndex(text, -1) {
				want = append(want, Hit{int32(p), corpus.Span{Start: int32(at[0]), End: int32(at[1])}})
			}
			if slow.MatchString(text) && x.First(p) == p {
				holders = append(holders, int32(p))
			}
		}
		if got, _ := Search(t.Context(), c, nil, q); !slices.Equal(got, want) {
			t.Fatalf("%s: hits %v, want %v", q, got, want)
		}
		if got, _ := Holders(t.Context(), x, []*Query{q}); !slices.Equal(got[0], holders) {
			t.Fatalf("%s: holders %v, want %v", q, got[0], holders)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("a (b|c d)* ... _ 5%", "a c d e 5%")
	f.Add(`=/\b(ß)s\b/`, "ßs 东京")
	f.Fuzz(func(t *testing.T, typed, text string) {
		text = corpus.Clean(text)
		q, _ := Parse(typed, nil)
		for _, q := range []*Query{q, AsYouType(typed, nil), Literal(typed, true)} {
			for _, m := range q.Find(text) {
				if m.Of(text) == "" || m.Value.Start < m.Start || m.Value.End > m.End {
					t.Fatalf("%q in %q gives %v", typed, text, m)
				}
			}
		}
	})
}
