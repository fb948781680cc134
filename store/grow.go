package store

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"upwrite/analysis/corpus"
	"upwrite/analysis/say"
	"upwrite/store/source"
)

// Batch is files that were read together.
type Batch struct {
	Files []source.File
	// Asked is the options that the expert gave this time. They can make an unchanged file count as changed.
	Asked source.Options
	// Moves lead from the folders where the project has been to where it is.
	Moves []Move
	// Restore asks for what the expert has removed from these files to come back.
	Restore bool
}

// Growth is what adding files did to a Text.
type Growth struct {
	New, Changed, Moved, Skipped int // files
	// Reread counts the unchanged files that an earlier release had read.
	Reread int
	// Successions are the changed files that came under another name.
	Successions []Succession
	// KeptOut counts the documents that stayed out because the expert had removed them.
	KeptOut int
	// FirstID is the ID of the first paragraph that came in; the others follow it.
	FirstID    corpus.ID
	Paragraphs int
	Returned   int // paragraphs that were there before, and have their IDs back
	Retired    int
	// Reworded means that each new paragraph is only another wording of the one whose place it has taken.
	Reworded bool
	// Step is its number in the history, or 0 if there is nothing to undo.
	Step int

	touched map[int]bool
}

// Succession is a file that has taken the place of one with another name.
type Succession struct{ Old, New string }

// Read counts the files whose documents came in.
func (g Growth) Read() int { return g.New + g.Changed + g.Moved + g.Reread }

// String says in a line what came in.
func (g Growth) String() string {
	var parts []string
	add := func(count int, words string) {
		if count > 0 {
			parts = append(parts, words)
		}
	}
	add(g.New, "added "+say.Count(g.New, "file"))
	add(g.Changed, "read "+say.Count(g.Changed, "changed file")+" again")
	add(g.Reread, "read "+say.Count(g.Reread, "file")+" again with this release's readers")
	if parts != nil {
		parts[len(parts)-1] += ": " + say.Count(g.Paragraphs, "new paragraph")
	}
	add(g.Moved, "found "+say.Count(g.Moved, "moved file"))
	if parts == nil {
		parts = []string{"nothing new to add"}
	}
	add(g.Returned, say.Count(g.Returned, "paragraph")+" back")
	add(g.Retired, say.Count(g.Retired, "paragraph")+" changed or gone")
	if len(g.Successions) == 1 {
		add(1, say.Quoted(g.Successions[0].New)+" takes the place of "+say.Quoted(g.Successions[0].Old))
	} else {
		add(len(g.Successions), say.Count(len(g.Successions), "file")+" under a new name")
	}
	add(g.KeptOut, "kept out "+say.Count(g.KeptOut, "removed document"))
	return strings.Join(parts, ", ")
}

// Add puts files into the project, as a step of undo unless they are its first text. A file that is there
// already changes nothing; one that has changed keeps the IDs of its unchanged paragraphs, and passages follow
// their text. The outcome is passed to preview as soon as it is known, which can be long before it is saved.
func (p *Project) Add(ctx context.Context, batch Batch, preview func(Snapshot)) (growth Growth, err error) {
	err = p.change(ctx, true, func(tx transaction, _ Snapshot) (next Snapshot, err error) {
		before, c := p.known.Snapshot, change{Signature: sign()}
		next = before
		next.Text, growth, err = before.Text.With(batch)
		if err != nil || next.Text == before.Text {
			return next, err
		}
		if growth.Retired > 0 {
			next.Tree, c.edit = followText(before, next.Text)
		}
		preview(next)
		c.text, err = saveText(tx, next.Text, growth.touched)
		if err != nil || c.text.empty() {
			return next, err
		}
		if growth.Read() == 0 || before.Text.nextID == 0 {
			if _, err := forgetUndone(tx); err != nil { // they would bring back sources under the same numbers
				return next, err
			}
			return next, sweep(tx)
		}
		c.summary = growth.String()
		growth.Step, err = record(tx, c, next.Tree.LastID())
		if err != nil {
			return next, err
		}
		return next, forgetOldText(tx)
	})
	return growth, err
}

// With returns the text with files added, or t itself if they change nothing.
func (t *Text) With(batch Batch) (*Text, Growth, error) {
	files := identified(batch.Files)
	g := &grower{revision: t.revise(), batch: batch, sourceOf: t.identify(files, batch.Moves)}
	for _, file := range files {
		g.add(file)
	}
	next := g.done()
	if next.Corpus.Bytes > source.MaxBytes {
		return nil, Growth{}, fmt.Errorf("a project holds at most %d MB of text", source.MaxBytes>>20)
	}
	g.growth.FirstID, g.growth.Paragraphs, g.growth.touched = t.nextID, int(next.nextID-t.nextID), g.touched
	g.growth.Reworded = g.growth.Retired >= g.growth.Paragraphs && next.rewordsFrom(t.nextID)
	return next, g.growth, nil
}

type grower struct {
	*revision
	batch    Batch
	sourceOf map[string]int // by the path of a file
	growth   Growth
}

func (g *grower) add(file source.File) {
	of, known := g.sourceOf[file.Path]
	// Several copies may answer to one removed file, and only the first can be it.
	if !known || g.touched[of] && g.next.Sources[of].Path != file.Path {
		of = g.newSource()
		g.sourceOf[file.Path], g.touched[of] = of, true
	}
	before := g.next.Sources[of]
	restores := g.batch.Restore && file.Err == nil && before.keepsOut()
	if before.Removed && !restores {
		g.growth.KeptOut += len(file.Documents)
		return
	}
	s := before
	s.Path, s.Name, s.Problem = file.Path, cmp.Or(s.Name, file.Name), ""
	s.Size, s.Modified = file.Size, time.Unix(0, file.Modified.UnixNano())
	switch changed := s.Digest != file.Digest || rereads(s.Options, g.batch.Asked) || restores; {
	case file.Err != nil:
		s.Problem = file.Err.Error()
		g.growth.Skipped++
	case changed || s.Path != before.Path || before.outdated():
		g.count(before, file, changed)
		s.Name, s.Digest = file.Name, file.Digest
		s.Reading = Reading{Options: file.Options, Note: file.Note, LeftOut: file.LeftOut, Edition: source.Edition}
		if !restores {
			s.RemovedDocuments = before.RemovedDocuments
		}
		g.reread(of, before, s, file.Documents)
	}
	seenOtherwise := s.Size != before.Size || !s.Modified.Equal(before.Modified) || s.Problem != before.Problem
	if seenOtherwise && !g.touched[of] {
		g.touched[of] = false
	}
	g.next.Sources[of] = s
}

func (g *grower) count(before Source, file source.File, changed bool) {
	switch {
	case before.Start == before.End:
		g.growth.New++
	case !changed && before.Path == file.Path:
		g.growth.Reread++
	case !changed:
		g.growth.Moved++
	default:
		g.growth.Changed++
		if before.Path != file.Path && before.Name != file.Name {
			g.growth.Successions = append(g.growth.Successions, Succession{before.Name, file.Name})
		}
	}
}

// reread replaces a source's documents. A retired paragraph that returns gets its ID back, and so its decisions.
func (g *grower) reread(of int, was, is Source, read []corpus.Draft) {
	current, drafts := g.documents(of), slices.Clone(read)
	key := keyFor(was, is, current, drafts)
	earlier, keys := slices.Clip(current), corpus.Keys{Earlier: key.of(was, current), Now: key.of(is, drafts)}
	for _, r := range g.retired[of] {
		if r.Text != "" && (!r.Removed || !is.keepsOut()) {
			earlier = append(earlier, corpus.Draft{Name: r.Document, Texts: []string{r.Text}, IDs: []corpus.ID{r.ID}})
			keys.Earlier = append(keys.Earlier, key.ofRetired(r))
		}
	}
	ids := corpus.Recognise(earlier, drafts, keys)
	if is.keepsOut() {
		drafts, ids = is.withoutRemoved(drafts, ids, key)
		g.growth.KeptOut += len(read) - len(drafts)
	}
	since := g.next.nextID
	g.number(drafts, ids)
	for doc := range drafts {
		drafts[doc].IDs = ids[doc]
	}
	g.setDocuments(of, drafts)
	if len(earlier) > 0 {
		keyAt := func(doc int) corpus.Field { return key.field(keys.Earlier[doc]) }
		g.retire(of, current, keyAt, slices.Concat(ids...), since)
	}
}

// number gives the new paragraphs their IDs, in the order that they were read.
func (g *grower) number(drafts []corpus.Draft, ids [][]corpus.ID) {
	type newcomer struct {
		order corpus.ID
		id    *corpus.ID
	}
	var newcomers []newcomer
	for doc, draft := range drafts {
		for i := range draft.Texts {
			if ids[doc][i] != corpus.NoID {
				continue
			}
			order := corpus.ID(len(newcomers))
			if draft.IDs != nil {
				order = draft.IDs[i]
			}
			newcomers = append(newcomers, newcomer{order, &ids[doc][i]})
		}
	}
	slices.SortFunc(newcomers, func(a, b newcomer) int { return cmp.Compare(a.order, b.order) })
	for _, n := range newcomers {
		*n.id = g.next.nextID
		g.next.nextID++
	}
}

// retire keeps the paragraphs that a source no longer has, each with the one now standing in its place.
func (g *grower) retire(
	of int,
	before []corpus.Draft,
	key func(doc int) corpus.Field,
	now []corpus.ID,
	since corpus.ID,
) {
	places := make(map[corpus.ID]int32, len(now))
	for place, id := range now {
		places[id] = int32(place)
	}
	retired := slices.DeleteFunc(g.retired[of], func(r Retired) bool { _, back := places[r.ID]; return back })
	g.growth.Returned += len(g.retired[of]) - len(retired)
	place := -1
	for doc, draft := range before {
		for i, id := range draft.IDs {
			if stays, ok := places[id]; ok {
				place = int(stays)
				continue
			}
			place++
			r := Retired{ID: id, Document: draft.Name, Key: key(doc), Text: draft.Texts[i], Near: corpus.NoID,
				Since: since}
			if len(now) > 0 {
				r.Near = now[min(place, len(now)-1)]
				_, stayed := g.old.Corpus.Index(r.Near)
				r.Replaced = !stayed
			}
			retired = append(retired, r)
			g.growth.Retired++
		}
	}
	g.retired[of] = retired
}

// Retouches reports whether the growth only reworded a small part of a corpus. Nothing is then novel, and the
// model is as good as it was, so placing the new wordings can wait until clusters are next wanted.
func (g Growth) Retouches(c *corpus.Corpus) bool {
	const smallPart = 10 // one paragraph in so many
	return g.Reworded && g.Paragraphs > 0 && smallPart*g.Paragraphs <= len(c.Paragraphs)
}
