package mail

import (
	"slices"
	"strings"
	"testing"

	"upwrite/analysis/corpus"
)

const head = "From: Ana Ruiz <Ana@example.org>\nSubject: Re: Lift\n"

// expect checks each paragraph after its sender, and returns what was left out.
func expect(t *testing.T, raw string, want ...string) (*corpus.Corpus, string) {
	t.Helper()
	var c *corpus.Corpus
	said := ""
	for _, text := range []string{raw, strings.ReplaceAll(raw, "\n", "\r\n")} {
		drafts, leftOut, err := Read("f", []byte(text), Options{})
		c, said = corpus.New(drafts), leftOut.String()
		var got []string
		for index, paragraph := range c.Paragraphs {
			got = append(got, c.Field(index, SenderField)+"|"+paragraph.Text)
		}
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
	return c, said
}

func TestEncodingsOfBodyAndHeaders(t *testing.T) {
	const from = "From: =?iso-8859-2?Q?Ren=E9e?= <r@example.org>\nTo: a@example.org, \"Holt, M\" <m@example.org>\n" +
		"Subject: =?utf-8?B?Q2Fmw6k=?=\nDate: Mon, 4 Mar 2024 23:30:00 -0800\n"
	for _, rest := range []string{
		"Content-Type: text/plain; charset=windows-1252\nContent-Transfer-Encoding: quoted-printable\n\n" +
			"It cost =805 in a=\nll.",
		"Content-Type: text/plain; charset=\"UTF-8\"\nContent-Transfer-Encoding: BASE64\n\nSXQgY29zdCDigqw1\nIGluIGFsbC4=\n",
		"Content-Type: text/plain; format=flowed; delsp=yes\n\nIt cost €5 in a \nll.",
		"Content-Type: text/html\n\n<style>p {}</style><p>It cost &euro;5 <b>in</b> all.",
	} {
		c, _ := expect(t, from+rest, "Renée|It cost €5 in all.")
		want := []corpus.Field{
			{
				Name: "sender", Value: "Renée"}, {Name: "address", Value: "r@example.org"},
			{Name: "to", Value: "a@example.org; Holt, M"},
			{Name: "subject", Value: "Café"}, {Name: "time", Value: "2024-03-04 23:30:00"},
		}
		if got := c.Fields(0); !slices.Equal(got, want) {
			t.Errorf("fields are %v", got)
		}
	}
}

func TestQuotedRepliesAreSetAside(t *testing.T) {
	const earlier = "From: Ben <b@example.org>\nSent: Monday, March 4, 2024 9:00 AM\nTo: Ana\nSubject: Lift\n\n" +
		"It is stuck."
	const page = "Content-Type: text/html\n\n<div>It is mended.</div>"
	for name, rest := range map[string]string{
		"marked": "\nIt is mended.\n\nOn Mon, 4 Mar 2024 at 09:00, Ben <b@example.org>\nwrote:\n\n> It is stuck.\n>\n" +
			">> Is it?",
		"above":   "\nAm 04.03.2024 um 09:00 schrieb Ben:\n> It is stuck.\n\nIt is mended.\n\n-- \nAna Ruiz\nStores",
		"a rule":  "\nIt is mended.\n\nSent from my iPhone\n\n -----Original Message-----\n" + earlier,
		"Outlook": "\nIt is mended.\n________________________________\n" + earlier,
		"bare":    "\nIt is mended.\n\n" + earlier,
		"Gmail": page + `<div class="gmail_quote"><div>On Monday Ben wrote:<br></div>` +
			`<blockquote class="gmail_quote"><p>It is stuck.</p><blockquote type="cite">Is it?</blockquote></blockquote></div>`,
		"Outlook's page": page + "<hr><div><b>From:</b> Ben<br><b>Sent:</b> Monday<br><b>To:</b> Ana</div><p>It is " +
			"stuck.</p>",
	} {
		t.Run(name, func(t *testing.T) {
			if _, said := expect(t, head+rest, "Ana Ruiz|It is mended."); !strings.Contains(said,
				"1 quoted reply (“It is stuck.") {
				t.Errorf("left out %s", said)
			}
		})
	}
	expect(t, head+"\n> Who?\nBen did.\n> How many?\n>50 of them.\n\nFrom: the stores, they came.",
		"Ana Ruiz|Ben did.", "Ana Ruiz|>50 of them.", "Ana Ruiz|From: the stores, they came.")
}

func TestWhatIsForwardedStaysUnderItsSender(t *testing.T) {
	const from = "From: Ana <a@example.org>\nSubject: Fwd: Lift\n"
	for _, rest := range []string{
		"\nSee this.\n\n---------- Forwarded message ---------\nFrom: Ben <b@example.org>\n" +
			"Date: Mon, Mar 4, 2024 at 9:00 AM\n\nIt is stuck.",
		"\nSee this.\n\nBegin forwarded message:\n\n> From: Ben <b@example.org>\n> Date: 4 March 2024\n>\n> It is stuck.",
		"Content-Type: multipart/mixed; boundary=b\n\n--b\n\nSee this.\n--b\nContent-Type: message/rfc822\n\n" +
			"From: Ben <b@example.org>\n\nIt is stuck.\n--b--",
	} {
		expect(t, from+rest, "Ana|See this.", "Ben|It is stuck.")
	}
}

func TestPartsAndAttachments(t *testing.T) {
	_, said := expect(t, head+"Content-Type: multipart/mixed; boundary=m\n\n--m\n"+
		"Content-Type: multipart/alternative; boundary=a\n\n"+
		"--a\nContent-Type: text/plain\n\nIt is mended.\n--a\nContent-Type: text/html\n\n<p>It is mended.</p>\n--a--\n"+
		"--m\nContent-Type: application/pdf; name=\"bill.pdf\"\nContent-Transfer-Encoding: base64\n\nAAAA\n--m--\n",
		"Ana Ruiz|It is mended.")
	if said != "1 attachment (“bill.pdf”)" {
		t.Errorf("left out %s", said)
	}
}

func TestMailbox(t *testing.T) {
	const mark = "From a@example.org Mon Mar  4 09:00:00 2024\n"
	c, said := expect(t, mark+head+"\nOne.\n\n>From here on.\n\nFrom there too.\n\n"+mark+head+"\n> Only this.\n\n"+
		mark+head+"\nCaf\xe9 time.\n\n"+mark+"From: b@example.org\nSubject: Lunch at one\n\n",
		"Ana Ruiz|One.", "Ana Ruiz|From here on.", "Ana Ruiz|From there too.", "b@example.org|Lunch at one")
	if c.Documents[1].Name != "f:4" || !strings.Contains(said, "no text (message 2)") ||
		!strings.Contains(said, "message 3, which needs --encoding") {
		t.Errorf("read %v, and left out %s", c.Documents, said)
	}
}

func TestOldLineEnds(t *testing.T) {
	expect(t, strings.ReplaceAll(head+"\nIt is mended.", "\n", "\r"), "Ana Ruiz|It is mended.")
}

func TestIs(t *testing.T) {
	for text, want := range map[string]bool{
		"Message-ID: <1@example.org>\n" + head + "\nText":      true,
		"From a@example.org Mon Mar  4 09:00:00 2024\n" + head: true,
		head + "\nA memo.\nReceived: Monday":                   false,
		"From the start it was late.\nNote: very late":         false,
	} {
		if Is([]byte(text)) != want {
			t.Errorf("Is(%q) is not %v", text, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte("From a 0:00\n" + head + "\na\n> b\n-- \nc\n-----Original Message-----\nFrom: d\n\ne"))
	f.Add([]byte("Subject: Fw: a\nContent-Type: multipart/alternative; boundary=a\n\n--a\nContent-Type: text/html\n\n" +
		"<blockquote type=cite>b</blockquote>\n--a\nContent-Type: text/plain; format=flowed\n\n" +
		"Begin forwarded message:\nFrom: c \n\nd\n--a--"))
	f.Fuzz(func(t *testing.T, data []byte) {
		drafts, _, _ := Read("f", data, Options{})
		for _, d := range drafts {
			if len(d.Texts) == 0 || slices.Contains(d.Texts, "") || d.ParagraphFields != nil &&
				len(d.ParagraphFields) != len(d.Texts) {
				t.Fatalf("%q gave %v", data, d)
			}
		}
	})
}
