package charset

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Choice is an encoding to offer, with how a file reads in it.
type Choice struct {
	Name, Use string
	Preview   string
	Fits      bool // every byte of the preview is a character in this encoding
}

// common is in rough order of use. The last few accept any bytes, so their fitting means little.
var common = [][2]string{
	{"windows-1252", "Western European"}, {"windows-1251", "Cyrillic"}, {"windows-1250", "Central European"},
	{"shift_jis", "Japanese"}, {"gb18030", "Chinese, simplified"}, {"big5", "Chinese, traditional"},
	{"euc-kr", "Korean"}, {"euc-jp", "Japanese, Unix"}, {"windows-874", "Thai"},
	{"windows-1253", "Greek"}, {"windows-1254", "Turkish"}, {"windows-1255", "Hebrew"},
	{"windows-1257", "Baltic"}, {"windows-1258", "Vietnamese"}, {"iso-8859-2", "Central European, Unix"},
	{"windows-1256", "Arabic"}, {"koi8-r", "Russian, Unix"},
	{"macintosh", "Western European, old Macs"}, {"ibm850", "Western European, DOS"},
}

// Choices shows the file's sample in each of the common legacy encodings, those that fit first.
func (e *Error) Choices() []Choice {
	var fitting, others []Choice
	for _, entry := range common {
		named, err := Lookup(entry[0])
		if err != nil {
			continue
		}
		// The sample may end inside a character, which is no fault of the encoding.
		preview := make([]byte, 4*len(e.Sample))
		n, _, _ := named.NewDecoder().Transform(preview, e.Sample, false)
		choice := Choice{Name: entry[0], Use: entry[1], Preview: tidy(preview[:n])}
		choice.Fits = !strings.ContainsFunc(choice.Preview, func(r rune) bool {
			return r == utf8.RuneError || r > unicode.MaxASCII && unicode.IsControl(r)
		})
		if choice.Fits {
			fitting = append(fitting, choice)
		} else {
			others = append(others, choice)
		}
	}
	return append(fitting, others...)
}
