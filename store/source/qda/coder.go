package qda

import (
	"cmp"
	"strings"

	"upwrite/analysis/concept"
)

// Origin tells other programs, and this one, that it wrote a REFI-QDA file.
const Origin = "upwrite"

// REFI-QDA has no place for how a coding was made, but every program can show and filter by coder. So each
// coder appears once for each way of deciding, and only what was read goes under the plain name.

// unknownCoder stands for whoever decided before names were kept.
const unknownCoder = "unknown coder"

// CoderName names the user who made a decision, in a project that goes out.
func CoderName(who string, how concept.How) string {
	who = cmp.Or(who, unknownCoder)
	switch {
	case how.Unread():
		return who + " (" + how.InWords() + ", unread)"
	case how == concept.Import:
		return who + " (" + how.InWords() + ")"
	}
	return who
}

// coderOf reads the name of a user in a REFI-QDA project that comes in. What upwrite wrote as unread stays so.
func coderOf(name string) (who string, how concept.How) {
	who, how = name, concept.Import
	for _, each := range []concept.How{concept.Cluster, concept.Bulk, concept.Import} {
		if plain, ok := strings.CutSuffix(name, strings.TrimPrefix(CoderName("", each), unknownCoder)); ok {
			who, how = plain, each
		}
	}
	if who == unknownCoder {
		who = ""
	}
	return who, how
}
