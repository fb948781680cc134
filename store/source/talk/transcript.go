package talk

import (
	"regexp"
	"strings"
	"unicode"

	"upwrite/analysis/corpus"
	"upwrite/store/source/prose"
)

// sampleBytes is how much of a text is looked at to tell whether it is a conversation.
const sampleBytes = 32 << 10

// Transcript reads plain text as turns, if most of it is laid out as turns.
func Transcript(text string) (Conversation, bool) {
	if IsCaptions(text) {
		c, err := Captions(text)
		return c, err == nil
	}
	if _, ok := findCast(readLines(text[:min(len(text), sampleBytes)])); !ok {
		return Conversation{}, false
	}
	lines := readLines(text)
	cast, ok := findCast(lines)
	if !ok {
		return Conversation{}, false
	}
	return cast.conversation(lines), true
}

// TranscriptOf is Transcript for the paragraphs of a document, with \n for a line break inside one.
func TranscriptOf(paragraphs []string) (Conversation, bool) {
	size, count := 0, 0
	for count < len(paragraphs) && size < sampleBytes {
		size, count = size+len(paragraphs[count]), count+1
	}
	c, ok := Transcript(strings.Join(paragraphs[:count], "\n\n"))
	if !ok || count == len(paragraphs) {
		return c, ok
	}
	return Transcript(strings.Join(paragraphs, "\n\n"))
}

// line is a line that is not blank.
type line struct {
	label
	text  string
	first bool // of its block: a blank line stands above it
}

func readLines(text string) []line {
	var lines []line
	first := true
	for raw := range strings.Lines(text) {
		trimmed := strings.TrimSpace(raw)
		if trimmed != "" {
			lines = append(lines, line{label: readLabel(trimmed), text: trimmed, first: first})
		}
		first = trimmed == ""
	}
	return lines
}

// cast is who speaks in a text, and how the text says so.
type cast struct {
	style   style
	uses    map[string]int // of each label
	letters bool           // Q. and A. are turns, and not items of a list
	sure    bool           // it is a chat, in which any name will do
	settled bool           // it is known to be a conversation, so a label that recurs need not look like a name
	spaced  bool           // a blank line stands above most turns
}

// findCast reports whether lines are a conversation. None of 510 contracts and 60 stories passes
// its bars, whatever their signature blocks and headings.
func findCast(lines []line) (cast, bool) {
	styles := map[style]int{}
	c := cast{uses: map[string]int{}}
	questions, sure := 0, 0
	for _, l := range lines {
		styles[l.style]++
		if l.style == letter && l.speaker == "Q" {
			questions++
		}
		if l.sure && l.speaker != "" {
			sure++
		}
	}
	c.style, c.letters = colon, questions >= 2
	for _, other := range []style{heading, stamped} {
		if styles[other] > styles[c.style] || other == stamped && 2*sure > styles[c.style] {
			c.style = other
		}
	}
	c.sure = c.style == stamped && 2*sure > styles[stamped]
	labelled, spaced := 0, 0
	for _, l := range lines {
		if c.hasStyle(l) {
			c.uses[l.speaker]++
			labelled++
			if l.first {
				spaced++
			}
		}
	}
	c.spaced = 2*spaced > labelled
	c.settled = labelled > 0 && c.isConvincing(lines)
	return c, c.settled
}

func (c cast) hasStyle(l line) bool {
	// A transcript may give the time of some turns only.
	mixed := !c.sure && (c.style == colon && l.style == stamped || c.style == stamped && l.style == colon)
	return l.speaker != "" && (l.style == c.style || mixed || l.style == letter && c.letters)
}

// startsTurn reports whether a line's label is a speaker's.
func (c cast) startsTurn(l line) bool {
	switch {
	case !c.hasStyle(l):
		return false
	case c.sure:
		return !isLogLevel(l.speaker)
	case c.uses[l.speaker] > 1:
		const mostWords = 3 // "ana's iPad"
		return isName(l.speaker) ||
			c.settled && (l.first || !c.spaced) && countWords(l.speaker) <= mostWords && !isFormLabel(l.speaker)
	}
	// Somebody who speaks once is told from a wrapped line that holds a colon by standing where the others do.
	return isName(l.speaker) && (l.first || !c.spaced)
}

func isLogLevel(text string) bool { return text == strings.ToUpper(text) && isFormLabel(text) }

func (c cast) isConvincing(lines []line) bool {
	const (
		fewestTurns   = 3
		blocksPerTurn = 5  // at most: a long answer has several paragraphs
		linesPerTurn  = 15 // at most, where nothing marks paragraphs
		wordsPerTurn  = 3  // at least
	)
	var turns, recurring, timed, changes, others, blocks, words, roles int
	speaker, speaks := "", map[string]bool{}
	for _, l := range lines {
		if l.first {
			blocks++
		}
		speech := l.text
		switch {
		case c.startsTurn(l):
			turns++
			recurring += count(c.uses[l.speaker] > 1)
			roles += count(isRole(l.speaker))
			timed += count(l.time != "")
			changes += count(l.speaker != speaker)
			speaker, speech = l.speaker, l.rest
		case l.style == timeOnly:
			continue
		case l.style == stamped && c.style == stamped, speaker != "" && c.hasStyle(l) && isFormLabel(l.speaker):
			others++
		}
		if speaker != "" {
			words += countWords(speech)
			speaks[speaker] = speaks[speaker] || strings.ContainsFunc(speech, unicode.IsLetter)
		}
	}
	if c.sure {
		return turns > others && turns*linesPerTurn >= len(lines)
	}
	for speaker, says := range speaks {
		if !says && c.uses[speaker] > 1 {
			return false // a field of a form, which holds dates or numbers
		}
	}
	// An interviewer may say little in a long interview, or the file may be a short excerpt.
	if roles > 0 && changes >= 2 && 4*roles >= turns && turns*linesPerTurn >= blocks && others < turns {
		return words >= wordsPerTurn*turns
	}
	dense := turns*blocksPerTurn >= blocks && (blocks > turns/2 || turns*linesPerTurn >= len(lines))
	exchanges := changes >= fewestTurns && 2*recurring >= turns || timed == turns && (recurring > 0 || c.style == colon)
	return turns >= fewestTurns-count(timed == turns) && exchanges && dense && 3*others < turns &&
		words >= wordsPerTurn*turns
}

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

// countWords counts a character of an unspaced script as a word.
func countWords(text string) int {
	words, inWord := 0, false
	for _, r := range text {
		space := unicode.IsSpace(r)
		words += count(!space && !inWord || corpus.Unspaced(r))
		inWord = !space
	}
	return words
}

// placeholder is what WhatsApp leaves of a picture or of a message that was taken back.
var placeholder = regexp.MustCompile(`^(?:<(?:Media|Medien|Médias|Multimedia|Mídia) [^<>]+>|<attached: [^<>]+>|` +
	`(?:image|video|audio|sticker|GIF|document) omitted|(?:This message was deleted|You deleted this message)\.?|null|` +
	`Messages and calls are end-to-end encrypted\..*)$`)

func (c cast) conversation(lines []line) Conversation {
	var (
		talk    Conversation
		turn    Turn // at first, what stands above the first turn
		speech  strings.Builder
		pending string // a time on a line of its own
	)
	finish := func() {
		turn.Paragraphs = strings.Split(speech.String(), "\n\n")
		if turn.Speaker == "" && !c.spaced {
			turn.Paragraphs = prose.Paragraphs(speech.String())
		}
		talk.Turns = append(talk.Turns, turn)
		speech.Reset()
	}
	for _, l := range lines {
		switch {
		case c.sure && l.style == stamped && (l.speaker == "" || placeholder.MatchString(l.rest)):
			talk.LeftOut.AddText(Notice, l.rest)
		case c.startsTurn(l):
			finish()
			turn = Turn{Speaker: l.speaker, Time: l.time}
			if l.time == "" {
				turn.Time = pending
			}
			speech.WriteString(strings.TrimSuffix(l.rest, "<This message was edited>"))
			pending = ""
		case l.style == timeOnly && !c.sure && l.first:
			pending = l.time
		case l.first:
			speech.WriteString("\n\n" + l.text)
		default:
			speech.WriteString("\n" + l.text)
		}
	}
	finish()
	talk.assumed = settleTimes(talk.Turns)
	return talk
}
