package store

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
)

// model is a tree in the obvious form: each concept's path, with its verdicts on four paragraphs.
type model map[string][4]concept.Verdict

func modelOf(tree *concept.Tree) model {
	m := model{}
	for c := range tree.Walk(concept.Root) {
		var verdicts [4]concept.Verdict
		for p := range verdicts {
			verdicts[p] = tree.Verdict(c.ID, corpus.ID(p))
		}
		m[tree.Path(c.ID)] = verdicts
	}
	return m
}

func within(path, top string) bool { return path == top || strings.HasPrefix(path, top+"/") }

// graft moves a branch to another path, as a union with what is there; to "" drops it.
func (m model) graft(from, to string) model {
	next := maps.Clone(m)
	maps.DeleteFunc(next, func(path string, _ [4]concept.Verdict) bool { return within(path, from) })
	for path, verdicts := range m {
		if within(path, from) && to != "" {
			target := to + path[len(from):]
			for p, verdict := range next[target] {
				verdicts[p] = max(verdicts[p], verdict)
			}
			next[target] = verdicts
		}
	}
	return next
}

// randomEdit returns an edit, and the model after it or nil if it must be refused.
func randomEdit(random *rand.Rand, m model) (func(*concept.Editor) error, model) {
	name, paths := string(rune('a'+random.IntN(4))), slices.Sorted(maps.Keys(m))
	pick := func() string { return paths[random.IntN(len(paths))] }
	unlessTaken := func(path string, next model) model {
		if _, taken := m[path]; taken {
			return nil
		}
		return next
	}
	with := func(path string, verdicts [4]concept.Verdict) model {
		next := maps.Clone(m)
		next[path] = verdicts
		return next
	}
	if len(paths) == 0 || random.IntN(8) == 0 {
		return func(e *concept.Editor) error { _, err := e.Create(concept.Root, name); return err }, unlessTaken(
			name,
			with(name, m[name]),
		)
	}
	a, b := pick(), pick()
	parent, own := a[:len(a)-1], a[len(a)-1:]
	switch random.IntN(9) {
	case 0, 1:
		path := a + "/" + name
		return func(e *concept.Editor) error { _, err := e.Create(must(e.Find(a)), name); return err }, unlessTaken(
			path,
			with(path, m[path]),
		)
	case 2:
		return func(e *concept.Editor) error {
				return e.Update(must(e.Find(a)), func(c *concept.Concept) { c.Name = name })
			},
			unlessTaken(parent+name, m.graft(a, parent+name))
	case 3:
		return func(e *concept.Editor) error { return e.Delete(must(e.Find(a))) }, m.graft(a, "")
	case 4:
		next, position := unlessTaken(b+"/"+own, m.graft(a, b+"/"+own)), random.IntN(3)
		switch {
		case within(b, a):
			next = nil
		case b+"/"+own == a:
			return randomEdit(random, m) // only its order would change, which the model does not hold
		}
		return func(e *concept.Editor) error { return e.Move(must(e.Find(a)), must(e.Find(b)), position) }, next
	case 5:
		next := m.graft(a, b)
		if within(b, a) {
			next = nil
		}
		return func(e *concept.Editor) error { return e.Merge(must(e.Find(a)), must(e.Find(b))) }, next
	}
	verdicts, p := m[a], random.IntN(4)
	verdicts[p] = []concept.Verdict{concept.Confirmed, concept.Undecided, concept.Confirmed,
		concept.Rejected}[verdicts[p]]
	return func(e *concept.Editor) error { return e.Decide(must(e.Find(a)), verdicts[p], corpus.ID(p)) },
		with(a, verdicts)
}

// whole prints all of a tree, order and identifiers included.
func whole(tree *concept.Tree) string {
	var all strings.Builder
	for c := range tree.Walk(concept.Root) {
		fmt.Fprintln(&all, c)
	}
	return fmt.Sprint(all.String(), slices.Collect(tree.AllDecisions()), tree.Notes())
}

func TestRandomEditsAgreeWithASimpleModel(t *testing.T) {
	for seed := range uint64(4) {
		random, ctx := rand.New(rand.NewPCG(seed, 0)), t.Context()
		p := another(t, filledProject(t, 4))
		models, wholes, at := []model{{}}, []string{whole(new(concept.Tree))}, 0
		for step := range 250 {
			p.db = must(connect(p.path, "synchronous(off)")) // durability is not the question here
			var err, want error
			switch choice := random.IntN(12); {
			case choice < 2:
				_, err = p.Undo(ctx)
				if at == 0 {
					want = ErrNothingToUndo
				}
				at = max(at-1, 0)
			case choice < 4:
				_, err = p.Redo(ctx)
				if at == len(models)-1 {
					want = ErrNothingToRedo
				}
				at = min(at+1, len(models)-1)
			case choice == 4:
				err, p = p.Close(), another(t, p)
			default:
				edit, next := randomEdit(random, models[at])
				_, failure := p.Edit(ctx, func(e *concept.Editor) (string, error) { return "edit", edit(e) })
				if (failure == nil) != (next != nil) {
					t.Fatalf("seed %d, step %d: got %v, want %v after %v", seed, step, failure, next, models[at])
				}
				if next != nil {
					at++
					models, wholes = append(models[:at], next), append(wholes[:at], whole(p.known.Tree))
				}
			}
			if !errors.Is(err, want) || !maps.Equal(modelOf(p.known.Tree), models[at]) ||
				whole(p.known.Tree) != wholes[at] {
				t.Fatalf("seed %d, step %d: error %v\ngot  %v\nwant %v", seed, step, err, modelOf(p.known.Tree),
					models[at])
			}
		}
		if steps := must(p.History(ctx)); len(steps) != len(models)-1 {
			t.Errorf("seed %d: %d steps in the history, want %d", seed, len(steps), len(models)-1)
		}
	}
}

func TestADecisionOnTextThatWasNeverSavedIsRefused(t *testing.T) {
	p := newProject(t)
	add(t, p, file("/x/a.txt", "one"))
	if _, err := p.Edit(t.Context(), making("A", 0, 1)); !errors.Is(err, errUnsavedText) ||
		p.Snapshot().Tree.Len() > 0 {
		t.Errorf("got %v, and %d concepts", err, p.Snapshot().Tree.Len())
	}
}
