package markup

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/html"

	"upwrite/analysis/corpus"
	"upwrite/store/source/omit"
)

var frontPageItem = omit.Kind{One: "other item of the front page", Many: "other items of the front page"}

// patentFacts are a patent's bibliographic fields.
type patentFacts []corpus.Field

func (f *patentFacts) add(name string, values ...string) {
	var distinct []string
	seen := map[string]bool{"": true}
	for _, value := range values {
		if !seen[value] {
			distinct, seen[value] = append(distinct, value), true
		}
	}
	if len(distinct) > 0 && f.value(name) == "" {
		*f = append(*f, corpus.Field{Name: name, Value: corpus.Clean(strings.Join(distinct, "; "))})
	}
}

func (f patentFacts) value(name string) string {
	for _, field := range f {
		if field.Name == name {
			return field.Value
		}
	}
	return ""
}

// number is the patent's number as it is cited: US8930553B2.
func (f patentFacts) number() string { return f.value("country") + f.value("number") + f.value("kind") }

// titleOf finds a patent's title, in its own language if it has several.
func titleOf(patent, front *html.Node) *html.Node {
	titles := elements(front, "invention-title", "title-of-invention", "InventionTitle", "title", "B542")
	for _, title := range titles {
		language := attribute(title, "lang")
		if title.Data == "B542" {
			language = oneLine(previousElement(title))
		}
		if strings.EqualFold(language, attribute(patent, "lang")) {
			return title
		}
	}
	return cmp.Or(append(titles, first(front, "B540"))...)
}

// citations are the parts of a front page that are about other patents, in the same elements.
var citations = []string{
	"references-cited", "us-references-cited", "B560", "ReferenceCitationBag", "us-field-of-classification-search",
	"field-of-search", "B580", "us-related-documents", "related-documents", "continuity-data", "B600",
}

// factsOf reads a front page. It takes from the tree what it has read, and counts the rest as left out.
func factsOf(patent, front *html.Node, title string, leftOut *omit.List) patentFacts {
	for _, node := range elements(front, citations...) {
		leftOut.Add(frontPageItem, node.Data)
		node.Parent.RemoveChild(node)
	}
	take := func(read func(*html.Node) string, within *html.Node, names ...string) []string {
		var values []string
		for _, node := range elements(within, names...) {
			values = append(values, read(node))
			node.Parent.RemoveChild(node)
		}
		return values
	}
	dateIn := func(node *html.Node) string { return isoDate(oneLine(cmp.Or(first(node, "date"), node))) }
	one := func(within *html.Node, names ...string) string { return cmp.Or(take(oneLine, within, names...)...) }

	publication := cmp.Or(first(front, "publication-reference", "B100", "PatentPublicationIdentification"),
		child(front, "document-id"), flatPart(front))
	application := first(front, "application-reference", "B200", "domestic-filing-data", "ApplicationIdentification")
	isFlat := publication == front
	var f patentFacts
	f.add("title", title)
	take(oneLine, front, "invention-title", "title-of-invention", "InventionTitle", "title", "B540")
	f.add("country", cmp.Or(one(publication, "country", "B190", "IPOfficeCode"), attribute(patent, "country")))
	number := one(publication, "doc-number", "number", "B110", "PublicationNumber", "PatentNumber")
	f.add("number", cmp.Or(number, attribute(patent, "doc-number")))
	f.add("kind", cmp.Or(one(publication, "kind", "kind-code", "B130", "PatentDocumentKindCode"),
		attribute(patent, "kind")))
	published := cmp.Or(take(dateIn, publication, "date", "document-date", "B140", "PublicationDate")...)
	f.add("published", cmp.Or(published, isoDate(attribute(patent, "date-publ"))))
	f.add("application", one(application, "doc-number", "B210", "ApplicationNumberText"))
	f.add("filed", cmp.Or(take(dateIn, application, "date", "filing-date", "B220", "FilingDate")...))
	priorities := take(dateIn, front, "priority-claim", "B320")
	slices.Sort(priorities)
	f.add("priority", cmp.Or(priorities...))

	// Until 2012 the United States listed inventors as applicants.
	inventors := take(partyName, front, "inventor", "first-named-inventor", "B721", "Inventor")
	for _, applicant := range elements(front, "applicant", "us-applicant") {
		if attribute(applicant, "app-type") == "applicant-inventor" {
			inventors = append(inventors, partyName(applicant))
		}
	}
	f.add("inventors", inventors...)
	f.add("applicants", take(partyName, front, "applicant", "us-applicant", "B711", "Applicant")...)
	f.add("assignees", take(partyName, front, "assignee", "B731", "Assignee")...)
	f.add("agents", take(partyName, front, "agent", "B741")...)
	f.add("examiner", take(partyName, front, "primary-examiner", "B746")...)
	f.add("ipc", slices.Concat(
		take(classSymbol, first(front, "classification-ipc"), "main-classification", "further-classification", "ipc"),
		take(classSymbol, front, "classification-ipcr", "B511", "B512", "IPCRClassification"))...)
	f.add("cpc", take(classSymbol, front, "classification-cpc", "CPCClassification")...)
	f.add("national class", take(classSymbol, front, "main-classification", "classification-us-primary", "B521")...)

	const mostFields = 40 // so that a strange file cannot make thousands of columns
	for node := range childElements(front) {
		switch {
		case isBlank(opening(node)):
		case isLeaf(node) && len(f) < mostFields:
			f.add(node.Data, oneLine(node))
		case isFlat && len(f) < mostFields && len(textOf(node)) < enoughToName:
			var values []string
			for _, leaf := range outermost(node, isLeaf) {
				values = append(values, oneLine(leaf))
			}
			f.add(node.Data, values...)
		default:
			leftOut.Add(frontPageItem, node.Data)
		}
	}
	return f
}

func isLeaf(node *html.Node) bool {
	for range childElements(node) {
		return false
	}
	return true
}

// flatPart returns a front page that lists the patent's number directly, or nil.
func flatPart(front *html.Node) *html.Node {
	if cmp.Or(child(front, "number"), child(front, "doc-number"), child(front, "date")) == nil {
		return nil
	}
	return front
}

// isoDate writes 20150106 as 2015-01-06.
func isoDate(text string) string {
	date, err := time.Parse("20060102", text)
	if err != nil {
		return text
	}
	return date.Format(time.DateOnly)
}

// partyName is the name of a person or a company, without the address.
func partyName(party *html.Node) string {
	part := func(names ...string) string { return oneLine(first(party, names...)) }
	company := part("orgname", "organization-name", "ONM", "OrganizationStandardName", "EntityName")
	person := strings.Join(strings.Fields(part("first-name", "given-name", "FNM", "fnm", "FirstName")+" "+
		part("middle-name", "MiddleName")+" "+part("last-name", "family-name", "SNM", "snm", "LastName")), " ")
	if isLeaf(party) {
		return oneLine(party)
	}
	return cmp.Or(company, person, part("name", "PersonFullName"))
}

// classSymbol writes a class as it is cited: G06F 15/16.
func classSymbol(node *html.Node) string {
	part := func(names ...string) string { return oneLine(first(node, names...)) }
	if group := part("main-group", "MainGroup"); group != "" {
		subclass := part("section", "Section", "CPCSection") + part("class", "Class") + part("subclass", "Subclass")
		return subclass + " " + group + "/" + part("subgroup", "Subgroup")
	}
	if first(node, "uspc") != nil {
		return part("class") + "/" + part("subclass")
	}
	// ST.8 puts the version and the office after the symbol.
	words := strings.Fields(textOf(node))
	end := slices.IndexFunc(words, func(word string) bool { return strings.Contains(word, "/") })
	if end >= 0 {
		words = words[:end+1]
	}
	return strings.Join(words, " ")
}
