package pdf

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"upwrite/store/source/prose"
	"upwrite/store/source/symbol"
)

// translateSymbols reads the codes of symbol fonts, which Word writes into a PDF as it keeps them.
func (t *textPage) translateSymbols(letters []letter) {
	const microSign = '\u00b5'
	for i, l := range letters {
		if !symbol.IsPrivate(l.r) && l.r != microSign {
			continue
		}
		name := t.fontName(l.index)
		font := symbol.Named(name[strings.Index(name, "+")+1:]) // after the tag of a subset
		switch {
		case l.r == microSign:
			if font != nil {
				letters[i].r = 'μ' // as a Word file has it
			}
		case font != nil && font.Rune(l.r) != utf8.RuneError:
			letters[i].r = font.Rune(l.r)
		case !prose.StartsBullet(string(l.r)):
			t.leftOut.Add(unreadable, t.name)
		}
	}
}

// spellRaised writes a word that ends in figures so that any that are raised stay apart: 10⁶.
func (t *textPage) spellRaised(letters []letter, turn int, start, end box) string {
	last := len(letters) - 1
	for last > 0 && strings.ContainsRune(".,;:)", letters[last].r) {
		last--
	}
	if last == 0 || !unicode.IsDigit(letters[last].r) || last == len(letters)-1 && start.bottom == end.bottom {
		return spell(letters)
	}
	line := t.base(letters[0].index, turn)
	isRaised := func(l letter) bool { return line-t.base(l.index, turn) > 0.15*(start.bottom-start.top) }
	from := last + 1
	for from > 1 && isRaised(letters[from-1]) {
		from--
	}
	before := spell(letters[:from])
	return before + prose.Raised.Spell(before, spell(letters[from:last+1])) + spell(letters[last+1:])
}

func spell(letters []letter) string {
	var text strings.Builder
	text.Grow(len(letters))
	for _, l := range letters {
		text.WriteRune(l.r)
	}
	return text.String()
}
