package table

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

// numberFormats shows a workbook's numbers as its styles do, but dates always as 2024-03-04, so that
// nothing later has to guess which is the month.
type numberFormats struct {
	Custom []struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	} `xml:"numFmts>numFmt"`
	Styles []struct {
		Format int `xml:"numFmtId,attr"`
	} `xml:"cellXfs>xf"`

	date1904 bool
	byID     map[int]numberFormat
	scratch  *excelize.File // whose one cell applies a format, since excelize offers no other way to
}

type numberFormat struct {
	isDate bool
	style  int // in the scratch workbook; 0 for the general format
}

// show formats the value of a cell that has a style.
func (n *numberFormats) show(value, style string) string {
	const scratchSheet, scratchCell = "Sheet1", "A1"
	number, err := strconv.ParseFloat(value, 64)
	if err != nil {
		return value
	}
	switch format := n.format(style); {
	case format.isDate && number >= 1:
		if when, err := excelize.ExcelDateToTime(number, n.date1904); err == nil {
			return strings.TrimSuffix(when.Round(time.Second).Format(time.DateTime), " 00:00:00")
		}
	case format.style != 0:
		_ = n.scratch.SetCellDefault(scratchSheet, scratchCell, value) // both fail only for a cell that is not there
		_ = n.scratch.SetCellStyle(scratchSheet, scratchCell, scratchCell, format.style)
		if shown, err := n.scratch.GetCellValue(scratchSheet, scratchCell); err == nil && shown != "" {
			return shown
		}
	}
	return general(value, number)
}

// general drops the noise of binary fractions, as a spreadsheet does by showing 15 digits at most.
func general(value string, number float64) string {
	const digits = 15
	if !strings.ContainsAny(value, ".eE") || math.Abs(number) >= 1e21 || number != 0 && math.Abs(number) < 1e-9 {
		return value
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(number, 'e', digits-1, 64), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

// literal matches the parts of a format's code that are not its placeholders.
var literal = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|[\\_*].|(?i:general)`)

func (n *numberFormats) format(style string) numberFormat {
	const generalID, textID = 0, 49
	index, _ := strconv.Atoi(style)
	if index < 0 || index >= len(n.Styles) {
		return numberFormat{}
	}
	id := n.Styles[index].Format
	format, known := n.byID[id]
	if known || id == generalID || id == textID {
		return format
	}
	wanted := excelize.Style{NumFmt: id}
	format.isDate = isBuiltInDate(id)
	for _, custom := range n.Custom {
		if custom.ID == id {
			placeholders := strings.ToLower(literal.ReplaceAllString(custom.Code, ""))
			wanted = excelize.Style{CustomNumFmt: &custom.Code}
			format.isDate = strings.ContainsAny(placeholders, "yd")
			if strings.EqualFold(custom.Code, "general") {
				wanted = excelize.Style{}
			}
		}
	}
	if n.scratch == nil {
		n.scratch, n.byID = excelize.NewFile(), map[int]numberFormat{}
	}
	format.style, _ = n.scratch.NewStyle(&wanted) // one that it does not know is the general format
	n.byID[id] = format
	return format
}

// isBuiltInDate knows the formats of ECMA-376 part 1, 18.8.30, that show a day: Western, East Asian and Thai.
func isBuiltInDate(id int) bool {
	return 14 <= id && id <= 17 || id == 22 || 27 <= id && id <= 31 || id == 36 || 50 <= id && id <= 58 ||
		71 <= id && id <= 74 || id == 77 || id == 81
}

func (n *numberFormats) close() {
	if n.scratch != nil {
		_ = n.scratch.Close() // it has no files to remove
	}
}
