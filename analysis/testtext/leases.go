package testtext

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// Clause is a kind of paragraph in Leases. Braces in its pattern hold alternatives.
type Clause struct{ Name, Pattern string }

// Clauses are the kinds of paragraph in Leases, in the order that they come.
var Clauses = []Clause{
	{"Rent", "The tenant shall pay a monthly rent of {400|550|725|900|1,200} crowns {in advance|by bank transfer|without deduction} on the {first|fifth|last} day of each month{| to the account named below| for as long as the lease lasts}."},
	{"Deposit", "A security deposit of {one|two|three} months is held {in trust|by the agent|in a separate account} and is returned within {ten|thirty|sixty} days after the keys are handed back{|, less any damage|, with interest}."},
	{"Repairs", "The landlord {must|will|agrees to} keep the roof, walls and {pipes|drains|wiring} in good repair, and {mend|fix|put right} any fault {promptly|within a week|at no charge} once it is reported{| in writing| by telephone}."},
	{"Pets", "No {dogs|cats|birds|reptiles} or other animals may be kept {in the flat|on the premises|in the garden} without prior written consent{|, which may be withdrawn|, except for guide dogs}."},
	{"Insurance", "{Each party|The occupier|The owner} {carries|maintains|pays for} liability insurance against fire, flood and {theft|storm|subsidence}, and shows the policy certificate {on request|every year|before moving in}."},
	{"Notices", "All notices must be {sent|delivered|served} by registered post to the address {above|on the first page|last given}, and count as received {two|three|five} working days after {posting|dispatch}."},
	{"Law", "This lease shall be governed by the laws of {Ontario|Scotland|Victoria|Bavaria|New York}, and {its|the local|those} courts {alone decide|shall settle|will hear} any dispute{| that arises from it| between the parties}."},
}

var alternatives = regexp.MustCompile(`\{[^}]*\}`)

// Leases makes n small documents, the same on every run. Each has the Clauses in order, one
// paragraph each, so paragraph i of the corpus is of kind i % len(Clauses).
func Leases(n int) [][]string {
	random := rand.New(rand.NewPCG(1, 2))
	documents := make([][]string, n)
	for doc := range documents {
		for _, clause := range Clauses {
			documents[doc] = append(documents[doc],
				alternatives.ReplaceAllStringFunc(clause.Pattern, func(group string) string {
					options := strings.Split(strings.Trim(group, "{}"), "|")
					return options[random.IntN(len(options))]
				}))
		}
	}
	return documents
}

// Folder writes documents to a new folder as 00.txt, 01.txt and so on.
func Folder(tb testing.TB, documents [][]string) string {
	tb.Helper()
	folder := tb.TempDir()
	for doc, paragraphs := range documents {
		name := fmt.Sprintf("%0*d.txt", max(2, len(fmt.Sprint(len(documents)-1))), doc)
		if err := os.WriteFile(filepath.Join(folder, name), []byte(strings.Join(paragraphs, "\n\n")+"\n"),
			0o600); err != nil {
			tb.Fatal(err)
		}
	}
	return folder
}
