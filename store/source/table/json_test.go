package table

import (
	"fmt"
	"strings"
	"testing"
)

func TestJSONInItsShapes(t *testing.T) {
	first := fmt.Sprintf(`{"story": %q, "site": "North", "cost": NaN}`, ladder)
	second := fmt.Sprintf(`{"site": "South", "Story": %q}`, valve)
	list := "[" + first + ",\n" + second + "]"
	for name, text := range map[string]string{
		"lines":       first + "\n\n" + second + "\n",
		"an array":    list,
		"under a key": `{"next": null, "users": [{"name": "Ana Ruiz"}], "tickets": ` + list + `}`,
		"deeper":      `{"took": 3, "hits": {"total": 2, "a.b": ` + list + `}}`,
		"by column":   fmt.Sprintf(`{"story": [%q, %q], "site": ["North", "South"]}`, ladder, valve),
		"a frame": fmt.Sprintf(`{"story": {"0": %q, "1": %q}, "site": {"0": "North", "1": "South"}}`, ladder,
			valve),
	} {
		t.Run(name, func(t *testing.T) {
			said := from(ReadJSON(text)).expect(t, Choice{}, incidents...)
			if name == "under a key" {
				mentions(t, said, `rows under "tickets"`, "1 value outside the rows (“users”)")
			}
		})
	}
	from(ReadJSON(`{"T1": {"body": "`+gate+`"}, "T2": {"body": "`+valve+`"}}`)).
		expect(t, Choice{Doc: "key"}, "T1 | "+gate, "T2 | "+valve)
	from(ReadJSON(`{"n": 2, "answers": ["`+gate+`", "`+valve+`"]}`)).expect(t, Choice{}, "f:1 | "+gate, "f:2 | "+valve)
}

func TestARowWithItsOwnTextIsNotOpened(t *testing.T) {
	text := `{"text": "Short one here.", "spans": [{"why": "` + gate + `"}]}`
	from(ReadJSON(text)).expect(t, Choice{}, `f:1 | Short one here. | spans={"why": "`+gate+`"}`)
}

func TestListsInsideRows(t *testing.T) {
	text := `{"id": 1, "body": "It will not start.", "comments": [{"by": "Ana", "says": "` + gate + `"}, ` +
		`{"by": "Ben", "says": "` + valve + `"}]}` + "\n" + `{"id": 2, "body": "It will not stop.", "comments": []}`
	both := []string{"body", "comments.says"}
	from(ReadJSON(text, both...)).expect(t, Choice{Text: both},
		"f:1 | It will not start. | question=body | comments.by=Ana | id=1",
		"f:1 | "+gate+" | question=comments.says | comments.by=Ana | id=1",
		"f:1 | "+valve+" | question=comments.says | comments.by=Ben | id=1",
		"f:2 | It will not stop. | question=body | id=2")
}

func TestChats(t *testing.T) {
	want := []string{
		"f | Is the café open? | speaker=Ana Ruiz | time=2024-03-04 09:00:00",
		"f | Ask @Ana Ruiz & me. | speaker=Ben | time=2024-03-04 09:01:00",
	}
	for name, text := range map[string]string{
		"Telegram": `{"name": "Site", "messages": [{"type": "service", "actor": "Ben", "action": "join", "text": "", ` +
			`"date": "2024-03-04T08:00:00"},
			{"type": "message", "date": "2024-03-04T09:00:00", "from": "Ana Ruiz", "text": ["Is the ", {"type": "bold", ` +
			`"text": "café"}, " open?"],
			 "text_entities": [{"type": "plain", "text": "Is the café open? "}]},
			{"type": "message", "date": "2024-03-04T09:01:00", "from": "Ben", "text": "Ask @Ana Ruiz & me."}]}`,
		"Slack": `[{"type": "message", "subtype": "channel_join", "user": "U2", "ts": "1709542000.1", "text": "<@U2>` +
			` has joined"},
			{"type": "message", "user": "U1", "ts": "1709542800.0002", "text": "Is the <http://x.example|café> open?", ` +
			`"user_profile": {"real_name": "Ana Ruiz"}},
			{"type": "message", "user": "U2", "ts": "1709542860.0002", "text": "Ask <@U1> &amp; me.", ` +
			`"user_profile": {"real_name": "Ben"}}]`,
		"Messenger": `{"participants": [{"name": "Ana Ruiz"}], "messages": [
			{"sender_name": "Ben", "timestamp_ms": 1709542860000, "content": "Ask @Ana Ruiz & me."},
			{"sender_name": "Ana Ruiz", "timestamp_ms": 1709542800000, "content": "Is the caf\u00c3\u00a9 open?"}]}`,
		"Discord": `{"guild": {"name": "Site"}, "messages": [
			{"timestamp": "2024-03-04T09:00:00.1+01:00", "content": "Is the café open?", "author": {"name": "ana", ` +
			`"nickname": "Ana Ruiz"}},
			{"timestamp": "2024-03-04T09:01:00+01:00", "content": "Ask @Ana Ruiz & me.", "author": {"name": "Ben"}}]}`,
	} {
		t.Run(name, func(t *testing.T) { from(ReadJSON(text)).expect(t, Choice{}, want...) })
	}
	line := `{"case": %d, "messages": [{"role": "user", "content": "It is broken."}, {"role": "agent", ` +
		`"content": "Is it on?"}]}`
	from(ReadJSON(fmt.Sprintf(line+"\n"+line, 1, 2))).expect(t, Choice{},
		"f:1 | It is broken. | speaker=user | case=1", "f:1 | Is it on? | speaker=agent | case=1",
		"f:2 | It is broken. | speaker=user | case=2", "f:2 | Is it on? | speaker=agent | case=2")
}

func TestFaultsOfJSONAreNamed(t *testing.T) {
	var manyKeys strings.Builder
	for i := range maxKeys + 1 {
		fmt.Fprintf(&manyKeys, "{\"k%d\": 1}\n", i)
	}
	for want, text := range map[string]string{
		"starts on line 3":  "{\"a\": 1}\n\n{\"a\": ",
		"starts on line 2":  "{\"a\": 1}\nnot json {\"a\": 2}",
		"at line 3":         "[\n{\"a\": 1},\n{\"a\": 2,}\n]",
		"max depth":         strings.Repeat("[", 1<<20),
		"must be an object": "[1, 2]",
		"different keys":    manyKeys.String(),
	} {
		_, err := ReadJSON(text)
		mentions(t, err, want)
	}
}

func FuzzReadJSON(f *testing.F) {
	f.Add(`{"a": {"b": ["two words", 1]}, "c": NaN}`)
	f.Add(`{"messages": [{"from": "A", "date": 1709542860, "text": ["x y", {"type": "b", "text": "z"}]}]}`)
	f.Add(`{"i": 1, "m": [{"t": "a b"}]} {"i": 2, "m": [{"t": "c d"}, "e f"]}`)
	f.Add(`{"a": {"0": "x y", "1": "z"}}`)
	f.Fuzz(func(t *testing.T, text string) {
		if table, err := ReadJSON(text); err == nil {
			checkReading(t, table)
		}
	})
}
