package knowledge

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/query"
	"upwrite/analysis/template"
	"upwrite/analysis/value"
	"upwrite/analysis/work"
)

// gap stands for the value in a pattern that is saved as a key, and blank in a query and in a template's keys.
const (
	gap   = "…"
	blank = "_"
)

// member is a paragraph that a slot is read from.
type member struct {
	paragraph int32
	confirmed bool
}

// extraction is the costly part of a Slot: where its values stand. Names and merged spellings make no difference.
type extraction struct {
	corpus  *corpus.Corpus
	saved   concept.Slot
	members []member

	finder       finder
	seeds        []value.Example // taken from a template, beside the expert's
	reader       *value.Reader   // behind the finder of a slot that is learnt
	examples     int
	perParagraph bool
	finds        []find
	spellings    []spelling
}

// finder lists the values in some paragraphs that are read together.
type finder func(texts ...string) []value.Found

// find is a Filling whose value is still a place in spellings, or -1.
type find struct {
	Filling
	spelling int
	text     string
}

type spelling struct {
	text   string
	parsed value.Value
	count  int
}

func (x *extraction) serves(c *corpus.Corpus, saved concept.Slot, members []member) bool {
	return x.corpus == c && x.saved.Key == saved.Key && x.saved.Pattern == saved.Pattern && x.saved.Per == saved.Per &&
		slices.Equal(x.saved.Answers, saved.Answers) && slices.Equal(x.members, members)
}

func (x *extraction) text(paragraph int32) string { return x.corpus.Paragraphs[paragraph].Text }

// answers lists what the expert has said of a paragraph.
func (x *extraction) answers(paragraph int32) []concept.Answer {
	answers := x.saved.AnswersOn(x.corpus.Paragraphs[paragraph].ID)
	if slices.ContainsFunc(answers, concept.Answer.Void) {
		return slices.DeleteFunc(slices.Clone(answers), concept.Answer.Void)
	}
	return answers
}

// documents cuts the members into those of each document.
func (x *extraction) documents() [][]member {
	var groups [][]member
	for rest := x.members; len(rest) > 0; {
		end, n := int32(x.corpus.DocumentOf(int(rest[0].paragraph)).End), 1
		for n < len(rest) && rest[n].paragraph < end {
			n++
		}
		groups, rest = append(groups, rest[:n]), rest[n:]
	}
	return groups
}

// isPerParagraph tells a log, whose every line has a value, from a contract, which states its law once. Either
// the concept's paragraphs come many to a document, or the examples mostly share their documents.
func (x *extraction) isPerParagraph(documents [][]member) bool {
	const many = 8
	if x.saved.Per != "" {
		return x.saved.Per == concept.PerParagraph
	}
	alone, sharing := 0, 0
	for _, members := range documents {
		valued := 0
		for _, m := range members {
			if answers := x.answers(m.paragraph); len(answers) > 0 && !answers[0].None {
				valued++
			}
		}
		if valued == 1 {
			alone++
		} else {
			sharing += valued
		}
	}
	return len(x.members) >= many*len(documents) || sharing > alone
}

// single reports whether a group has one value at most. A pattern takes all its matches, unless told otherwise.
func (x *extraction) single() bool { return x.reader != nil || x.saved.Per == concept.PerDocument }

// groups lists the paragraphs that are read together for one value.
func (x *extraction) groups() [][]member {
	documents := x.documents()
	x.perParagraph = x.isPerParagraph(documents)
	if x.perParagraph {
		return slices.Collect(slices.Chunk(x.members, 1))
	}
	return documents
}

// learn fits a finder to the answers.
func (x *extraction) learn(ctx context.Context, groups [][]member) error {
	var examples []value.Example
	for _, m := range x.members {
		answers := x.answers(m.paragraph)
		example := value.Example{Text: x.text(m.paragraph)}
		for _, a := range answers {
			if !a.Whole() {
				example.Spans = append(example.Spans, a.In(example.Text))
			}
		}
		if len(example.Spans) > 0 || len(answers) > 0 && answers[0].None {
			examples = append(examples, example)
		}
	}
	x.examples = len(examples)
	for _, seed := range x.seeds {
		if !slices.ContainsFunc(examples, func(e value.Example) bool { return e.Text == seed.Text }) {
			examples = append(examples, seed)
		}
	}
	const enough = 2000 // more than Learn takes
	var others [][]string
	for _, group := range work.Evenly(groups, enough) {
		if open, settled := x.open(group); !settled && len(open[0]) > 0 {
			others = append(others, x.texts(open[0]))
		}
	}
	reader, err := value.Learn(ctx, examples, others)
	x.reader = reader
	x.finder = func(texts ...string) []value.Found {
		if found, ok := reader.Read(texts...); ok {
			return []value.Found{found}
		}
		return nil
	}
	return err
}

// open lists the paragraphs of a group that have no answer, in the order in which they are tried: those that are
// confirmed, and then those that are suggested. A group is settled if the expert has given it a value.
func (x *extraction) open(group []member) (tiers [2][]int32, settled bool) {
	for _, m := range group {
		switch answers := x.answers(m.paragraph); {
		case len(answers) > 0:
			settled = settled || !answers[0].None
		case m.confirmed:
			tiers[0] = append(tiers[0], m.paragraph)
		default:
			tiers[1] = append(tiers[1], m.paragraph)
		}
	}
	if tiers[0] == nil {
		tiers = [2][]int32{tiers[1]}
	}
	return tiers, settled
}

func (x *extraction) texts(paragraphs []int32) []string {
	texts := make([]string, len(paragraphs))
	for i, p := range paragraphs {
		texts[i] = x.text(p)
	}
	return texts
}

// patternFinder finds values by a query, or by the words on each side of a key's blank.
func patternFinder(saved concept.Slot, split corpus.Splitter) finder {
	pattern := saved.Pattern
	if pattern == "" {
		before, after, _ := strings.Cut(strings.Replace(saved.Key, blank, gap, 1), gap)
		pattern = query.Escape(before) + blank + query.Escape(after)
	}
	q, _ := query.Parse(pattern, split) // one that does not parse finds nothing
	return func(texts ...string) (found []value.Found) {
		for p, text := range texts {
			for _, match := range q.Find(text) {
				span := match.Value
				if span.End == match.End && !query.IsExpression(pattern) {
					span = value.Complete(text, span)
				}
				if span.Start < span.End {
					found = append(found, value.Found{Paragraph: p, Span: span, Confidence: 1})
				}
			}
		}
		return found
	}
}

func templateFinder(shape *template.Template, slot int) finder {
	return func(texts ...string) (found []value.Found) {
		for p, text := range texts {
			if span := shape.Spans(text)[slot]; span.Start < span.End {
				found = append(found, value.Found{Paragraph: p, Span: span, Confidence: 1})
			}
		}
		return found
	}
}

// run reads every group, with a finder that is learnt if there is none.
func (x *extraction) run(ctx context.Context) error {
	groups := x.groups()
	if x.finder == nil {
		if err := x.learn(work.Stage(ctx, 0, 0.3), groups); err != nil {
			return err
		}
	}
	const batch = 256
	batches := make([][]find, (len(groups)+batch-1)/batch)
	repeats := x.answered()
	err := work.Each(work.Stage(ctx, 0.3, 1), len(groups), batch, func(_, lo, hi int) {
		for _, group := range groups[lo:hi] {
			batches[lo/batch] = append(batches[lo/batch], x.read(group, repeats)...)
		}
	})
	x.finds = slices.Concat(batches...)
	places := map[string]int{}
	for i := range x.finds {
		f := &x.finds[i]
		if f.text == "" {
			f.spelling = -1
			continue
		}
		at, known := places[f.text]
		if !known {
			at, places[f.text] = len(places), len(places)
			x.spellings = append(x.spellings, spelling{text: f.text, parsed: value.Parse(f.text)})
		}
		f.spelling = at
		x.spellings[at].count++
	}
	return err
}

// answered finds a paragraph with an answer by its text, so that a correction holds for every repeat.
func (x *extraction) answered() map[string]int32 {
	byText := map[string]int32{}
	for _, m := range x.members {
		if len(x.answers(m.paragraph)) > 0 {
			byText[x.text(m.paragraph)] = m.paragraph
		}
	}
	return byText
}

// read gives a group's values: the expert's, or else those found, or else one row to say that there is none.
func (x *extraction) read(group []member, repeats map[string]int32) []find {
	var finds, none []find
	for _, m := range group {
		for _, a := range x.answers(m.paragraph) {
			if a.None {
				none = append(none, x.given(m.paragraph, a))
			} else {
				finds = append(finds, x.given(m.paragraph, a))
			}
		}
	}
	tiers, _ := x.open(group)
	for _, tier := range tiers {
		if finds == nil || !x.single() {
			finds = append(finds, x.guess(tier, repeats)...)
		}
	}
	slices.SortStableFunc(finds, func(a, b find) int { return int(a.Paragraph - b.Paragraph) })
	switch {
	case finds != nil:
		return finds
	case none != nil:
		return none[:1]
	}
	return []find{{Filling: Filling{Paragraph: tiers[0][0]}}}
}

func (x *extraction) given(paragraph int32, a concept.Answer) find {
	f := find{Filling: Filling{Paragraph: paragraph, Given: true, Confidence: 1}, text: a.Typed}
	if !a.Whole() {
		f.Span = a.In(x.text(paragraph))
		f.text = f.Span.Of(x.text(paragraph))
	}
	return f
}

func (x *extraction) guess(paragraphs []int32, repeats map[string]int32) (finds []find) {
	var fresh []int32
	for _, p := range paragraphs {
		original, repeated := repeats[x.text(p)]
		if !repeated {
			fresh = append(fresh, p)
			continue
		}
		for _, a := range x.answers(original) {
			if !a.None {
				f := x.given(p, a)
				f.Given = false
				finds = append(finds, f)
			}
		}
	}
	if finds != nil && x.single() || fresh == nil {
		return finds
	}
	for _, found := range x.finder(x.texts(fresh)...) {
		p := fresh[found.Paragraph]
		f := Filling{Paragraph: p, Span: found.Span, Confidence: float32(found.Confidence)}
		finds = append(finds, find{Filling: f, text: found.Of(x.text(p))})
	}
	if x.single() {
		return finds[:min(1, len(finds))]
	}
	return finds
}

// commonestFirst orders the places of the spellings.
func (x *extraction) commonestFirst() []int {
	order := make([]int, len(x.spellings))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(x.spellings[b].count, x.spellings[a].count) })
	return order
}
