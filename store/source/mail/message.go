package mail

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"mime"
	netmail "net/mail"
	"slices"
	"strings"
	"time"

	"github.com/emersion/go-message"
	"golang.org/x/text/transform"

	"upwrite/analysis/corpus"
	"upwrite/analysis/say"
	"upwrite/store/source/charset"
	"upwrite/store/source/omit"
	"upwrite/store/source/prose"
)

// deepest is how far parts and forwarded messages may nest.
const deepest = 20

// reader reads one message.
type reader struct {
	Options
	leftOut *omit.List
	place   string // in its file
}

// passage is clean texts that one person wrote. Its fields are nil if that is the message's sender.
type passage struct {
	texts  []string
	fields []corpus.Field
}

func (r reader) read(raw []byte) (corpus.Draft, error) {
	entity, err := open(bytes.NewReader(raw))
	if err != nil {
		return corpus.Draft{}, err
	}
	draft := corpus.Draft{Fields: r.fields(entity.Header)}
	if draft.Fields == nil && !entity.Header.Has("Content-Type") {
		return corpus.Draft{}, errNotMail
	}
	subject := r.header(entity.Header, "Subject")
	passages, err := r.body(entity, isForward(subject), 0)
	if err != nil {
		return corpus.Draft{}, err
	}
	forwards := slices.ContainsFunc(passages, func(p passage) bool { return p.fields != nil })
	for _, p := range passages {
		draft.Texts = append(draft.Texts, p.texts...)
		if forwards {
			draft.ParagraphFields = append(draft.ParagraphFields,
				slices.Repeat([][]corpus.Field{p.fields}, len(p.texts))...)
		}
	}
	// A short message may be all in its subject. That of a reply is somebody else's words.
	if len(draft.Texts) == 0 && !isReply(subject) && !isForward(subject) {
		draft.Texts, draft.ParagraphFields = prose.Finish([]string{subject}, r.Unit), nil
	}
	return draft, nil
}

var errNotMail = errors.New("is not a message: it does not start with headers, such as From and Subject")

// open reads the headers. The library leaves a body in a legacy encoding as it is, for charset to decode.
func open(raw io.Reader) (*message.Entity, error) {
	entity, err := message.Read(raw)
	if entity == nil {
		return nil, fmt.Errorf("%w (%s)", errNotMail, say.Excerpt(err.Error()))
	}
	return entity, nil
}

// body returns the text of a part, and of the parts inside it.
func (r reader) body(entity *message.Entity, forward bool, depth int) ([]passage, error) {
	kind, parameters, err := entity.Header.ContentType()
	if err != nil {
		kind, _, _ = strings.Cut(strings.ToLower(kind), ";")
	}
	disposition, details, _ := entity.Header.ContentDisposition()
	name := r.decodeWords(cmp.Or(details["filename"], parameters["name"]))
	isText := kind == "" || kind == "text" || kind == "text/plain" || kind == "text/html"
	switch {
	case depth == deepest:
		r.leftOut.Add(damagedPart, r.place)
	case strings.HasPrefix(kind, "multipart/"):
		return r.parts(entity, kind == "multipart/alternative", forward, depth)
	case kind == "message/rfc822":
		return r.enclosed(entity, depth)
	case isText && (depth == 0 || disposition != "attachment"):
		return r.text(entity, kind == "text/html", parameters, forward)
	case !strings.HasSuffix(kind, "-signature"):
		r.leftOut.Add(attachment, say.Excerpt(corpus.Clean(cmp.Or(name, kind))))
	}
	return nil, nil
}

// parts reads every part, or of alternatives the one that is best read.
func (r reader) parts(entity *message.Entity, alternatives, forward bool, depth int) ([]passage, error) {
	var (
		chosen  []passage
		leftOut omit.List
		failure error
	)
	for parts := entity.MultipartReader(); parts != nil; {
		part, err := parts.NextPart()
		if part == nil {
			if err != io.EOF { //nolint:errorlint // an end that comes too soon wraps io.EOF
				leftOut.Add(damagedPart, r.place)
			}
			break
		}
		inner := r
		inner.leftOut = &omit.List{}
		passages, err := inner.body(part, forward, depth+1)
		switch {
		case err != nil:
			failure = err
			leftOut.Add(damagedPart, r.place+reason(err))
		case !alternatives:
			chosen = append(chosen, passages...)
			leftOut.Merge(*inner.leftOut)
		// Plain text comes first and marks its quotations best, but may be a line that points to the HTML.
		case size(chosen) == 0 && len(leftOut) == 0 || len(leftOut) == 0 && size(passages) > 3*size(chosen):
			chosen, leftOut = passages, *inner.leftOut
		}
	}
	if size(chosen) == 0 && failure != nil {
		return nil, failure
	}
	r.leftOut.Merge(leftOut)
	return chosen, nil
}

func size(passages []passage) int {
	total := 0
	for _, p := range passages {
		for _, text := range p.texts {
			total += len(text)
		}
	}
	return total
}

// enclosed reads a message that is attached whole, whose paragraphs have their own sender.
func (r reader) enclosed(entity *message.Entity, depth int) ([]passage, error) {
	inner, err := open(entity.Body)
	if err != nil {
		return nil, err
	}
	passages, err := r.body(inner, isForward(r.header(inner.Header, "Subject")), depth+1)
	for i := range passages {
		if passages[i].fields == nil {
			passages[i].fields = r.fields(inner.Header)
		}
	}
	return passages, err
}

func (r reader) text(
	entity *message.Entity, isHTML bool, parameters map[string]string, forward bool,
) ([]passage, error) {
	data, err := io.ReadAll(entity.Body)
	if err != nil {
		r.leftOut.Add(damagedPart, r.place) // what came before the damage is kept
	}
	encoding := parameters["charset"]
	if _, err := charset.Lookup(encoding); err != nil || strings.EqualFold(encoding, "utf-8") {
		encoding = r.Encoding
	}
	text, err := charset.Decode(data, encoding)
	if err != nil {
		return nil, err
	}
	if isHTML {
		text, err = linesOfHTML(text, r.leftOut)
	} else if strings.EqualFold(parameters["format"], "flowed") {
		text = unflow(text, strings.EqualFold(parameters["delsp"], "yes"))
	}
	return r.ownWords(text, isHTML, forward), err
}

// unflow joins the lines that end in a space, as RFC 3676 says.
func unflow(text string, deleteSpace bool) string {
	var out strings.Builder
	flowing, before := false, ""
	for line := range strings.SplitSeq(text, "\n") {
		rest := strings.TrimLeft(line, ">")
		marks := line[:len(line)-len(rest)]
		rest = strings.TrimPrefix(rest, " ")
		if !flowing || marks != before || rest == "" {
			out.WriteString("\n" + marks)
		}
		flowing, before = strings.HasSuffix(rest, " ") && rest != signatureMark, marks
		if flowing && deleteSpace {
			rest = rest[:len(rest)-1]
		}
		out.WriteString(rest)
	}
	return out.String()
}

func (r reader) fields(header message.Header) []corpus.Field {
	sender, address := r.person(header.Get("From"))
	when := corpus.Clean(header.Get("Date"))
	if date, err := netmail.ParseDate(when); err == nil {
		when = date.Format(time.DateTime) // by the sender's clock
	}
	return filledFields(
		corpus.Field{Name: SenderField, Value: sender}, corpus.Field{Name: AddressField, Value: address},
		corpus.Field{Name: ToField, Value: r.people(header.Get("To"))},
		corpus.Field{Name: CopyField, Value: r.people(header.Get("Cc"))},
		corpus.Field{Name: SubjectField, Value: r.header(header, "Subject")},
		corpus.Field{Name: TimeField, Value: when},
	)
}

func filledFields(fields ...corpus.Field) []corpus.Field {
	if fields = slices.DeleteFunc(fields, func(f corpus.Field) bool { return f.Value == "" }); len(fields) == 0 {
		return nil
	}
	return fields
}

var wordDecoder = &mime.WordDecoder{CharsetReader: func(name string, input io.Reader) (io.Reader, error) {
	encoding, err := charset.Lookup(name)
	if err != nil {
		return nil, err
	}
	return transform.NewReader(input, encoding.NewDecoder()), nil
}}

func (r reader) header(header message.Header, key string) string {
	return r.decodeWords(header.Get(key))
}

// decodeWords reads a header's value, which stays as it is where it cannot be decoded.
func (r reader) decodeWords(value string) string {
	if text, err := charset.Decode([]byte(value), r.Encoding); err == nil {
		value = text
	}
	if decoded, err := wordDecoder.DecodeHeader(value); err == nil {
		value = decoded
	}
	return corpus.Clean(value)
}

// person returns somebody's name, or their address for want of one, and their address.
func (r reader) person(value string) (name, address string) {
	if found, err := (&netmail.AddressParser{WordDecoder: wordDecoder}).Parse(value); err == nil {
		address = strings.ToLower(corpus.Clean(found.Address))
		return cmp.Or(r.decodeWords(found.Name), address), address
	}
	// People write "Holt, Mira <mira@example.org>" without the quotation marks that the comma needs.
	name, address, _ = strings.Cut(strings.Replace(r.decodeWords(value), "[mailto:", "<", 1), "<")
	address = strings.ToLower(strings.Trim(address, ">] "))
	return cmp.Or(strings.Trim(name, `" `), address), address
}

func (r reader) people(value string) string {
	list, err := (&netmail.AddressParser{WordDecoder: wordDecoder}).ParseList(value)
	if err != nil {
		return r.decodeWords(value)
	}
	names := make([]string, len(list))
	for i, each := range list {
		names[i] = r.decodeWords(cmp.Or(each.Name, strings.ToLower(each.Address)))
	}
	return strings.Join(names, "; ")
}
