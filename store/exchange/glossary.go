package exchange

// The sheets of an exported workbook that import reads.
const (
	PassagesSheet = "Passages"
	ValuesSheet   = "Values"
)

// NotAudited is said in place of an audit.
const NotAudited = "No concept has been audited, so nothing measures how much was missed or wrongly found."

// Term is a mark in a workbook or a report, explained for a reader who has never seen the program.
type Term struct {
	Mark    string
	Tone    Tone
	Meaning string
}

// Glossary lists the marks, the firmest first.
var Glossary = []Term{
	{"read", Checked, "A person had the passage in front of them, and confirmed it."},
	{"imported", Checked, "It was confirmed in a table or in another program."},
	{"accepted with a cluster", Accepted,
		"It came with a group of similar paragraphs that a person named. Nobody need have read it."},
	{"accepted in bulk", Accepted, "It was accepted along with many others. Nobody need have read it."},
	{"suggested", Guessed, "The program finds it likelier than not, by the chance shown. Nobody has checked it."},
	{"may have", Doubtful, "Nothing was found for certain, but there is a real chance. Read the document before relying on its absence."},
	{"lacks", Absent, "The program gives it next to no chance. That is an estimate, and not a person's finding."},
	{"expected", NoTone, "The program's estimate of how many documents have the concept, found or not. Only an audit checks it."},
	{"given", Checked, "Of a value: a person selected, typed or confirmed it."},
	{"unsure", Doubtful, "Of a value: the best of poor candidates. Check it."},
	{"not found", Absent, "The document has the concept, but no value was read from it."},
}
