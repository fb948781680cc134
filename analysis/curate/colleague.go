package curate

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/say"
)

// Colleague is a colleague's work, with its paragraphs found in our corpus.
type Colleague struct {
	tree   *concept.Tree // theirs
	theirs *corpus.Corpus
	ours   *corpus.Corpus
	ids    map[corpus.ID]corpus.ID // ours, by theirs
}

// NewColleague pairs a colleague's paragraphs with ours, by document and text. A document's text counts
// for more than its name, which for a table's row changes with each row put in above it.
func NewColleague(tree *concept.Tree, theirs, ours *corpus.Corpus) Colleague {
	m := Colleague{tree: tree, theirs: theirs, ours: ours, ids: map[corpus.ID]corpus.ID{}}
	ourKeys, theirKeys := documentKeys(ours), documentKeys(theirs)
	ourPaired, theirPaired := make([]bool, len(ourKeys)), make([]bool, len(theirKeys))
	for _, clue := range []func(documentKey) documentKey{
		func(k documentKey) documentKey { return k },
		func(k documentKey) documentKey { return documentKey{text: k.text} },
		func(k documentKey) documentKey { return documentKey{name: k.name} },
	} {
		free := map[documentKey][]int{}
		for doc, key := range ourKeys {
			if !ourPaired[doc] {
				free[clue(key)] = append(free[clue(key)], doc)
			}
		}
		for doc, key := range theirKeys {
			if same := free[clue(key)]; len(same) > 0 && !theirPaired[doc] {
				free[clue(key)], ourPaired[same[0]], theirPaired[doc] = same[1:], true, true
				m.pair(doc, same[0])
			}
		}
	}
	return m
}

type documentKey struct {
	name string
	text [sha256.Size]byte
}

func documentKeys(c *corpus.Corpus) []documentKey {
	keys := make([]documentKey, len(c.Documents))
	var text []byte
	for doc, document := range c.Documents {
		text = text[:0]
		for _, paragraph := range paragraphsOf(c, doc) {
			text = append(append(text, paragraph.Text...), '\n')
		}
		keys[doc] = documentKey{document.Name, sha256.Sum256(text)}
	}
	return keys
}

func paragraphsOf(c *corpus.Corpus, doc int) []corpus.Paragraph {
	return c.Paragraphs[c.Documents[doc].Start:c.Documents[doc].End]
}

// pair matches the paragraphs of two versions of a document; repeats go in order.
func (m Colleague) pair(theirDoc, ourDoc int) {
	waiting := map[string][]corpus.ID{}
	for _, paragraph := range paragraphsOf(m.ours, ourDoc) {
		waiting[paragraph.Text] = append(waiting[paragraph.Text], paragraph.ID)
	}
	for _, paragraph := range paragraphsOf(m.theirs, theirDoc) {
		if ids := waiting[paragraph.Text]; len(ids) > 0 {
			m.ids[paragraph.ID], waiting[paragraph.Text] = ids[0], ids[1:]
		}
	}
}

// Import adds the colleague's concepts, decisions, notes, structures and marks to a tree. Wherever
// the expert has decided otherwise, that stands, and the disagreement is listed.
func (m Colleague) Import(e *concept.Editor) (Outcome, error) {
	var (
		outcome  Outcome
		concepts []concept.Concept
	)
	for c := range m.tree.Walk(concept.Root) {
		c.Slots = concept.RelocatedSlots(c.Slots, func(p concept.Passage) (_ concept.Passage, here bool) {
			p.Paragraph, here = m.ids[p.Paragraph]
			return p, here
		})
		concepts = append(concepts, c)
	}
	ours, err := Graft(e, concepts, &outcome)
	if err != nil {
		return outcome, err
	}
	if err := m.mergeDecisions(e, ours, &outcome); err != nil {
		return outcome, err
	}
	if err := m.mergeNotes(e, &outcome); err != nil {
		return outcome, err
	}
	m.mergeMarks(e, &outcome)
	return outcome, m.mergeStructures(e, ours, &outcome)
}

func (m Colleague) mergeDecisions(e *concept.Editor, ours map[concept.ID]concept.ID, outcome *Outcome) error {
	onlyOurs := m.confirmedOnlyByUs(e.Tree, ours)
	absent := map[string]int{} // decisions, by their document
	var absentFrom []string
	for d := range m.tree.AllDecisions() {
		paragraph, here := m.ids[d.Paragraph]
		if !here && d.Verdict.Decided() {
			name := "their changed sources"
			if index, ok := m.theirs.Index(d.Paragraph); ok {
				name = m.theirs.DocumentOf(index).Name
			}
			absent[name]++
			if absent[name] == 1 {
				absentFrom = append(absentFrom, name)
			}
		}
		id := ours[d.Concept]
		d.Concept, d.Paragraph = id, paragraph
		own := e.Ruling(id, d.Passage).Verdict
		standing := e.Verdict(id, paragraph)
		if standing.Decided() && standing != d.Verdict && (d.Whole() || standing == concept.Rejected) {
			own = standing
		}
		if !here || own.Decided() && !d.Verdict.Decided() {
			continue
		}
		if own.Decided() && own != d.Verdict {
			m.disagree(outcome, paragraph, "%q: you %v it and they %v it; yours is kept", e.Path(id), own, d.Verdict)
			continue
		}
		// It keeps their signature and their way of deciding.
		if err := e.Record(d); err != nil {
			return err
		}
		if own == d.Verdict {
			continue
		}
		outcome.Count(d.Verdict)
		for _, other := range onlyOurs[paragraph] {
			if d.Verdict == concept.Confirmed && !e.Within(id, other) && !e.Within(other, id) {
				m.disagree(
					outcome,
					paragraph,
					"you put it in %q and they put it in %q; it is now in both",
					e.Path(other),
					e.Path(id),
				)
			}
		}
	}
	for _, name := range absentFrom {
		outcome.Note(LeftOut, name, "%s on text that is not in this project", say.Count(absent[name], "decision"))
	}
	return nil
}

// confirmedOnlyByUs lists, by paragraph, the concepts that we confirmed and they did not.
func (m Colleague) confirmedOnlyByUs(tree *concept.Tree, ours map[concept.ID]concept.ID) map[corpus.ID][]concept.ID {
	type pair struct {
		concept   concept.ID
		paragraph corpus.ID
	}
	shared := map[pair]bool{}
	for d := range m.tree.Decisions() {
		if paragraph, ok := m.ids[d.Paragraph]; ok {
			shared[pair{ours[d.Concept], paragraph}] = d.Verdict == concept.Confirmed
		}
	}
	only := map[corpus.ID][]concept.ID{}
	for d := range tree.Decisions() {
		if d.Verdict == concept.Confirmed && !shared[pair{d.Concept, d.Paragraph}] {
			only[d.Paragraph] = append(only[d.Paragraph], d.Concept)
		}
	}
	return only
}

func (m Colleague) disagree(outcome *Outcome, paragraph corpus.ID, format string, args ...any) {
	index, _ := m.ours.Index(paragraph)
	about := fmt.Sprintf("id %d in %s", paragraph, m.ours.DocumentOf(index).Name)
	outcome.Note(Disagreement, about, "%s (%s)", fmt.Sprintf(format, args...),
		say.Excerpt(m.ours.Paragraphs[index].Text))
}

func (m Colleague) mergeNotes(e *concept.Editor, outcome *Outcome) error {
	content := func(n concept.Note) concept.Note {
		return concept.Note{Passage: n.Passage, OnDocument: n.OnDocument, Text: n.Text}
	}
	known := map[concept.Note]bool{}
	for _, n := range e.Notes() {
		known[content(n)] = true
	}
	for _, n := range m.tree.Notes() {
		paragraph, here := m.ids[n.Paragraph]
		if !here {
			outcome.Note(LeftOut, "the note "+say.Excerpt(n.Text), "it is on text that is not in this project")
			continue
		}
		n.ID, n.Paragraph = 0, paragraph
		if known[content(n)] {
			continue
		}
		if _, err := e.SaveNote(n); err != nil {
			return err
		}
		outcome.Annotated++
	}
	return nil
}

func (m Colleague) mergeMarks(e *concept.Editor, outcome *Outcome) {
	for _, kind := range concept.MarkKinds {
		marks := m.tree.Marks(kind)
		for _, text := range slices.Concat(marks.Confirmed, marks.Rejected) {
			switch own, theirs := e.Mark(kind, text), m.tree.Mark(kind, text); own {
			case theirs:
			case concept.Undecided:
				e.SetMark(kind, text, theirs)
			default:
				outcome.Note(Disagreement, fmt.Sprintf("%s %q", kind, text), "you %v it and they %v it; yours is kept",
					own, theirs)
			}
		}
	}
}

// mergeStructures takes those that the colleague kept or dismissed. Novel ones await their review, not ours.
func (m Colleague) mergeStructures(e *concept.Editor, ours map[concept.ID]concept.ID, outcome *Outcome) error {
	saved := e.Structures()
	for _, theirs := range m.tree.Structures() {
		if theirs.Standing == concept.Novel {
			continue
		}
		s := concept.Structure{Name: theirs.Name, Kind: theirs.Kind, Standing: theirs.Standing}
		for _, step := range theirs.Steps {
			s.Steps = append(s.Steps, ours[step])
		}
		for _, id := range theirs.Paragraphs {
			if paragraph, ok := m.ids[id]; ok {
				s.Paragraphs = append(s.Paragraphs, paragraph)
			}
		}
		at := slices.IndexFunc(saved, func(own concept.Structure) bool {
			return own.Kind == s.Kind && slices.Equal(own.Steps, s.Steps) && slices.Equal(own.Paragraphs, s.Paragraphs)
		})
		switch {
		case len(s.Steps)+len(s.Paragraphs) == 0:
		case at < 0:
			if _, err := e.SaveStructure(s); err != nil {
				return err
			}
		case saved[at].Standing != s.Standing:
			outcome.Note(
				Disagreement,
				fmt.Sprintf("%s %q", s.Kind, saved[at].Name),
				"yours is %s and theirs is %s; yours stands",
				saved[at].Standing,
				s.Standing,
			)
		}
	}
	return nil
}
