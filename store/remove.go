package store

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"upwrite/analysis/corpus"
	"upwrite/analysis/say"
	"upwrite/store/source"
)

// Selection names documents to remove or erase, in terms that hold whatever is added meanwhile.
type Selection struct {
	// Paragraphs stand for the documents that hold them, or held them until they were removed.
	Paragraphs []corpus.ID
	// Sources are the paths of whole files.
	Sources []string
}

// Empty reports whether it names nothing.
func (s Selection) Empty() bool { return len(s.Paragraphs)+len(s.Sources) == 0 }

// Select finds what the expert means by some names: each is a document's, or a file's, or the path of a
// file or folder. A name that two files answer to is refused.
func (t *Text) Select(names []string) (Selection, error) {
	type match struct {
		paragraphs []corpus.ID
		sources    map[int]bool
	}
	byName := map[string]*match{}
	for _, name := range names {
		byName[name] = &match{sources: map[int]bool{}}
	}
	found := func(name string, of int, id corpus.ID) {
		if m := byName[name]; m != nil && name != t.Sources[of].Name {
			m.paragraphs, m.sources[of] = append(m.paragraphs, id), true
		}
	}
	for of, s := range t.Sources {
		for _, document := range t.Corpus.Documents[s.Start:s.End] {
			if document.End > document.Start {
				found(document.Name, of, t.Corpus.Paragraphs[document.Start].ID)
			}
		}
	}
	for _, r := range t.Retired {
		if r.Removed || r.Key.Value == r.Document { // another row may have the number of one that has gone
			found(r.Document, r.Source, r.ID)
		}
	}
	var selection Selection
	for _, name := range names {
		m := byName[name]
		selection.Paragraphs = append(selection.Paragraphs, m.paragraphs...)
		for of, s := range t.Sources {
			if s.Name == name {
				selection.Sources, m.sources[of] = append(selection.Sources, s.Path), true
			}
		}
		if len(m.sources) > 1 {
			return Selection{}, t.ambiguous(name, m.sources)
		}
		if len(m.sources) == 0 {
			under := t.sourcesAt(name)
			if under == nil {
				return Selection{}, fmt.Errorf("the project has no document or file %q", name)
			}
			selection.Sources = append(selection.Sources, under...)
		}
	}
	return selection, nil
}

func (t *Text) ambiguous(name string, sources map[int]bool) error {
	var paths []string
	for of := range sources {
		paths = append(paths, t.Sources[of].Path)
	}
	slices.Sort(paths)
	return fmt.Errorf("%q is in %s, such as %s and %s: give a file's path, or a paragraph's id with --id",
		name, say.Count(len(paths), "file"), paths[0], paths[1])
}

// sourcesAt lists the sources at a path or under it.
func (t *Text) sourcesAt(path string) (paths []string) {
	if path == "" {
		return nil
	}
	path = source.Canonical(path)
	for _, s := range t.Sources {
		if s.isAt(path) || strings.HasPrefix(s.Path, path+string(filepath.Separator)) {
			paths = append(paths, s.Path)
		}
	}
	return paths
}

// KeepsOut reports whether a path is that of a file which the expert has removed whole.
func (t *Text) KeepsOut(path string) bool {
	path = source.Canonical(path)
	return slices.ContainsFunc(t.Sources, func(s Source) bool { return s.Removed && s.isAt(path) })
}

func (s Source) keepsOut() bool { return s.Removed || len(s.RemovedDocuments) > 0 }

// Fingerprints know a removed document again without holding any of its text.
type Fingerprints struct {
	Text   string `json:"text"`
	Key    string `json:"key,omitempty"`
	Column string `json:"column,omitempty"` // that the key is from, unless it is the document's name
}

func fingerprint(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\n")))
	return hex.EncodeToString(sum[:16])
}

// withoutRemoved drops the documents that the expert has removed from those just read, which have been
// recognised. One without a key goes by its text, and a copy of it that was never removed stays.
func (s Source) withoutRemoved(drafts []corpus.Draft, ids [][]corpus.ID, key rowKey) ([]corpus.Draft, [][]corpus.ID) {
	byKey, byText := map[string]bool{}, map[string]int{}
	for _, f := range s.RemovedDocuments {
		if f.Key != "" && key == (rowKey{byName: f.Column == "", column: f.Column}) {
			byKey[f.Key] = true
		} else {
			byText[f.Text]++
		}
	}
	kept := 0
	for doc, draft := range drafts {
		if len(byKey) > 0 && byKey[fingerprint(key.value(s, draft.Name, draft.Fields))] {
			continue
		}
		if len(byText) > 0 && len(ids[doc]) > 0 && slices.Max(ids[doc]) == corpus.NoID {
			if text := fingerprint(draft.Texts...); byText[text] > 0 {
				byText[text]--
				continue
			}
		}
		drafts[kept], ids[kept] = draft, ids[doc]
		kept++
	}
	return drafts[:kept], ids[:kept]
}

// remover takes documents out of a text. Their paragraphs are retired, so that they can come back with their IDs.
type remover struct {
	*revision
	names []string // of the documents, or of the files that had none
}

func (t *Text) without(selection Selection) remover {
	r := remover{revision: t.revise()}
	docs, whole := map[int]bool{}, map[string]bool{}
	for _, id := range selection.Paragraphs {
		if index, present := t.Corpus.Index(id); present {
			docs[int(t.Corpus.Paragraphs[index].Doc)] = true
			if d := t.Corpus.DocumentOf(index); t.isWholeSource(d) {
				whole[d.Source] = true
			}
		}
	}
	for _, path := range selection.Sources {
		whole[path] = true
	}
	partly := map[string]bool{}
	for doc := range docs {
		partly[t.Corpus.Documents[doc].Source] = true
	}
	for of, s := range t.Sources {
		switch {
		case s.Removed:
		case whole[s.Path]:
			r.remove(of, func(int) bool { return true })
			r.next.Sources[of].Removed, r.next.Sources[of].Problem = true, ""
			r.names = append(r.names, s.Name)
		case partly[s.Path]:
			removed := r.remove(of, func(doc int) bool { return docs[doc] })
			r.remember(of, removed)
		}
	}
	return r
}

// isWholeSource reports whether a document is a file, and not one of the rows or messages in it.
func (t *Text) isWholeSource(d corpus.Document) bool {
	return strings.HasSuffix(filepath.ToSlash(d.Source), d.Name) || fromStdin(d.Source) && d.Name == "stdin"
}

// remove retires some of a source's documents, and the earlier wordings of those that have keys.
func (r *remover) remove(of int, goes func(doc int) bool) (removed []corpus.Draft) {
	s, key := r.old.Sources[of], r.old.keyIn(of)
	var kept []corpus.Draft
	gone := map[corpus.Field]bool{}
	for i, draft := range r.old.drafts(of) {
		if !goes(s.Start + i) {
			kept = append(kept, draft)
			continue
		}
		removed = append(removed, draft)
		field := key.field(key.value(s, draft.Name, draft.Fields))
		gone[field] = field.Value != ""
		for i, id := range draft.IDs {
			r.retired[of] = append(r.retired[of], Retired{
				ID: id, Document: draft.Name, Key: field, Text: draft.Texts[i], Removed: true, Near: corpus.NoID,
			})
		}
	}
	for i := range r.retired[of] {
		if earlier := &r.retired[of][i]; kept == nil || gone[earlier.Key] {
			earlier.Removed = true
		}
	}
	r.setDocuments(of, kept)
	return removed
}

// keyIn is the key that a source's documents seem to have.
func (t *Text) keyIn(of int) rowKey {
	if t.Sources[of].Options.DocColumn != "" {
		return rowKey{byName: true}
	}
	drafts := t.drafts(of)
	return rowKey{column: corpus.KeyColumn(drafts, drafts)}
}

func (r *remover) remember(of int, removed []corpus.Draft) {
	s, key := &r.next.Sources[of], r.old.keyIn(of)
	s.RemovedDocuments = slices.Clip(s.RemovedDocuments)
	for _, draft := range removed {
		f := Fingerprints{Text: fingerprint(draft.Texts...)}
		if value := key.value(*s, draft.Name, draft.Fields); value != "" {
			f.Key, f.Column = fingerprint(value), key.column
		}
		s.RemovedDocuments, r.names = append(s.RemovedDocuments, f), append(r.names, draft.Name)
	}
}

// what says which documents were taken out, given the text without them.
func (r remover) what(now *Text) string {
	if len(r.names) == 1 {
		return say.Quoted(r.names[0])
	}
	if gone := len(r.old.Corpus.Documents) - len(now.Corpus.Documents); gone > 0 {
		return say.Count(gone, "document")
	}
	return say.Count(len(r.names), "file")
}

// errRemovedAlready is a kind of ErrNoChange.
var errRemovedAlready = fmt.Errorf("%w: it is removed already", ErrNoChange)

// Remove takes documents out as one step of undo. Their decisions and notes stay, uncounted. They are
// not read again from their files, which are never touched, until a Batch asks to restore them.
func (p *Project) Remove(ctx context.Context, selection Selection) (summary string, err error) {
	err = p.change(ctx, true, func(tx transaction, _ Snapshot) (next Snapshot, err error) {
		next = p.known.Snapshot
		r, c := next.Text.without(selection), change{Signature: sign()}
		next.Text = r.done()
		if next.Text == r.old {
			return next, errRemovedAlready
		}
		gone := len(r.old.Corpus.Paragraphs) - len(next.Text.Corpus.Paragraphs)
		summary = fmt.Sprintf("removed %s: %s", r.what(next.Text), say.Count(gone, "paragraph"))
		c.summary = summary
		c.text, err = saveText(tx, next.Text, r.touched)
		if err != nil {
			return next, err
		}
		_, err = record(tx, c, next.Tree.LastID())
		return next, errors.Join(err, forgetOldText(tx))
	})
	return summary, err
}
