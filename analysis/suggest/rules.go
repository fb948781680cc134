package suggest

import (
	"context"
	"slices"
	"sync"

	"upwrite/analysis/concept"
	"upwrite/analysis/query"
	"upwrite/analysis/word"
)

// rule is a concept.Rule with its queries parsed.
type rule struct{ with, without []*query.Query }

func (r rule) catches(text string) bool {
	matches := func(q *query.Query) bool { return q.Matches(text) }
	misses := func(q *query.Query) bool { return !q.Matches(text) }
	return len(r.with) > 0 && !slices.ContainsFunc(r.with, misses) && !slices.ContainsFunc(r.without, matches)
}

// ruleIndex remembers which texts match each query, so that a rule is paid for once.
type ruleIndex struct {
	index *word.Index
	mutex *sync.Mutex
	known map[string]matched
}

type matched struct {
	query *query.Query
	texts []int32 // ascending
}

func newRuleIndex(x *word.Index) ruleIndex {
	return ruleIndex{index: x, mutex: new(sync.Mutex), known: map[string]matched{}}
}

// find matches the queries of some rules. All the new ones are found in one pass.
func (r ruleIndex) find(ctx context.Context, rules []concept.Rule) (map[string]matched, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	found := map[string]matched{}
	var (
		missing []string
		queries []*query.Query
	)
	for _, rule := range rules {
		for _, typed := range slices.Concat(rule.With, rule.Without) {
			_, asked := found[typed]
			m, known := r.known[typed]
			if !known && !asked {
				missing, queries = append(missing, typed), append(queries, r.parse(typed))
			}
			found[typed] = m
		}
	}
	if missing == nil {
		return found, nil
	}
	holders, err := query.Holders(ctx, r.index, queries)
	if err != nil {
		return nil, err
	}
	// Each key of a previewed rule leaves a query behind.
	const mostForgotten = 64
	if len(r.known) > len(found)+mostForgotten && len(rules) > 1 {
		clear(r.known)
	}
	for i, typed := range missing {
		texts := make([]int32, len(holders[i]))
		for j, paragraph := range holders[i] {
			texts[j] = int32(r.index.Place(int(paragraph)))
		}
		found[typed] = matched{queries[i], texts}
	}
	for typed, m := range found {
		r.known[typed] = m
	}
	return found, nil
}

// parse takes what is no query, as a phrase saved by an earlier release may be, for plain text.
func (r ruleIndex) parse(typed string) *query.Query {
	q, err := query.Parse(typed, r.index.Split)
	if err != nil {
		return query.Literal(typed, false)
	}
	return q
}

// caughtBy lists the texts that a rule catches, ascending.
func caughtBy(r concept.Rule, found map[string]matched) []int32 {
	if len(r.With) == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(found[r.With[0]].texts), func(text int32) bool {
		holds := func(typed string) bool {
			_, held := slices.BinarySearch(found[typed].texts, text)
			return held
		}
		lacks := func(typed string) bool { return !holds(typed) }
		return slices.ContainsFunc(r.With[1:], lacks) || slices.ContainsFunc(r.Without, holds)
	})
}

// catch applies every class's rules to the corpus.
func (m *Model) catch(ctx context.Context) error {
	var rules []concept.Rule
	for _, c := range m.classes {
		rules = append(rules, m.tree.Concept(c.id).Rules...)
	}
	found, err := m.learner.rules.find(ctx, rules)
	if err != nil {
		return err
	}
	for k := range m.classes {
		c := &m.classes[k]
		for _, r := range m.tree.Concept(c.id).Rules {
			c.caught = append(c.caught, caughtBy(r, found)...)
			c.rules = append(c.rules, rule{queriesOf(r.With, found), queriesOf(r.Without, found)})
		}
		slices.Sort(c.caught)
		c.caught = slices.Compact(c.caught)
	}
	return nil
}

func queriesOf(typed []string, found map[string]matched) []*query.Query {
	queries := make([]*query.Query, len(typed))
	for i, text := range typed {
		queries[i] = found[text].query
	}
	return queries
}

// rulePrecision is the share of a catch that is right, by the answers about it. A rule is the expert's
// own word, so it starts as if eight in ten had been.
func rulePrecision(catch []int32, examples []example) float32 {
	var right, all float32 = 8, 10
	for _, e := range examples {
		if _, in := slices.BinarySearch(catch, e.text); in && e.source == answered {
			all++
			right += max(0, e.sign())
		}
	}
	return min(right/all, surest)
}

// Catch lists the paragraphs that a rule would catch, by index and ascending.
func (l *Learner) Catch(ctx context.Context, r concept.Rule) ([]int32, error) {
	found, err := l.rules.find(ctx, []concept.Rule{r})
	if err != nil {
		return nil, err
	}
	var paragraphs []int32
	for _, text := range caughtBy(r, found) {
		paragraphs = append(paragraphs, l.index.Copies(int(l.index.Distinct[text]))...)
	}
	slices.Sort(paragraphs)
	return paragraphs, nil
}
