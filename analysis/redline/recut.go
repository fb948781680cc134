package redline

import (
	"slices"
	"strings"
)

const (
	// solid is the fewest words in a row that two drafts are not taken to share by chance.
	solid = 4
	// furniture is the most words of a page's header and footer, which may stand inside a broken paragraph.
	furniture = 30
)

// link is the words that an old part and a new one share in solid runs.
type link struct {
	i, j           int
	oldAt, newAt   int // the first of those words in each
	words, longest int
}

// recut splits and joins the unpaired old parts so that they break where the new ones do, and
// counts the breaks that it made or took away. No word of the old version is lost or put out of order,
// but for a short paragraph inside a joined one, which then follows it.
func (r *reviser) recut() (breaks int) {
	links := r.links()
	var parts []part
	sequels := map[int][]string{} // by place in parts: the texts that are joined to it
	joinable, continues := -1, -1 // the last of parts that has a link, and the new part that it is linked to
	for i, p := range r.older {
		n := 0
		for n < len(links) && links[n].i == i {
			n++
		}
		if n == 0 {
			parts = append(parts, p)
			continue
		}
		for k, text := range r.pieces(p, links[:n]) {
			switch {
			case links[k].j == continues && wordsIn(parts[joinable+1:]) <= furniture:
				sequels[joinable] = append(sequels[joinable], text)
				breaks++
				continue
			case n == 1:
				parts = append(parts, p)
			default:
				parts = append(parts, part{Text: Text{Source: text}, place: p.place})
			}
			joinable, continues = len(parts)-1, links[k].j
		}
		breaks, links = breaks+n-1, links[n:]
	}
	for i, p := range parts {
		if p.words == nil || sequels[i] != nil {
			parts[i] = r.read(strings.Join(append([]string{p.Source}, sequels[i]...), " "), p.place)
		}
	}
	r.older = parts
	return breaks
}

func wordsIn(parts []part) (words int) {
	for _, p := range parts {
		words += max(1, len(p.words))
		if words > furniture {
			break
		}
	}
	return words
}

// pieces cuts an old part into a text for each of its links.
func (r *reviser) pieces(p part, links []link) []string {
	texts, start := make([]string, len(links)), 0
	for k, l := range links[1:] {
		// The words that open the new part may have been edited: they go with it, back to the last link's.
		first := max(l.oldAt-l.newAt, links[k].oldAt+links[k].words)
		for at := l.oldAt; at > first; at-- {
			if strings.Contains(p.Source[p.spans[at-1].End:p.spans[at].Start], ". ") && at+solid <= l.oldAt {
				first = at
			}
		}
		// So does an opening bracket or quotation mark.
		end := int(p.spans[first].Start)
		between := p.Source[p.spans[first-1].End:end]
		newer := r.newer[l.j]
		opening := newer.Source[:newer.spans[0].Start]
		if space := strings.LastIndexByte(between, ' '); opening != "" && strings.HasSuffix(between, opening) {
			end -= len(opening)
		} else if space >= 0 {
			end -= len(between) - space
		}
		texts[k], start = strings.TrimSpace(p.Source[start:end]), end
	}
	texts[len(links)-1] = strings.TrimSpace(p.Source[start:])
	return texts
}

// links aligns the words of all the unpaired parts, whatever their breaks, and returns in order the
// links that are too strong to be a stock phrase.
func (r *reviser) links() []link {
	const longRun, share = 15, 0.7 // words; of the shorter part
	a, inA := stream(r.older)
	b, inB := stream(r.newer)
	var links []link
	for _, run := range runs(a, b) {
		if run.length < solid && (!isWhole(inA, run.a, run.length) || !isWhole(inB, run.b, run.length)) {
			continue
		}
		for k := range run.length {
			x, y, last := inA[run.a+k], inB[run.b+k], len(links)-1
			if last < 0 || links[last].i != int(x.part) || links[last].j != int(y.part) {
				links = append(links, link{i: int(x.part), j: int(y.part), oldAt: int(x.word), newAt: int(y.word)})
				last++
			}
			links[last].words++
			links[last].longest = max(links[last].longest, run.length)
		}
	}
	return slices.DeleteFunc(links, func(l link) bool {
		shorter := min(len(r.older[l.i].words), len(r.newer[l.j].words))
		return float64(l.words) < share*float64(shorter) && (l.longest < longRun || l.words < solid)
	})
}

type position struct{ part, word int32 }

// isWhole reports whether some words of a stream begin and end with parts, as a heading's do.
func isWhole(positions []position, start, length int) bool {
	end := start + length
	return positions[start].word == 0 && (end == len(positions) || positions[end].word == 0)
}

// stream lays the words of the unpaired parts end to end.
func stream(parts []part) (words []int32, positions []position) {
	for _, i := range unpaired(parts) {
		words = append(words, parts[i].words...)
		for at := range parts[i].words {
			positions = append(positions, position{int32(i), int32(at)})
		}
	}
	return words, positions
}
