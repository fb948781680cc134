package markup

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"

	"upwrite/store/source/symbol"
)

// longestLabel is the most bytes that the pattern of an automatic number may have. Each paragraph
// repeats it, so a small file could otherwise grow without bound.
const longestLabel = 400

// wordNumbering counts a document's numbered paragraphs (ECMA-376, 17.9).
type wordNumbering struct {
	styles wordStyles
	lists  map[string]*wordList // by numId
}

// wordList is a definition of numbers as some paragraphs use it. All the lists that are made from
// one definition count together.
type wordList struct {
	levels   [listLevels]*html.Node
	restarts map[int]int // by level, the number of this list's first item there
	counters *counters
}

func newWordNumbering(root *html.Node, styles wordStyles) wordNumbering {
	n := wordNumbering{styles, map[string]*wordList{}}
	definitions, definitionOf := map[string]*html.Node{}, map[string]*html.Node{}
	links := map[*html.Node]string{}
	for _, definition := range elements(root, "abstractNum") {
		definitions[attribute(definition, "abstractNumId")] = definition
		links[definition] = val(definition, "numStyleLink")
	}
	lists := elements(root, "num")
	for _, list := range lists {
		definitionOf[attribute(list, "numId")] = definitions[val(list, "abstractNumId")]
	}
	shared := map[*html.Node]*wordList{}
	for _, node := range lists {
		definition := definitionOf[attribute(node, "numId")]
		if link := links[definition]; link != "" {
			linked, _ := styles.inherited(link, "pPr", "numPr", "numId")
			definition = definitionOf[attribute(linked, "val")]
		}
		if shared[definition] == nil {
			shared[definition] = &wordList{counters: &counters{}}
			for _, level := range elements(definition, "lvl") {
				shared[definition].levels[levelIndex(attribute(level, "ilvl"))] = prune(level)
			}
		}
		list := *shared[definition]
		list.override(node)
		n.lists[attribute(node, "numId")] = &list
	}
	return n
}

func levelIndex(text string) int { return min(max(integer(text, 0), 0), listLevels-1) }

func (l *wordList) override(list *html.Node) {
	l.restarts = map[int]int{}
	for _, override := range elements(list, "lvlOverride") {
		level := levelIndex(attribute(override, "ilvl"))
		l.levels[level] = cmp.Or(prune(child(override, "lvl")), l.levels[level])
		if start := child(override, "startOverride"); start != nil {
			l.restarts[level] = integer(attribute(start, "val"), 0)
		}
	}
}

// next counts a paragraph and returns its number, or "" if it has none.
func (n wordNumbering) next(style string, properties *html.Node) string {
	styled, from := n.styles.inherited(style, "pPr", "numPr", "numId")
	own := child(properties, "numPr")
	list := n.lists[cmp.Or(val(own, "numId"), attribute(styled, "val"))]
	if list == nil {
		return ""
	}
	if child(own, "ilvl") != nil {
		return list.next(levelIndex(val(own, "ilvl")))
	}
	// A level names the style that it is for, and that counts for more than what the style says.
	for _, id := range []string{style, from} {
		for level, definition := range list.levels {
			if id != "" && val(definition, "pStyle") == id {
				return list.next(level)
			}
		}
	}
	level, _ := n.styles.inherited(style, "pPr", "numPr", "ilvl")
	return list.next(levelIndex(attribute(level, "val")))
}

func (l *wordList) next(level int) string {
	for above := range level + 1 {
		if start, restarts := l.restarts[above]; restarts {
			l.counters.values[above], l.counters.started[above] = start, true
			if above == level {
				l.counters.restart(level, start)
			}
			delete(l.restarts, above)
		}
	}
	l.counters.advance(level, l.start)
	for below := level + 1; below < listLevels; below++ {
		// lvlRestart counts levels from 1, and 0 means never.
		if level < integer(val(l.levels[below], "lvlRestart"), below) {
			l.counters.started[below] = false
		}
	}
	return l.label(level)
}

func (l *wordList) start(level int) int { return integer(val(l.levels[level], "start"), 0) }

func (l *wordList) label(level int) string {
	definition := l.levels[level]
	pattern := val(definition, "lvlText")
	if len(pattern) > longestLabel || isOn(child(definition, "rPr", "vanish")) {
		return ""
	}
	if l.format(level) == "bullet" {
		return bulletLabel(pattern, attribute(child(definition, "rPr", "rFonts"), "ascii"))
	}
	var label strings.Builder
	for i := 0; i < len(pattern); i++ {
		if pattern[i] != '%' || i+1 == len(pattern) || pattern[i+1] < '1' || pattern[i+1] > '9' {
			label.WriteByte(pattern[i])
			continue
		}
		i++
		shown := int(pattern[i] - '1')
		format := l.format(shown)
		if isOn(child(definition, "isLgl")) && format != "decimalZero" {
			format = "decimal"
		}
		if shown <= level && format != "bullet" {
			label.WriteString(numeral(l.counters.values[shown], format))
		}
	}
	return strings.TrimSpace(label.String())
}

func (l *wordList) format(level int) string {
	format := first(l.levels[level], "numFmt") // Word 2010 wraps its own formats in a choice
	if attribute(format, "val") == "custom" {
		return sampledFormat(attribute(format, "format"))
	}
	return attribute(format, "val")
}

// bulletLabel keeps the bullets of a checklist, which say something. Other bullets are only drawn.
func bulletLabel(bullet, fontName string) string {
	if font := symbol.Named(fontName); font != nil {
		bullet = strings.Map(font.Rune, bullet)
	}
	if bullet == "☐" || bullet == "☑" || bullet == "☒" {
		return bullet
	}
	return ""
}
