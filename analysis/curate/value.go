package curate

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"unicode/utf8"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/knowledge"
	"upwrite/analysis/say"
	"upwrite/analysis/value"
	"upwrite/analysis/word"
)

// maxValueLength is a long sentence, in characters. What is longer is a passage, not a value.
const maxValueLength = 500

var errLongValue = fmt.Errorf("a value may have at most %d characters; select less", maxValueLength)

// SelectedAnswer makes an answer of a selection, trimmed to whole words and numbers.
func SelectedAnswer(paragraph corpus.Paragraph, selected corpus.Span) (concept.Answer, error) {
	span, ok := value.Snap(paragraph.Text, selected)
	switch {
	case !ok:
		return concept.Answer{}, errors.New("select the words or digits of the value first")
	case utf8.RuneCountInString(span.Of(paragraph.Text)) > maxValueLength:
		return concept.Answer{}, errLongValue
	}
	return concept.Answer{Passage: concept.Passage{Paragraph: paragraph.ID, Span: span}}, nil
}

// TypedAnswer finds a value in a paragraph, in any spelling. One that is not there is kept as typed, and teaches
// nothing. No text, or value.NotFound, says that the paragraph has no value.
func TypedAnswer(paragraph corpus.Paragraph, typed string) (concept.Answer, error) {
	answer := concept.Answer{Passage: concept.Passage{Paragraph: paragraph.ID}}
	typed = corpus.Clean(typed)
	if utf8.RuneCountInString(typed) > maxValueLength {
		return answer, errLongValue
	}
	if typed == "" || value.Parse(typed).Key == value.NotFound {
		answer.None = true
		return answer, nil
	}
	span, found := value.Locate(paragraph.Text, typed)
	answer.Span = span
	if !found {
		answer.Typed = typed
	}
	return answer, nil
}

func sameAnswer(a, b concept.Answer) bool {
	a.Signature = b.Signature
	return a == b
}

// GiveValues saves the expert's answers in place of any earlier ones on their paragraphs, and makes the slot if it is
// new. A paragraph that is given a value is thereby confirmed in the concept.
//
// The summary quotes no value, since history outlives the text.
func GiveValues(ref SlotRef, answers ...concept.Answer) concept.Plan {
	return func(e *concept.Editor) (string, error) {
		summary := fmt.Sprintf("gave %s of %v", say.Count(len(answers), "value"), ref)
		if len(answers) == 1 && answers[0].None {
			summary = fmt.Sprintf("said that a paragraph has no %v", ref)
		}
		return summary, giveValues(e, concept.Read, ref, answers, new(Outcome))
	}
}

func giveValues(e *concept.Editor, how concept.How, ref SlotRef, answers []concept.Answer, outcome *Outcome) error {
	given := map[corpus.ID][]concept.Answer{}
	for _, a := range answers {
		a.Signature = e.Signature()
		if !slices.Contains(given[a.Paragraph], a) {
			given[a.Paragraph] = append(given[a.Paragraph], a)
		}
	}
	var holders []corpus.ID
	err := ref.change(e, true, func(s *concept.Slot) {
		kept := slices.DeleteFunc(slices.Clone(s.Answers), func(a concept.Answer) bool {
			return given[a.Paragraph] != nil
		})
		for _, paragraph := range slices.Sorted(maps.Keys(given)) {
			now, before := given[paragraph], s.AnswersOn(paragraph)
			valued := slices.ContainsFunc(now, func(a concept.Answer) bool { return !a.None })
			if valued {
				now = slices.DeleteFunc(now, func(a concept.Answer) bool { return a.None })
			}
			slices.SortStableFunc(now, func(a, b concept.Answer) int { return a.Compare(b.Passage) })
			same := slices.EqualFunc(now, before, sameAnswer)
			// A row that only repeats what is saved must not undo a later rejection of its paragraph.
			if valued && (!same || how == concept.Read) {
				holders = append(holders, paragraph)
			}
			if same {
				kept = append(kept, before...) // with their signatures
				continue
			}
			if len(before) > 0 {
				outcome.Note(Changed, fmt.Sprintf("id %d", paragraph),
					"had another value for %v, which the table replaces", ref)
			}
			kept = append(kept, now...)
			outcome.Valued += len(now)
		}
		s.Answers = kept
	})
	if err != nil {
		return err
	}
	return confirmHolders(e, how, ref.Concept, holders, outcome)
}

// confirmHolders confirms the paragraphs that are not yet in a concept or below it.
func confirmHolders(e *concept.Editor, how concept.How, id concept.ID, holders []corpus.ID, outcome *Outcome) error {
	branch := e.Below(id)
	for _, paragraph := range holders {
		inside := func(other concept.ID) bool { return e.Verdict(other, paragraph) == concept.Confirmed }
		if inside(id) || slices.ContainsFunc(branch, inside) {
			continue
		}
		if e.Verdict(id, paragraph) == concept.Rejected {
			outcome.Note(Changed, fmt.Sprintf("id %d", paragraph), "was rejected for %q, and its value confirms it",
				e.Path(id))
		}
		if err := e.DecideAs(how, id, concept.Confirmed, paragraph); err != nil {
			return err
		}
		outcome.Confirmed++
	}
	return nil
}

// WithdrawValues takes back the expert's answers on some paragraphs, which are then read like the rest.
func WithdrawValues(ref SlotRef, paragraphs ...corpus.ID) concept.Plan {
	return func(e *concept.Editor) (string, error) {
		summary := fmt.Sprintf("took back the %v of %s", ref, say.Count(len(paragraphs), "paragraph"))
		return summary, ref.change(e, false, func(s *concept.Slot) {
			s.Answers = slices.DeleteFunc(slices.Clone(s.Answers), func(a concept.Answer) bool {
				return slices.Contains(paragraphs, a.Paragraph)
			})
		})
	}
}

// CorrectValue is GiveValues for an answer that replaces the value shown in a paragraph, wherever it stands itself.
func CorrectValue(ref SlotRef, shown corpus.ID, answer concept.Answer) concept.Plan {
	return func(e *concept.Editor) (string, error) {
		if answer.Paragraph != shown && !answer.None {
			if _, err := WithdrawValues(ref, shown)(e); err != nil {
				return "", err
			}
		}
		return GiveValues(ref, answer)(e)
	}
}

// MergeValues counts some values of a slot as one: as another of its values, or under a new name.
func MergeValues(slot *knowledge.Slot, into string, values ...*knowledge.Value) concept.Plan {
	name := corpus.Clean(into)
	key := value.Parse(name).Key
	if name == "" || key == value.NotFound {
		return func(*concept.Editor) (string, error) {
			return "", errors.New("give the value to count them as; a wrong value is corrected in its paragraph")
		}
	}
	spellings := []concept.Digest{concept.DigestOf(key)}
	if other, found := slot.Find(name); found {
		spellings = append(spellings, other.Spellings...)
		// Words of a document are not saved a second time, where erasing would miss them.
		if slices.ContainsFunc(other.Written, func(written string) bool { return value.Parse(written).Text == name }) {
			name = ""
		}
	}
	for _, v := range values {
		spellings = append(spellings, v.Spellings...)
	}
	return MergeSpellings(SlotRef{slot.Concept, slot.Name}, name, spellings...)
}

// MergeSpellings makes one value of some spellings, and of all that was merged with them before. It is shown as the
// first, or under a name if there is one.
func MergeSpellings(ref SlotRef, name string, spellings ...concept.Digest) concept.Plan {
	return func(e *concept.Editor) (string, error) {
		merged := concept.Synonyms{Name: name}
		if utf8.RuneCountInString(merged.Name) > maxValueLength {
			return "", errLongValue
		}
		return fmt.Sprintf("merged spellings of %v", ref), ref.change(e, false, func(s *concept.Slot) {
			var touched []concept.Synonyms
			s.Merges, touched = partMerges(s.Merges, spellings)
			all := slices.Clone(spellings)
			for _, other := range touched {
				all = append(all, other.Spellings...)
			}
			for _, spelling := range all {
				if !slices.Contains(merged.Spellings, spelling) {
					merged.Spellings = append(merged.Spellings, spelling)
				}
			}
			s.Merges = append(s.Merges, merged)
		})
	}
}

// PartValues undoes the merging of the value that has some spellings.
func PartValues(ref SlotRef, spellings ...concept.Digest) concept.Plan {
	return func(e *concept.Editor) (string, error) {
		return fmt.Sprintf("parted spellings of %v", ref), ref.change(e, false, func(s *concept.Slot) {
			s.Merges, _ = partMerges(s.Merges, spellings)
		})
	}
}

func partMerges(merges []concept.Synonyms, spellings []concept.Digest) (others, touched []concept.Synonyms) {
	for _, merge := range merges {
		if slices.ContainsFunc(merge.Spellings, func(d concept.Digest) bool { return slices.Contains(spellings, d) }) {
			touched = append(touched, merge)
		} else {
			others = append(others, merge)
		}
	}
	return others, touched
}

// ValueTable is answers that came in a table, for concepts and slots that may not exist yet.
type ValueTable struct {
	Rows  []ValueRow
	Notes []Note
}

// ValueRow is one of them.
type ValueRow struct {
	Path, Slot string
	Text       string // of its paragraph
	concept.Answer
}

// asSelected keeps the place that the expert chose for a value which its paragraph states more than once.
func (row ValueRow) asSelected(c concept.Concept) concept.Answer {
	if at := c.FindSlot(row.Slot); at >= 0 && !row.Whole() {
		for _, a := range c.Slots[at].AnswersOn(row.Paragraph) {
			if !a.Whole() && value.Parse(a.Of(row.Text)).Key == value.Parse(row.Of(row.Text)).Key {
				return a
			}
		}
	}
	return row.Answer
}

// Import saves the answers.
func (t ValueTable) Import(e *concept.Editor) (Outcome, error) {
	outcome, before := Outcome{Notes: slices.Clone(t.Notes)}, e.Len()
	var refs []SlotRef
	answers := map[SlotRef][]concept.Answer{}
	for _, row := range t.Rows {
		id, err := e.Ensure(row.Path)
		if err != nil {
			return outcome, fmt.Errorf("%.80q: %w", row.Path, err)
		}
		key := SlotRef{id, word.Fold(row.Slot)}
		if answers[key] == nil {
			refs = append(refs, SlotRef{id, row.Slot})
		}
		if len(refs) > mostImportedSlots {
			return outcome, fmt.Errorf("it names more than %d slots: are the columns slot and value swapped?",
				mostImportedSlots)
		}
		answers[key] = append(answers[key], row.asSelected(e.Concept(id)))
	}
	for _, ref := range refs {
		if err := giveValues(e, concept.Import, ref, answers[SlotRef{ref.Concept, word.Fold(ref.Name)}],
			&outcome); err != nil {
			return outcome, err
		}
	}
	outcome.Created = e.Len() - before
	return outcome, nil
}

// mostImportedSlots is far above real use. Each slot is a model to fit.
const mostImportedSlots = 1000
