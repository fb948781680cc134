package markup

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"

	"upwrite/store/source/prose"
	"upwrite/store/source/symbol"
)

// odtStyles are a document's styles, by family and name. Lists and fonts count as families.
type odtStyles struct {
	byName  map[[2]string]*html.Node
	outline *html.Node // how headings are numbered
}

func newODTStyles(styles, content *html.Node) odtStyles {
	s := odtStyles{byName: map[[2]string]*html.Node{}}
	// The automatic styles beside the named ones are for headers, and may share names with the content's.
	groups := elements(styles, "styles", "font-face-decls")
	groups = append(groups, elements(content, "styles", "font-face-decls", "automatic-styles")...)
	for _, group := range groups {
		for style := range childElements(group) {
			switch name := attribute(style, "name"); style.Data {
			case "style":
				s.byName[[2]string{attribute(style, "family"), name}] = prune(style)
			case "list-style", "font-face":
				s.byName[[2]string{style.Data, name}] = prune(style)
			case "outline-style":
				s.outline = style
				s.byName[[2]string{"list-style", name}] = prune(style)
			}
		}
	}
	return s
}

// inherited finds an attribute in a style or in its nearest parent that has it, under a path of elements.
func (s odtStyles) inherited(family, name, key string, path ...string) (value string, ok bool) {
	for range longestAncestry {
		style := s.byName[[2]string{family, name}]
		if style == nil {
			break
		}
		value, ok = lookUp(child(style, path...), key)
		if ok {
			break
		}
		name = attribute(style, "parent-style-name")
	}
	return value, ok
}

// apply changes a look by what a style says.
func (s odtStyles) apply(l look, family, name string) look {
	property := func(key string) string {
		value, _ := s.inherited(family, name, key, "text-properties")
		return value
	}
	if display := property("display"); display != "" {
		l.hidden = display == "none"
	}
	if line := cmp.Or(property("text-line-through-style"), property("text-line-through-type")); line != "" {
		l.struck = line != "none"
	}
	if font := cmp.Or(property("font-name"), property("font-family")); font != "" {
		font = cmp.Or(attribute(s.byName[[2]string{"font-face", font}], "font-family"), font)
		l.font = symbol.Named(strings.Trim(font, `'"`))
	}
	if position := property("text-position"); position != "" {
		l.script = scriptAt(position)
	}
	return l
}

// scriptAt reads a position such as "super 58%" or "-33% 58%".
func scriptAt(position string) prose.Script {
	const leastShift = 15 // per cent of the font's height
	height, _, _ := strings.Cut(position, " ")
	whole, _, _ := strings.Cut(strings.TrimSuffix(height, "%"), ".")
	switch shift := integer(whole, 0); {
	case height == "super" || shift >= leastShift:
		return prose.Raised
	case height == "sub" || shift <= -leastShift:
		return prose.Lowered
	}
	return prose.Level
}
