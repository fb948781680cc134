package talk

import (
	"errors"
	"fmt"
	"html"
	"regexp"
	"strconv"
	"strings"
	"time"

	"upwrite/analysis/corpus"
	"upwrite/store/source/omit"
	"upwrite/store/source/prose"
)

const offset = `(?:(\d{1,4}):)?(\d{1,2}):(\d{1,2})(?:[.,](\d{1,3}))?`

var (
	// timing is the line that starts a cue in WebVTT and SubRip, or with a comma in SubViewer.
	timing = regexp.MustCompile(`^` + offset + `(?:\s*-->\s*|,)` + offset + `(?:\s|$)`)
	voice  = regexp.MustCompile(`<v(?:\.[^\s<>]*)?\s+([^<>]*)>`)
	// styling is the tags of WebVTT and SubRip, the reading above a ruby text, and the times of single words.
	styling = regexp.MustCompile(`<rt>[^<]*|(?i:</?(?:[biucv]|lang|ruby|rt|font)(?:[.\s][^<>]*)?>)|<[\d:.]+>|\{\\[^{}]*\}`)

	captionNote = omit.Kind{One: "note among the captions", Many: "notes among the captions"}
	errNoCues   = errors.New("holds no captions: no line gives a time, such as 00:00:01.000 --> 00:00:04.000")
)

// IsCaptions reports whether a text starts as captions do.
func IsCaptions(text string) bool {
	const enough = 200 // bytes
	head := strings.TrimSpace(text[:min(len(text), enough)])
	first, rest, _ := strings.Cut(head, "\n")
	if _, err := strconv.Atoi(strings.TrimSpace(first)); err == nil {
		head = strings.TrimSpace(rest)
	}
	return strings.HasPrefix(first, "WEBVTT") || strings.Contains(head, "-->") && timing.MatchString(head)
}

// cue is text that is shown for a time.
type cue struct {
	start, end time.Duration
	lines      []string
}

// Captions reads WebVTT, SubRip or SubViewer. A cue ends where the screen was full, so cues are
// joined into sentences, and a named speaker's sentences into turns.
func Captions(text string) (Conversation, error) {
	var c Conversation
	cues := readCues(text, &c.LeftOut)
	if cues == nil {
		return c, errNoCues
	}
	pieces := speechOf(cues)
	var lines []string
	words := 0
	for i, p := range pieces {
		if len(lines) == 0 {
			c.Turns = append(c.Turns, Turn{Speaker: p.speaker, Time: clockTime(p.start)})
		}
		lines, words = append(lines, p.text), words+countWords(p.text)
		if i+1 == len(pieces) || endsParagraph(p, pieces[i+1], words) {
			c.Turns[len(c.Turns)-1].Paragraphs = []string{prose.Joiner{}.Join(lines)}
			lines, words = nil, 0
		}
	}
	return c, nil
}

func clockTime(d time.Duration) string {
	seconds := int(d.Seconds())
	return fmt.Sprintf("%02d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
}

// readCues goes by the lines of times, since files as people save them lose and gain blank lines.
func readCues(text string, leftOut *omit.List) []cue {
	var cues []cue
	lines := strings.Split(text, "\n")
	timings := make([][]string, len(lines)+2) // room to look ahead
	for i, line := range lines {
		line = strings.TrimSpace(line)
		if line != "" && isDigit(line[0]) && strings.Contains(line, ":") {
			timings[i] = timing.FindStringSubmatch(line)
		}
	}
	isTiming := func(i int) bool { return timings[i] != nil }
	afterBlank, aside := true, false
	for i, raw := range lines {
		line := strings.TrimSpace(raw)
		keyword, comment, _ := strings.Cut(line, " ")
		_, notNumber := strconv.Atoi(line)
		switch {
		case line == "":
			aside = false
		case isTiming(i):
			part := timings[i]
			cues, aside = append(cues, cue{start: duration(part[1:5]), end: duration(part[5:9])}), false
		case aside:
		case afterBlank && keyword == "NOTE":
			leftOut.Add(captionNote, omit.Excerpt(comment))
			aside = true
		case afterBlank && (line == "STYLE" || line == "REGION"), cues == nil:
			aside = true
		case notNumber == nil && (isTiming(i+1) || afterBlank && isTiming(i+2)):
		case afterBlank && isTiming(i+1) && len(cues[len(cues)-1].lines) > 0: // a cue's name
		default:
			cues[len(cues)-1].lines = append(cues[len(cues)-1].lines, line)
		}
		afterBlank = line == ""
	}
	return cues
}

// duration reads hours, minutes, seconds and the digits after the point.
func duration(parts []string) time.Duration {
	seconds, _ := strconv.ParseFloat(parts[2]+"."+parts[3], 64) // all are digits, or empty
	hours, _ := strconv.Atoi(parts[0])
	minutes, _ := strconv.Atoi(parts[1])
	return time.Duration(hours)*time.Hour + time.Duration(minutes)*time.Minute +
		time.Duration(seconds*float64(time.Second))
}

// piece is a line of a cue, or one voice's part of it.
type piece struct {
	start, end    time.Duration
	speaker, text string
	opens         bool // a dash or >> says that the speaker has changed
}

// speechOf finds who says each line of the cues.
func speechOf(cues []cue) []piece {
	dropRolled(cues)
	names := namesIn(cues)
	var pieces []piece
	speaker, voiced := "", false
	for _, c := range cues {
		if voiced {
			speaker = "" // a voice ends with its cue
		}
		for i, raw := range c.lines {
			if i == 0 && names.above && len(c.lines) > 1 && isName(raw) {
				speaker = corpus.Clean(raw)
				continue
			}
			for part := range strings.SplitSeq(voice.ReplaceAllString(raw, "\n$0"), "\n") {
				p := piece{start: c.start, end: c.end}
				p.text, p.opens = cutDash(plain(part))
				if found := voice.FindStringSubmatch(part); found != nil {
					speaker, voiced = corpus.Clean(html.UnescapeString(found[1])), true
				} else if name, rest, ok := cutName(p.text); ok && names.has(name, i) {
					speaker, p.text = name, rest
				} else if p.opens {
					speaker = ""
				}
				p.speaker = speaker
				if p.text != "" {
					pieces = append(pieces, p)
				}
			}
		}
	}
	return pieces
}

func plain(line string) string {
	if strings.ContainsAny(line, "<{") {
		line = styling.ReplaceAllString(line, "")
	}
	return strings.TrimSpace(html.UnescapeString(line))
}

func cutDash(text string) (rest string, found bool) {
	for _, mark := range []string{">>", "- ", "– "} {
		if rest, ok := strings.CutPrefix(text, mark); ok {
			return strings.TrimSpace(rest), true
		}
	}
	return text, false
}

// dropRolled takes out the line that rolling captions, such as YouTube's, carry over from the cue before.
func dropRolled(cues []cue) {
	var rolled []int
	for i := 1; i < len(cues); i++ {
		before, now := cues[i-1].lines, cues[i].lines
		if len(before) > 0 && len(now) > 0 && plain(before[len(before)-1]) == plain(now[0]) {
			rolled = append(rolled, i)
		}
	}
	// People repeat themselves too, but not in every other cue.
	if len(rolled) < 2 || 2*len(rolled) < len(cues)-1 {
		return
	}
	for _, i := range rolled {
		cues[i].lines = cues[i].lines[1:]
	}
}

// captionNames is how captions without voice tags name their speakers.
type captionNames struct {
	uses  map[string]int // of what stands before a colon
	usual bool           // most cues start with a name and a colon, as Zoom's do
	above bool           // most have a name on a line of its own, as those of Teams do in Word
}

func namesIn(cues []cue) captionNames {
	names := captionNames{uses: map[string]int{}}
	labelled, alone := 0, map[string]int{}
	for _, c := range cues {
		for i, raw := range c.lines {
			text, _ := cutDash(plain(raw))
			if name, _, ok := cutName(text); ok {
				names.uses[name]++
				labelled += count(i == 0)
			} else if i == 0 && len(c.lines) > 1 && isName(raw) && !prose.EndsSentence(raw) {
				alone[raw]++
			}
		}
	}
	above := 0
	for _, uses := range alone {
		above += uses
	}
	names.usual, names.above = 2*labelled > len(cues), 2*above > len(cues) && len(alone) < above
	return names
}

func (n captionNames) has(name string, line int) bool {
	const mostWords = 6 // of what people call themselves in a meeting: "Ana's iPad (she/her)"
	if n.usual && line == 0 && (n.uses[name] > 1 && countWords(name) <= mostWords || isName(name)) {
		return true
	}
	return isName(name) && (n.uses[name] > 1 || name == strings.ToUpper(name))
}

// endsParagraph decides between two pieces, after some words of a paragraph.
func endsParagraph(p, next piece, words int) bool {
	const (
		breath  = time.Second     // a pause that parts a speaker's sentences
		silence = 3 * time.Second // one that parts even captions without full stops
		full    = 80              // words, after which the next sentence starts a paragraph
		tooLong = 200             // words, after which anything does
	)
	pause := next.start - p.end
	switch {
	case next.speaker != p.speaker || next.opens || words >= tooLong:
		return true
	case !prose.EndsSentence(p.text) || strings.HasSuffix(p.text, "...") && prose.Continues(next.text):
		return pause >= silence
	case next.start == p.start:
		return false
	}
	// Where nobody is named, the next sentence may be somebody else's.
	return p.speaker == "" || pause >= breath || words >= full
}
