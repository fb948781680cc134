package talk

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"upwrite/analysis/corpus"
)

// style is a way of saying who speaks.
type style int

const (
	unlabelled style = iota
	colon            // Ana: …   Ana (00:01:02): …
	stamped          // [00:01:02] Ana: …   04/03/2024, 09:00 - Ana: …   09:00 <ana> …
	heading          // Ana  0:03   [Ana] 10:01:02   00:01:02 Ana   on a line above the speech
	letter           // Q. …   A. …
	timeOnly         // 00:05:00   on a line of its own
)

// label is how a line starts.
type label struct {
	style         style
	speaker, time string
	rest          string
	sure          bool // nothing but a chat is written so
}

const (
	clock = `\d{1,2}:\d{1,2}(?::\d{1,2})?(?:[.,]\d{1,3})?(?:\s?[AaPp]\.?\s?[Mm]\b\.?)?`
	date  = `\d{1,4}[./-]\s?\d{1,2}[./-]\s?\d{1,4}\.?`
	stamp = `(?:` + date + `,?\s(?:at\s|à\s|um\s)?)?` + clock
	// longestLabel is in bytes, and leaves room for a date, a time and a long name.
	longestLabel = 120
)

var (
	leadingStamp = regexp.MustCompile(`^[\[(#]?(` + stamp + `)(?:-\d)?(?:\s?(?:-->|-|–)\s?` + clock +
		`)?[\])#]?(\s[-–]\s|\s+|$)`)
	namedStamp = regexp.MustCompile(`^\[?([^:\[\]()]+?)\]?(?:\s[-–—|]\s|,?\s+|\s*[\[(])(` + stamp +
		`)[\])]?(?:\s*:\s*|\s*$)`)
	closingStamp = regexp.MustCompile(`\s*#(\d\d:\d\d:\d\d)-\d#$`) // as f4 writes
	nickname     = regexp.MustCompile(`^<[@+ ]?([^<>\s]+)>\s`)
	zoomChat     = regexp.MustCompile(`^From\s+(.+?)(?:\s+[Tt]o\s+.+)?$`)
)

// Phones put invisible marks of direction, and narrow spaces, around names and times.
var invisibles = strings.NewReplacer("\u200e", "", "\u200f", "", "\u202a", "", "\u202c", "", "\u202f", " ",
	"\u00a0", " ")

// readLabel finds how a line that has no space around it starts. Whether it is really a turn depends
// on the rest of the file.
func readLabel(line string) label {
	head := line[:min(len(line), longestLabel)]
	if !strings.Contains(head, ":") && !strings.Contains(head, "：") {
		return letterLabel(line)
	}
	line = invisibles.Replace(line)
	head = line[:min(len(line), longestLabel)]
	if at := strings.IndexByte(head, ':'); at > 0 && isDigit(head[at-1]) {
		if found := leadingStamp.FindStringSubmatch(head); found != nil {
			return afterStamp(found[1], strings.TrimSpace(line[len(found[0]):]), strings.HasPrefix(line, "["), found[2])
		}
		if found := namedStamp.FindStringSubmatch(head); found != nil {
			l := label{style: heading, speaker: corpus.Clean(found[1]), time: found[2], rest: line[len(found[0]):]}
			if strings.HasSuffix(strings.TrimSpace(found[0]), ":") {
				l.style = colon
			}
			return l
		}
	}
	speaker, rest, ok := cutName(line)
	if !ok {
		return letterLabel(line)
	}
	l := label{style: colon, speaker: speaker, rest: rest}
	// A time in brackets is a stamp; a bare one may be what was said.
	if found := leadingStamp.FindStringSubmatch(rest[:min(len(rest), longestLabel)]); found != nil &&
		!isDigit(rest[0]) {
		l.time, l.rest = found[1], rest[len(found[0]):]
	}
	if l.time == "" && strings.HasSuffix(rest, "#") {
		if found := closingStamp.FindStringSubmatch(rest); found != nil {
			l.time, l.rest = found[1], strings.TrimSuffix(rest, found[0])
		}
	}
	return l
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func letterLabel(line string) label {
	if len(line) > 3 && (line[0] == 'Q' || line[0] == 'A') && line[1] == '.' && (line[2] == ' ' || line[2] == '\t') {
		return label{style: letter, speaker: line[:1], rest: line[3:]}
	}
	return label{}
}

// afterStamp reads the rest of a line that starts with a time.
func afterStamp(time, rest string, bracketed bool, gap string) label {
	l := label{style: stamped, time: time, rest: rest}
	l.sure = strings.ContainsAny(time[:min(len(time), 5)], "/.") && (bracketed || strings.ContainsAny(gap, "-–"))
	if rest == "" {
		l.style = timeOnly
	} else if found := nickname.FindStringSubmatch(rest[:min(len(rest), longestLabel)]); found != nil {
		l.speaker, l.rest, l.sure = found[1], rest[len(found[0]):], true
	} else if speaker, speech, ok := cutName(rest); ok {
		l.speaker, l.rest = strings.TrimPrefix(speaker, "~ "), speech
		if found := zoomChat.FindStringSubmatch(speaker); found != nil {
			l.speaker, l.sure = found[1], true
		}
	} else if !l.sure && isName(rest) {
		l.style, l.speaker, l.rest = heading, corpus.Clean(rest), ""
	}
	return l
}

// cutName parts "Ana: Yes." at its colon, which has a space after it unless it is a wide one.
func cutName(line string) (speaker, rest string, ok bool) {
	at := strings.IndexAny(line[:min(len(line), longestLabel)], ":：")
	if at <= 0 {
		return "", "", false
	}
	mark, size := utf8.DecodeRuneInString(line[at:])
	rest = line[at+size:]
	next, _ := utf8.DecodeRuneInString(rest)
	speaker = strings.Trim(corpus.Clean(line[:at]), "*_")
	ok = speaker != "" && (rest == "" || mark != ':' || unicode.IsSpace(next) || corpus.Unspaced(next))
	return speaker, strings.TrimSpace(rest), ok
}

// isName knows a person or a role: Ana Ruiz, DR. OKORO, Jan van Dam, Speaker 2, P3 (nurse), 张三.
func isName(text string) bool {
	const mostWords, mostUnspaced = 5, 8
	name, _, _ := strings.Cut(text, " (")
	if isRole(name) {
		return true
	}
	words := strings.Fields(name)
	if len(words) == 0 || len(words) > mostWords || strings.ContainsAny(name, `!?;"“”()[]{}<>=|/\。，`) ||
		isFormLabel(name) {
		return false
	}
	if strings.ContainsFunc(name, corpus.Unspaced) {
		return utf8.RuneCountInString(name) <= mostUnspaced
	}
	for i, word := range words {
		first, _ := utf8.DecodeRuneInString(word)
		capital := unicode.IsLetter(first) && !unicode.IsLower(first)
		inner := i > 0 && (unicode.IsDigit(first) || first == '#' || i+1 < len(words) &&
			slices.Contains(particles, word))
		if !capital && !inner {
			return false
		}
	}
	return true
}

// isRole knows the parts that people take in a recorded conversation, with any number: "Participant 2".
func isRole(text string) bool {
	return slices.Contains(roles, strings.ToLower(strings.TrimRight(text, "0123456789 _")))
}

var roles = strings.Fields("agent caller facilitator interviewee interviewer moderator participant respondent speaker")

var particles = strings.Fields("al bin da das de del della den der di dos du el la le ten ter van von y")

// formLabels start the lines of letters, forms, minutes and logs, which are not turns however often they recur.
var formLabels = func() map[string]bool {
	labels := map[string]bool{}
	for word := range strings.FieldsSeq(`
		abstract action actions address age agenda amount attendees attention attn by category cause cc comment comments
		critical date dated debug decision definition department description details diagnosis duration e-mail email err
		error example exception facsimile fatal fax figure findings from gender id incident info injury input issue its
		keywords location method methods name nb note notes notice number outcome output participants phone place
		present priority problem ps re recommendation ref reference resolution result results sent severity signature
		site solution source status step subject summary table tel telephone time tip title to topic total trace
		type url version warn warning`) {
		labels[word] = true
	}
	return labels
}()

// isFormLabel goes by the chief word, as in "Start Date", "Step 2" and "Date of Birth".
func isFormLabel(text string) bool {
	text = strings.ToLower(strings.TrimRight(text, "0123456789.# "))
	last := text[strings.LastIndexByte(text, ' ')+1:]
	first, _, _ := strings.Cut(text, " ")
	return formLabels[last] || formLabels[first] && strings.Contains(text, " of ")
}
