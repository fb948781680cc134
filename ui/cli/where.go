package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"upwrite/analysis/corpus"
	"upwrite/analysis/knowledge"
	"upwrite/analysis/say"
)

func whereFlag(cmd *cobra.Command, where *string) {
	cmd.Flags().StringVar(where, "where", "", "take only the documents with `COLUMN=VALUE`")
}

// narrow gives the session the scope that --where asks for, if any.
func (s *session) narrow(where string) error {
	if where == "" {
		return nil
	}
	name, value, ok := strings.Cut(where, "=")
	if !ok {
		return errors.New("--where takes a column and a value, as in --where region=north")
	}
	column, err := knowledge.FindColumn(knowledge.Columns(s.state.Corpus), name)
	if err != nil {
		return err
	}
	value = corpus.Clean(value)
	if !slices.ContainsFunc(column.Values, func(v knowledge.ColumnValue) bool { return v.Text == value }) {
		var commonest []string
		for _, v := range column.Values[:min(len(column.Values), 5)] {
			commonest = append(commonest, say.Excerpt(v.Text))
		}
		return fmt.Errorf("no document has %s as its %s; the commonest values are %s", say.Quoted(value), column.Name, strings.Join(commonest, ", "))
	}
	s.state.Scope = s.state.Corpus.Where(corpus.Field{Name: column.Name, Value: value})
	return nil
}
