package textview

import (
	"slices"

	"upwrite/analysis/chunk"
	"upwrite/analysis/query"
	"upwrite/ui/kit"
)

// cell is a character on screen, with its combining marks.
type cell struct {
	place
	text   string
	width  int
	level  chunk.Level
	starts bool // a chunk starts here
	style  kit.Style
}

// painter styles the characters of one frame.
type painter struct {
	page      page
	analysis  *chunk.Analysis // nil until there is one
	threshold chunk.Level
	ceiling   chunk.Level
	cursor    place
	sought    *query.Query
	odd       []line // passages that depart from the corpus
	marked    line   // the passage that was asked for
	selection line
}

func (v *View) newPainter() painter {
	p := painter{page: v.page, analysis: v.analysis(), cursor: v.cursor, sought: v.finder.asked.sought,
		odd: v.oddPassages()}
	if p.analysis != nil {
		p.threshold, p.ceiling = v.tuner.Threshold(), v.tuner.Ceiling()
	}
	if l := v.passage; l != nil {
		p.marked = line{l.paragraph, v.page.fromWritten(l.paragraph, l.start), v.page.fromWritten(l.paragraph, l.end)}
	}
	if v.anchor != nil {
		p.selection = v.selected()
	}
	return p
}

func (l line) holds(at place) bool {
	return at.paragraph == l.paragraph && l.start <= at.offset && at.offset < l.end
}

func (p painter) share(level chunk.Level) float64 { return float64(level) / float64(p.ceiling) }

// cells appends the characters of a line.
func (p painter) cells(cells []cell, l line) []cell {
	text := p.page.text(l.paragraph)
	found, tinted := append(matches(text, l, p.sought), p.marked), false
	if p.analysis != nil {
		// Counting from the block's start keeps a chunk's tint as the text moves.
		start, _ := blockAround(text, l.start)
		tinted = p.analysis.Cuts(l.paragraph, start, l.start, p.threshold)%2 == 0
	}
	for at := l.start; at < l.end; {
		end := min(cellEnd(text, at), l.end)
		c := cell{place: place{l.paragraph, at}, text: text[at:end], width: kit.Width(text[at:end])}
		if p.analysis != nil {
			c.level, c.starts = p.analysis.Level(l.paragraph, at), p.analysis.Starts(l.paragraph, at, p.threshold)
		}
		tinted = tinted != c.starts
		if tinted {
			c.style = kit.Accent
		}
		if slices.ContainsFunc(p.odd, func(odd line) bool { return odd.holds(c.place) }) {
			c.style = kit.Warn | kit.Italic
		}
		switch {
		case c.place == p.cursor:
			c.style = kit.Selected | kit.Bold
		case p.selection.holds(c.place):
			c.style = kit.Selected | kit.Underline
		case slices.ContainsFunc(found, func(match line) bool { return match.holds(c.place) }):
			c.style = kit.Found
		}
		cells, at = append(cells, c), end
	}
	return cells
}

// ticker is the characters that pass through the chart while it plays: the cursor keeps to one
// column, and paragraphs follow each other on the one line.
func (p painter) ticker(width int) (cells []cell, indent int) {
	playhead := width * 2 / 3
	start, room := p.cursor, playhead
	for {
		earlier, ok := p.page.step(start, -1)
		text := p.page.text(earlier.paragraph)
		needed := max(1, kit.Width(text[earlier.offset:cellEnd(text, earlier.offset)]))
		if earlier.paragraph != start.paragraph {
			needed += paragraphGap.width
		}
		if !ok || needed > room {
			break
		}
		start, room = earlier, room-needed
	}
	for left, ok := width-room, true; ok && left > 0; start.offset = 0 {
		text := p.page.text(start.paragraph)
		shown := kit.Fit(text[start.offset:min(len(text), start.offset+blockBytes)], left)
		cells, left = p.cells(cells, line{start.paragraph, start.offset, start.offset + len(shown)}),
			left-kit.Width(shown)-paragraphGap.width
		if start.offset+len(shown) < len(text) || left < 0 {
			break
		}
		cells = append(cells, paragraphGap)
		start.paragraph, ok = p.page.neighbour(start.paragraph, 1)
	}
	return cells, room
}

var paragraphGap = cell{place: place{-1, 0}, text: " ¶ ", width: 3, style: kit.Faint}

// drawText prints cells on the first row of a canvas.
func drawText(c kit.Canvas, cells []cell) {
	x := 0
	for _, cell := range cells {
		x = c.Print(x, 0, cell.style, cell.text)
	}
}

// drawSparkline puts a bar over each cell. None is full height, which would touch the line above.
func (p painter) drawSparkline(c kit.Canvas, cells []cell) {
	x := 0
	for _, cell := range cells {
		style := kit.Faint
		if cell.starts {
			style = kit.Accent
		}
		for range cell.width {
			x = c.Put(x, 0, style, kit.Spark(min(p.share(cell.level), 1)*6/7))
		}
	}
}
