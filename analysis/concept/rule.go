package concept

import (
	"errors"
	"fmt"
	"strings"

	"upwrite/analysis/corpus"
	"upwrite/analysis/query"
)

// Rule catches the paragraphs that match every query in With and none in Without.
type Rule struct {
	With    []string `json:"with"`
	Without []string `json:"without,omitempty"`
}

// ParseRule reads queries separated by commas. A minus before one excludes it, and double quotes keep commas
// and a minus inside one, as the slashes of a regular expression do: govern* by, -"rules, as amended".
func ParseRule(text string) (Rule, error) {
	var rule Rule
	for rest := text; rest != ""; {
		var excluded bool
		rest, excluded = strings.CutPrefix(strings.TrimSpace(rest), "-")
		var typed string
		typed, rest = cutQuery(strings.TrimSpace(rest))
		if typed == "" {
			continue
		}
		if _, err := query.Parse(typed, nil); err != nil {
			return Rule{}, fmt.Errorf("in %q: %w", typed, err)
		}
		if excluded {
			rule.Without = append(rule.Without, typed)
		} else {
			rule.With = append(rule.With, typed)
		}
	}
	if len(rule.With) == 0 {
		return Rule{}, errors.New("a rule needs a phrase that paragraphs must hold")
	}
	return rule, nil
}

// cutQuery takes the first query of a rule, with the comma after it.
func cutQuery(text string) (typed, rest string) {
	quoted, expression := false, strings.HasPrefix(strings.TrimPrefix(text, "="), "/")
	first := -1 // the first comma outside quotes
	for at, r := range text + "," {
		quoted = quoted != (r == '"')
		if r != ',' {
			continue
		}
		typed = corpus.Clean(text[:at])
		if expression && isExpression(typed) {
			return typed, text[min(at+1, len(text)):]
		}
		if first < 0 && (!quoted || at == len(text)) {
			first = at
		}
		if first >= 0 && !expression {
			break
		}
	}
	return corpus.Clean(strings.ReplaceAll(text[:first], `"`, "")), text[min(first+1, len(text)):]
}

func isExpression(typed string) bool { return query.IsExpression(strings.TrimPrefix(typed, "=")) }

// String writes the rule as ParseRule reads it.
func (r Rule) String() string {
	var parts []string
	add := func(sign string, phrases []string) {
		for _, phrase := range phrases {
			if !isExpression(phrase) && (strings.Contains(phrase, ",") || strings.HasPrefix(phrase, "-")) {
				phrase = `"` + phrase + `"`
			}
			parts = append(parts, sign+phrase)
		}
	}
	add("", r.With)
	add("-", r.Without)
	return strings.Join(parts, ", ")
}
