package lexicon

import (
	"slices"

	"upwrite/analysis/corpus"
)

const (
	// A known word is dropped if it scores this far under the best way to the same place.
	beam = 7
	// New words up to this length are all considered. Of the longer ones that end at a place, which
	// are many and seldom win, only the best is.
	shortWord = 3
)

// token is a word found in a run. Its node is 0 if the model does not know it.
type token struct{ length, node int32 }

// arc is a word that ends at some place, with the score of all the ways there through it.
type arc struct {
	token
	score float32
	back  int32 // the arc before it
}

// place is a point between two symbols, with the symbol that follows.
type place struct {
	// Sums over the symbols before here, had each been well inside a word: of where they stand, and of
	// that and spelling.
	middles, inside float32
	letter
	// fresh scores a word that starts here and owes nothing to the word before, which is the arc freshBack.
	fresh     float32
	freshBack int32
	// The first arc is for words that are no help in guessing the next.
	arcs []arc
}

// lattice is the scratch space for cutting runs with a model. Call use whenever that has changed.
type lattice struct {
	*model
	mixer   mixer
	paired  bool
	lengths lengthScores
	novel   float32 // the score of meeting a new word
	places  []place
	opening []float32 // by place: all of a long new word's score that depends on where it starts
	scripts []class

	// Letters take most of the time to score, and the common ones recur.
	letters [1 << 13]cachedLetter
	epoch   int32
}

type cachedLetter struct {
	a, b, c symbol
	epoch   int32
	letter
}

func (l *lattice) use(m *model) {
	l.model, l.paired = m, m.pairs.Len() > 0
	l.epoch++
	m.spelling.scoreLengths(&l.lengths)
	l.novel = m.novelty()
}

// cut appends the words of a run: the likeliest, or a draw if the mixer is random. It avoids the
// banned spans unless there is no other way.
func (l *lattice) cut(tokens []token, run []symbol, banned []corpus.Span) []token {
	l.prepare(run)
	for at := range len(run) + 1 {
		if at > 0 {
			l.endNovelWords(at, banned)
		}
		l.settle(at)
		l.startKnownWords(run, at, banned)
	}
	_, back := l.follow(&l.places[len(run)], edge)
	first := len(tokens)
	for at := int32(len(run)); at > 0; {
		a := l.places[at].arcs[back]
		tokens, at, back = append(tokens, a.token), at-a.length, a.back
	}
	slices.Reverse(tokens[first:])
	return tokens
}

func (l *lattice) prepare(run []symbol) {
	if missing := len(run) + 2 - len(l.places); missing > 0 {
		l.places = append(l.places, make([]place, missing)...)
		l.opening, l.scripts = make([]float32, len(l.places)), make([]class, len(l.places))
	}
	var a, b symbol
	for i, c := range run {
		cached := &l.letters[hash(a<<16^b, c)>>(64-13)]
		if cached.epoch != l.epoch || cached.a != a || cached.b != b || cached.c != c {
			*cached = cachedLetter{a, b, c, l.epoch, l.spelling.letter(a, b, c)}
		}
		here, next := &l.places[i], &l.places[i+1]
		here.letter, l.scripts[i] = cached.letter, l.spelling.classes[c]
		next.middles = here.middles + here.places[inMiddle]
		next.inside = here.inside + here.places[inMiddle] + here.later
		next.arcs = append(next.arcs[:0], arc{score: impossible})
		a, b = b, c
	}
	l.places[0].arcs = append(l.places[0].arcs[:0], arc{score: impossible}, arc{token: token{node: edge}})
}

// bannedScore outweighs any other, yet leaves the precision to choose among the rest.
const bannedScore = -1e4

func penalty(banned []corpus.Span, start, end int) float32 {
	span := corpus.Span{Start: int32(start), End: int32(end)}
	at, _ := slices.BinarySearchFunc(banned, span.Start, func(s corpus.Span, start int32) int {
		return int(s.Start - start)
	})
	for ; at < len(banned) && banned[at].Start == span.Start; at++ {
		if banned[at] == span {
			return bannedScore
		}
	}
	return 0
}

// endNovelWords scores every word that could end at a place as one never seen before.
func (l *lattice) endNovelWords(end int, banned []corpus.Span) {
	last, into := &l.places[end-1], &l.places[end].arcs[0]
	offer := func(length int, score float32) {
		var take bool
		into.score, take = l.mixer.mix(into.score, score+l.novel)
		if take {
			into.token, into.back = token{length: int32(length)}, l.places[end-length].freshBack
		}
	}
	single := last.fresh + last.first + last.endsFirst + last.places[alone] + l.lengths[l.scripts[end-1]][1].novel
	if len(banned) > 0 {
		single += penalty(banned, end-1, end)
	}
	offer(1, single)

	closing := l.places[end].inside - last.places[inMiddle] + last.places[atEnd] + last.endsLater
	best, bestLength := float32(impossible), 0
	for n := 2; n <= min(end, longestWord); n++ {
		score := l.opening[end-n] + l.lengths[l.scripts[end-n]][n].novel
		if len(banned) > 0 {
			score += penalty(banned, end-n, end)
		}
		if n <= shortWord {
			offer(n, score+closing)
		} else if score > best {
			best, bestLength = score, n
		}
	}
	if bestLength > 0 {
		offer(bestLength, best+closing)
	}
}

// settle drops the hopeless words that end at a place, and scores starting afresh from there.
func (l *lattice) settle(at int) {
	here := &l.places[at]
	here.fresh, here.freshBack = here.arcs[0].score, 0
	if len(here.arcs) > 1 {
		best := here.fresh
		for _, a := range here.arcs[1:] {
			best = max(best, a.score)
		}
		kept := here.arcs[:1]
		for _, a := range here.arcs[1:] {
			if a.score < best-beam {
				continue
			}
			var take bool
			here.fresh, take = l.mixer.mix(here.fresh, a.score+l.unseenAfter(a.node))
			if take {
				here.freshBack = int32(len(kept))
			}
			kept = append(kept, a)
		}
		here.arcs = kept
	}
	next := &l.places[at+1]
	l.opening[at] = here.fresh + here.first + here.places[atStart] + next.second - next.later - next.inside
}

// startKnownWords scores every word of the model that starts at a place.
func (l *lattice) startKnownWords(run []symbol, start int, banned []corpus.Span) {
	here, id := &l.places[start], edge
	for end := start + 1; end <= len(run); end++ {
		id = l.trie.number(id, run[end-1])
		if id == 0 {
			return
		}
		if l.nodes[id].count == 0 && l.nodes[id].favour == 0 {
			continue
		}
		a := arc{token: token{int32(end - start), id}}
		a.score, a.back = l.follow(here, id)
		a.score += l.lengths[l.scripts[start]][a.length].known + l.nodes[id].favour
		if last := &l.places[end-1]; a.length == 1 {
			a.score += here.places[alone]
		} else {
			a.score += here.places[atStart] + last.middles - l.places[start+1].middles + last.places[atEnd]
		}
		if len(banned) > 0 {
			a.score += penalty(banned, start, end)
		}
		if there := &l.places[end]; l.paired {
			there.arcs = append(there.arcs, a)
		} else {
			var take bool
			a.score, take = l.mixer.mix(there.arcs[0].score, a.score)
			if take {
				there.arcs[0] = a
			}
			there.arcs[0].score = a.score
		}
	}
}

// follow scores a known word after whatever ends at a place, and picks the arc that it follows.
func (l *lattice) follow(here *place, id int32) (score float32, back int32) {
	score, back = here.fresh+l.common(id), here.freshBack
	for i := 1; i < len(here.arcs); i++ {
		a := &here.arcs[i]
		if seen := l.pairs.count(a.node, id); seen > 0 {
			var take bool
			score, take = l.mixer.mix(score, a.score+l.together(a.node, seen))
			if take {
				back = int32(i)
			}
		}
	}
	return score, back
}
