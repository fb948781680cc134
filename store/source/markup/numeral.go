package markup

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
)

const (
	latin = "abcdefghijklmnopqrstuvwxyz"
	// largestSpelled is the largest number that is written in letters. Word's start again at 780.
	largestSpelled = 3999
)

// alphabets are the ways of counting that take a sign for each number, by Word's names for them.
var alphabets = map[string]string{
	"lowerLetter":                  latin,
	"upperLetter":                  strings.ToUpper(latin),
	"russianLower":                 "абвгдежзиклмнопрстуфхцчшщыэюя",
	"russianUpper":                 "АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЫЭЮЯ",
	"lowerGreek":                   "αβγδεζηθικλμνξοπρστυφχψω",
	"hebrew2":                      "אבגדהוזחטיכלמנסעפצקרשת",
	"arabicAlpha":                  "أبتثجحخدذرزسشصضطظعغفقكلمنهوي",
	"arabicAbjad":                  "أبجدهوزحطيكلمنسعفصقرشتثخذضظغ",
	"ganada":                       "가나다라마바사아자차카타파하",
	"chosung":                      "ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ",
	"aiueo":                        katakana,
	"aiueoFullWidth":               katakana,
	"iroha":                        iroha,
	"irohaFullWidth":               iroha,
	"ideographTraditional":         "甲乙丙丁戊己庚辛壬癸",
	"decimalEnclosedCircle":        circled,
	"decimalEnclosedCircleChinese": circled,
	"chicago":                      "*†‡§",
}

const (
	katakana = "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲン"
	iroha    = "イロハニホヘトチリヌルヲワカヨタレソツネナラムウヰノオクヤマケフコエテアサキユメミシヱヒモセス"
	circled  = "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳"
)

// zeros are the ways of counting that have digits of their own.
var zeros = map[string]rune{"decimalFullWidth": '０', "decimalFullWidth2": '０', "hindiNumbers": '०', "thaiNumbers": '๐'}

// numeral writes a number in a format that has the name that Word gives it (ECMA-376, 17.18.59), or
// that is a sample such as 0001. A format that is not known gives digits.
func numeral(n int, format string) string {
	digits := strconv.Itoa(n)
	switch {
	case format == "none":
		return ""
	case format == "decimalZero":
		return fmt.Sprintf("%02d", n)
	case strings.HasPrefix(format, "0") && len(format) < 10:
		return fmt.Sprintf("%0*d", len(format), n)
	case n < 1 || n > largestSpelled:
		return digits
	case zeros[format] != 0:
		return strings.Map(func(r rune) rune { return r - '0' + zeros[format] }, digits)
	}
	if alphabet := []rune(alphabets[format]); len(alphabet) > 0 {
		if n > len(alphabet) && alphabets[format] == circled {
			return digits
		}
		// After z come aa, bb and cc.
		return strings.Repeat(string(alphabet[(n-1)%len(alphabet)]), 1+(n-1)/len(alphabet))
	}
	switch format {
	case "upperRoman":
		return roman(n)
	case "lowerRoman":
		return strings.ToLower(roman(n))
	case "lowerColumn":
		return column(n)
	case "upperColumn":
		return strings.ToUpper(column(n))
	case "ordinal":
		return humanize.Ordinal(n)
	case "cardinalText", "ordinalText":
		return inWords(n, format == "ordinalText")
	case "chineseCounting", "chineseCountingThousand", "japaneseCounting", "taiwaneseCounting",
		"taiwaneseCountingThousand":
		return inHan(n, format == "japaneseCounting")
	}
	return digits
}

func roman(n int) string {
	values := []int{1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1}
	signs := strings.Fields("M CM D CD C XC L XL X IX V IV I")
	text := ""
	for i, value := range values {
		text += strings.Repeat(signs[i], n/value)
		n %= value
	}
	return text
}

// column counts as a spreadsheet's columns do, and as HTML and OpenDocument do: z, aa, ab.
func column(n int) string {
	text := ""
	for ; n > 0; n = (n - 1) / len(latin) {
		text = string(latin[(n-1)%len(latin)]) + text
	}
	return text
}

// inWords writes a number below a hundred in English: Twenty-one, or Twenty-first.
func inWords(n int, ordinal bool) string {
	if n >= 100 {
		return strconv.Itoa(n)
	}
	units := strings.Fields("- one two three four five six seven eight nine ten eleven twelve thirteen fourteen " +
		"fifteen sixteen seventeen eighteen nineteen")
	tens := strings.Fields("- - twenty thirty forty fifty sixty seventy eighty ninety")
	var head, last string
	switch {
	case n < len(units):
		last = units[n]
	case n%10 == 0:
		last = tens[n/10]
	default:
		head, last = tens[n/10]+"-", units[n%10]
	}
	if ordinal {
		last = strings.NewReplacer("oneth", "first", "twoth", "second", "threeth", "third", "veth", "fth",
			"eightth", "eighth", "nineth", "ninth", "yth", "ieth").Replace(last + "th")
	}
	return strings.ToUpper((head + last)[:1]) + (head + last)[1:]
}

// inHan writes a number as Chinese does, or as Japanese does, which drops each leading one and every zero.
func inHan(n int, japanese bool) string {
	digits, places := []rune("零一二三四五六七八九"), []string{"千", "百", "十", ""}
	text, gap := "", false
	for i, digit := range fmt.Sprintf("%04d", n) {
		if digit == '0' {
			gap = text != "" && !japanese
			continue
		}
		if gap {
			text, gap = text+"零", false
		}
		silentOne := digit == '1' && places[i] != "" && (japanese || places[i] == "十" && text == "")
		if !silentOne {
			text += string(digits[digit-'0'])
		}
		text += places[i]
	}
	return text
}

// sampledFormat gives Word's name for the format that OpenDocument or HTML shows by its first number.
func sampledFormat(sample string) string {
	start, _, _ := strings.Cut(sample, ",")
	switch start {
	case "":
		return "none"
	case "a":
		return "lowerColumn"
	case "A":
		return "upperColumn"
	case "i":
		return "lowerRoman"
	case "I":
		return "upperRoman"
	case "1st":
		return "ordinal"
	case "One":
		return "cardinalText"
	case "First":
		return "ordinalText"
	case "一":
		return "chineseCounting"
	case "１":
		return "decimalFullWidth"
	}
	// Of the alphabets that start alike, the first by name, so that the choice is always the same.
	found := ""
	for name, alphabet := range alphabets {
		if strings.HasPrefix(alphabet, start) && (found == "" || name < found) {
			found = name
		}
	}
	if found != "" {
		return found
	}
	return start
}

// listLevels is how deep a numbered list goes: nine in Word, and ten in OpenDocument.
const listLevels = 10

// counters are the numbers that a list has reached at each level.
type counters struct {
	values  [listLevels]int
	started [listLevels]bool
}

// advance counts an item. A level above it that has had no item yet counts as having had its first.
func (c *counters) advance(level int, start func(level int) int) {
	if c.started[level] {
		c.values[level]++
	}
	for above := range level + 1 {
		if !c.started[above] {
			c.values[above], c.started[above] = start(above), true
		}
	}
}

// restart makes the next item of a level take a number.
func (c *counters) restart(level, next int) { c.values[level], c.started[level] = next-1, true }
