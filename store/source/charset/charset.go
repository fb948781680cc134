// Package charset turns a file's bytes into text, without guessing.
package charset

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrBinary says that the bytes are not text.
var ErrBinary = errors.New("is binary, not text (if it is UTF-16, add --encoding utf-16le)")

// Error says that the bytes are not text in the encoding tried.
type Error struct {
	Encoding string
	Line     int
	Sample   []byte // from the first line that is not ASCII, to preview other encodings on
}

func (e *Error) Error() string {
	return fmt.Sprintf("line %d is not %s: name the encoding with --encoding, such as windows-1252 or shift_jis",
		e.Line, e.Encoding)
}

// Lookup finds an encoding by any of its WHATWG or IANA names.
func Lookup(name string) (encoding.Encoding, error) {
	for _, spelling := range []string{name, strings.ReplaceAll(name, "_", "-"), strings.ReplaceAll(name, "-", "")} {
		if found, err := htmlindex.Get(spelling); err == nil && found != encoding.Replacement {
			return found, nil
		}
	}
	if found, _ := ianaindex.IANA.Encoding(name); found != nil {
		return found, nil
	}
	return nil, fmt.Errorf("unknown encoding %q: use a name such as utf-8, windows-1252, shift_jis or gb18030", name)
}

// Decode returns the text of a file, with \n for every line end. The legacy encoding, if named,
// applies to files that have no byte-order mark and are not UTF-8, so one folder may hold both.
func Decode(data []byte, legacy string) (string, error) {
	head := data[:min(len(data), 8<<10)]
	// ISO-2022-JP and most UTF-16 pass for UTF-8, but for their escapes and zeros.
	if utf8.Valid(data) && (legacy == "" || !bytes.Contains(head, []byte("\x1b$")) && bytes.IndexByte(head, 0) < 0) {
		if bytes.Count(head, []byte{0}) > len(head)/50 {
			return "", ErrBinary
		}
		return tidy(data), nil
	}
	name := cmp.Or(legacy, "UTF-8")
	named, err := Lookup(name)
	if err != nil {
		return "", err
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(named.NewDecoder()), data)
	if err != nil {
		return "", err
	}
	if isBinary(decoded[:min(len(decoded), len(head))]) {
		return "", ErrBinary
	}
	text := tidy(decoded)
	if bad := strings.IndexRune(text, utf8.RuneError); bad >= 0 {
		return "", &Error{Encoding: name, Line: 1 + strings.Count(text[:bad], "\n"), Sample: sample(data)}
	}
	return text, nil
}

func isBinary(head []byte) bool {
	controls := 0
	for _, b := range head {
		if b < '\t' || '\r' < b && b < 0x1a {
			controls++
		}
	}
	return controls > len(head)/50
}

// tidy settles line ends, and drops the marks that systems leave in text: byte-order marks, zeros
// and the end-of-file character of DOS.
func tidy(data []byte) string {
	// A file from Windows has a mark and carriage returns, and is still copied only once.
	var lines strings.Builder
	lines.Grow(len(data))
	for rest, found := bytes.TrimPrefix(data, []byte("\ufeff")), true; found; {
		var line []byte
		line, rest, found = bytes.Cut(rest, []byte("\r"))
		lines.Write(line)
		if found && !bytes.HasPrefix(rest, []byte("\n")) && !bytes.HasPrefix(rest, []byte("\r\n")) {
			lines.WriteByte('\n')
		}
	}
	text := strings.ReplaceAll(strings.ReplaceAll(lines.String(), "\x00", " "), "\ufeff", "")
	// U+0085 ends the lines of text from a mainframe. Anywhere else it is a mangled ellipsis.
	if !strings.Contains(text, "\n") && strings.HasSuffix(text, "\u0085") {
		text = strings.ReplaceAll(text, "\u0085", "\n")
	}
	return strings.TrimSuffix(text, "\x1a")
}

func sample(data []byte) []byte {
	const before, size = 200, 2000
	first := max(0, bytes.IndexFunc(data, func(r rune) bool { return r >= utf8.RuneSelf }))
	start := max(bytes.LastIndexAny(data[:first], "\r\n")+1, first-before)
	return bytes.Clone(data[start:min(len(data), start+size)])
}
