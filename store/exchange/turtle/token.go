package turtle

import (
	"net/url"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Each character of escapes, after a backslash, stands for the one at the same place in escaped.
const (
	escapes = `tbnrf"'\`
	escaped = "\t\b\n\r\f\"'\\"
)

func (p *parser) ended() bool { return p.at >= len(p.text) }

// peek returns the next byte, or 0 at the end.
func (p *parser) peek() byte {
	if p.ended() {
		return 0
	}
	return p.text[p.at]
}

func (p *parser) run(in func(byte) bool) string {
	start := p.at
	for !p.ended() && in(p.text[p.at]) {
		p.at++
	}
	return p.text[start:p.at]
}

func (p *parser) skipSpace() {
	for {
		p.run(func(b byte) bool { return b == ' ' || b == '\t' || b == '\n' || b == '\r' })
		if p.peek() != '#' {
			return
		}
		p.run(func(b byte) bool { return b != '\n' && b != '\r' })
	}
}

// take passes over a token if it comes next.
func (p *parser) take(token string) bool {
	p.skipSpace()
	return p.takeHere(token)
}

func (p *parser) takeHere(token string) bool {
	found := strings.HasPrefix(p.text[p.at:], token)
	if found {
		p.at += len(token)
	}
	return found
}

func (p *parser) expect(token string) {
	if !p.take(token) {
		p.expected(strconv.Quote(token))
	}
}

// keyword passes over a word, unless it only begins a prefixed name.
func (p *parser) keyword(word string, anyCase bool) bool {
	p.skipSpace()
	start := p.at
	directive := p.takeHere("@")
	p.name(false)
	found := p.text[start:p.at]
	if (found == word || anyCase && strings.EqualFold(found, word)) && (directive || p.peek() != ':') {
		return true
	}
	p.at = start
	return false
}

// name reads a prefix or a blank node's label or, if local, the part of a name after its colon.
// A dot may stand inside a name but not end it.
func (p *parser) name(local bool) string {
	start, end := p.at, p.at
scan:
	for !p.ended() {
		switch b := p.peek(); {
		case b == '.' && p.at > start:
			p.at++
			continue
		case local && b == '\\' && p.at+1 < len(p.text) &&
			strings.IndexByte(`_~.-!$&'()*+,;=/?#@%`, p.text[p.at+1]) >= 0:
			p.at += 2
		case isLetter(b), isDigit(b), b == '_', b == '-', b >= utf8.RuneSelf, local && (b == ':' || b == '%'):
			p.at++
		default:
			break scan
		}
		end = p.at
	}
	p.at = end
	return strings.ReplaceAll(p.text[start:end], `\`, "")
}

func (p *parser) iri() string {
	p.skipSpace()
	if p.peek() == '<' {
		return p.iriReference()
	}
	start := p.at
	prefix := p.name(false)
	if !p.takeHere(":") {
		p.at = start
		p.expected("an IRI or a prefixed name")
	}
	namespace, ok := p.prefixes[prefix]
	if !ok {
		p.fail("the prefix %.40q is not declared", prefix+":")
	}
	return namespace + p.name(true)
}

func (p *parser) iriReference() string {
	p.expect("<")
	var reference strings.Builder
	for {
		reference.WriteString(p.run(func(b byte) bool { return b > ' ' && strings.IndexByte("<>\"{}|^`\\", b) < 0 }))
		if !p.takeHere(`\`) {
			break
		}
		reference.WriteRune(p.codePoint())
	}
	if !p.takeHere(">") {
		p.expected(`">"`)
	}
	iri := resolve(p.base, reference.String())
	if len(iri) > MaxIRILength {
		p.fail("an IRI may have at most %d bytes", MaxIRILength)
		return ""
	}
	return iri
}

// resolve follows RFC 3986. The standard library would percent-encode what is not ASCII and drop
// an empty fragment, and either makes another IRI, so it is shown only an escaped path.
func resolve(base, reference string) string {
	if colon := strings.IndexAny(reference, ":/?#"); base == "" || colon > 0 && reference[colon] == ':' {
		return reference
	}
	base, _, _ = strings.Cut(base, "#")
	if reference == "" || reference[0] == '#' {
		return base + reference
	}
	base, _, _ = strings.Cut(base, "?")
	path, tail := reference, ""
	if at := strings.IndexAny(reference, "?#"); at >= 0 {
		path, tail = reference[:at], reference[at:]
	}
	scheme, rest, hierarchical := strings.Cut(base, "://")
	switch {
	case path == "" || !hierarchical:
		return base + reference
	case strings.HasPrefix(path, "//"):
		return scheme + ":" + reference
	}
	host, basePath, _ := strings.Cut(rest, "/")
	return scheme + "://" + host + (&url.URL{Path: "/" + basePath}).ResolveReference(&url.URL{Path: path}).Path + tail
}

func (p *parser) quoted() string {
	start, quote := p.at, p.peek()
	closing := strings.Repeat(string(quote), 3)
	long := p.takeHere(closing)
	if !long {
		closing = closing[:1]
		p.at++
	}
	var text strings.Builder
	for {
		text.WriteString(p.run(func(b byte) bool {
			return b != quote && b != '\\' && (long || b != '\n' && b != '\r')
		}))
		switch {
		case p.takeHere(closing):
			return text.String()
		case p.takeHere(closing[:1]):
			text.WriteByte(quote)
		case p.takeHere(`\`):
			text.WriteRune(p.escape())
		default:
			if p.err == nil {
				p.at = start
			}
			p.fail("a string is never closed")
			return ""
		}
	}
}

func (p *parser) escape() rune {
	if at := strings.IndexByte(escapes, p.peek()); at >= 0 {
		p.at++
		return rune(escaped[at])
	}
	r := p.codePoint()
	// Programs written in Java spell a character beyond U+FFFF as two escapes.
	if utf16.IsSurrogate(r) && p.takeHere(`\`) {
		return utf16.DecodeRune(r, p.codePoint())
	}
	return r
}

// codePoint reads the rest of \uXXXX or \UXXXXXXXX.
func (p *parser) codePoint() rune {
	digits := 4
	if p.peek() == 'U' {
		digits = 8
	}
	if end := p.at + 1 + digits; end <= len(p.text) && (digits == 8 || p.peek() == 'u') {
		if r, err := strconv.ParseUint(p.text[p.at+1:end], 16, 31); err == nil && r <= utf8.MaxRune {
			p.at = end
			return rune(r)
		}
	}
	p.expected("an escape after the backslash")
	return utf8.RuneError
}

func (p *parser) number() (Term, bool) {
	start, datatype := p.at, "integer"
	sign := func() { _ = p.takeHere("+") || p.takeHere("-") }
	exponent := func() bool {
		before := p.at
		if p.takeHere("e") || p.takeHere("E") {
			sign()
			if p.run(isDigit) != "" {
				return true
			}
		}
		p.at = before
		return false
	}
	sign()
	digits := len(p.run(isDigit))
	end := p.at
	if p.takeHere(".") {
		if fraction := len(p.run(isDigit)); fraction > 0 {
			digits, datatype, end = digits+fraction, "decimal", p.at
		}
	}
	if exponent() {
		datatype, end = "double", p.at
	}
	if digits == 0 {
		p.at = start
		return Term{}, false
	}
	p.at = end // a dot with nothing after it ends the statement
	return Term{Kind: Literal, Value: p.text[start:end], Datatype: xsd + datatype}, true
}

func isLetter(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' }

func isDigit(b byte) bool { return '0' <= b && b <= '9' }
