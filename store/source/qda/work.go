package qda

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/analysis/say"
	"upwrite/store/source/omit"
)

// MaxCodes is the most that a project or a codebook may have.
const MaxCodes = 50_000

// worker builds a project's tree.
type worker struct {
	*reader
	editor *concept.Editor
	corpus *corpus.Corpus
	err    error // the first

	users    map[guid]string
	concepts map[guid]concept.ID
	memos    map[guid]*source
	linked   map[guid][]ref // the notes that links tie to each thing
	housed   map[guid]bool  // notes
	homeless int            // notes that were put on the first document
}

func (r *reader) work(c *corpus.Corpus, places []place) (work *Work, note string, err error) {
	w := &worker{
		reader: r, editor: new(concept.Tree).Edit(), corpus: c, users: map[guid]string{},
		concepts: map[guid]concept.ID{},
		memos:    map[guid]*source{}, linked: map[guid][]ref{}, housed: map[guid]bool{},
	}
	w.index()
	outcome, err := w.takeCodes()
	if err != nil {
		return nil, "", err
	}
	for _, t := range r.texts {
		w.takeDocument(t)
	}
	for _, p := range places {
		w.takeSelection(p)
	}
	w.takeTheRest()
	if w.homeless > 0 {
		note = say.Count(w.homeless, "note") + " on no text put on the first document"
	}
	return &Work{tree: w.editor.Tree, corpus: c, notes: outcome.Notes}, note, w.err
}

func (w *worker) index() {
	for _, user := range w.Users {
		w.users[user.GUID] = corpus.Clean(user.Name)
	}
	for i, note := range w.Notes {
		w.memos[note.GUID] = &w.Notes[i]
	}
	for _, l := range w.Links {
		switch {
		case w.memos[l.Origin] != nil && w.memos[l.Target] == nil:
			w.linked[l.Target] = append(w.linked[l.Target], ref{l.Origin})
		case w.memos[l.Target] != nil && w.memos[l.Origin] == nil:
			w.linked[l.Origin] = append(w.linked[l.Origin], ref{l.Target})
		default:
			w.leftOut.Add(lostLink, omit.Excerpt(l.Name))
		}
	}
}

// takeCodes makes the concepts. A note on a code follows its description.
func (w *worker) takeCodes() (outcome curate.Outcome, err error) {
	var concepts []concept.Concept
	var guids []guid
	walk(w.Codes, func(code *Code, c concept.Concept) {
		for _, memo := range w.notesOn(code.GUID, code.Notes) {
			c.Description = strings.TrimSpace(c.Description + "\n\n" + w.memoText(memo))
		}
		concepts, guids = append(concepts, c), append(guids, code.GUID)
	})
	if len(concepts) > MaxCodes {
		return outcome, fmt.Errorf("holds more than %s codes, which is the limit", say.Number(MaxCodes))
	}
	ids, err := curate.Graft(w.editor, concepts, &outcome)
	for i, c := range concepts {
		w.concepts[guids[i]] = ids[c.ID]
	}
	return outcome, err
}

func (w *worker) takeDocument(t *text) {
	on := concept.Note{Passage: concept.Passage{Paragraph: corpus.ID(t.first)}, OnDocument: true}
	for _, owner := range t.owners {
		w.remark(on, owner.GUID, owner.remarked, owner.stamp)
		for _, c := range owner.Codings {
			whole := make([]concept.Passage, len(t.Texts))
			for i := range whole {
				whole[i].Paragraph = corpus.ID(t.first + i)
			}
			w.code(c, owner.stamp, whole)
			w.remark(on, "", remarked{Notes: c.Notes}, c.stamp)
		}
	}
}

func (w *worker) takeSelection(p place) {
	passages := make([]concept.Passage, len(p.parts))
	for i, part := range p.parts {
		passages[i] = concept.PassageOf(w.corpus.Paragraphs[p.text.first+part.paragraph], part.span)
	}
	on := concept.Note{Passage: passages[0]}
	w.remark(on, p.GUID, p.remarked, p.stamp)
	for _, c := range p.Codings {
		w.code(c, p.stamp, passages)
		w.remark(on, "", remarked{Notes: c.Notes}, c.stamp)
	}
}

func (w *worker) code(c coding, outer stamp, passages []concept.Passage) {
	id, known := w.concepts[c.Code.Target]
	if !known {
		w.leftOut.Add(strayCoding, "")
		return
	}
	signature, how := w.signature(stamp{cmp.Or(c.User, outer.User), cmp.Or(c.Time, outer.Time)})
	ruling := concept.Ruling{Verdict: concept.Confirmed, How: how, Signature: signature}
	for _, passage := range passages {
		w.err = cmp.Or(w.err, w.editor.Record(concept.Decision{Concept: id, Passage: passage, Ruling: ruling}))
	}
}

func (w *worker) signature(s stamp) (signature concept.Signature, how concept.How) {
	signature.Who, how = coderOf(w.users[s.User])
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", time.DateTime} {
		if when, err := time.Parse(layout, strings.TrimSpace(s.Time)); err == nil {
			signature.When = when.Unix()
		}
	}
	return signature, how
}

// notesOn returns the notes that a thing refers to or is linked with.
func (w *worker) notesOn(thing guid, refs []ref) []*source {
	var memos []*source
	if thing != "" {
		refs = slices.Concat(refs, w.linked[thing])
	}
	for _, r := range refs {
		if memo := w.memos[r.Target]; memo != nil && !slices.Contains(memos, memo) {
			memos, w.housed[r.Target] = append(memos, memo), true
		}
	}
	return memos
}

// memoText is a note's title, unless that is only how it starts, and then its text.
func (w *worker) memoText(memo *source) string {
	body, err := w.plainText(memo)
	body = strings.TrimSpace(strings.ReplaceAll(strings.TrimPrefix(body, byteOrderMark), "\r\n", "\n"))
	if err != nil && memo.PlainPath+memo.RichPath != "" {
		w.leftOut.Add(lostNote, omit.Excerpt(memo.Name))
	}
	parts := []string{strings.TrimSpace(memo.Name), strings.TrimSpace(memo.Description), body}
	if w.Origin == Origin || strings.HasPrefix(corpus.Clean(body), strings.TrimRight(parts[0], "….")) {
		parts[0] = ""
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n\n")
}

// remark hangs a thing's comment and its notes where an empty note points.
func (w *worker) remark(on concept.Note, thing guid, remarks remarked, s stamp) {
	comment := strings.TrimSpace(remarks.Description)
	for _, memo := range w.notesOn(thing, remarks.Notes) {
		text := w.memoText(memo)
		w.save(on, text, memo.stamp)
		if text == comment {
			comment = "" // written both ways, for programs that read only one
		}
	}
	w.save(on, comment, s)
}

// save keeps a text as a note, or as several if it is longer than one may be.
func (w *worker) save(note concept.Note, text string, s stamp) {
	note.Signature, _ = w.signature(s)
	for piece := range slices.Chunk([]rune(strings.TrimSpace(text)), concept.MaxNoteLength) {
		note.Text = string(piece)
		if strings.TrimSpace(note.Text) != "" {
			_, err := w.editor.SaveNote(note)
			w.err = cmp.Or(w.err, err)
		}
	}
}

// takeTheRest counts the codings that are on no text. A note must hang on text, so those on the
// project, a case or a picture go on the first document, and say what they were on.
func (w *worker) takeTheRest() {
	keep := func(about, text string, s stamp) {
		switch {
		case strings.TrimSpace(text) == "":
		case len(w.texts) == 0:
			w.leftOut.AddText(noteOnNothing, text)
		default:
			w.save(concept.Note{OnDocument: true}, "On "+about+": "+strings.TrimSpace(text), s)
			w.homeless++
		}
	}
	keep("the project", w.Description, stamp{})
	for _, c := range w.Cases {
		keep("the case "+say.Quoted(c.Name), c.Description, stamp{})
	}
	for _, s := range w.stray {
		w.leftOut.AddCount(lostCoding, len(s.Codings), omit.Excerpt(s.Name))
		keep(say.Quoted(s.Name), s.Description, s.stamp)
		for _, memo := range w.notesOn(s.GUID, s.Notes) {
			keep(say.Quoted(s.Name), w.memoText(memo), memo.stamp)
		}
	}
	for i, memo := range w.Notes {
		if !w.housed[memo.GUID] {
			keep("the project", w.memoText(&w.Notes[i]), memo.stamp)
		}
		w.leftOut.AddCount(lostCoding, len(memo.Codings), omit.Excerpt(memo.Name))
		for _, s := range memo.Selections {
			w.leftOut.AddCount(lostCoding, len(s.Codings), omit.Excerpt(memo.Name))
		}
	}
}
