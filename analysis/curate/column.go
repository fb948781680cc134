package curate

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/say"
)

// mostLabels is the most different values that a column of labels may have. One with more is of
// names, numbers or prose, and would bury the tree.
const mostLabels = 5000

// LabelColumn is a column whose values could be concepts.
type LabelColumn struct {
	Name     string
	Labels   []string // the commonest first
	Labelled int      // paragraphs
	// Likely means that its name says so, or that it is filled in part, as by somebody who has begun to code.
	Likely bool
}

var labelName = regexp.MustCompile(
	`(?i)(?:^|[ _.-])(?:labels?|coding|categor(?:y|ies)|class|topics?|themes?|tags?|concepts?|intent)(?:$|` +
		`[ _.\d-])|^codes?[ _]?\d?$`)

// LabelColumns lists the columns of a corpus that could become concepts, the likeliest first.
func LabelColumns(c *corpus.Corpus) []LabelColumn {
	var names []string
	counts := map[string]map[string]int{} // of paragraphs, by column and value; nil once there are too many
	tally := func(fields []corpus.Field, paragraphs int) {
		for _, field := range fields {
			values, known := counts[field.Name]
			if !known {
				values, names = map[string]int{}, append(names, field.Name)
				counts[field.Name] = values
			}
			if values != nil && !isBlank(field.Value) {
				values[field.Value] += paragraphs
			}
			if len(values) > mostLabels {
				counts[field.Name] = nil
			}
		}
	}
	for _, document := range c.Documents {
		tally(document.Fields, document.End-document.Start)
	}
	for index := range c.Paragraphs {
		tally(c.ParagraphFields(index), 1)
	}
	var columns []LabelColumn
	for _, name := range names {
		if column, ok := describeColumn(name, counts[name], c); ok {
			columns = append(columns, column)
		}
	}
	rank := func(column LabelColumn) int { return count(column.Likely) + count(labelName.MatchString(column.Name)) }
	slices.SortStableFunc(columns, func(a, b LabelColumn) int { return rank(b) - rank(a) })
	return columns
}

// UnusedLabels finds the likeliest column of labels, unless the tree has its commonest label or its name.
func UnusedLabels(c *corpus.Corpus, tree *concept.Tree) (LabelColumn, bool) {
	columns := LabelColumns(c)
	if len(columns) == 0 || !columns[0].Likely {
		return LabelColumn{}, false
	}
	for each := range tree.Walk(concept.Root) {
		inLabel := strings.Contains(strings.ToLower(columns[0].Labels[0]), strings.ToLower(each.Name))
		if inLabel || strings.EqualFold(each.Name, columns[0].Name) {
			return LabelColumn{}, false
		}
	}
	return columns[0], true
}

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

func describeColumn(name string, counts map[string]int, c *corpus.Corpus) (column LabelColumn, ok bool) {
	const longestLabel = 80 // bytes, on average
	column.Name = name
	size, worded := 0, 0
	for value, paragraphs := range counts {
		column.Labels, column.Labelled = append(column.Labels, value), column.Labelled+paragraphs
		size, worded = size+len(value), worded+count(strings.ContainsFunc(value, unicode.IsLetter))
	}
	slices.SortFunc(column.Labels, func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	named, recurs := labelName.MatchString(name), 2*len(counts) <= column.Labelled
	ok = len(counts) > 0 && size <= longestLabel*len(counts) && (named || recurs && 2*worded > len(counts))
	// In a corpus of several files a column is missing from most paragraphs anyway.
	oneFile := c.Documents[0].Source == c.Documents[len(c.Documents)-1].Source
	begun := oneFile && len(counts) > 2 && 2*column.Labelled < len(c.Paragraphs) && !slices.Contains(addedColumns, name)
	column.Likely = named || begun
	return column, ok
}

// addedColumns are those that readers add, which no expert has filled in.
var addedColumns = []string{"speaker", "sender", "address", "to", "cc", "subject", "case", "set", "Keywords", "Notes"}

// isBlank knows how spreadsheets and data frames write that a cell is empty.
func isBlank(value string) bool {
	const longest = len("#n/a")
	return len(value) <= longest &&
		slices.Contains([]string{"", "-", "--", "?", "na", "n/a", "#n/a", "nan", "null", "[]", "<na>"},
			strings.ToLower(value))
}

// Labelling is the labels that a column gives paragraphs.
type Labelling struct {
	column     string
	paragraphs map[string][]corpus.ID // by cell
	cells      []string               // in the order met
	absent     []string               // labelled texts that are not in the project
}

// NewLabelling reads a column of one corpus, and finds its labelled paragraphs in another, which may be the same.
func NewLabelling(from *corpus.Corpus, column string, into *corpus.Corpus) (Labelling, error) {
	l := Labelling{column: column, paragraphs: map[string][]corpus.ID{}}
	var ids []corpus.ID
	if from != into {
		ids = slices.Concat(corpus.Recognise(drafts(into), drafts(from), corpus.Keys{})...)
	}
	for _, index := range from.ByID() {
		cell, id := from.Field(index, column), from.Paragraphs[index].ID
		if ids != nil {
			id = ids[index]
		}
		switch {
		case isBlank(cell):
		case id == corpus.NoID:
			l.absent = append(l.absent, from.Paragraphs[index].Text)
		default:
			if l.paragraphs[cell] == nil {
				l.cells = append(l.cells, cell)
			}
			l.paragraphs[cell] = append(l.paragraphs[cell], id)
		}
	}
	switch {
	case l.cells == nil && l.absent != nil:
		return l, fmt.Errorf("none of its labelled rows is in the project, such as %s: add the table first",
			say.Excerpt(l.absent[0]))
	case l.cells == nil:
		return l, noLabels(from, column)
	case len(l.cells) > mostLabels:
		return l, fmt.Errorf("column %q has more than %s different values, so they are no labels", column,
			say.Number(mostLabels))
	}
	return l, nil
}

func noLabels(c *corpus.Corpus, column string) error {
	var names []string
	for _, each := range LabelColumns(c) {
		names = append(names, fmt.Sprintf("%q", each.Name))
	}
	if names == nil {
		return fmt.Errorf("no row with text has a label in a column %q", column)
	}
	return fmt.Errorf("no row with text has a label in a column %q: try %s", column, strings.Join(names, ", "))
}

func drafts(c *corpus.Corpus) []corpus.Draft {
	all := make([]corpus.Draft, len(c.Documents))
	for doc := range all {
		all[doc] = c.Draft(doc)
	}
	return all
}

// Import confirms each labelled paragraph, and creates the concepts that are missing. A column of yes
// and no is one concept with the column's name. A blank says nothing, and the expert's decisions stand.
func (l Labelling) Import(e *concept.Editor) (Outcome, error) {
	var outcome Outcome
	before := e.Len()
	labels := newLabels(e, l.column, l.cells)
	for _, cell := range l.cells {
		paths, verdict := labels.read(cell)
		for _, path := range paths {
			id, err := labels.concept(path)
			if err != nil {
				return outcome, fmt.Errorf("the label %s: %w", say.Excerpt(cell), err)
			}
			if err := l.decide(e, id, verdict, cell, &outcome); err != nil {
				return outcome, err
			}
		}
	}
	if l.absent != nil {
		outcome.Note(LeftOut, say.Count(len(l.absent), "labelled paragraph"),
			"not in the project, such as %s", say.Excerpt(l.absent[0]))
	}
	outcome.Created = e.Len() - before
	return outcome, nil
}

func (l Labelling) decide(
	e *concept.Editor, id concept.ID, verdict concept.Verdict, cell string, outcome *Outcome,
) error {
	for _, paragraph := range l.paragraphs[cell] {
		switch old := e.Decision(id, paragraph); {
		case old.Verdict == verdict:
		case old.Verdict.Decided() && !old.How.Unread():
			outcome.Note(Disagreement, fmt.Sprintf("id %d", paragraph),
				"%q: you %v it and the column says %s; yours is kept", e.Path(id), old.Verdict, say.Excerpt(cell))
		default:
			if err := e.DecideAs(concept.Import, id, verdict, paragraph); err != nil {
				return err
			}
			outcome.Count(verdict)
		}
	}
	return nil
}

// labels reads the cells of a column by how the whole column is written.
type labels struct {
	*concept.Editor
	column  string
	isFlag  bool
	alone   map[string]bool         // the cells, in small letters
	parents map[string]int          // how many different labels start with each name and a slash
	byName  map[string][]concept.ID // the concepts that were there before
	spelt   map[string]string       // the last name of each path, as first met, by the path in small letters
}

var flagVerdicts = map[string]concept.Verdict{
	"1": concept.Confirmed, "1.0": concept.Confirmed, "true": concept.Confirmed, "yes": concept.Confirmed,
	"y": concept.Confirmed, "x": concept.Confirmed, "✓": concept.Confirmed,
	"0": concept.Rejected, "0.0": concept.Rejected, "false": concept.Rejected, "no": concept.Rejected,
	"n": concept.Rejected,
}

func newLabels(e *concept.Editor, column string, cells []string) labels {
	l := labels{e, column, true, map[string]bool{}, map[string]int{}, map[string][]concept.ID{}, map[string]string{}}
	for _, cell := range cells {
		l.alone[strings.ToLower(cell)] = true
		l.isFlag = l.isFlag && flagVerdicts[strings.ToLower(cell)] != concept.Undecided
	}
	seen := map[string]bool{}
	for _, cell := range cells {
		for _, label := range l.split(strings.ToLower(cell)) {
			if parent, _, nested := strings.Cut(label, "/"); nested && !seen[label] {
				l.parents[strings.TrimSpace(parent)]++
			}
			seen[label] = true
		}
	}
	for c := range e.Walk(concept.Root) {
		l.byName[strings.ToLower(c.Name)] = append(l.byName[strings.ToLower(c.Name)], c.ID)
		l.spelt[strings.ToLower(e.Path(c.ID))] = c.Name
	}
	return l
}

// split parts the labels of a cell. A comma parts them only if one of the parts is a label by itself.
func (l labels) split(cell string) []string {
	cut := func(text, marks string) (parts []string) {
		for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(marks, r) }) {
			part = strings.TrimSpace(part)
			if !isBlank(part) {
				parts = append(parts, part)
			}
		}
		return parts
	}
	// A data frame writes a list as ['a', 'b'].
	if len(cell) > 2 && cell[0] == '[' && cell[len(cell)-1] == ']' && strings.ContainsAny(cell[1:2], `'"`) {
		return cut(strings.NewReplacer(`', '`, ";", `", "`, ";", `","`, ";").Replace(strings.Trim(cell, `[]'"`)), ";")
	}
	if parts := cut(cell, ";|；"); len(parts) != 1 {
		return parts
	}
	parts := cut(cell, ";|；,")
	if len(parts) == 1 || slices.ContainsFunc(parts, func(part string) bool { return l.alone[strings.ToLower(part)] }) {
		return parts
	}
	return []string{cell}
}

// read returns the path of each concept that a cell names, and what it says of them.
func (l labels) read(cell string) (paths [][]string, verdict concept.Verdict) {
	if l.isFlag {
		return [][]string{{l.column}}, flagVerdicts[strings.ToLower(cell)]
	}
	for _, label := range l.split(cell) {
		parent, _, _ := strings.Cut(strings.ToLower(label), "/")
		parent = strings.TrimSpace(parent)
		switch {
		case !strings.ContainsFunc(label, unicode.IsLetter) && l.byName[label] == nil:
			paths = append(paths, []string{l.column, label}) // a number means nothing by itself
		case strings.Contains(label, " > "):
			paths = append(paths, concept.SplitPath(strings.NewReplacer("/", `\/`, " > ", "/").Replace(label)))
		// "Profit/loss" is one name, unless something else is under Profit.
		case l.parents[parent] > 1 || l.alone[parent] || l.byName[parent] != nil:
			paths = append(paths, concept.SplitPath(label))
		default:
			paths = append(paths, []string{label})
		}
	}
	return paths, concept.Confirmed
}

// concept finds or makes the concept at a path. A bare name is that of the only concept that has it, wherever that is.
func (l labels) concept(path []string) (concept.ID, error) {
	if known := l.byName[strings.ToLower(strings.Join(path, "/"))]; len(path) == 1 && len(known) == 1 {
		return known[0], nil
	}
	id := concept.Root
	for depth, name := range path {
		key := strings.ToLower(concept.JoinPath(path[:depth+1]))
		if l.spelt[key] == "" {
			l.spelt[key] = name
		}
		child, err := l.child(id, l.spelt[key])
		if err != nil {
			return concept.Root, err
		}
		id = child
	}
	return id, nil
}

func (l labels) child(parent concept.ID, name string) (concept.ID, error) {
	if id, ok := l.Child(parent, name); ok {
		return id, nil
	}
	return l.Create(parent, name)
}
