package phraseview

import (
	"fmt"
	"math"
	"slices"

	"upwrite/analysis/count"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/query"
	"upwrite/analysis/say"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/listing"
	"upwrite/ui/screen/concordance"
	"upwrite/ui/workspace"
)

// grams is the page of the word list, or of the plain n-grams.
type grams struct {
	concordance.List[listing.Gram]
	host    *kit.Host
	length  func() int
	counted kit.QueryFor[int, gramList]
}

type gramList struct {
	*count.Grams
	rows []listing.Gram
}

var gramLength = workspace.Setting[int]{Name: "phrases.length", Default: 2}

func hitsOf(r *pipeline.Run, words *count.Words, g count.Gram) ([]query.Hit, error) {
	return words.Hits(r, r.Scope(), g)
}

func newGrams(h *kit.Host, title string, length func() int) *grams {
	text := func(g listing.Gram) string { return g.Of.Text(g.Gram) }
	p := &grams{host: h, length: length}
	p.Name = text
	p.Hits = func(r *pipeline.Run, g listing.Gram) ([]query.Hit, error) { return hitsOf(r, g.Of.Words, g.Gram) }
	p.Table = kit.Table[listing.Gram]{Key: text, Fields: listing.Grams, Columns: []kit.Column[listing.Gram]{
		{Title: title, Field: "phrase"},
		{Title: "Count", Field: "count", Width: 9},
		{Title: "Documents", Field: "documents", Width: 9},
		{Title: "Per million", Field: "score", Width: 11, From: 60, Style: kit.Muted},
		{Width: 16, From: 70, Draw: func(c kit.Canvas, g listing.Gram) {
			c.Bar(kit.Accent, float64(g.Count)/float64(g.Of.List[0].Count))
		}},
	}}
	return p
}

// listGrams leaves out the longer runs that occur once, which are most of any text.
func listGrams(r *pipeline.Run, length int) (gramList, error) {
	counted, err := pipeline.Grams(r, count.GramOptions{Shortest: length, Longest: length, Least: min(length, 2)})
	if err != nil {
		return gramList{}, err
	}
	return gramList{counted, listing.GramsOf(counted, counted.List)}, nil
}

func (p *grams) Sync() {
	if !p.host.State.Loading {
		p.counted.Need(p.host, listGrams, p.length())
	}
	p.List.Sync(p.host, p.counted.Value.rows)
}

func (p *grams) Actions() []kit.Action {
	var dial []kit.Action
	if p.length() > 1 {
		turn := func(by int) func() {
			return func() { gramLength.Set(p.host.Workspace, min(max(p.length()+by, 2), count.MaxLength)) }
		}
		dial = []kit.Action{
			{Key: keys.Less, Hint: "length", Help: "Count runs of fewer words", Do: turn(-1)},
			{Key: keys.More, Hint: "length", Help: "Count runs of more words", Do: turn(1)},
		}
	}
	return p.List.Actions(p.host, slices.Concat(dial, p.RuleActions(p.host))...)
}

func (p *grams) Draw(c kit.Canvas) {
	list, length := p.counted.Value, p.counted.Arg
	switch {
	case !p.counted.Has:
		p.counted.Waiting(c.Pane("", "", true), "counting words")
	case len(list.rows) == 0:
		c.Pane("", "", true).Notice("No run of "+say.Count(length, "word")+" recurs", "")
	case length == 1:
		p.List.Draw(c, say.Count(len(list.rows), "different word")+" · "+say.Number(list.Total)+" in all")
	default:
		p.List.Draw(c, fmt.Sprintf("%s of %d words that recur", say.Count(len(list.rows), "run"), length))
	}
}

// keywords is the page that compares the scope with the rest of the corpus.
type keywords struct {
	concordance.List[keyword]
	host     *kit.Host
	options  count.KeywordOptions
	compared kit.QueryFor[count.KeywordOptions, []keyword]
}

type keyword struct {
	count.Keyword
	words *count.Words
}

func newKeywords(h *kit.Host) *keywords {
	text := func(k keyword) string { return k.Text }
	p := &keywords{host: h}
	p.Name = text
	p.Hits = func(r *pipeline.Run, k keyword) ([]query.Hit, error) { return hitsOf(r, k.words, k.Gram) }
	p.Table = kit.Table[keyword]{
		Key: text, Fields: listing.Via(listing.Keywords, func(k keyword) count.Keyword { return k.Keyword }),
		Columns: []kit.Column[keyword]{
			{Title: "Keyword", Field: "phrase"},
			{Title: "Score", Field: "score", Width: 7},
			{Title: "Here", Field: "count", Width: 7},
			{Title: "Documents", Field: "documents", Width: 9, From: 66, Style: kit.Muted},
			{Title: "Elsewhere", Field: "rest", Width: 9},
			{Title: "Times as often", Width: 14, From: 60, Text: ratio, Value: func(k keyword) float64 {
				return k.LogRatio
			}},
		},
	}
	return p
}

func ratio(k keyword) string {
	switch {
	case k.Elsewhere == 0:
		return "only here"
	case k.Count == 0:
		return "never here"
	case k.LogRatio > math.Log2(10):
		return say.Number(int(math.Round(math.Exp2(k.LogRatio)))) + "×"
	}
	return fmt.Sprintf("%.2g×", math.Exp2(k.LogRatio))
}

func listKeywords(r *pipeline.Run, options count.KeywordOptions) ([]keyword, error) {
	words, err := pipeline.SpeltWords(r)
	if err != nil {
		return nil, err
	}
	found, err := pipeline.Keywords(r, options)
	rows := make([]keyword, len(found))
	for i, k := range found {
		rows[i] = keyword{k, words}
	}
	return rows, err
}

func (p *keywords) Sync() {
	if p.host.State.Scope == nil {
		p.compared.Reset()
	} else {
		p.compared.Need(p.host, listKeywords, p.options)
	}
	p.List.Sync(p.host, p.compared.Value)
}

func (p *keywords) Actions() []kit.Action {
	own := []kit.Action{
		{Help: "List the words that these documents avoid, or their keywords again", Do: func() {
			p.options.Avoided = !p.options.Avoided
		}},
		{Help: "List single keywords only, or their phrases too", Do: func() {
			p.options.Length = 1 - p.options.Length
		}},
	}
	return p.List.Actions(p.host, slices.Concat(own, p.RuleActions(p.host))...)
}

func (p *keywords) Draw(c kit.Canvas) {
	scope := p.host.State.Scope
	if scope == nil {
		c.Pane("Keywords", "", true).Notice("Choose some documents",
			"Press F and choose a folder, a name, a column's value or a concept. "+
				"The words that set those documents apart from the rest are listed here.")
		return
	}
	title := "Keywords of " + say.Quoted(scope.Name) + " against the rest"
	if p.options.Avoided {
		title = "Words that " + say.Quoted(scope.Name) + " uses less than the rest"
	}
	switch {
	case !p.compared.Has:
		p.compared.Waiting(c.Pane(title, "", true), "finding keywords")
	case len(p.compared.Value) == 0:
		c.Pane(title, "", true).Notice("No word differs by more than chance", "Press F to choose other documents.")
	default:
		p.List.Draw(c, title)
	}
}
