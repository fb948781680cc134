package table

import (
	"cmp"
	"slices"
	"strings"

	"upwrite/analysis/corpus"
)

// surveyHeader knows the headers of several rows that survey services write.
func surveyHeader(rows [][]string) (h header, ok bool) {
	for top := range min(len(rows)-1, mostTitles) {
		first, second := rows[top], rows[top+1]
		hasIDs := top+2 < len(rows) && isImportIDs(rows[top+2])
		switch {
		case isImportIDs(second):
			return header{top: top, end: top + 2, names: first}, true
		case hasIDs:
			return header{top: top, end: top + 3, names: first, questions: distinctQuestions(second)}, true
		case isQualtrics(first, second):
			return header{top: top, end: top + 2, names: first, questions: distinctQuestions(second)}, true
		case isSurveyMonkey(first, second):
			return twoRowHeader(rows, top), true
		}
	}
	return header{}, false
}

// isImportIDs knows the third row of Qualtrics's CSV.
func isImportIDs(row []string) bool {
	return slices.ContainsFunc(row, func(cell string) bool {
		return strings.HasPrefix(cell, `{"ImportId"`) || strings.HasPrefix(cell, `{'ImportId'`)
	})
}

// isQualtrics knows the codes and wordings of its workbooks and its legacy CSV, which have no third row.
func isQualtrics(codes, wordings []string) bool {
	for column := range codes {
		switch strings.ToLower(Cell(codes, column) + "|" + strings.ReplaceAll(Cell(wordings, column), " ", "")) {
		case "responseid|responseid", "startdate|startdate", "recordeddate|recordeddate", "v1|responseid":
			return true
		}
	}
	return false
}

// distinctQuestions drops a wording that several columns share, since it would not tell them apart.
func distinctQuestions(row []string) []string {
	questions, uses := make([]string, len(row)), map[string]int{}
	for column, cell := range row {
		questions[column] = corpus.Clean(cell)
		uses[questions[column]]++
	}
	for column, question := range questions {
		if uses[question] > 1 {
			questions[column] = ""
		}
	}
	return questions
}

// isSurveyMonkey knows its second row, which has the choices of each question and nothing under the respondent.
func isSurveyMonkey(questions, choices []string) bool {
	if slices.Contains(choices, openEnded) && !slices.Contains(questions, openEnded) {
		return true
	}
	first := strings.ToLower(strings.ReplaceAll(Cell(questions, 0), " ", ""))
	return first == "respondentid" && Cell(choices, 0) == "" && slices.Contains(choices, response)
}

// What SurveyMonkey writes under a question that has one column.
const response, openEnded = "Response", "Open-Ended Response"

// twoRowHeader joins each heading in the lower row to the one above it, or above and to its left.
func twoRowHeader(rows [][]string, top int) header {
	upper, lower := rows[top], rows[top+1]
	names := make([]string, max(len(upper), len(lower)))
	group := ""
	for column := range names {
		own, part := Cell(upper, column), Cell(lower, column)
		group = cmp.Or(own, group)
		switch {
		case part == "" || part == own || own != "" && (part == response || part == openEnded):
			names[column] = own
		case group == "":
			names[column] = part
		default:
			names[column] = group + " - " + part
		}
	}
	return header{top: top, end: top + 2, names: names}
}
