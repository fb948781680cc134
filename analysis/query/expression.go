package query

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strings"
	"unicode/utf8"
)

// expression is a regular expression, rewritten to run on folded text. That makes it match across
// spellings, and is several times quicker than the engine's own way of ignoring case.
type expression struct {
	compiled *regexp.Regexp
	groups   int
	required []byte // a string that every match holds
	folding  folding

	// The engine's \b knows only ASCII, so at the ends of an expression it is tested here.
	startsWord, endsWord bool
}

func compileExpression(source string, folding folding) (*expression, error) {
	flags := syntax.Perl
	if folding != asTyped {
		flags |= syntax.FoldCase
	}
	tree, err := syntax.Parse(unicodeClasses(source), flags)
	if cause := new(syntax.Error); errors.As(err, &cause) {
		return nil, fmt.Errorf("the regular expression /%s/ cannot be read: %s", source, cause.Code)
	}
	e := &expression{folding: folding, groups: tree.MaxCap()}
	foldTree(tree, folding)
	if tree.Op == syntax.OpConcat {
		e.startsWord = dropBoundary(tree.Sub[0])
		e.endsWord = dropBoundary(tree.Sub[len(tree.Sub)-1])
	}
	e.required = []byte(requiredString(tree))
	e.compiled, err = regexp.Compile(tree.String())
	if e.endsWord && err == nil {
		e.compiled.Longest() // so that (cat|cats)\b is not settled before its end is tested
	}
	return e, err
}

func dropBoundary(node *syntax.Regexp) bool {
	if node.Op != syntax.OpWordBoundary {
		return false
	}
	node.Op = syntax.OpEmptyMatch
	return true
}

// unicodeClasses makes \w and \d mean the letters and digits of any script.
func unicodeClasses(source string) string {
	const letters = `\pL\pN\pM_`
	var out strings.Builder
	inClass := false
	for i := 0; i < len(source); i++ {
		token := source[i : i+1]
		if token == `\` && i+1 < len(source) {
			token = source[i : i+2]
			i++
		}
		switch {
		case token == "[" || token == "]" && !strings.HasSuffix(source[:i], ":"):
			inClass = token == "["
		case token == `\d`:
			token = `\p{Nd}`
		case token == `\w` && inClass:
			token = letters
		case token == `\w`:
			token = "[" + letters + "]"
		case token == `\W` && !inClass:
			token = "[^" + letters + "]"
		}
		out.WriteString(token)
	}
	return out.String()
}

func foldTree(node *syntax.Regexp, folding folding) {
	switch {
	case node.Op == syntax.OpLiteral && (folding != asTyped || node.Flags&syntax.FoldCase == 0):
		node.Rune = []rune(folding.of(string(node.Rune)))
		node.Flags &^= syntax.FoldCase
		if len(node.Rune) == 0 {
			node.Op = syntax.OpEmptyMatch
		}
	case node.Op == syntax.OpCharClass:
		node.Rune = append(node.Rune, foldedMembers(node.Rune, folding)...)
	}
	for _, sub := range node.Sub {
		foldTree(sub, folding)
	}
}

// foldedMembers returns the ranges that [éè] needs to match in folded text. Large classes are
// left alone, or [^e] would gain e by way of é.
func foldedMembers(ranges []rune, folding folding) (more []rune) {
	const large = 256
	members := 0
	for i := 0; i < len(ranges); i += 2 {
		members += int(ranges[i+1]-ranges[i]) + 1
	}
	for i := 0; i < len(ranges) && members < large; i += 2 {
		for r := ranges[i]; r <= ranges[i+1]; r++ {
			if folded := []rune(folding.of(string(r))); len(folded) == 1 && folded[0] != r {
				more = append(more, folded[0], folded[0])
			}
		}
	}
	return more
}

func requiredString(node *syntax.Regexp) (longest string) {
	switch node.Op {
	case syntax.OpLiteral:
		if node.Flags&syntax.FoldCase == 0 {
			return string(node.Rune)
		}
	case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus:
		for _, sub := range node.Sub {
			if required := requiredString(sub); len(required) > len(longest) {
				longest = required
			}
		}
	}
	return longest
}

func (e *expression) appendMatches(matches []Match, r *reader, most int) []Match {
	folded := r.folded(e.folding)
	if !bytes.Contains(folded, e.required) {
		return matches
	}
	original := unfolder{folding: e.folding, text: r.text}
	for _, at := range e.compiled.FindAllSubmatchIndex(folded, -1) {
		if at[0] == at[1] || e.startsWord && !atBoundary(folded, at[0]) || e.endsWord && !atBoundary(folded, at[1]) {
			continue
		}
		inner := original
		span := original.span(at[0], at[1])
		found := Match{span, span}
		if e.groups > 0 && at[2] < at[3] {
			found.Value = inner.span(at[2], at[3])
		}
		if span.Start < span.End {
			matches = append(matches, found)
			most--
		}
		if most == 0 {
			break
		}
	}
	return matches
}

func atBoundary(text []byte, at int) bool {
	before, _ := utf8.DecodeLastRune(text[:at])
	after, _ := utf8.DecodeRune(text[at:])
	return !joinsWords(before) || !joinsWords(after)
}
