package curate

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/say"
)

// Rename gives a concept another name.
func Rename(id concept.ID, name string) concept.Plan {
	return func(e *concept.Editor) (string, error) {
		summary := fmt.Sprintf("renamed %s to %s", say.Quoted(e.Path(id)), say.Quoted(corpus.Clean(name)))
		return summary, e.Update(id, func(c *concept.Concept) { c.Name = name })
	}
}

// Describe says what some concepts mean.
func Describe(ids []concept.ID, description string) concept.Plan {
	return updating("described", ids, func(c *concept.Concept) { c.Description = strings.TrimSpace(description) })
}

// SetAltNames replaces a concept's alternative names.
func SetAltNames(id concept.ID, names []string) concept.Plan {
	return updating("set the alternative names of", []concept.ID{id}, func(c *concept.Concept) { c.AltNames = names })
}

// ReplaceRule puts rules, or none, in the place of one of a concept's phrase rules.
func ReplaceRule(id concept.ID, old concept.Rule, with ...concept.Rule) concept.Plan {
	verb := "changed the rule " + say.Quoted(old.String()) + " of"
	if len(with) == 0 {
		verb = "removed the rule " + say.Quoted(old.String()) + " from"
	}
	return updating(verb, []concept.ID{id}, func(c *concept.Concept) {
		if at := slices.IndexFunc(c.Rules, func(rule concept.Rule) bool {
			return rule.String() == old.String()
		}); at >= 0 {
			c.Rules = slices.Replace(c.Rules, at, at+1, with...)
		}
	})
}

// RuleEvidence is a phrase rule.
func RuleEvidence(rule concept.Rule) Evidence {
	return Evidence{Name: rule.With[0], What: "the rule " + say.Quoted(rule.String()), Rules: []concept.Rule{rule}}
}

func updating(verb string, ids []concept.ID, change func(*concept.Concept)) concept.Plan {
	return func(e *concept.Editor) (string, error) {
		return verb + " " + Listed(e.Tree, ids), forEach(ids, func(id concept.ID) error { return e.Update(id, change) })
	}
}

// Move puts concepts inside a parent, which may be concept.Root, each at a position such as concept.Last.
func Move(ids []concept.ID, parent concept.ID, at int) concept.Plan {
	return func(e *concept.Editor) (string, error) {
		summary := "moved " + Listed(e.Tree, ids) + " into " + say.Quoted(e.Path(parent))
		if parent == concept.Root {
			summary = "moved " + Listed(e.Tree, ids) + " to the top of the tree"
		}
		return summary, forEach(branches(e.Tree, ids), func(id concept.ID) error { return e.Move(id, parent, at) })
	}
}

// Group moves concepts into the one that Place finds, making it where the first of them stands if need be.
func Group(ids []concept.ID, typed string) concept.Plan {
	return func(e *concept.Editor) (string, error) {
		first := e.Concept(ids[0])
		group, missing := Place(e.Tree, concept.Root, typed)
		for _, name := range missing {
			parent := group
			var err error
			group, err = e.Create(parent, name)
			if err != nil {
				return "", err
			}
			if parent == first.Parent {
				if err := e.Move(group, parent, position(e.Tree, first.ID)); err != nil {
					return "", err
				}
			}
		}
		return Move(ids, group, concept.Last)(e)
	}
}

// Nest moves each concept into the sibling above it.
func Nest(ids []concept.ID) concept.Plan {
	return func(e *concept.Editor) (string, error) {
		return "nested " + Listed(e.Tree, ids), forEach(branches(e.Tree, ids), func(id concept.ID) error {
			at := position(e.Tree, id)
			if at < 1 {
				return fmt.Errorf("there is no concept above %s to go inside", say.Quoted(e.Concept(id).Name))
			}
			return e.Move(id, e.Children(e.Concept(id).Parent)[at-1], concept.Last)
		})
	}
}

// Unnest moves each concept out of its parent, to just after it.
func Unnest(ids []concept.ID) concept.Plan {
	return func(e *concept.Editor) (string, error) {
		moving := branches(e.Tree, ids)
		slices.Reverse(moving)
		return "unnested " + Listed(e.Tree, ids), forEach(moving, func(id concept.ID) error {
			parent := e.Concept(id).Parent
			if parent == concept.Root {
				return nil
			}
			return e.Move(id, e.Concept(parent).Parent, position(e.Tree, parent)+1)
		})
	}
}

// Reorder moves each concept one place among its siblings: up for a step of -1, down for 1.
func Reorder(ids []concept.ID, step int) concept.Plan {
	return func(e *concept.Editor) (string, error) {
		moving, direction := branches(e.Tree, ids), " up"
		if step > 0 {
			slices.Reverse(moving)
			direction = " down"
		}
		return "moved " + Listed(e.Tree, ids) + direction, forEach(moving, func(id concept.ID) error {
			parent, to := e.Concept(id).Parent, position(e.Tree, id)+step
			if siblings := e.Children(parent); to < 0 || to >= len(siblings) || slices.Contains(moving, siblings[to]) {
				return nil
			}
			return e.Move(id, parent, to)
		})
	}
}

// Merge makes one concept the union of itself and others, which go.
func Merge(ids []concept.ID, into concept.ID) concept.Plan {
	return func(e *concept.Editor) (string, error) {
		others := slices.DeleteFunc(inOutlineOrder(e.Tree, ids), func(id concept.ID) bool { return id == into })
		if len(others) == 0 {
			return "", errors.New("a merge needs two concepts")
		}
		summary := "merged " + Listed(e.Tree, others) + " into " + say.Quoted(e.Path(into))
		return summary, forEach(others, func(id concept.ID) error {
			if !e.Has(id) {
				return nil // it has merged with its twin already, along with its parent
			}
			return e.Merge(id, into)
		})
	}
}

// Split moves some of a concept's paragraphs to a new concept beside it.
func Split(id concept.ID, name string, paragraphs []corpus.ID) concept.Plan {
	return func(e *concept.Editor) (string, error) {
		part, err := e.Split(id, name, paragraphs)
		return fmt.Sprintf(
			"split %s off %s as %s",
			say.Count(len(paragraphs), "paragraph"),
			say.Quoted(e.Path(id)),
			say.Quoted(e.Concept(part).Name),
		), err
	}
}

// Delete removes concepts with all below them.
func Delete(ids []concept.ID) concept.Plan {
	return func(e *concept.Editor) (string, error) {
		summary, before, tops := "deleted "+Listed(e.Tree, ids), e.Len(), branches(e.Tree, ids)
		err := forEach(tops, e.Delete)
		if inside := before - e.Len() - len(ids); inside > 0 {
			summary += " and " + say.Count(inside, "concept") + " inside"
		}
		return summary, err
	}
}

func forEach(ids []concept.ID, do func(concept.ID) error) error {
	for _, id := range ids {
		if err := do(id); err != nil {
			return err
		}
	}
	return nil
}

func position(tree *concept.Tree, id concept.ID) int {
	return slices.Index(tree.Children(tree.Concept(id).Parent), id)
}

// inOutlineOrder also drops repeats, and concepts that no longer exist.
func inOutlineOrder(tree *concept.Tree, ids []concept.ID) []concept.ID {
	return slices.DeleteFunc(tree.Below(concept.Root), func(id concept.ID) bool { return !slices.Contains(ids, id) })
}

// branches leaves out the concepts that go along with an ancestor in ids.
func branches(tree *concept.Tree, ids []concept.ID) []concept.ID {
	var tops []concept.ID
	for _, id := range inOutlineOrder(tree, ids) {
		if len(tops) == 0 || !tree.Within(id, tops[len(tops)-1]) {
			tops = append(tops, id)
		}
	}
	return tops
}

// Listed names a few concepts, or counts many.
func Listed(tree *concept.Tree, ids []concept.ID) string {
	const mostNamed = 3
	if len(ids) > mostNamed {
		return say.Count(len(ids), "concept")
	}
	names := make([]string, len(ids))
	for i, id := range ids {
		names[i] = say.Quoted(tree.Path(id))
	}
	return strings.Join(names, ", ")
}
