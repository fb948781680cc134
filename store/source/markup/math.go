package markup

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"

	"upwrite/store/source/prose"
)

// formula writes MathML or Word's equations on one line.
func (g *gatherer) formula(node *html.Node) {
	text := linear(node)
	last, _ := utf8.DecodeLastRune(g.line)
	if unicode.IsDigit(last) {
		text = " " + text // 2 1/2, not 21/2
	}
	g.writeLiteral(text)
}

// linear spells a formula as it would be typed. The two languages share no element's name.
func linear(node *html.Node) string {
	if node == nil {
		return ""
	}
	switch node.Data {
	case "t":
		return textOf(node)
	case "mi", "mn", "mo", "mtext", "ms":
		return strings.Map(withoutInvisibleOperator, strings.TrimSpace(textOf(node)))
	case "mspace":
		return " "
	case "del", "moveFrom", "annotation", "annotation-xml", "mphantom":
		return ""
	case "mfrac", "msup", "msub", "msubsup", "mover", "munder", "munderover", "mroot", "msqrt", "mfenced":
		return linearMathML(node)
	case "f", "sSup", "sSub", "sSubSup", "sPre", "rad", "d", "nary", "limLow", "limUpp", "func", "acc":
		return linearWord(node)
	case "mtable", "m", "eqArr":
		return strings.Join(linearParts(node), "; ")
	case "mtr", "mr":
		return strings.Join(linearParts(node), ", ")
	}
	return sequence(linearParts(node))
}

// withoutInvisibleOperator drops the marks for "times" and "function of", which are not drawn.
func withoutInvisibleOperator(r rune) rune {
	if '\u2061' <= r && r <= '\u2064' {
		return -1
	}
	return r
}

// linearParts spells an element's children, but for those that hold Word's properties.
func linearParts(node *html.Node) []string {
	var parts []string
	for part := range childElements(node) {
		if !strings.HasSuffix(part.Data, "Pr") {
			parts = append(parts, linear(part))
		}
	}
	return parts
}

// sequence puts parts side by side, with a space where a fraction would merge with its neighbour.
func sequence(parts []string) string {
	var text strings.Builder
	before := ""
	for _, part := range parts {
		last, _ := utf8.DecodeLastRuneInString(before)
		next, _ := utf8.DecodeRuneInString(part)
		if isOperand(last) && isOperand(next) && strings.Contains(before+part, "/") {
			text.WriteByte(' ')
		}
		text.WriteString(part)
		before = cmp.Or(part, before)
	}
	return text.String()
}

func linearMathML(node *html.Node) string {
	parts := linearParts(node)
	padded := slices.Concat(parts, make([]string, 3))
	base, second, third := padded[0], padded[1], padded[2]
	switch node.Data {
	case "mfrac":
		return fraction(base, second)
	case "msup", "mover":
		return scripted(base, "", second)
	case "msqrt":
		return radical(sequence(parts), "")
	case "mroot":
		return radical(base, second)
	case "mfenced":
		return attributeOr(node, "open", "(") + strings.Join(parts, ",") + attributeOr(node, "close", ")")
	}
	return scripted(base, second, third)
}

func linearWord(node *html.Node) string {
	part := func(name string) string { return linear(child(node, name)) }
	sign := func(name, usual string) string { return attributeOr(child(node, node.Data+"Pr", name), "val", usual) }
	switch node.Data {
	case "f":
		return fraction(part("num"), part("den"))
	case "rad":
		return radical(part("e"), part("deg"))
	case "d":
		return sign("begChr", "(") + strings.Join(linearParts(node), sign("sepChr", "|")) + sign("endChr", ")")
	case "nary":
		return scripted(sign("chr", "∫"), part("sub"), part("sup")) + " " + part("e")
	case "sPre":
		return scripted("", part("sub"), part("sup")) + part("e")
	case "limLow":
		return scripted(part("e"), part("lim"), "")
	case "limUpp":
		return scripted(part("e"), "", part("lim"))
	case "func":
		return part("fName") + " " + part("e")
	case "acc":
		return part("e") + sign("chr", "\u0302")
	}
	return scripted(part("e"), part("sub"), part("sup"))
}

func attributeOr(node *html.Node, name, usual string) string {
	if value, ok := lookUp(node, name); ok {
		return value
	}
	return usual
}

func fraction(above, below string) string { return grouped(above) + "/" + grouped(below) }

func radical(of, degree string) string { return scripted("", "", degree) + "√" + grouped(of) }

func scripted(base, below, above string) string {
	if below != "" {
		base += "_" + grouped(below)
	}
	raised := prose.Raised.Spell("", above)
	if raised == above && strings.ContainsFunc(above, isOperand) {
		raised = "^" + grouped(above)
	}
	return base + raised
}

// grouped brackets an expression unless it is one number or name.
func grouped(text string) string {
	bracketed := strings.LastIndex(text, "(") == 0 && strings.Index(text, ")") == len(text)-1
	if bracketed || !strings.ContainsFunc(text, func(r rune) bool { return !isOperand(r) && r != '.' && r != ',' }) {
		return text
	}
	return "(" + text + ")"
}

func isOperand(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }
