package curate

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
)

// MaxConcepts is the most that one import may make.
const MaxConcepts = 50_000

// ErrTooManyConcepts refuses an import of more.
var ErrTooManyConcepts = errors.New("it holds more than the limit of 50,000 concepts")

// Labels is a table of paragraphs or passages, and the concepts that the expert gives them.
type Labels struct {
	Rows  []Label
	Notes []Note // on reading it
}

// Label is a row of such a table.
type Label struct {
	Row  int // counting from 1 below the header
	Path string
	concept.Passage
	concept.Ruling // with no signature, the importer's
	// Exported means that the row left upwrite as a decision. If it now names another concept, it was corrected.
	Exported bool
}

// Import gives each passage its verdict, and creates the concepts that are missing.
// The table is the expert's own word, so it replaces an earlier verdict, with a note.
func (l Labels) Import(e *concept.Editor) (Outcome, error) {
	outcome, before := Outcome{Notes: slices.Clone(l.Notes)}, e.Len()
	ids, err := l.concepts(e)
	if err != nil {
		return outcome, err
	}
	outcome.Created = e.Len() - before
	listed := map[conceptAt]Label{}
	for _, row := range l.Rows {
		at := conceptAt{ids[row.Path], row.Passage}
		if other, twice := listed[at]; twice && other.Verdict != row.Verdict {
			return outcome, fmt.Errorf("rows %d and %d below the header both confirm and reject id %d as %.80q",
				other.Row, row.Row, row.Paragraph, row.Path)
		}
		listed[at] = row
	}
	unlisted := unlistedIn(e.Tree, listed)
	for _, row := range l.Rows {
		if err := importLabel(e, ids[row.Path], row, unlisted, &outcome); err != nil {
			return outcome, err
		}
	}
	return outcome, nil
}

type conceptAt struct {
	concept concept.ID
	passage concept.Passage
}

func (l Labels) concepts(e *concept.Editor) (map[string]concept.ID, error) {
	ids, before := map[string]concept.ID{}, e.Len()
	for _, row := range l.Rows {
		if _, known := ids[row.Path]; known {
			continue
		}
		id, err := e.Ensure(row.Path)
		if err != nil {
			return nil, fmt.Errorf("row %d below the header, %.80q: %w", row.Row, row.Path, err)
		}
		ids[row.Path] = id
		if e.Len()-before > MaxConcepts {
			return nil, ErrTooManyConcepts
		}
	}
	return ids, nil
}

// unlistedIn finds the confirmations that a table does not list, by paragraph. A row for a whole
// paragraph stands for the passages in it.
func unlistedIn(tree *concept.Tree, listed map[conceptAt]Label) map[corpus.ID][]concept.Decision {
	unlisted := map[corpus.ID][]concept.Decision{}
	for d := range tree.AllDecisions() {
		_, exactly := listed[conceptAt{d.Concept, d.Passage}]
		_, whole := listed[conceptAt{d.Concept, concept.Passage{Paragraph: d.Paragraph}}]
		if d.Verdict == concept.Confirmed && !exactly && !whole {
			unlisted[d.Paragraph] = append(unlisted[d.Paragraph], d)
		}
	}
	return unlisted
}

func importLabel(
	e *concept.Editor, id concept.ID, row Label, unlisted map[corpus.ID][]concept.Decision, outcome *Outcome,
) error {
	about, old := fmt.Sprintf("id %d", row.Paragraph), e.Ruling(id, row.Passage).Verdict
	if row.Whole() {
		old = e.Verdict(id, row.Paragraph)
	}
	if old == row.Verdict {
		// Only an audit's sample is asked about again, so only there does saying the same add anything.
		wasUnread := e.Decision(id, row.Paragraph).How.Unread()
		if wasUnread && !row.How.Unread() && !row.Exported &&
			slices.Contains(e.Concept(id).Audit.Sample(), row.Paragraph) {
			outcome.Count(row.Verdict)
			return e.DecidePassage(row.How, id, row.Verdict, row.Passage)
		}
		return nil
	}
	passages := []concept.Passage{row.Passage}
	if row.Exported && row.Verdict == concept.Confirmed {
		if moved := corrected(e.Tree, id, row, unlisted[row.Paragraph], outcome); moved != nil {
			outcome.Note(Changed, about, "moved from %q to %q", e.Path(moved[0].Concept), e.Path(id))
			row.Ruling, passages = concept.Ruling{Verdict: concept.Confirmed, How: concept.Import}, nil
			for _, d := range moved {
				e.Withdraw(d.Concept, d.Passage)
				passages = append(passages, d.Passage)
			}
		}
	}
	if old.Decided() {
		if row.How.Unread() {
			outcome.Note(
				Disagreement,
				about,
				"is %v for %q, and the table has it confirmed unread; yours is kept",
				old,
				e.Path(id),
			)
			return nil
		}
		outcome.Note(Changed, about, "was %v for %q, and the table makes it %v", old, e.Path(id), row.Verdict)
		row.Signature = concept.Signature{} // it is not the decision that was exported
	}
	row.Signature = cmp.Or(row.Signature, e.Signature())
	for _, passage := range passages {
		if err := e.Record(concept.Decision{Concept: id, Passage: passage, Ruling: row.Ruling}); err != nil {
			return err
		}
	}
	outcome.Count(row.Verdict)
	return nil
}

// corrected finds the decisions that a row stood for before its concept was changed: those of the one concept that
// the paragraph has and the table no longer gives it. The table may have been filtered, so where there are several
// it is the one in the same branch of the tree, or none.
func corrected(
	tree *concept.Tree,
	id concept.ID,
	row Label,
	unlisted []concept.Decision,
	outcome *Outcome,
) []concept.Decision {
	oneConcept := func(decisions []concept.Decision) bool {
		return len(decisions) > 0 && decisions[0].Concept == decisions[len(decisions)-1].Concept
	}
	candidates := slices.DeleteFunc(slices.Clone(unlisted), func(d concept.Decision) bool {
		another := row.When != 0 && row.Signature != d.Signature // than the one that was exported
		return another || !row.Whole() && d.Passage != row.Passage || tree.Ruling(d.Concept, d.Passage) != d.Ruling
	})
	if len(candidates) == 0 || oneConcept(candidates) {
		return slices.Concat(candidates)
	}
	branch := tree.Lineage(id)[0]
	candidates = slices.DeleteFunc(candidates, func(d concept.Decision) bool { return !tree.Within(d.Concept, branch) })
	if oneConcept(candidates) {
		return candidates
	}
	outcome.Note(Disagreement, fmt.Sprintf("id %d", row.Paragraph),
		"is now in %q too; it has several concepts that the table does not list, so none was taken from it",
		tree.Path(id))
	return nil
}
