package concept

import (
	"errors"
	"strings"

	"upwrite/analysis/corpus"
)

// Rule catches the paragraphs that hold every phrase in With and none in Without.
type Rule struct {
	With    []string `json:"with"`
	Without []string `json:"without,omitempty"`
}

// ParseRule reads phrases separated by commas. A minus before a phrase excludes it, and double
// quotes keep commas and a minus inside one: governed by, -"rules, as amended".
func ParseRule(text string) (Rule, error) {
	var rule Rule
	quoted := false
	parts := strings.FieldsFunc(text, func(r rune) bool {
		quoted = quoted != (r == '"')
		return r == ',' && !quoted
	})
	for _, part := range parts {
		part, excluded := strings.CutPrefix(strings.TrimSpace(part), "-")
		phrase := corpus.Clean(strings.ReplaceAll(part, `"`, ""))
		switch {
		case phrase == "":
		case excluded:
			rule.Without = append(rule.Without, phrase)
		default:
			rule.With = append(rule.With, phrase)
		}
	}
	if len(rule.With) == 0 {
		return Rule{}, errors.New("a rule needs a phrase that paragraphs must hold")
	}
	return rule, nil
}

// String writes the rule as ParseRule reads it.
func (r Rule) String() string {
	var parts []string
	add := func(sign string, phrases []string) {
		for _, phrase := range phrases {
			if strings.Contains(phrase, ",") || strings.HasPrefix(phrase, "-") {
				phrase = `"` + phrase + `"`
			}
			parts = append(parts, sign+phrase)
		}
	}
	add("", r.With)
	add("-", r.Without)
	return strings.Join(parts, ", ")
}
