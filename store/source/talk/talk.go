// Package talk reads conversations: captions, transcripts and chats saved as text. Who spoke and
// when become fields of each paragraph, so that names and times do not pass for what was said.
package talk

import (
	"upwrite/analysis/corpus"
	"upwrite/analysis/say"
	"upwrite/store/source/omit"
	"upwrite/store/source/prose"
)

// The fields of a paragraph that was said.
const (
	SpeakerField = "speaker"
	TimeField    = "time"
)

// Notice is a message that a service wrote itself, such as that somebody has joined.
var Notice = omit.Kind{One: "notice from the service", Many: "notices from the service"}

// Conversation is a file's turns, in order.
type Conversation struct {
	Turns   []Turn
	LeftOut omit.List

	assumed string
}

// Turn is what one speaker said at one time. Either may be unknown.
type Turn struct {
	Speaker, Time string
	Paragraphs    []string // which may hold line breaks
}

// Draft makes one document of the turns.
func (c Conversation) Draft(name string, unit corpus.Unit) corpus.Draft {
	draft := corpus.Draft{Name: name}
	for _, turn := range c.Turns {
		var fields []corpus.Field
		if turn.Speaker != "" {
			fields = append(fields, corpus.Field{Name: SpeakerField, Value: turn.Speaker})
		}
		if turn.Time != "" {
			fields = append(fields, corpus.Field{Name: TimeField, Value: turn.Time})
		}
		for _, text := range prose.Finish(turn.Paragraphs, unit) {
			draft.Texts, draft.ParagraphFields = append(draft.Texts, text), append(draft.ParagraphFields, fields)
		}
	}
	return draft
}

// Note says who was taken to be speaking, so that a mistake is plain to see.
func (c Conversation) Note() string {
	const named = 4
	seen := map[string]bool{"": true}
	names := ""
	for _, turn := range c.Turns {
		if seen[turn.Speaker] {
			continue
		}
		seen[turn.Speaker] = true
		switch speakers := len(seen) - 1; {
		case speakers == 1:
			names = turn.Speaker
		case speakers <= named:
			names += ", " + turn.Speaker
		case speakers == named+1:
			names += ", …"
		}
	}
	if names == "" {
		return ""
	}
	note := "read as a conversation of " + say.Count(len(seen)-1, "speaker") + " (" + names + ")"
	if c.assumed != "" {
		note += "; " + c.assumed
	}
	return note
}
