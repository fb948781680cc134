package table

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"upwrite/store/source/omit"
	"upwrite/store/source/talk"
)

// The keys of a message in the exports of Slack, Telegram, Discord, Messenger, Google Chat, Teams and
// chat assistants, the most telling first.
var (
	speakerKeys = []string{
		"user_profile.real_name", "from", "sender_name", "author.nickname", "author.name", "author.username",
		"creator.name", "from.user.displayName", "sender.name", "user.name", "speaker", "sender", "author",
		"user_name", "username", "user", "role",
	}
	messageKeys = []string{"text", "content", "body.content", "message", "body", "value"}
	timeKeys    = []string{
		"date", "timestamp", "timestamp_ms", "ts", "createdDateTime", "created_date", "created_at", "time", "start",
	}
	chatLists = []string{"messages", "conversation", "conversations", "utterances", "turns", "segments"}
)

func isTurnField(name string) bool { return name == talk.SpeakerField || name == talk.TimeField }

// columnsAmong returns the columns of a message that have one of some keys, in the keys' order.
func (t Table) columnsAmong(keys ...string) []int {
	var columns []int
	for _, key := range keys {
		if column := indexFold(t.Columns, t.nested+key); column >= 0 {
			columns = append(columns, column)
		}
	}
	return columns
}

// isChat reports whether the rows are an export of messages that is to be read as a conversation.
func (t Table) isChat(choice Choice) bool {
	message := t.columnsAmong(messageKeys...)
	if message == nil || t.columnsAmong(speakerKeys...) == nil || choice.Doc != "" {
		return false
	}
	if slices.ContainsFunc(choice.Text, func(name string) bool { return t.Column(name) != message[0] }) {
		return false
	}
	isSlack := len(t.columnsAmong("ts", "type", "user", "text")) == 4 && t.origin(0).line == 0
	return isSlack || len(t.lists) > 0 && indexFold(chatLists, t.lists[len(t.lists)-1]) >= 0
}

// message is a row of a chat.
type message struct {
	cells []string
	from  origin
	when  time.Time
}

var messageDetail = omit.Kind{One: "detail of each message", Many: "details of each message"}

// asChat keeps of each message its speaker, time and text, and makes one document of each conversation.
func (t Table) asChat() Table {
	speakers, times, text := t.columnsAmong(speakerKeys...), t.columnsAmong(timeKeys...),
		t.columnsAmong(messageKeys...)[0]
	chat := Table{
		Columns: []string{talk.SpeakerField, talk.TimeField, t.Columns[text]}, Text: []string{t.Columns[text]},
		Note: "read as a chat", LeftOut: slices.Clone(t.LeftOut), nested: t.nested, chat: true,
	}
	var outer []int // the columns of the conversation itself
	for column, name := range t.Columns {
		switch {
		case !strings.HasPrefix(name, t.nested):
			outer, chat.Columns = append(outer, column), append(chat.Columns, chat.unusedName(name))
		case column != text && !slices.Contains(speakers, column) && !slices.Contains(times, column):
			chat.LeftOut.Add(messageDetail, strings.TrimPrefix(name, t.nested))
		}
	}
	mend := t.mender()
	messages := make([]message, 0, len(t.Rows))
	for i, row := range t.Rows {
		if t.isNotice(row) {
			chat.LeftOut.AddText(talk.Notice, cmp.Or(Cell(row, text), firstCell(row, t.columnsAmong("action", "type"))))
			continue
		}
		m := message{from: origin{parent: max(1, t.origin(i).parent)}}
		stamp := firstCell(row, times)
		m.when = parseStamp(stamp)
		if !m.when.IsZero() {
			stamp = m.when.Format(time.DateTime)
		}
		m.cells = []string{mend(firstCell(row, speakers)), stamp, mend(Cell(row, text))}
		for _, column := range outer {
			m.cells = append(m.cells, Cell(row, column))
		}
		messages = append(messages, m)
	}
	// Messenger and Teams list the newest first.
	if !slices.ContainsFunc(messages, func(m message) bool { return m.when.IsZero() }) {
		slices.SortStableFunc(messages, func(a, b message) int {
			return cmp.Or(cmp.Compare(a.from.parent, b.from.parent), a.when.Compare(b.when))
		})
	}
	for _, m := range messages {
		chat.Rows, chat.origins = append(chat.Rows, m.cells), append(chat.origins, m.from)
	}
	return chat
}

func firstCell(row []string, columns []int) string {
	for _, column := range columns {
		if value := Cell(row, column); value != "" {
			return value
		}
	}
	return ""
}

// isNotice knows the messages that a service writes itself, such as that somebody has joined.
func (t Table) isNotice(row []string) bool {
	for column, cell := range row {
		switch strings.TrimPrefix(t.Columns[column], t.nested) {
		case "type", "subtype", "messageType":
			if notice.MatchString(cell) {
				return true
			}
		}
	}
	return false
}

var (
	notice = regexp.MustCompile(`^(?:service|systemEventMessage|(?:channel|group)_\w+|GuildMemberJoin|` +
		`ChannelPinnedMessage)$`)
	slackLink = regexp.MustCompile(`<([@#!]?)([^<>|\s]+)(?:\|([^<>]*))?>`)
)

// mender returns what undoes the way that a service writes names and text.
func (t Table) mender() func(string) string {
	switch {
	case len(t.columnsAmong("sender_name", "timestamp_ms")) == 2:
		return fromLatin1
	case t.columnsAmong("ts") != nil:
		return t.slackMender()
	}
	return func(text string) string { return text }
}

// fromLatin1 mends Messenger's text, which has each byte of UTF-8 as a character.
func fromLatin1(text string) string {
	if bytes, err := charmap.ISO8859_1.NewEncoder().String(text); err == nil && utf8.ValidString(bytes) {
		return bytes
	}
	return text
}

// slackMender gives people their names in place of their codes, and links their labels.
func (t Table) slackMender() func(string) string {
	user, realName := t.columnsAmong("user"), t.columnsAmong("user_profile.real_name")
	names := map[string]string{}
	for _, row := range t.Rows {
		if code := firstCell(row, user); code != "" {
			names[code] = cmp.Or(firstCell(row, realName), names[code])
		}
	}
	return func(text string) string {
		if name := names[text]; name != "" {
			return name
		}
		return slackLink.ReplaceAllStringFunc(text, func(link string) string {
			part := slackLink.FindStringSubmatch(link)
			return strings.Replace(part[1], "!", "@", 1) + cmp.Or(part[3], names[part[2]], part[2])
		})
	}
}

// parseStamp reads a time as its writer saw it, or in UTC if it is a count since 1970. It returns
// the zero time for anything else.
func parseStamp(stamp string) time.Time {
	// As seconds these are 1973 and 5138. Less is an offset in a recording, and more is in milliseconds.
	const earliest, latest = 1e8, 1e11
	if count, err := strconv.ParseFloat(stamp, 64); err == nil && count > earliest && count < 1000*latest {
		if count < latest {
			count *= 1000
		}
		return time.UnixMilli(int64(count)).UTC()
	}
	for _, layout := range []string{
		time.RFC3339, "2006-01-02T15:04:05", time.DateTime,
		"Monday, January 2, 2006 at 3:04:05 PM MST", "Monday, 2 January 2006 at 15:04:05 MST",
	} {
		if when, err := time.Parse(layout, strings.ReplaceAll(stamp, "\u202f", " ")); err == nil {
			return when
		}
	}
	return time.Time{}
}
