package table

import (
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestCSVAsPeopleSaveIt(t *testing.T) {
	quoted := `"` + strings.ReplaceAll(ladder, `"`, `""`) + `"`
	for name, text := range map[string]string{
		"commas":        "site,story\nNorth," + quoted + "\nSouth," + valve + "\n",
		"semicolons":    "site;STORY\nNorth;" + quoted + "\nSouth;\"" + valve + "\"",
		"bare tabs":     "site\tstory\nNorth\t" + ladder + "\nSouth\t" + valve,
		"a title":       "Incidents, by site and date\n\nsite|story\nNorth|" + quoted + "\nSouth|" + valve,
		"padded title":  "Incidents,\n,\nsite,story\nNorth," + quoted + "\n,\n\nSouth," + valve + "\n,\n",
		"stated":        "sep=|\nsite|story\nNorth|" + quoted + "\nSouth|" + valve,
		"spaced":        "site, story\nNorth, " + quoted + " \nSouth, " + valve,
		"header again":  "site,story\nNorth," + quoted + "\nsite,story\nSouth," + valve,
		"a broken line": "site,story\nNorth," + quoted + "\nSouth,\"A valve leaked;\nnobody was hurt.\"",
		"not doubled":   "site,story\nNorth,\"" + ladder + "\"\nSouth," + valve,
		"backslashes":   "site,story\nNorth," + fmt.Sprintf("%q", ladder) + "\nSouth," + valve,
		"empty columns": ",site,,story,,\n,North,," + quoted + ",,\n,South,," + valve + ",,\n",
	} {
		t.Run(name, func(t *testing.T) {
			mentions(t, strings.ToLower(from(ReadCSV(text)).expect(t, Choice{}, incidents...)), `column "story"`)
		})
	}
}

func TestQuotationMarksSwallowNoRows(t *testing.T) {
	for _, separator := range []string{",", "\t"} {
		for _, texts := range [][]string{
			{`The 5" pipe leaks`, `"Urgent" said the caller`, `He said "go"`, gate},
			{`"Never again said the tenant`, gate, `The pipe was the 6"`, gate},
			{`"Never again said the tenant`, gate, `The 6" pipe burst`, gate},
			{`A 6" pipe burst here`, `"Never again said the tenant`, gate},
		} {
			text := "id" + separator + "text\n"
			for i, each := range texts {
				text += fmt.Sprint(i, separator, each, "\n")
			}
			table, err := ReadCSV(text)
			if err != nil && separator == "," && texts[0][0] != 'T' {
				mentions(t, err, "line ", "quotation")
				continue
			}
			var got []string
			for _, row := range table.Rows {
				got = append(got, Cell(row, 1))
			}
			if !slices.Equal(got, texts) {
				t.Errorf("%q gave %q, %v", text, got, err)
			}
		}
	}
}

func TestRecordsAgreeWithTheStandardLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "b c", `"`, ",", "\n", " ", "é", ";"}
	for range 2000 {
		rows := make([][]string, 1+random.IntN(4))
		for i := range rows {
			rows[i] = make([]string, 2+random.IntN(3))
			for j := range rows[i] {
				for range random.IntN(5) {
					rows[i][j] += pieces[random.IntN(len(pieces))]
				}
			}
		}
		var text strings.Builder
		if err := csv.NewWriter(&text).WriteAll(rows); err != nil {
			t.Fatal(err)
		}
		var got [][]string
		for in := newRecords(text.String(), ','); in.next(); {
			got = append(got, slices.Clone(in.cells))
		}
		if !slices.EqualFunc(got, rows, slices.Equal) {
			t.Fatalf("%q gave %q", text.String(), got)
		}
	}
}

func TestHeaderOrNone(t *testing.T) {
	body := "\nT-2," + valve + "\nT-3," + gate
	for text, rows := range map[string]int{
		"T-1,The pump stopped twice." + body:                                                   3,
		"T-1,pump stopped" + body:                                                              3,
		"T-1, The pump stopped twice.\nT-2, It did not stop at all.":                           2,
		"When,The course was useful to me.\n3/4/2024 9:00 AM,Agree\n3/5/2024 9:10 AM,Disagree": 2,
		"Ana,the lift has been stuck since last Monday\nBen,the gate was left open":            2,
		"ticket,What went wrong here?" + body:                                                  2,
		"Q1,Please describe the fault." + body:                                                 2,
		"North,The pump stopped twice.\nSouth," + gate:                                         2,
		"fault,2023,2024\n" + gate + ",3,4\n" + valve + ",5,6":                                 2,
		"2024-03-04,it broke\n2024-03-05,it broke again":                                       2,
		"leak,it drips\nnoise,it hums\nleak,it drips on the floor":                             3,
		"comment\nWell, it broke again today.\nNo, it did not break.":                          2,
		"Well, it broke again today.\nNo, it did not break at all.":                            2,
		"What would you change here?\n" + gate + "\n" + valve:                                  2,
		"Where is my new card?\nHow do I top up here?\n" + gate:                                3,
	} {
		if table, err := ReadCSV(text); err != nil || len(table.Rows) != rows {
			t.Errorf("%q gave %q, %v", text, table.Rows, err)
		}
	}
}

func TestQualtrics(t *testing.T) {
	const head = "StartDate,Q1,Q2\nStart Date,What went well?,What did not?\n"
	const ids = `"{""ImportId"":""startDate""}","{""ImportId"":""QID1""}","{""ImportId"":""QID2""}"` + "\n"
	for _, text := range []string{head + ids, head} {
		from(ReadCSV(text+"2024-03-04,"+gate+","+valve)).expect(t, Choice{Text: []string{"Q1", "what did not?"}},
			"f:1 | "+gate+" | question=What went well? | StartDate=2024-03-04",
			"f:1 | "+valve+" | question=What did not? | StartDate=2024-03-04")
	}
}

func TestSurveyMonkey(t *testing.T) {
	text := "Respondent ID,Site,Which?,,Why?\n,Response,Bus,Car,Open-Ended Response\n7,North,,Car," + gate
	from(ReadCSV(text)).expect(t, Choice{}, "f:1 | "+gate+" | Respondent ID=7 | Site=North | Which? - Car=Car")
}

func TestWhatIsLeftOutOfCSVIsNamed(t *testing.T) {
	said := from(ReadCSV("Faults of March\n\nsite,story\nNorth,\nSouth,"+valve)).expect(t, Choice{},
		"f:2 | "+valve+" | site=South")
	mentions(t, said, "Faults of March", "1 row with no text (line 4)")
}

func TestFaultsOfCSVAreNamed(t *testing.T) {
	for want, text := range map[string]string{
		"line 3 has 3 values":         "site,story\nNorth,fine\nSouth,wet, cold\n",
		"line 3 has a quotation mark": "site,story\nNorth,fine\nSouth,\"wet\nEast,dry\n",
		"has no rows":                 "site,story\n",
	} {
		_, err := ReadCSV(text)
		mentions(t, err, want)
	}
}

func FuzzReadCSV(f *testing.F) {
	f.Add("Title\n\na;b\n1;\"two \"words\"\n")
	f.Add("id\ttext\n1\t\"a b\n2\tc 6\"\n")
	f.Add("Respondent ID,A,\n,Response,x\n1,<p>b c</p>,&amp;")
	f.Fuzz(func(t *testing.T, text string) {
		if table, err := ReadCSV(text); err == nil {
			checkReading(t, table)
		}
	})
}

func BenchmarkShortRows(b *testing.B) {
	var text strings.Builder
	text.WriteString("report,site,text\n")
	for i := range 300_000 {
		fmt.Fprintf(&text, "%d,site %d,\"%s %s Report, number %d.\"\n", i, i%50, gate, valve, i)
	}
	b.SetBytes(int64(text.Len()))
	for b.Loop() {
		table, err := ReadCSV(text.String())
		if err == nil {
			_, err = table.Documents("f", Choice{Doc: "report"})
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}
