package talk

import (
	"slices"
	"strings"
	"testing"

	"upwrite/analysis/corpus"
)

// show spells each paragraph after its speaker and its time.
func show(c Conversation) []string {
	draft := c.Draft("f", corpus.ByParagraph)
	var lines []string
	for i, text := range draft.Texts {
		line := ""
		for _, field := range draft.FieldsOf(i) {
			line += field.Value + "|"
		}
		lines = append(lines, line+text)
	}
	return lines
}

func expect(t *testing.T, text string, want ...string) Conversation {
	t.Helper()
	c, ok := Transcript(text)
	if got := show(c); !ok || !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
	return c
}

var speech = strings.NewReplacer("$1", "How did it start?", "$2", "With one thing: the rota.", "$3",
	"And what came next?")

func TestTurnsWithNames(t *testing.T) {
	for name, text := range map[string]string{
		"spaced":        "Ana Ruiz: $1\n\nP2: $2\n\nAna Ruiz: $3",
		"line by line":  "Ana Ruiz: $1\nP2:\t$2\nAna Ruiz: $3",
		"wrapped":       "Ana Ruiz: How did\nit start?\n\nP2: With\none thing: the rota.\n\nAna Ruiz: $3",
		"names above":   "Ana Ruiz:\n$1\n\nP2:\n\n$2\n\nAna Ruiz:\n$3",
		"no-break gaps": "Ana\u00a0Ruiz\u00a0: $1\nP2\u00a0: $2\nAna Ruiz : $3",
	} {
		t.Run(name, func(t *testing.T) {
			expect(t, speech.Replace(text), "Ana Ruiz|How did it start?", "P2|With one thing: the rota.",
				"Ana Ruiz|And what came next?")
		})
	}
}

func TestTurnsWithTimes(t *testing.T) {
	for name, text := range map[string]string{
		"before":     "[00:00:03] Ana: $1\n[00:01:10] Speaker 2: $2\n[01:00:00] Ana: $3",
		"bracketed":  "Ana (00:00:03):\n$1\n\nSpeaker 2 (00:01:10):\n$2\n\nAna [01:00:00]: $3",
		"after":      "Ana: (00:00:03) $1\n\nSpeaker 2: [00:01:10] $2\n\nAna: (01:00:00) $3",
		"headings":   "Ana  0:00:03\n$1\n\nSpeaker 2   0:01:10\n$2\n\nAna  1:00:00\n$3",
		"time first": "00:00:03 Ana\n$1\n00:01:10 Speaker 2\n$2\n01:00:00 Ana\n$3",
		"saved Zoom": "[Ana] 00:00:03\n$1\n\n[Speaker 2] 00:01:10\n$2\n\n[Ana] 01:00:00\n$3",
		"own lines":  "00:00:03\nAna: $1\n\n00:01:10\nSpeaker 2: $2\n\n01:00:00\nAna: $3",
		"f4":         "Ana: $1 #00:00:03-4#\n\nSpeaker 2: $2 #00:01:10-0#\n\nAna: $3 #01:00:00-9#",
		"Zoom chat": "00:00:03 From Ana to Everyone:\n\t$1\n00:01:10 From  Speaker 2  to  Ana(Direct Message):\n\t$2\n" +
			"01:00:00\t From  Ana : $3",
		"Teams in Word": "0:0:3.0 --> 0:0:5.10\nAna\n$1\n\n0:1:10.0 --> 0:1:12.0\nSpeaker 2\n$2\n\n" +
			"1:0:0.0 --> 1:0:2.0\nAna\n$3",
		"SubRip": "1\n00:00:03,000 --> 00:00:05,000\nAna: <i>How did\nit start?</i>\n2\n00:01:10,000 --> 00:01:11,000\n" +
			"{\\an8}Speaker 2: With one\n\n3\n00:01:11,000 --> 00:01:12,000\nthing: the rota.\n\n\n4\n" +
			"01:00:00,000 --> 01:00:01,000\nAna: $3",
		"WebVTT": "WEBVTT - a title\nKind: captions\n\nSTYLE\n::cue { color: red }\n\nNOTE check this\nlater\n\nab/1-0\n" +
			"00:03.000 --> 00:05.000 align:start\n<v.loud Ana>How did <00:04.000><c>it</c> start?</v>\n\nab/2-0\n" +
			"01:10.000 --> 01:12.000\n<v Speaker 2>$2\n\n01:00:00.000 --> 01:00:01.000\n<v Ana>And&nbsp;what came next?",
	} {
		t.Run(name, func(t *testing.T) {
			expect(t, speech.Replace(text), "Ana|00:00:03|How did it start?",
				"Speaker 2|00:01:10|With one thing: the rota.",
				"Ana|01:00:00|And what came next?")
		})
	}
}

func TestAPreambleAndLongAnswers(t *testing.T) {
	c, ok := TranscriptOf([]string{"Interview 4", "Date: 3 March", "Q. Where were you then?", "A. At the north gate.",
		"It was shut at the time.", "THE COURT: Please speak up now.", "Q. Who shut it, then?", "A. I do not know."})
	want := []string{"Interview 4", "Date: 3 March", "Q|Where were you then?", "A|At the north gate.",
		"A|It was shut at the time.", "THE COURT|Please speak up now.", "Q|Who shut it, then?", "A|I do not know."}
	if got := show(c); !ok || !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	expect(t, "张三：你好吗？\n李四：我很好。\n张三：那就好。", "张三|你好吗？", "李四|我很好。", "张三|那就好。")
}

func TestRolesAndOddNames(t *testing.T) {
	expect(t, "interviewer: How did it start?\n\nAna: With the new rota.", "interviewer|How did it start?",
		"Ana|With the new rota.")
	expect(t, strings.Repeat("Ana: One two three.\nben's iPad: Four five six.\nCy: Seven eight nine.\n", 2),
		slices.Repeat([]string{"Ana|One two three.", "ben's iPad|Four five six.", "Cy|Seven eight nine."}, 2)...)
}

func TestChats(t *testing.T) {
	want := []string{"mum ❤|2024-03-13 21:05|Two things Note: this one", "+44 7700 900123|2024-03-14 00:10|ok"}
	for _, text := range []string{
		"13/03/2024, 21:00 - Ana added you\n13/03/2024, 21:05 - mum ❤: Two things\nNote: this one\n" +
			"13/03/2024, 21:06 - mum ❤: <Media omitted>\n14/03/2024, 00:10 - +44 7700 900123: ok",
		"[3/13/24, 9:05\u202fPM] mum ❤: Two things\nNote: this one\n\u200e[3/13/24, 9:06 PM] mum ❤: \u200eimage omitted\n" +
			"[3/14/24, 12:10 AM] \u202a+44 7700 900123\u202c: ok",
	} {
		if c := expect(t, text, want...); len(c.LeftOut) != 1 {
			t.Errorf("left out %v", c.LeftOut)
		}
	}
	c := expect(t, "03/04/2024, 09:00 - Ana: Hello", "Ana|03/04/2024, 09:00|Hello")
	if !strings.Contains(c.Note(), "day or the month") {
		t.Errorf("nothing is said of the dates: %s", c.Note())
	}
	expect(t, "[09:00] <ana> hello\n[09:01] <@ben> ana: hi", "ana|09:00|hello", "ben|09:01|ana: hi")
}

func TestCaptionsWithoutNames(t *testing.T) {
	expect(t, "WEBVTT\n\n00:00.000 --> 00:02.000\n \nso we began\n\n00:02.000 --> 00:02.010\nso we began\n \n\n"+
		"00:02.010 --> 00:04.000\nso we began\nwith the pump\n\n00:09.000 --> 00:10.000\nwith the pump\nand then 3 < 4",
		"00:00:00|so we began with the pump", "00:00:09|and then 3 < 4")
	expect(t, "1\n00:00:01,000 --> 00:00:02,000\n- Which year?\n- I forget.\n\n2\n00:00:02,000 --> 00:00:03,000\n1984",
		"00:00:01|Which year?", "00:00:01|I forget.", "00:00:02|1984")
}

func TestWhatIsNoConversation(t *testing.T) {
	clause := "The Tenant shall pay the rent on the first day of each month.\n\n"
	for name, text := range map[string]string{
		"signatures": strings.Repeat(clause, 30) +
			strings.Repeat("LANDLORD: Acme Holdings of Leeds\n\nTENANT: Ben Okoro of York\n\n", 2),
		"a form": strings.Repeat("Name: Ana Maria Ruiz\nIncident: The ladder slipped away.\n"+
			"Reported by: Ben of the stores\n\n", 5),
		"in German": strings.Repeat("Datum: 04.03.2024\nHergang: Die Leiter ist an der Wand weggerutscht.\n\n", 5),
		"a log": strings.Repeat("2024-03-04 10:00:00 INFO: valve opened on time\n"+
			"2024-03-04 10:00:01 sshd: session opened for ana\n", 5),
		"levels":     strings.Repeat("03/04/2024 10:00:00 - ERROR: the valve did not open\n", 5),
		"a glossary": "Rent: what is paid each month.\n\nTerm: how long the lease runs.\n\nPremises: the place that is let.",
		"a list": "A. The first of the recitals.\n\nB. The second of them.\n\nA. The first of the terms.\n\n" +
			"A. Yet another one.",
		"an agenda": "09:00 Welcome\nA word from the chair of the board.\n10:00 Budget\nThe figures for the coming year.",
	} {
		if c, ok := Transcript(text); ok {
			t.Errorf("%s was read as %q", name, show(c))
		}
	}
}

func FuzzTranscript(f *testing.F) {
	f.Add("Ana (0:01): a b c\n\nBen: d e f #00:00:01-2#\n\nAna: g h i")
	f.Add("[3/13/24, 9:05 PM] a: b\n1.2.24, 10:00 - c: d")
	f.Add("WEBVTT\n\nNOTE x\n\n00:01.000 --> 00:02.000\n<v A>b\n- C: d")
	f.Fuzz(func(t *testing.T, text string) {
		transcript, _ := Transcript(text)
		captions, _ := Captions(text)
		for _, c := range []Conversation{transcript, captions} {
			draft := c.Draft("f", corpus.ByParagraph)
			if len(draft.Texts) != len(draft.ParagraphFields) || slices.Contains(draft.Texts, "") {
				t.Fatalf("%q gave %v", text, draft)
			}
		}
	})
}
