package markup

import (
	"cmp"

	"golang.org/x/net/html"

	"upwrite/store/source/prose"
	"upwrite/store/source/symbol"
)

// longestAncestry is how many styles are followed from one to its base. It ends any circle.
const longestAncestry = 32

// wordStyles answers what a document's styles say of a paragraph or a run (ECMA-376, 17.7).
type wordStyles struct {
	byID     map[string]*html.Node
	usual    string     // the style of a paragraph that names none
	defaults *html.Node // run properties
	looks    map[[2]string]look
}

func newWordStyles(root *html.Node) wordStyles {
	s := wordStyles{byID: map[string]*html.Node{}, looks: map[[2]string]look{}}
	s.defaults = prune(child(first(root, "rPrDefault"), "rPr"))
	for _, style := range elements(root, "style") {
		id := attribute(style, "styleId")
		s.byID[id] = prune(style)
		switch attribute(style, "default") {
		case "1", "true", "on":
			if attribute(style, "type") == "paragraph" {
				s.usual = id
			}
		}
	}
	return s
}

// inherited finds a property in a style or in the nearest that it is based on, and names that style.
func (s wordStyles) inherited(id string, path ...string) (property *html.Node, from string) {
	for range longestAncestry {
		style := s.byID[id]
		if style == nil {
			break
		}
		property = child(style, path...)
		if property != nil {
			return property, id
		}
		id = val(style, "basedOn")
	}
	return nil, ""
}

// paragraphProperty finds a paragraph's own property, or else its style's.
func (s wordStyles) paragraphProperty(style string, own *html.Node, name string) *html.Node {
	inherited, _ := s.inherited(style, "pPr", name)
	return cmp.Or(child(own, name), inherited)
}

// lookOf works out the look of a run with some properties, in a paragraph of a style.
func (s wordStyles) lookOf(paragraphStyle string, own *html.Node) look {
	styles := [2]string{paragraphStyle, val(own, "rStyle")}
	l, known := s.looks[styles]
	if !known {
		l = s.styledLook(styles)
		s.looks[styles] = l
	}
	if own == nil {
		return l
	}
	if vanish := child(own, "vanish"); vanish != nil {
		l.hidden = isOn(vanish)
	}
	if single, double := child(own, "strike"), child(own, "dstrike"); single != nil || double != nil {
		l.struck = isOn(single) || isOn(double) || single == nil && l.struck
	}
	return l.withSetting(func(name string) *html.Node { return child(own, name) })
}

func (s wordStyles) styledLook(styles [2]string) look {
	of := func(style int, name string) *html.Node {
		property, _ := s.inherited(styles[style], "rPr", name)
		return property
	}
	// Such a property in a character style turns round what the paragraph style says (17.7.3).
	toggled := func(name string) bool {
		return isOn(child(s.defaults, name)) || isOn(of(0, name)) != isOn(of(1, name))
	}
	nearest := func(name string) *html.Node { return cmp.Or(of(1, name), of(0, name), child(s.defaults, name)) }
	return look{hidden: toggled("vanish"), struck: toggled("strike") || isOn(nearest("dstrike"))}.withSetting(nearest)
}

// withSetting applies the properties that set the font and the height of the text.
func (l look) withSetting(property func(name string) *html.Node) look {
	if fonts := property("rFonts"); fonts != nil {
		name := cmp.Or(attribute(fonts, "asciiTheme"), attribute(fonts, "ascii"), attribute(fonts, "hAnsi"))
		if name != "" {
			l.font = symbol.Named(name)
		}
	}
	// Converters shift whole lines by a point or so. Word's own "raised" is 3 points.
	const halfPointsRaised = 6
	if integer(attribute(property("position"), "val"), 0) >= halfPointsRaised {
		l.script = prose.Raised
	}
	switch attribute(property("vertAlign"), "val") {
	case "superscript":
		l.script = prose.Raised
	case "subscript":
		l.script = prose.Lowered
	case "baseline":
		l.script = prose.Level
	}
	return l
}
