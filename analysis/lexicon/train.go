package lexicon

import (
	"context"

	"upwrite/analysis/work"
)

const (
	// Words are first found in the opening of the sample, and then tried on all of it.
	openingSymbols = 200_000
	// In the first passes each word is taken to stand alone. Given neighbours too soon, the model
	// settles for scraps of words that predict each other.
	lonePasses = 7
	// Each round then splits and joins, and makes two passes.
	rounds = 3
	// A pass leaves out one of this many blocks at a time.
	blocks = 32
)

// trainer holds a sample cut into words, and the model that counts them.
type trainer struct {
	*sample
	model    *model
	cuts     [][]token  // by run; empty for one not yet cut
	paired   bool       // whether neighbours are counted
	lattices []*lattice // by worker
	passes   int32
	// done and total count the symbols that passes go over.
	done, total int
}

// train finds the words of a sample. The result does not depend on the number of cores.
func train(ctx context.Context, s *sample, known []string) (*model, error) {
	t := &trainer{sample: s.opening(openingSymbols), model: newModel(s.alphabet),
		lattices: make([]*lattice, work.Workers())}
	t.model.list(s.alphabet.spell(known))
	if s.runs() == 0 {
		return t.model, ctx.Err()
	}
	t.total = (lonePasses+2)*len(t.symbols) + 2*(rounds-1)*len(s.symbols)
	t.cuts = cutByAutonomy(t.sample)
	t.countAll(1)
	for range lonePasses {
		if err := t.pass(ctx, true); err != nil {
			return nil, err
		}
	}
	t.countAll(-1)
	t.paired = true
	t.countAll(1)
	for round := range rounds {
		t.splitPhrases()
		t.joinPieces()
		if round == 1 {
			t.sample, t.cuts = s, append(t.cuts, make([][]token, s.runs()-len(t.cuts))...)
		}
		for range 2 {
			if err := t.pass(ctx, round < rounds-1); err != nil {
				return nil, err
			}
		}
	}
	return t.model, nil
}

func (t *trainer) countAll(by int32) {
	for run := range t.cuts {
		t.count(run, by)
	}
}

// count adds a run's words to the model (by 1) or takes them out (by -1).
func (t *trainer) count(run int, by int32) {
	if len(t.cuts[run]) == 0 {
		return
	}
	symbols, before := t.run(run), edge
	for i := range t.cuts[run] {
		token := &t.cuts[run][i]
		word := symbols[:token.length]
		if token.node == 0 {
			token.node = t.model.intern(word)
		}
		t.model.countWord(token.node, word, by)
		if t.paired {
			t.model.countPair(before, token.node, by)
		}
		symbols, before = symbols[token.length:], token.node
	}
	t.model.countWord(edge, nil, by)
	if t.paired {
		t.model.countPair(before, edge, by)
	}
}

// pass cuts every run again, a block at a time, with the counts of all the other blocks: at random
// in proportion to probability, or else in the likeliest way.
func (t *trainer) pass(ctx context.Context, random bool) error {
	t.passes++
	for block := range blocks {
		first, end := block*t.runs()/blocks, (block+1)*t.runs()/blocks
		for run := first; run < end; run++ {
			t.count(run, -1)
		}
		from := float64(t.done) / float64(t.total)
		t.done += int(t.starts[end] - t.starts[first])
		if err := t.cutBlock(work.Stage(ctx, from, float64(t.done)/float64(t.total)), first, end, random); err != nil {
			return err
		}
		for run := first; run < end; run++ {
			t.count(run, 1)
		}
	}
	return nil
}

func (t *trainer) cutBlock(ctx context.Context, first, end int, random bool) error {
	const batches = 32
	ready := make([]bool, len(t.lattices))
	return work.Each(ctx, end-first, 1+(end-first)/batches, func(worker, lo, hi int) {
		if t.lattices[worker] == nil {
			t.lattices[worker] = new(lattice)
		}
		l := t.lattices[worker]
		if !ready[worker] {
			ready[worker] = true
			l.use(t.model)
		}
		for run := first + lo; run < first+hi; run++ {
			if given := t.given[run]; given != nil {
				t.cuts[run] = append(t.cuts[run][:0], given...)
				continue
			}
			l.mixer = 0
			if random {
				l.mixer = mixer(hash(int32(run), t.passes)>>7 | 1)
			}
			t.cuts[run] = l.cut(t.cuts[run][:0], t.run(run), nil)
		}
	})
}
