package markup

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/net/html"

	"upwrite/store/source/omit"
)

var unworkedField = omit.Kind{One: "field with no saved result", Many: "fields with no saved result"}

// wordField is a field that is being read. Most hold their result as ordinary text; those that do
// not are worked out from their code (ECMA-376, 17.16).
type wordField struct {
	code      []byte
	form      *html.Node // the settings and value of a field of an old-style form
	hasResult bool
}

func (w *wordReader) fieldPart(node *html.Node) {
	open := len(w.fields) > 0
	switch kind := attribute(node, "fldCharType"); {
	case node.Data == "fldSimple":
		w.fields = append(w.fields, &wordField{code: []byte(attribute(node, "instr"))})
		w.within(node)
		w.endField()
	case node.Data == "instrText" && open:
		field := w.fields[len(w.fields)-1]
		field.code = append(field.code, textOf(node)...)
	case kind == "begin":
		w.fields = append(w.fields, &wordField{form: child(node, "ffData")})
	case kind == "end":
		w.endField()
	}
}

var (
	symbolCode = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(\w+)(?:.*\\f\s*(?:"([^"]*)"|(\S+)))?`)
	})
	fractionCode = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\\[fF]\s*\(([^(),;\\]*)[,;]([^(),;\\]*)\)$`)
	})
)

func (w *wordReader) endField() {
	if len(w.fields) == 0 {
		return
	}
	field := w.fields[len(w.fields)-1]
	w.fields = w.fields[:len(w.fields)-1]
	if field.hasResult {
		return
	}
	if box := child(field.form, "checkBox"); box != nil {
		w.tickBox(isOn(cmp.Or(child(box, "checked"), child(box, "default"))))
		return
	}
	if list := child(field.form, "ddList"); list != nil {
		entries := elements(list, "listEntry")
		chosen := integer(cmp.Or(val(list, "result"), val(list, "default")), 0)
		if 0 <= chosen && chosen < len(entries) {
			w.writeLiteral(attribute(entries[chosen], "val"))
		}
		return
	}
	w.workOut(strings.TrimSpace(string(field.code)))
}

// workOut writes what Word shows for a field's code.
func (w *wordReader) workOut(code string) {
	name, arguments, _ := strings.Cut(code, " ")
	arguments = strings.TrimSpace(arguments)
	switch strings.ToUpper(name) {
	case "SYMBOL":
		if match := symbolCode().FindStringSubmatch(arguments); match != nil {
			character, _ := strconv.ParseInt(match[1], 0, 32)
			w.writeSymbol(match[2]+match[3], rune(character))
		}
	case "EQ":
		if match := fractionCode().FindStringSubmatch(arguments); match != nil {
			w.writeLiteral(" " + fraction(strings.TrimSpace(match[1]), strings.TrimSpace(match[2])))
		} else {
			w.count(unworkedField, code)
		}
	case "AUTONUM":
		w.autoNumbers++
		w.writeLiteral(strconv.Itoa(w.autoNumbers) + ".")
	case "MACROBUTTON":
		_, prompt, _ := strings.Cut(arguments, " ")
		w.leftOut.AddText(placeholder, prompt)
	case "LISTNUM", "AUTONUMLGL", "AUTONUMOUT", "REF", "MERGEFIELD", "INCLUDETEXT", "DOCPROPERTY", "SEQ":
		w.count(unworkedField, code)
	}
}
