package value

import (
	"math/rand/v2"
	"strings"
	"testing"

	"upwrite/analysis/corpus"
)

// job is a kind of paragraph. In a wording, @ is the value and # another of its kind.
// The examples are all in the first wording.
type job struct {
	wordings, values []string
	without          string // a paragraph that has no value
}

var jobs = map[string]job{
	"place": {
		[]string{
			"This Lease is governed by the laws of the State of @, and notices go to the office in #.",
			"The Tenant, of #, agrees that this Lease is governed by the laws of @.",
			"Law. THIS LEASE IS GOVERNED BY THE LAWS OF THE STATE OF @ AND NO OTHER PLACE AT ALL.",
		},
		[]string{"Ohio", "New York", "Texas", "North Dakota", "Maine", "Utah"},
		"Boxes marked Fragile stay upright.",
	},
	"period": {
		[]string{
			"The term renews for # unless a party gives notice at least @ before it ends.",
			"Unless told at least @ before the term ends, the Landlord renews it for a further #.",
		},
		[]string{"thirty (30) days", "90 days", "six months", "one (1) year", "ten business days"},
		"Paint dries in two hours, mostly.",
	},
	"amount": {
		[]string{
			"The Tenant keeps cover of @ for each claim and # in all.",
			"A deposit of # is due, with cover of at least @ for each claim.",
		},
		[]string{"$1,000,000", "$2.5 million", "€500,000", "Five Thousand Dollars ($5,000)"},
		"Keys cost $5.",
	},
	"date": {
		[]string{"This Lease starts on @ and replaces one dated #.", "Signed #, this Lease starts on the @."},
		[]string{"May 1, 2020", "3 June 1999", "2nd day of March, 2011", "2021-07-09"},
		"Printed 2001-02-03",
	},
	"party": {
		[]string{`Made between @, a company ("Landlord"), and # ("Tenant").`,
			`This Lease is made between @ ("Owner") and #.`},
		[]string{"Harbour Mills, Inc.", "Oak & Ash Ltd.", "NORTH PIER LLC", "Lantern Works"},
		"Boxes marked Fragile stay upright.",
	},
	"address": {
		[]string{"refused login from @ port 22 via #", "relay # refused login from @ port 8080"},
		[]string{"10.0.0.1", "192.168.17.254", "gate-3.example", "172.16.0.12"},
		"disk sda1 is 91% full",
	},
	"field": {
		[]string{"pump=7;flow=#;head=@;ok", "pump=12;head=@;flow=#"},
		[]string{"12", "-4", "7.25", "1003"},
		"restart 3",
	},
	"unspaced": {
		[]string{"本合同适用@法律，货物运往#。", "卖方位于#，双方同意本合同适用@法律。"},
		[]string{"中国", "日本", "新加坡", "法国"},
		"请勿倒置。",
	},
}

// write makes a paragraph, and says where its value is.
func (j job) write(random *rand.Rand, wording int) (string, corpus.Span) {
	picks := random.Perm(len(j.values))
	text, value := strings.Replace(j.wordings[wording], "#", j.values[picks[1]], 1), j.values[picks[0]]
	if strings.Contains(text, "THIS LEASE") {
		value = strings.ToUpper(value)
	}
	at := int32(strings.Index(text, "@"))
	return strings.Replace(text, "@", value, 1), corpus.Span{Start: at, End: at + int32(len(value))}
}

func (j job) teach(tb testing.TB, more ...Example) (reader *Reader, groups [][]string, spans []corpus.Span) {
	random := rand.New(rand.NewPCG(5, 6))
	examples := more
	for range 4 {
		text, span := j.write(random, 0)
		examples = append(examples, Example{text, []corpus.Span{span}})
	}
	for i := range 60 {
		text, span := j.write(random, i%len(j.wordings))
		groups, spans = append(groups, []string{text}), append(spans, span)
	}
	reader, err := Learn(tb.Context(), examples, groups)
	if err != nil {
		tb.Fatal(err)
	}
	return reader, groups, spans
}

func TestFourExamplesTeachOtherWordings(t *testing.T) {
	for name, j := range jobs {
		reader, groups, spans := j.teach(t)
		wrong := 0
		for i, group := range groups {
			found, _ := reader.Read(j.without, group[0])
			if found.Paragraph != 1 || Parse(found.Of(group[0])).Key != Parse(spans[i].Of(group[0])).Key {
				wrong++
				t.Logf("%s: %+v in %q", name, found, group[0])
			}
		}
		if wrong > len(groups)/20 {
			t.Errorf("%s: %d of %d are wrong", name, wrong, len(groups))
		}
		if found, ok := reader.Read(j.without); ok {
			t.Errorf("%s: found %q in %q", name, found.Of(j.without), j.without)
		}
	}
}

func TestSayingThatThereIsNoValueTeaches(t *testing.T) {
	const shown, alike = "Repairs need notice at least 3 days before work.",
		"All repairs need notice at least 5 days before work."
	before, _, _ := jobs["period"].teach(t)
	after, groups, _ := jobs["period"].teach(t, Example{Text: shown})
	_, foundBefore := before.Read(alike)
	_, foundAfter := after.Read(alike)
	_, stillFound := after.Read(groups[0]...)
	if !foundBefore || foundAfter || !stillFound {
		t.Errorf("found before %v, after %v, and in a clause %v", foundBefore, foundAfter, stillFound)
	}
}

func TestNothingIsFoundWithoutAValueToGoBy(t *testing.T) {
	reader, err := Learn(t.Context(), []Example{{Text: "No value here."}}, [][]string{{"Pay $5."}})
	if _, ok := reader.Read("Pay $5."); ok || err != nil {
		t.Errorf("found %v, error %v", ok, err)
	}
}

func BenchmarkRead(b *testing.B) {
	for _, name := range []string{"place", "period", "address"} {
		reader, groups, _ := jobs[name].teach(b)
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				reader.Read(groups[i%len(groups)]...)
			}
		})
	}
}
