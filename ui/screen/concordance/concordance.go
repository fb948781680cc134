// Package concordance is the screen that lines up every place where something stands, with its context.
// Its other pages are the words near those places, and how they are spread over documents.
package concordance

import (
	"upwrite/analysis/pipeline"
	"upwrite/analysis/query"
	"upwrite/analysis/say"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/part/pages"
	"upwrite/ui/part/scoping"
)

// Finder lists hits in the whole corpus, within the scope and in reading order. It runs in the background.
type Finder func(*pipeline.Run) ([]query.Hit, error)

// New makes the concordance of a string as it stands, also inside words.
func New(h *kit.Host, text string) kit.Screen {
	return screenOf(&search{host: h, asked: request{text, insideWords}})
}

// Of makes the concordance of something that is not simply a string, such as a phrase or a chunk.
func Of(h *kit.Host, title string, finder Finder) kit.Screen {
	return screenOf(&search{host: h, asked: request{text: title}, finder: finder})
}

func screenOf(s *search) kit.Screen {
	return pages.New(s.host, "",
		pages.Page{Title: "Concordance", Purpose: "the concordance", Screen: newPlaces(s)},
		pages.Page{Title: "Collocates", Purpose: "the collocates: the words that stand near", Screen: newCollocates(s)},
		pages.Page{Title: "Dispersion", Purpose: "the dispersion over documents or dates", Screen: newDispersion(s)},
	)
}

// FindAction asks for a query, offering one, and opens its concordance.
func FindAction(h *kit.Host, offer func() string) kit.Action {
	return kit.Action{Key: keys.Search, Hint: "find", Help: "Show the concordance of any query", Do: func() {
		h.Ask(kit.QueryPrompt("Concordance of", offer(), func(typed string) {
			h.Push(screenOf(&search{host: h, asked: request{typed, eitherWay}}))
		}))
	}}
}

// search is the hits that the pages share.
type search struct {
	host   *kit.Host
	asked  request
	finder Finder // nil to search for the text
	found  kit.QueryFor[request, *found]
}

type request struct {
	text    string
	reading reading
}

// reading is how what was typed is taken.
type reading uint8

const (
	eitherWay reading = iota // as a query or, if plain words are nowhere whole, inside words
	asQuery
	insideWords
)

type found struct {
	hits    []query.Hit
	summary string
	inside  bool
}

func (s *search) sync() { s.found.Need(s.host, s.find, s.asked) }

func (s *search) find(r *pipeline.Run, asked request) (f *found, err error) {
	f = new(found)
	switch {
	case s.finder != nil:
		f.hits, err = s.finder(r)
	case asked.reading != insideWords:
		f.hits, err = pipeline.Find(r, pipeline.Search{Text: asked.text})
	}
	mayFallBack := asked.reading == eitherWay && len(f.hits) == 0 && query.IsPlain(asked.text)
	if err == nil && s.finder == nil && (asked.reading == insideWords || mayFallBack) {
		f.hits, err = pipeline.Find(r, pipeline.Search{Text: asked.text, Literal: true})
		f.inside = asked.reading == insideWords || len(f.hits) > 0
	}
	f.summary = summary(r.Corpus(), f.hits)
	return f, err
}

func (s *search) title() string {
	title := say.Excerpt(s.asked.text)
	if s.found.Has {
		title += " · " + s.found.Value.summary
		if s.found.Value.inside {
			title += " · inside words"
		}
	}
	return title
}

// waiting draws why there are no hits to show, if there are none.
func (s *search) waiting(c kit.Canvas) bool {
	if s.found.Has && len(s.found.Value.hits) > 0 {
		return false
	}
	c = c.Pane(s.title(), "", true)
	if !s.found.Waiting(c, "searching") {
		c.Notice("It is nowhere in the text", "Press f to look for something else.")
	}
	return true
}

func (s *search) actions() []kit.Action {
	return []kit.Action{
		FindAction(s.host, func() string { return s.asked.text }),
		{
			Help: "Match whole words only, or inside words again",
			Unavailable: kit.Unless(func() bool { return s.finder == nil && s.found.Has },
				"that is for a search: press f"),
			Do: func() {
				s.asked.reading = insideWords
				if s.found.Value.inside {
					s.asked.reading = asQuery
				}
			},
		},
	}
}

// Offer is the documents that have a hit.
func (s *search) Offer() (scoping.Offer, bool) {
	if !s.found.Has {
		return scoping.Offer{}, false
	}
	narrowing := pipeline.Holding("mentions "+say.Shorten(s.asked.text, 30), s.host.State.Corpus, s.found.Value.hits)
	return scoping.Offer{Label: "The documents with " + say.Excerpt(s.asked.text), Narrowing: narrowing}, true
}
