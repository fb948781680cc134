package curate

import (
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/say"
	"upwrite/analysis/structure"
)

// StructureEditor makes the plans that change one structure. The first saves a structure that was
// only found, and the later ones change that same one, even if they were asked for before it was saved.
type StructureEditor struct {
	found concept.Structure
	name  string
	id    atomic.Int64
}

// EditStructure starts editing an entry of a base whose steps are concepts, or a saved one of any base.
func EditStructure(base *structure.Base, entry structure.Entry) *StructureEditor {
	s := &StructureEditor{
		name:  entry.Name,
		found: concept.Structure{Kind: entry.Kind(), Steps: base.Concepts(entry.Steps)},
	}
	s.id.Store(int64(entry.Saved.ID))
	return s
}

// ID is that of the saved structure, or 0 while there is none.
func (s *StructureEditor) ID() concept.ID { return concept.ID(s.id.Load()) }

// plan changes the structure, which is kept unless the change says otherwise.
func (s *StructureEditor) plan(
	change func(e *concept.Editor, saved *concept.Structure) (did string, err error),
) concept.Plan {
	return func(e *concept.Editor) (string, error) {
		saved, ok := e.Structure(s.ID())
		if !ok {
			saved = s.found
		}
		saved.Standing, saved.Steps = concept.Kept, slices.Clone(saved.Steps)
		did, err := change(e, &saved)
		if err != nil {
			return "", err
		}
		id, err := e.SaveStructure(saved)
		s.id.Store(int64(id))
		return did, err
	}
}

func (s *StructureEditor) what() string { return "the structure " + say.Excerpt(s.name) }

// Keep puts the structure in the structure base.
func (s *StructureEditor) Keep() concept.Plan {
	return s.plan(func(*concept.Editor, *concept.Structure) (string, error) { return "kept " + s.what(), nil })
}

// Dismiss sets the structure aside, so that no new text is matched to it.
func (s *StructureEditor) Dismiss() concept.Plan {
	return s.plan(func(_ *concept.Editor, saved *concept.Structure) (string, error) {
		saved.Standing = concept.Dismissed
		return "dismissed " + s.what(), nil
	})
}

// Forget takes back keeping or dismissing, and any name and edits.
func (s *StructureEditor) Forget() concept.Plan {
	return func(e *concept.Editor) (string, error) {
		e.DeleteStructure(s.ID())
		return "forgot " + s.what(), nil
	}
}

// Rename names and keeps the structure. With no name it is called after its steps.
func (s *StructureEditor) Rename(name string) concept.Plan {
	return s.plan(func(_ *concept.Editor, saved *concept.Structure) (string, error) {
		saved.Name = corpus.Clean(name)
		if saved.Name == "" {
			return "took the name off " + s.what(), nil
		}
		return fmt.Sprintf("named %s %s", s.what(), say.Quoted(saved.Name)), nil
	})
}

// Insert adds a step after another, or first if after is Root.
func (s *StructureEditor) Insert(step, after concept.ID) concept.Plan {
	return s.plan(func(e *concept.Editor, saved *concept.Structure) (string, error) {
		if slices.Contains(saved.Steps, step) {
			return "", fmt.Errorf("%s is a step already: move it instead", say.Quoted(e.Path(step)))
		}
		saved.Steps = slices.Insert(saved.Steps, slices.Index(saved.Steps, after)+1, step)
		return fmt.Sprintf("added the step %s to %s", say.Quoted(e.Path(step)), s.what()), nil
	})
}

// Remove takes out a step.
func (s *StructureEditor) Remove(step concept.ID) concept.Plan {
	return s.plan(func(e *concept.Editor, saved *concept.Structure) (string, error) {
		saved.Steps = slices.DeleteFunc(saved.Steps, func(id concept.ID) bool { return id == step })
		if len(saved.Steps) == 0 {
			return "", errors.New("a structure needs a step: dismiss it instead")
		}
		return fmt.Sprintf("removed the step %s from %s", say.Quoted(e.Path(step)), s.what()), nil
	})
}

// Move swaps a step with the one after it, for 1, or before it, for -1.
func (s *StructureEditor) Move(step concept.ID, by int) concept.Plan {
	return s.plan(func(e *concept.Editor, saved *concept.Structure) (string, error) {
		at := slices.Index(saved.Steps, step)
		if at < 0 || at+by < 0 || at+by >= len(saved.Steps) {
			return "", errors.New("the step can go no further")
		}
		saved.Steps[at], saved.Steps[at+by] = saved.Steps[at+by], step
		return fmt.Sprintf("moved the step %s in %s", say.Quoted(e.Path(step)), s.what()), nil
	})
}

// AppendNovel puts novel passages in the structure base, for the expert to review.
func AppendNovel(novel []concept.Structure) concept.Plan {
	return func(e *concept.Editor) (string, error) {
		for _, s := range novel {
			s.Steps = slices.DeleteFunc(s.Steps, func(id concept.ID) bool { return !e.Has(id) })
			_, err := e.SaveStructure(s)
			if err != nil {
				return "", err
			}
		}
		return "appended " + say.Count(len(novel), "novel passage") + " to the saved structures", nil
	}
}
