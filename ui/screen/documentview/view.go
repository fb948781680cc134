// Package documentview is the Documents view. Its pages are the knowledge base, as a table of
// documents by concepts, the values of slots and concepts counted by a column, and the list of files.
package documentview

import (
	"slices"

	"upwrite/analysis/knowledge"
	"upwrite/analysis/pipeline"
	"upwrite/store/exchange"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/workspace"
)

// page is one of the view's tabs.
type page interface {
	kit.Screen
	kit.Lister
	kit.Copier
	title() string
}

// View is the Documents view.
type View struct {
	host  *kit.Host
	pages []page
	files *files
}

// openPage is the page to reopen at.
var openPage = workspace.Setting[int]{Name: "documents.page"}

// New makes the view.
func New(h *kit.Host) *View {
	k, f := &known{host: h}, newFiles(h)
	return &View{host: h, files: f, pages: []page{newDocuments(k), newValues(h), newGroups(k), newFamilies(h), f}}
}

func (v *View) current() int { return max(0, min(openPage.Of(v.host.State), len(v.pages)-1)) }

func (v *View) turnTo(page int) { openPage.Set(v.host.Workspace, (page+len(v.pages))%len(v.pages)) }

// Sync implements kit.Screen.
func (v *View) Sync() {
	v.files.need() // for its tab, which tells of skipped files from every page
	v.pages[v.current()].Sync()
}

// Actions implements kit.Screen.
func (v *View) Actions() []kit.Action {
	actions := []kit.Action{
		{Key: keys.Less, Hint: "page", Help: "Go to the previous page", Do: func() { v.turnTo(v.current() - 1) }},
		{Key: keys.More, Hint: "page", Help: "Go to the next page", Do: func() { v.turnTo(v.current() + 1) }},
	}
	// The open page comes first, so that a key which it cannot take is refused in its words.
	actions = append(actions, v.pages[v.current()].Actions()...)
	for i, p := range v.pages {
		if i != v.current() {
			actions = slices.Concat(actions, kit.When(func() bool {
				return false
			}, "that works on the page "+p.title()+": press ]", p.Actions()...))
		}
	}
	return actions
}

// Listing implements kit.Lister.
func (v *View) Listing() func() exchange.Table { return v.pages[v.current()].Listing() }

// Selection implements kit.Copier.
func (v *View) Selection() string { return v.pages[v.current()].Selection() }

// Draw implements kit.Screen.
func (v *View) Draw(c kit.Canvas) {
	tabs, body := c.SplitY(1)
	x := 2
	for i, p := range v.pages {
		start, style := x, kit.Muted
		if i == v.current() {
			style = kit.Accent | kit.Bold | kit.Underline
		}
		x = tabs.Print(x, 0, style, p.title())
		tabs.Sub(start, 0, x-start, 1).OnClick(func(_, _ int) { v.turnTo(i) })
		x += 3
	}
	tabs.PrintText(x-2, 0, v.files.alert())
	v.pages[v.current()].Draw(body)
}

// known is the knowledge base, which the pages share. The values come later than the rest.
type known struct {
	host  *kit.Host
	base  kit.Query[*knowledge.Base]
	named kit.Query[*knowledge.Slots]
}

func (k *known) need() {
	k.base.Need(k.host, pipeline.Knowledge)
	k.named.Need(k.host, pipeline.Slots)
}

const noConcepts = "Press 4 for the clusters, and c to name one; or I to import a vocabulary."
