package clusterview

import (
	"errors"
	"slices"

	"upwrite/analysis/cluster"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/analysis/template"
	"upwrite/ui/kit"
	"upwrite/ui/listing"
)

// sheet is a list of paragraphs that opens over the view.
type sheet struct {
	*browser
	title, empty string
	fill         func(*pipeline.Run) (contents, error)
	contents     kit.Query[contents]
}

type contents struct {
	entries []entry
	grounds
}

// Sync implements kit.Screen.
func (s *sheet) Sync() {
	s.contents.Need(s.host, s.fill)
	s.sync(s.contents.Value.entries, s.contents.Value.grounds)
}

// Actions implements kit.Screen.
func (s *sheet) Actions() []kit.Action {
	return slices.Concat(s.actions(nil), s.reader.actions(), kit.MoveActions(func() kit.Mover { return &s.table }))
}

// Draw implements kit.Screen.
func (s *sheet) Draw(c kit.Canvas) {
	list, reading := c.SplitY(c.H - max(7, c.H/3))
	list = list.Pane(s.title, s.table.Note(), true)
	switch {
	case s.contents.Waiting(list, "listing"):
	case len(s.entries) == 0:
		list.Notice("There are none", s.empty)
	default:
		s.table.Draw(list, true)
	}
	s.reader.draw(reading)
}

// errStale ends a sheet that was made from the paragraph indexes of an earlier corpus.
var errStale = errors.New("the text has changed: press esc and open this list again")

// each lists the paragraphs of an entry one by one. Repeats are compared with the first of them.
func each(h *kit.Host, of entry, g grounds) *sheet {
	title := say.Count(len(of.paragraphs), "repeat") + " of " + say.Excerpt(of.text)
	if of.noun != "" {
		title = say.Count(len(of.paragraphs), of.corpus.Noun()) + " with the " + of.noun + " " + say.Excerpt(of.text)
	}
	return &sheet{browser: newBrowser(h), title: title, fill: func(r *pipeline.Run) (contents, error) {
		c := contents{grounds: g}
		if r.Corpus() != of.corpus {
			return contents{}, errStale
		}
		if of.noun == "" {
			split, err := pipeline.Splitter(r)
			if err != nil {
				return c, err
			}
			c.template = template.Literal(split, kit.Fit(of.text, mostCompared))
		}
		for i := range of.paragraphs {
			e := paragraphEntry(of.corpus, of.paragraphs[i:i+1], kit.Muted, "")
			if of.noun == "" && e.text == of.text {
				e.tag = "exact"
			} else if of.noun == "" {
				e.tag, e.tagStyle = "near", kit.Warn
			}
			c.entries = append(c.entries, e)
		}
		return c, nil
	}}
}

func setAside(h *kit.Host, set *cluster.Set) *sheet {
	c, title := h.State.Corpus, say.Count(set.Total-set.Clustered, h.State.Corpus.Noun())+" set aside"
	s := &sheet{browser: newBrowser(h), title: title, empty: "Every paragraph is in a cluster."}
	s.table.Columns[0].Width = 32
	s.fill = func(r *pipeline.Run) (contents, error) {
		if r.Corpus() != c {
			return contents{}, errStale
		}
		entries := make([]entry, len(set.Aside))
		fields := listing.Asides(c)
		for i, aside := range set.Aside {
			entries[i] = listedBy(paragraphEntry(c, aside.Repeats, kit.Muted, aside.Reason.String()), fields, aside)
		}
		slices.SortStableFunc(entries, func(a, b entry) int { return len(b.paragraphs) - len(a.paragraphs) })
		return contents{entries, grounds{set: set}}, nil
	}
	return s
}

func heaviest(h *kit.Host) *sheet {
	return &sheet{
		browser: newBrowser(h), title: "The heaviest paragraphs, by the weight of their phrases per word",
		empty: "No paragraph holds a phrase.",
		fill: func(r *pipeline.Run) (c contents, err error) {
			phrases, err := pipeline.Phrases(r)
			if err != nil {
				return c, err
			}
			scope, fields := r.Scope(), listing.Weights(phrases)
			for _, heavy := range phrases.Heaviest() {
				copies := slices.DeleteFunc(slices.Clone(phrases.Index.Copies(int(heavy.Paragraph))),
					func(p int32) bool {
						return !scope.Has(int(p))
					})
				if len(copies) > 0 {
					e := paragraphEntry(r.Corpus(), copies, kit.Muted, fields.Named("weight").Text(heavy))
					c.entries = append(c.entries, listedBy(e, fields, heavy))
				}
			}
			return c, nil
		},
	}
}

func exactSets(h *kit.Host) *sheet {
	return &sheet{
		browser: newBrowser(h), title: "Exact sets: paragraphs that hold the same phrases, heaviest first",
		empty: "No two paragraphs hold just the same phrases.",
		fill: func(r *pipeline.Run) (contents, error) {
			set, err := pipeline.Phrases(r)
			if err != nil {
				return contents{}, err
			}
			return contents{entries: wordings(set, set.ExactSets(r.Scope()))}, nil
		},
	}
}
