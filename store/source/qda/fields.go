package qda

import (
	"slices"
	"strings"

	"upwrite/analysis/corpus"
	"upwrite/store/source/omit"
)

// setFields gives documents their variables, cases and sets, and paragraphs those of the cases that select them.
func (r *reader) setFields(places []place) {
	variables, bySource, bySelection := map[guid]string{}, map[guid][]*text{}, map[guid]place{}
	for _, v := range r.Variables {
		variables[v.GUID] = corpus.Clean(v.Name)
	}
	with := func(fields []corpus.Field, values []value) []corpus.Field {
		for _, v := range values {
			fields = withField(fields, variables[v.Variable.Target], v.Text)
		}
		return fields
	}
	for _, t := range r.texts {
		for _, owner := range t.owners {
			t.Fields, bySource[owner.GUID] = with(t.Fields, owner.Values), append(bySource[owner.GUID], t)
		}
	}
	for _, p := range places {
		bySelection[p.GUID] = p
	}
	for _, c := range r.Cases {
		if r.Origin == Origin {
			c.Name = "" // it only repeats its variable
		}
		used := false
		for _, source := range c.Sources {
			for _, t := range bySource[source.Target] {
				t.Fields, used = with(withField(t.Fields, CaseField, c.Name), c.Values), true
			}
		}
		for _, selected := range c.Selections {
			p := bySelection[selected.Target]
			for _, part := range p.parts {
				if p.text.ParagraphFields == nil {
					p.text.ParagraphFields = make([][]corpus.Field, len(p.text.Texts))
				}
				fields := &p.text.ParagraphFields[part.paragraph]
				*fields, used = with(withField(slices.Clone(*fields), CaseField, c.Name), c.Values), true
			}
		}
		if !used {
			r.leftOut.Add(lostCase, omit.Excerpt(c.Name))
		}
	}
	for _, s := range r.Sets {
		for _, source := range s.Sources {
			for _, t := range bySource[source.Target] {
				t.Fields = withField(t.Fields, SetField, s.Name)
			}
		}
		if len(s.Sources) == 0 {
			r.leftOut.Add(codeSet, omit.Excerpt(s.Name))
		}
	}
}

// withField sets a field, or lists a further value in it.
func withField(fields []corpus.Field, name, value string) []corpus.Field {
	value = corpus.Clean(value)
	at := slices.IndexFunc(fields, func(f corpus.Field) bool { return strings.EqualFold(f.Name, name) })
	switch {
	case name == "" || value == "":
	case at < 0:
		fields = append(fields, corpus.Field{Name: name, Value: value})
	case !strings.Contains("; "+fields[at].Value+"; ", "; "+value+"; "):
		fields[at].Value += "; " + value
	}
	return fields
}
