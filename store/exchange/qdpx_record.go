package exchange

import (
	"cmp"
	"fmt"
	"strconv"
	"time"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/analysis/say"
	"upwrite/store/source/qda"
)

// qdaRecord lays out the decisions and notes, and gathers the users and notes that they refer to.
type qdaRecord struct {
	Project
	offsets   Offsets
	users     []qdaNamed
	known     map[string]string // the GUIDs of users, by name
	notes     []qdaNote
	codes     map[concept.ID]string
	confirmed map[corpus.ID][]concept.Decision
	noted     map[corpus.ID][]concept.Note
}

func newQDARecord(p Project, offsets Offsets) *qdaRecord {
	r := &qdaRecord{
		Project: p, offsets: offsets, known: map[string]string{}, codes: map[concept.ID]string{},
		confirmed: map[corpus.ID][]concept.Decision{}, noted: map[corpus.ID][]concept.Note{},
	}
	for c := range p.Tree.Walk(concept.Root) {
		r.codes[c.ID] = curate.GUIDOf(c)
	}
	for d := range p.Tree.AllDecisions() {
		if d.Verdict == concept.Confirmed {
			r.confirmed[d.Paragraph] = append(r.confirmed[d.Paragraph], d)
		}
	}
	for _, note := range p.Tree.Notes() {
		r.noted[note.Paragraph] = append(r.noted[note.Paragraph], note)
	}
	return r
}

// stamp names a user, and takes the project's last edit for a time that is not known.
func (r *qdaRecord) stamp(name string, signature concept.Signature) qdaStamp {
	if r.known[name] == "" {
		r.known[name] = curate.DerivedGUID("user", name)
		r.users = append(r.users, qdaNamed{r.known[name], name})
	}
	return qdaStamp{r.known[name], cmp.Or(signature.Time(), r.Edited.UTC()).Format(time.RFC3339)}
}

// annotate gives a source the selections and notes of a paragraph that starts at a position in it. Each
// coding has a selection of its own, since QualCoder takes the coder from there.
func (r *qdaRecord) annotate(source *qdaSource, paragraph corpus.Paragraph, at int) {
	selection := func(passage concept.Passage, stamp qdaStamp, of string) qdaSelection {
		span := passage.In(paragraph.Text)
		words, start := span.Of(paragraph.Text), at+r.offsets.length(paragraph.Text[:span.Start])
		name := qdaNamed{curate.DerivedGUID(source.GUID, fmt.Sprint(passage), of), say.Shorten(words, 60)}
		return qdaSelection{qdaNamed: name, Start: start, End: start + r.offsets.length(words), qdaStamp: stamp}
	}
	for _, d := range r.confirmed[paragraph.ID] {
		code, stamp := r.codes[d.Concept], r.stamp(qda.CoderName(d.Who, d.How), d.Signature)
		s := selection(d.Passage, stamp, code)
		s.Codings = []qdaCoding{{curate.DerivedGUID(s.GUID, code), stamp, qdaRef{code}}}
		source.Selections = append(source.Selections, s)
	}
	for _, note := range r.noted[paragraph.ID] {
		guid := curate.DerivedGUID("note", source.GUID, strconv.Itoa(int(note.ID)))
		stamp := r.stamp(qda.CoderName(note.Who, concept.Read), note.Signature)
		name := fmt.Sprintf("Note %d: %s", note.ID, say.Shorten(corpus.Clean(note.Text), 40))
		r.notes = append(r.notes, qdaNote{qdaNamed{guid, name}, stamp, note.Text})
		if note.OnDocument {
			source.Notes = append(source.Notes, qdaRef{guid})
			continue
		}
		s := selection(note.Passage, stamp, guid)
		s.Description, s.Notes = note.Text, []qdaRef{{guid}}
		source.Selections = append(source.Selections, s)
	}
}
