package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"upwrite/analysis/group"
	"upwrite/analysis/knowledge"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/analysis/work"
	"upwrite/store/exchange"
	"upwrite/ui/listing"
)

// whereFlags let a command be narrowed by columns. Every session obeys them; see narrow.
func whereFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArray("where", nil, "take only what has `COLUMN=PATTERN`, or !=, <, <=, >, >=; may be repeated")
	flags.String("dates", "", "read dates such as 03/04/2024 as `day-first|month-first`")
}

// scopeFlags are whereFlags, and the ways to narrow a command by what the documents say.
func scopeFlags(cmd *cobra.Command) {
	whereFlags(cmd)
	flags := cmd.Flags()
	flags.StringArray("has", nil, "take only the documents that have a `CONCEPT`; may be repeated")
	flags.StringArray("in", nil, "take only the paragraphs that are in a `CONCEPT`")
	flags.StringArray("mentions", nil, "take only the documents that match a `QUERY`; may be repeated")
}

// narrowed gives scopeFlags to a command whose results already keep to the scope.
func narrowed(cmd *cobra.Command) *cobra.Command {
	scopeFlags(cmd)
	return cmd
}

// narrow gives the session the scope that the command's flags ask for, if any.
func (s *session) narrow() error {
	flags := s.cmd.Flags()
	if flags.Lookup("where") == nil {
		return nil
	}
	if flags.Changed("dates") {
		order, err := group.ParseOrder(flags.Lookup("dates").Value.String())
		if err != nil {
			return fmt.Errorf("--dates: %w", err)
		}
		override(s, pipeline.DateOrders, map[string]group.Order{pipeline.EveryColumn: order})
	}
	narrowing := []string{"where"}
	if flags.Lookup("mentions") != nil {
		narrowing = append(narrowing, "has", "in", "mentions")
	}
	for _, flag := range narrowing {
		values, _ := flags.GetStringArray(flag) // the flag exists
		for _, value := range values {
			narrow, err := s.narrowing(flag, value)
			if err == nil {
				s.state.Scope, err = narrow(s.run(), s.state.Scope)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *session) narrowing(flag, value string) (pipeline.Narrowing, error) {
	switch flag {
	case "where":
		return pipeline.Where(value), nil
	case "mentions":
		return pipeline.Mentioning(pipeline.Search{Text: value}), nil
	}
	ids, err := findConcepts(s.state.Tree, value)
	if err != nil {
		return nil, err
	}
	return pipeline.InConcept(ids[0], flag == "has"), nil
}

// narrowTo keeps the session to some documents of its scope.
func (s *session) narrowTo(documents []*knowledge.Document) {
	docs := make([]int32, len(documents))
	for i, d := range documents {
		docs[i] = int32(d.Index)
	}
	s.state.Scope = s.state.Scope.Narrow(s.state.Corpus, "chosen", group.Documents(s.state.Corpus, docs))
}

// askForOrder is how a command asks what the app would: it cannot guess, and says what to add.
func askForOrder(err error) error {
	if errors.As(err, new(*group.AmbiguousError)) {
		return fmt.Errorf("%w: say which with --dates day-first or --dates month-first", err)
	}
	return err
}

// grouping reads the value of --by: a column or, failing that, a concept.
func (s *session) grouping(by string) (pipeline.Grouping, error) {
	key := group.ParseKey(s.state.Corpus, by, "")
	_, err := group.Find(s.state.Corpus, key.Column)
	if err == nil {
		return pipeline.Grouping{Column: key.Column, Period: key.Period}, nil
	}
	if ids, conceptErr := findConcepts(s.state.Tree, by); conceptErr == nil {
		return pipeline.Grouping{Concept: ids[0]}, nil
	}
	if strings.Contains(key.Column, ":") {
		err = fmt.Errorf("%w; dates are grouped by :day, :month or :year", err)
	}
	return pipeline.Grouping{}, err
}

// crosstab counts the concepts, or the clusters, in each group.
func (s *session) crosstab(by string, clusters bool) (exchange.Table, error) {
	grouping, err := s.grouping(by)
	if err != nil {
		return exchange.Table{}, err
	}
	t, err := pipeline.Crosstab(s.run(), pipeline.Comparison{Grouping: grouping, Clusters: clusters})
	if err != nil {
		return exchange.Table{}, err
	}
	const bytesPerCell = 400
	cells := len(t.Rows) * len(t.Groups)
	if err := work.Afford("listing "+say.Count(cells, "count"), bytesPerCell*cells); err != nil {
		return exchange.Table{}, err
	}
	if t.Undated > 0 {
		s.warn(t.UndatedNote())
	}
	early := slices.IndexFunc(t.Rows, t.IsEarly)
	if early >= 0 {
		s.warn("a concept with few examples, such as " + say.Quoted(t.Rows[early].Path) +
			", may be far outside its interval; review it first")
	}
	return listing.Crosstab(t, t.Rows), nil
}
