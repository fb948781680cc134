package markup

import (
	"fmt"
	"iter"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/net/html"

	"upwrite/store/source/omit"
)

const (
	// longestEntity is the most that one entity stands for. A page of boilerplate is 4 kB.
	longestEntity = 64 << 10
	// mostExpansion is how much a file's entities may add to it.
	mostExpansion = 64 << 20
)

var (
	unknownEntity = omit.Kind{One: "entity that the file does not define",
		Many: "entities that the file does not define"}
	errExpansion = fmt.Errorf("its entities stand for more than the limit (%d kB each, %d MB in all)",
		longestEntity>>10, mostExpansion>>20)

	entityDeclaration = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\s+([\w.-]+)\s+(?:"([^"]*)"|'([^']*)')`)
	})
	anyTag = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`</?\w[^<>]*>`) })
)

// entitiesOf returns the text of each named entity that some XML uses, and lists those that are unknown.
func entitiesOf(text string) (map[string]string, omit.List, error) {
	e := entityTable{declared: map[string]string{}, values: map[string]string{}}
	_, declarations, _ := strings.Cut(text, "<!ENTITY")
	for declaration := range strings.SplitSeq(declarations, "<!ENTITY") {
		if match := entityDeclaration().FindStringSubmatch(declaration); match != nil {
			e.declared[match[1]] = anyTag().ReplaceAllString(match[2]+match[3], "")
		}
	}
	var unknown omit.List
	added := 0
	for _, name := range references(text) {
		value, known := e.value(name, 0)
		if !known {
			unknown.Add(unknownEntity, "&"+name+";")
		}
		added += len(value) - len(name)
		if e.tooLong || added > mostExpansion {
			return nil, nil, errExpansion
		}
	}
	return e.values, unknown, nil
}

// references yields the names that stand between & and ;, each with the offset of its &.
func references(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for at := 0; ; at++ {
			next := strings.IndexByte(text[at:], '&')
			if next < 0 {
				return
			}
			at += next
			rest := text[at+1:]
			end := strings.IndexFunc(rest, func(r rune) bool {
				return !isOperand(r) && !strings.ContainsRune("._-", r)
			})
			if end > 0 && rest[end] == ';' && !yield(at, rest[:end]) {
				return
			}
		}
	}
}

type entityTable struct {
	declared map[string]string // as the file writes them
	values   map[string]string // as worked out so far
	size     int               // of those
	tooLong  bool
}

func (e *entityTable) value(name string, depth int) (string, bool) {
	if value, done := e.values[name]; done {
		return value, true
	}
	value, known := e.declared[name]
	if known {
		value = e.expand(value, depth+1)
	} else {
		value, known = standardEntity(name)
	}
	if known {
		e.values[name] = value
		e.size += len(value)
	}
	return value, known
}

// expand replaces the entities within another. One that holds itself counts as too long.
func (e *entityTable) expand(text string, depth int) string {
	const deepest = 16
	var expanded strings.Builder
	done := 0
	for at, name := range references(text) {
		e.tooLong = e.tooLong || depth > deepest || expanded.Len() > longestEntity || e.size > mostExpansion
		if e.tooLong {
			return ""
		}
		if value, known := e.value(name, depth); known {
			expanded.WriteString(html.UnescapeString(text[done:at]) + value)
			done = at + len(name) + len("&;")
		}
	}
	expanded.WriteString(html.UnescapeString(text[done:]))
	e.tooLong = e.tooLong || expanded.Len() > longestEntity
	return expanded.String()
}

// standardEntity knows the entities of ISO 8879, which DTDs take in from files that are seldom at hand.
// HTML has all of them but three sets of Greek letters.
func standardEntity(name string) (string, bool) {
	name = strings.TrimPrefix(name, "b.") // bold
	// A name that merely starts like an entity, as &notice; does, leaves a remainder.
	value := html.UnescapeString("&" + name + ";")
	if !strings.HasSuffix(value, ";") || name == "semi" {
		return value, true
	}
	letter, known := greekEntities()[strings.ToLower(name)]
	if known && unicode.IsUpper(rune(name[0])) {
		letter = unicode.ToUpper(letter)
	}
	return string(letter), known
}

var greekEntities = sync.OnceValue(func() map[string]rune {
	names := strings.Fields("a b g d e z ee th i k l m n x o p r sf s t u ph kh ps oh " +
		"aac eac eeac iac oac uac ohac idi udi idia udia")
	letters := map[string]rune{}
	for i, letter := range []rune("αβγδεζηθικλμνξοπρςστυφχψωάέήίόύώϊϋΐΰ") {
		letters[names[i]+"gr"] = letter
	}
	return letters
})
