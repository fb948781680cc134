// Package pages shows several screens as one, under a line of tabs.
package pages

import (
	"slices"

	"upwrite/store/exchange"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/part/scoping"
	"upwrite/ui/workspace"
)

// Screen is what a page can do.
type Screen interface {
	kit.Screen
	kit.Lister
	kit.Copier
}

// Page is one of the tabs.
type Page struct {
	Title   string
	Purpose string // completes "Show …" in the list of actions
	Screen
}

// Pages is a screen whose left and right keys turn its pages. Only the open page computes anything.
type Pages struct {
	host  *kit.Host
	pages []Page
	open  int
	saved *workspace.Setting[int]
}

// New opens at the first page. With a name, it reopens at the page that was last open.
func New(h *kit.Host, name string, pages ...Page) *Pages {
	p := &Pages{host: h, pages: pages}
	if name != "" {
		p.saved = &workspace.Setting[int]{Name: name + ".page"}
	}
	return p
}

func (p *Pages) current() int {
	if p.saved != nil {
		return max(0, min(p.saved.Of(p.host.State), len(p.pages)-1))
	}
	return p.open
}

func (p *Pages) turnTo(page int) {
	p.open = (page + len(p.pages)) % len(p.pages)
	if p.saved != nil {
		p.saved.Set(p.host.Workspace, p.open)
	}
}

// Sync implements kit.Screen.
func (p *Pages) Sync() { p.pages[p.current()].Sync() }

// Actions implements kit.Screen. The open page's come first, so that a key is refused in its words.
func (p *Pages) Actions() []kit.Action {
	current := p.current()
	actions := slices.Concat(p.pages[current].Actions(), []kit.Action{
		{Key: keys.Left, Help: "Go to the previous page", Do: func() { p.turnTo(current - 1) }},
		{Key: keys.Right, Help: "Go to the next page", Do: func() { p.turnTo(current + 1) }},
	})
	for i, page := range p.pages {
		actions = append(actions, kit.Action{Help: "Show " + page.Purpose, Do: func() { p.turnTo(i) }})
	}
	for i, page := range p.pages {
		if i == current {
			continue
		}
		closed := kit.When(func() bool { return false }, "that works on the page "+page.Title, page.Actions()...)
		actions = append(actions, closed...)
	}
	return actions
}

// Listing implements kit.Lister.
func (p *Pages) Listing() func() exchange.Table { return p.pages[p.current()].Listing() }

// Selection implements kit.Copier.
func (p *Pages) Selection() string { return p.pages[p.current()].Selection() }

// Offer implements scoping.Offerer.
func (p *Pages) Offer() (scoping.Offer, bool) {
	if page, ok := p.pages[p.current()].Screen.(scoping.Offerer); ok {
		return page.Offer()
	}
	return scoping.Offer{}, false
}

// Draw implements kit.Screen.
func (p *Pages) Draw(c kit.Canvas) {
	tabs, body := c.SplitY(1)
	x := 2
	for i, page := range p.pages {
		start, style := x, kit.Muted
		if i == p.current() {
			style = kit.Accent | kit.Bold | kit.Underline
		}
		x = tabs.Print(x, 0, style, page.Title)
		tabs.Sub(start, 0, x-start, 1).OnClick(func(_, _ int) { p.turnTo(i) })
		x += 3
	}
	tabs.Print(x, 0, kit.Faint, "← →")
	p.pages[p.current()].Draw(body)
}
