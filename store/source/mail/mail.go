// Package mail reads messages (RFC 5322 with MIME) and mailboxes (RFC 4155). A message is a document,
// with its sender, time and subject as fields, and without the earlier messages that it quotes.
package mail

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"iter"
	"regexp"
	"strconv"

	"upwrite/analysis/corpus"
	"upwrite/store/source/charset"
	"upwrite/store/source/omit"
)

// The fields of a message.
const (
	SenderField  = "sender"
	AddressField = "address" // the sender's
	ToField      = "to"
	CopyField    = "cc"
	SubjectField = "subject"
	TimeField    = "time"
)

var (
	quotedReply = omit.Kind{One: "quoted reply", Many: "quoted replies"}
	signature   = omit.Kind{One: "signature", Many: "signatures"}
	attachment  = omit.Kind{One: "attachment", Many: "attachments"}
	damagedPart = omit.Kind{One: "damaged part of a message", Many: "damaged parts of messages"}
	unreadable  = omit.Kind{One: "message that cannot be read", Many: "messages that cannot be read"}
	noText      = omit.Kind{One: "message with no text", Many: "messages with no text"}

	errNoText = errors.New("holds no message with text")
)

// Options say how to read.
type Options struct {
	Unit     corpus.Unit
	Encoding string // of text that is not UTF-8 and does not say what it is
}

// Read makes a document of each message in a file. Those of a mailbox are named like inbox.mbox:12.
func Read(name string, data []byte, options Options) ([]corpus.Draft, omit.List, error) {
	var (
		drafts  []corpus.Draft
		leftOut omit.List
		failure error
	)
	// A file that an editor saved as UTF-16, or with the line ends of old Macs, is text throughout.
	if !bytes.Contains(data[:min(len(data), 1000)], []byte("\n")) || bytes.HasPrefix(data, []byte("\xff\xfe")) {
		if text, err := charset.Decode(data, options.Encoding); err == nil {
			data = []byte(text)
		}
	}
	data = bytes.TrimLeft(data, "\ufeff\r\n")
	isBox := bytes.HasPrefix(data, []byte(postmark))
	for number, raw := range messages(data, isBox) {
		r := reader{Options: options, leftOut: &leftOut, place: "message " + strconv.Itoa(number)}
		draft, err := r.read(raw)
		draft.Name = name
		if isBox {
			draft.Name += ":" + strconv.Itoa(number)
		}
		switch {
		case err != nil:
			failure = cmp.Or(failure, err)
			leftOut.Add(unreadable, r.place+reason(err))
		case len(draft.Texts) == 0:
			leftOut.Add(noText, r.place)
		default:
			drafts = append(drafts, draft)
		}
	}
	switch {
	case drafts != nil:
		return drafts, leftOut, nil
	case failure != nil:
		return nil, nil, failure
	}
	return nil, nil, fmt.Errorf("%w, leaving out %s", errNoText, leftOut)
}

func reason(err error) string {
	if _, ok := errors.AsType[*charset.Error](err); ok {
		return ", which needs --encoding"
	}
	return ""
}

// postmark starts the line above each message in a mailbox.
const postmark = "From "

var (
	// A body's own "From " is not always escaped, so a postmark counts only above a header,
	// which must be a usual one unless the postmark has its time.
	postmarkLine = regexp.MustCompile(`\AFrom (?:[^\n]*\d:\d\d[^\n]*\n[!-9;-~]+:|` +
		`\S+\s*\n(?i:From|To|Date|Subject|Received|Return-Path|Message-ID|X-[\w-]+):)`)
	escapedFrom = regexp.MustCompile(`(?m)^>(>*From )`)
	// Apple Mail puts the message's length above it.
	appleLength = regexp.MustCompile(`\A(\d{1,9}) *\n`)
)

// messages yields those of a file, numbered from 1.
func messages(data []byte, isBox bool) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		if !isBox {
			if found := appleLength.FindSubmatch(data); found != nil {
				length, _ := strconv.Atoi(string(found[1])) // nine digits at most
				data = data[len(found[0]):min(len(data), len(found[0])+length)]
			}
			yield(1, data)
			return
		}
		for number := 1; len(data) > 0; number++ {
			end := nextPostmark(data)
			_, raw, _ := bytes.Cut(data[:end], []byte("\n"))
			if bytes.Contains(raw, []byte(">"+postmark)) {
				raw = escapedFrom.ReplaceAll(raw, []byte("$1"))
			}
			if !yield(number, raw) {
				return
			}
			data = data[end:]
		}
	}
}

func nextPostmark(data []byte) int {
	for at := 0; ; {
		found := bytes.Index(data[at:], []byte("\n"+postmark))
		if found < 0 {
			return len(data)
		}
		at += found + 1
		if postmarkLine.Match(data[at:]) {
			return at
		}
	}
}

var (
	headerStart = regexp.MustCompile(`\A[A-Za-z][\w-]*:`)
	fromHeader  = regexp.MustCompile(`(?mi)^From:`)
	// A memo has From, To and Subject too, but none of what mail programs add.
	machineHeader = regexp.MustCompile(`(?mi)^(?:Message-ID|MIME-Version|Received|Return-Path|Delivered-To):`)
)

// Is reports whether a file whose name says nothing starts as mail does.
func Is(data []byte) bool {
	const longestHeader = 16 << 10
	head := data[:min(len(data), longestHeader)]
	if postmarkLine.Match(head) {
		return true
	}
	if !headerStart.Match(head) {
		return false
	}
	head, _, _ = bytes.Cut(head, []byte("\n\n"))
	head, _, _ = bytes.Cut(head, []byte("\n\r\n"))
	return fromHeader.Match(head) && machineHeader.Match(head)
}
