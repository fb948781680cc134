package mail

import (
	netmail "net/mail"
	"regexp"
	"slices"
	"strings"
	"time"

	"upwrite/analysis/corpus"
	"upwrite/store/source/prose"
)

const signatureMark = "-- "

var (
	replyPrefix   = regexp.MustCompile(`(?i)^(?:\[[^\]]*\]\s*)?(?:re|aw|sv|antw|odp|回复|答复)\s?[:：]`)
	forwardPrefix = regexp.MustCompile(`(?i)^(?:\[[^\]]*\]\s*)?(?:fwd?|wg|tr|rv|enc|doorst|转发)\s?[:：]`)

	// What mail programs put above an earlier message that they copy without marks.
	originalRule = regexp.MustCompile(`(?i)^(?:[-_]{2,} ?(?:original message|ursprüngliche nachricht|message d'origine|` +
		`mensaje original|messaggio originale|oorspronkelijk bericht|原始邮件) ?[-_]{2,}|_{20,})$`)
	forwardRule = regexp.MustCompile(`(?i)^(?:-{2,} ?(?:forwarded (?:message|by .*)|weitergeleitete nachricht|` +
		`message transféré|mensaje reenviado) ?-*|begin forwarded message:)$`)
	fromLine = regexp.MustCompile(`^\*?(?:From|Von|De|Da|Van|Från|Fra|Od|От|发件人|差出人) ?[:：]\*?\s*(\S.*)`)
	timeLine = regexp.MustCompile(`^\*?(?:Sent|Date|Gesendet|Datum|Envoyé|Enviado(?: el)?|Fecha|Inviato|` +
		`Verzonden|发送时间) ?[:：]\*?\s*(.*)`)
	headerLine = regexp.MustCompile(`^\*?\p{L}[\p{L} -]{0,14}[:：]`)
	wroteLine  = regexp.MustCompile(`(?i)(?:wrote|writes|schrieb|a écrit|escribió|escreveu|ha scritto|` +
		`schreef|skrev|写道|пишет)[^:：]{0,80}[:：]$`)
	attributionStart = regexp.MustCompile(`^(?:On|Am|Le|El|Em|Il|Op|Den) .*\d:\d\d`)
	sentFrom         = regexp.MustCompile(`^(?:Sent from my [\w ]{3,30}|Get Outlook for \w+(?: ?<[^<>]*>)?)\.?$`)
)

func isReply(subject string) bool   { return replyPrefix.MatchString(subject) }
func isForward(subject string) bool { return forwardPrefix.MatchString(subject) }

// ownWords finds the paragraphs of a body, without the messages that it quotes. One that it forwards
// is in no other message, so it stays, under its own sender. Marked says that blank lines alone part paragraphs.
func (r reader) ownWords(text string, marked, forward bool) []passage {
	lines := strings.Split(text, "\n")
	if forward {
		// Apple Mail marks what it forwards as it marks a quotation.
		for i, line := range lines {
			lines[i] = strings.TrimPrefix(strings.TrimPrefix(line, ">"), " ")
		}
	}
	var passages []passage
	for fields := []corpus.Field(nil); ; {
		earlier := findCopy(lines)
		body := strings.Join(r.withoutSignature(r.withoutQuotations(lines[:earlier.start])), "\n")
		p := passage{fields: fields}
		if marked {
			p.texts = prose.Finish(strings.Split(body, "\n\n"), r.Unit)
		} else {
			p.texts = prose.Split(body, r.Unit)
		}
		passages, lines = append(passages, p), lines[earlier.end:]
		if !forward && !earlier.forwarded || len(lines) == 0 {
			r.leftOut.AddText(quotedReply, strings.Join(lines, " "))
			return passages
		}
		forward = true
		sender, address := r.person(earlier.from)
		fields = filledFields(
			corpus.Field{Name: SenderField, Value: sender}, corpus.Field{Name: AddressField, Value: address},
			corpus.Field{Name: TimeField, Value: copiedTime(earlier.time)},
		)
	}
}

// copied is the lines that head an earlier message which follows them without marks.
type copied struct {
	start, end int // both the number of lines, if there are none
	from, time string
	forwarded  bool
}

func findCopy(lines []string) copied {
	for i, raw := range lines {
		line := strings.TrimSpace(raw)
		if line == "" || len(line) > longestHeading {
			continue
		}
		isRule := strings.ContainsAny(line[:1], "-_B") &&
			(originalRule.MatchString(line) || forwardRule.MatchString(line))
		isFrom := strings.ContainsAny(line, ":：") && fromLine.MatchString(line)
		if !isRule && !isFrom {
			continue
		}
		c := copied{start: i, forwarded: forwardRule.MatchString(line)}
		headers := c.readHeaders(lines, i+count(isRule))
		// A bare rule may be the writer's own, and so may a line that starts with "From:".
		if isRule && line[0] != '_' || headers >= 3 && c.from != "" && c.time != "" {
			return c
		}
	}
	return copied{start: len(lines), end: len(lines)}
}

// longestHeading is in bytes. A longer line is prose, and is spared the patterns.
const longestHeading = 200

// readHeaders reads the block of copied headers at or below a line, and counts them.
func (c *copied) readHeaders(lines []string, from int) (headers int) {
	const most = 12
	c.end = from
	for i := from; i < min(len(lines), from+2*most); i++ {
		line := strings.TrimSpace(lines[i])
		switch {
		case line == "" && headers > 1:
			return headers
		case line == "":
			continue
		case !headerLine.MatchString(line):
			return headers
		}
		if found := fromLine.FindStringSubmatch(line); found != nil {
			c.from = found[1]
		}
		if found := timeLine.FindStringSubmatch(line); found != nil {
			c.time = found[1]
		}
		headers, c.end = headers+1, i+1
	}
	return headers
}

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

// copiedTime reads a date as mail programs copy it in English. Any other stays as it is.
func copiedTime(text string) string {
	text = corpus.Clean(text)
	if when, err := netmail.ParseDate(text); err == nil {
		return when.Format(time.DateTime)
	}
	for _, layout := range []string{
		"Monday, January 2, 2006 3:04 PM", "Monday, January 2, 2006 3:04:05 PM", "2 January 2006 15:04",
		"Mon, Jan 2, 2006 at 3:04 PM", "Mon, 2 Jan 2006 at 15:04",
	} {
		if when, err := time.Parse(layout, text); err == nil {
			return when.Format(time.DateTime)
		}
	}
	return text
}

// isQuoted tells "> The lift" from ">50 people".
func isQuoted(line string) bool {
	rest, ok := strings.CutPrefix(strings.TrimLeft(line, " "), ">")
	return ok && (rest == "" || !strings.ContainsAny(rest[:1], "0123456789=$"))
}

// withoutQuotations drops the lines marked with >, and the line that says who wrote them. Answers between them stay.
func (r reader) withoutQuotations(lines []string) []string {
	var kept []string
	for i := 0; i < len(lines); {
		if !isQuoted(lines[i]) {
			kept, i = append(kept, lines[i]), i+1
			continue
		}
		var quoted strings.Builder
		for ; i < len(lines) && (isQuoted(lines[i]) || strings.TrimSpace(lines[i]) == ""); i++ {
			quoted.WriteString(strings.TrimLeft(lines[i], "> ") + " ")
		}
		r.leftOut.AddText(quotedReply, quoted.String())
		kept = append(withoutAttribution(kept), "")
	}
	return kept
}

// withoutAttribution drops a last line like "On 4 March, Mira Holt wrote:", which may have been wrapped.
func withoutAttribution(lines []string) []string {
	for len(lines) > 0 && strings.TrimSpace(lines[len(lines)-1]) == "" {
		lines = lines[:len(lines)-1]
	}
	last := len(lines) - 1
	if last < 0 {
		return nil
	}
	line := strings.TrimSpace(lines[last])
	if last > 0 && attributionStart.MatchString(lines[last-1]) && !attributionStart.MatchString(line) {
		last--
		line = lines[last] + " " + line
	}
	isDated := strings.Contains(line, "@") && strings.HasSuffix(line, ">:")
	if len(line) <= longestHeading && (wroteLine.MatchString(line) || isDated) {
		return lines[:last]
	}
	return lines
}

// withoutSignature drops a short block under "-- ", and the line that a phone adds.
func (r reader) withoutSignature(lines []string) []string {
	const longest = 15 // lines; more is text under a rule
	for i := len(lines) - 1; i >= max(0, len(lines)-longest); i-- {
		line := strings.TrimSpace(lines[i])
		if line == strings.TrimSpace(signatureMark) && lines[i] != line {
			r.leftOut.AddText(signature, strings.Join(lines[i+1:], " "))
			return lines[:i]
		}
		if (strings.HasPrefix(line, "Sent ") || strings.HasPrefix(line, "Get ")) && sentFrom.MatchString(line) {
			r.leftOut.AddText(signature, line)
			lines = slices.Delete(lines, i, i+1)
		}
	}
	return lines
}
