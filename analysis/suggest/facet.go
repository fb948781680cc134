package suggest

import (
	"context"
	"crypto/sha256"
	"slices"

	"upwrite/analysis/work"
)

// facet is concepts that exclude each other and hold most of the corpus between them.
type facet struct {
	classes []int32
	// share is how much of a chance comes from the sorter; the rest comes from the finder.
	share  float32
	sorter *sorter
}

const (
	mostSorted = 256 // concepts in a facet; the sorter's weights are dense
	// A facet's sorter comes in as its estimated coverage of the corpus rises from one share to the other.
	someCoverage, fullCoverage = 0.7, 0.85
	// A concept is of another facet if so many of its confirmed paragraphs are confirmed in this one.
	mostOverlap = 0.3

	surveyedTexts, surveyedExamples = 600, 1200
)

// survey is how every finder scores a sample of the corpus, and of the confirmed paragraphs.
type survey struct {
	*Model
	column   map[int32]int // by class: its finder's place in a row of lifts
	texts    []int32
	corpus   [][]float32
	examples map[int32][][]float32 // by class; its own lift is held out
	usual    map[int32]float32     // by class: the median of those
}

func (m *Model) survey(leaves []int32) *survey {
	s := &survey{Model: m, column: map[int32]int{}, examples: map[int32][][]float32{}}
	s.usual = map[int32]float32{}
	for i, k := range m.learnt {
		s.column[k] = i
	}
	scorer, refunds := m.panel().scorer(), m.panel().refunds()
	lifts := func(text int32) []float32 {
		row := make([]float32, len(m.learnt))
		for i, top := range scorer.score(m.library.texts[text], refunds[text]) {
			row[i] = top.lift()
		}
		return row
	}
	for _, text := range work.Spaced(len(m.library.texts), surveyedTexts) {
		s.texts, s.corpus = append(s.texts, int32(text)), append(s.corpus, lifts(int32(text)))
	}
	confirmed := 0
	for _, k := range leaves {
		confirmed += m.classes[k].finder.count(true, unread)
	}
	for _, k := range leaves {
		f := m.classes[k].finder
		own := f.count(true, unread) // they come first
		s.usual[k] = quantile(slices.Sorted(slices.Values(f.heldOut[:own])), 0.5)
		for _, i := range work.Spaced(own, 1+own*surveyedExamples/max(confirmed, 1)) {
			row := lifts(f.examples[i].text)
			row[s.column[k]] = f.heldOut[i]
			s.examples[k] = append(s.examples[k], row)
		}
	}
	return s
}

// best is the class among some, bar one, with the greatest lift in a row.
func (s *survey) best(row []float32, classes []int32, except int32) (best int32, lift float32) {
	best = -1
	for _, k := range classes {
		if k != except && row[s.column[k]] > lift {
			best, lift = k, row[s.column[k]]
		}
	}
	return best, lift
}

// coverage estimates, on the low side, the share of the corpus that is in some classes. If it all is,
// their best lift runs as high over the corpus as it does over confirmed paragraphs that are held out.
// Siblings is whether the expert put them together.
func (s *survey) coverage(classes []int32, siblings bool) float32 {
	const (
		namesWorth  = 12  // confirmed paragraphs
		namesMiss   = 1.3 // the paragraphs in a concept, for each that holds its name
		caution     = 0.5 // over the root of the evidence
		aboveChance = 0.1
	)
	var (
		known, unknown []float32
		right          float32
	)
	for _, k := range classes {
		for _, row := range s.examples[k] {
			best, lift := s.best(row, classes, -1)
			known = append(known, lift)
			if best == k {
				right++
			}
		}
	}
	for _, row := range s.corpus {
		_, lift := s.best(row, classes, -1)
		unknown = append(unknown, lift)
	}
	slices.Sort(known)
	slices.Sort(unknown)
	var expected, met float32
	for _, share := range [...]float32{0.3, 0.5, 0.7} {
		below, _ := slices.BinarySearch(unknown, max(tiny, quantile(known, share)))
		met += 1 - float32(below)/float32(len(unknown))
		expected += 1 - share
	}
	n := float32(len(known))
	// Finders that tell nothing apart score everything alike, which is no sign of coverage.
	if right < n*(1/float32(len(classes))+aboveChance) {
		met = 0
	}
	named := min(1, namesMiss*s.named(classes))
	covered := (n*met/expected + namesWorth*named) / (n + namesWorth)
	// Review asks first about the plainest rows, beside which the rest look uncovered although they hold the names.
	// So only the yeses beyond what review would have brought with its noes can tell against the names.
	if siblings && s.library.ofRows() {
		const yesesPerNo, freeYeses = 4, 20
		unasked := n - freeYeses
		for _, k := range classes {
			unasked -= yesesPerNo * float32(s.classes[k].finder.count(false, answered))
		}
		unasked = max(0, unasked)
		covered = max(covered, (unasked*met/expected+namesWorth*named)/(unasked+namesWorth))
	}
	return covered - caution/sqrt(n+namesWorth)
}

// named is the share of the corpus that holds a good part of the name of one of some classes.
func (s *survey) named(classes []int32) float32 {
	const goodPart = 0.35
	type part struct {
		name  int
		share float32
	}
	parts, names := map[term][]part{}, 0
	for _, k := range classes {
		for _, name := range s.classes[k].finder.names {
			terms := slices.DeleteFunc(s.library.nameTerms(name), func(t term) bool { return t >= s.library.firstPair })
			for _, t := range terms {
				parts[t] = append(parts[t], part{names, s.library.square([]term{t}) / s.library.square(terms)})
			}
			names++
		}
	}
	held, holders := make([]float32, names+1), 0
	for _, at := range s.texts {
		t := s.library.texts[at]
		found := false
		for _, p := range t.passages {
			clear(held)
			for _, id := range t.of(p) {
				for _, part := range parts[id] {
					held[part.name] += part.share
				}
			}
			found = found || slices.Max(held) >= goodPart
		}
		if found {
			holders++
		}
	}
	return float32(holders) / float32(len(s.texts))
}

// plainly reports whether a row scores for a class nearly as the class's confirmed paragraphs do.
func (s *survey) plainly(row []float32, k int32) bool {
	const nearly, least = 0.7, 0.3
	return row[s.column[k]] >= max(least, nearly*s.usual[k])
}

// rival is the best of the classes, bar one, that a row is plainly in, or -1.
func (s *survey) rival(row []float32, classes []int32, except int32) int32 {
	if other, _ := s.best(row, classes, except); other >= 0 && s.plainly(row, other) {
		return other
	}
	return -1
}

// crosses reports whether a class cuts across some others: its paragraphs are plainly in it, and as plainly
// in one or another of them, as a truck is in reports of any injury.
func (s *survey) crosses(k int32, classes []int32) bool {
	const fewest, share, steady, concentrated = 8, 0.4, 0.7, 2.5
	var own [][]float32
	for _, row := range s.examples[k] {
		if s.plainly(row, k) {
			own = append(own, row)
		}
	}
	// A class with no words of its own, such as "several parts", is a remainder and not another facet.
	n := float32(len(s.examples[k]))
	if len(own) < fewest || float32(len(own)) < steady*n {
		return false
	}
	both, same := s.rivals(own, classes, k)
	if both < fewest || float32(both) < share*n {
		return false
	}
	// One that is merely easy to confuse meets the same few others again and again.
	_, usual := s.rivals(s.corpus, classes, k)
	return same <= concentrated*usual && same < 0.5
}

// rivals counts the rows that have a rival, and gives the chance that two of them have the same one.
func (s *survey) rivals(rows [][]float32, classes []int32, except int32) (n int, same float32) {
	counts, pairs := map[int32]int{}, 0
	for _, row := range rows {
		if other := s.rival(row, classes, except); other >= 0 {
			pairs += counts[other]
			counts[other]++
			n++
		}
	}
	return n, float32(2*pairs) / float32(max(1, n*(n-1)))
}

// split divides some classes into sets that may each be a facet.
func (s *survey) split(classes []int32) [][]int32 {
	sets := [][]int32{nil}
	var across []int32
	for _, k := range classes {
		if s.crosses(k, classes) {
			across = append(across, k)
		} else {
			sets[0] = append(sets[0], k)
		}
	}
	for _, k := range across {
		at := slices.IndexFunc(sets, func(set []int32) bool { return s.avoids(k, set) })
		if at < 0 {
			at, sets = len(sets), append(sets, nil)
		}
		sets[at] = append(sets[at], k)
	}
	var split [][]int32
	for _, set := range sets {
		slices.Sort(set)
		split = append(split, s.disjoint(set)...)
	}
	return split
}

// avoids reports whether a class is plainly met together with some others at most half as often as by chance.
func (s *survey) avoids(k int32, classes []int32) bool {
	own, theirs, both := 0, 0, 0
	for _, row := range s.corpus {
		isOwn, isTheirs := s.plainly(row, k), s.rival(row, classes, k) >= 0
		own, theirs, both = own+number(isOwn), theirs+number(isTheirs), both+number(isOwn && isTheirs)
	}
	return 2*both*len(s.corpus) <= own*theirs
}

// disjoint divides some classes into sets within which the expert seldom confirms a text twice.
func (m *Model) disjoint(classes []int32) [][]int32 {
	confirmed := func(k int32) []example {
		f := m.classes[k].finder
		return f.examples[:f.count(true, unread)]
	}
	holders := map[int32]int{} // by text: how many of the classes still in hand confirm it
	count := func(k int32, by int) {
		for _, e := range confirmed(k) {
			holders[e.text] += by
		}
	}
	overlap := func(k int32) float32 {
		shared := 0
		for _, e := range confirmed(k) {
			if holders[e.text] > 1 {
				shared++
			}
		}
		return float32(shared) / float32(len(confirmed(k))+1)
	}
	var sets [][]int32
	for len(classes) > 1 {
		clear(holders)
		for _, k := range classes {
			count(k, 1)
		}
		kept, rest := slices.Clone(classes), []int32(nil)
		for {
			worst, most := -1, float32(mostOverlap)
			for i, k := range kept {
				if share := overlap(k); share > most {
					worst, most = i, share
				}
			}
			if worst < 0 || len(kept) == 1 {
				break
			}
			count(kept[worst], -1)
			rest, kept = append(rest, kept[worst]), slices.Delete(kept, worst, worst+1)
		}
		slices.Sort(rest)
		sets, classes = append(sets, kept), rest
	}
	return sets
}

// findFacets tries each branch at the top of the tree by itself, and then all that is left together.
func (m *Model) findFacets() (facets []*facet) {
	var branches [][]int32
	var loose []int32
	for top := int32(0); int(top) < len(m.classes); top = m.classes[top].end {
		var leaves []int32
		for k := top; k < m.classes[top].end; k++ {
			if m.isLeaf(k) {
				leaves = append(leaves, k)
			}
		}
		if len(leaves) == 1 {
			loose = append(loose, leaves...)
		} else {
			branches = append(branches, leaves)
		}
	}
	branches = append(branches, loose)
	sortable := func(classes []int32) bool { return len(classes) > 1 && len(classes) <= mostSorted }
	if len(m.library.texts) == 0 || len(m.learnt) > 2*mostSorted || !slices.ContainsFunc(branches, sortable) {
		return nil
	}
	s := m.survey(slices.Concat(branches...))
	try := func(classes []int32, siblings bool) {
		if !sortable(classes) {
			return
		}
		for _, set := range s.split(classes) {
			if share := ramp(s.coverage(set, siblings), someCoverage, fullCoverage); share > 0 && len(set) > 1 {
				f := &facet{classes: set, share: share}
				for place, k := range set {
					m.classes[k].facet, m.classes[k].place = f, place
				}
				facets = append(facets, f)
			}
		}
	}
	for _, leaves := range branches {
		try(leaves, true)
	}
	if len(branches) > 1 {
		left := slices.DeleteFunc(slices.Concat(branches...), func(k int32) bool { return m.classes[k].facet != nil })
		slices.Sort(left)
		try(left, false)
	}
	return facets
}

// fitSorters finds the facets and gives each a sorter, fitting only those whose lessons are new.
func (m *Model) fitSorters(ctx context.Context) error {
	m.facets = m.findFacets()
	sorters := map[digest]*sorter{}
	for i, f := range m.facets {
		var (
			lessons []*lesson
			digests []byte
		)
		confirmed := 0
		for _, k := range f.classes {
			c := &m.classes[k]
			lessons, digests = append(lessons, &c.finder.lesson), append(digests, c.digest[:]...)
			confirmed += c.finder.count(true, unread)
		}
		// What is confirmed in its rivals bears out a concept that has only its name.
		for _, k := range f.classes {
			c := &m.classes[k]
			const enough = 5 // for each class
			doubted := c.finder.count(false, unread) > 0
			c.tried = c.tried || f.share == 1 && confirmed >= enough*len(f.classes) && !doubted
			c.shown = c.shown || c.tried
		}
		key := digest(sha256.Sum256(digests))
		f.sorter = m.learner.sorters[key]
		if f.sorter == nil {
			n := float64(len(m.facets))
			var err error
			f.sorter, err = m.learner.fitSorter(work.Stage(ctx, float64(i)/n, float64(i+1)/n), m.library, lessons)
			if err != nil {
				return err
			}
		}
		sorters[key] = f.sorter
	}
	m.learner.sorters = sorters
	return ctx.Err()
}
