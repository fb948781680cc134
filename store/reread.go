package store

import (
	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/analysis/redline"
	"upwrite/store/source"
)

// outdated reports whether better readers have come since a source was read. One from which documents
// were taken out is left as it is: read otherwise, they might not be known again.
func (s Source) outdated() bool {
	return s.Edition < source.Edition && !s.keepsOut() && s.Start < s.End
}

// rereading finds the passages that are still the same though their paragraphs' text is not: the file
// is as it was and only the readers have changed, or a clause has only got another number.
type rereading struct {
	before, now *Text
	traces      map[int]*redline.Trace // by source, once a passage in it is asked for
}

func (r rereading) find(retired Retired, passage concept.Passage) (concept.Passage, bool) {
	was, is := r.before.Sources[retired.Source], r.now.Sources[retired.Source]
	sameFile := was.Digest == is.Digest && was.Edition < is.Edition
	if !sameFile && is.End-is.Start != 1 { // only prose has clauses
		return passage, false
	}
	oldStart, oldEnd := r.before.paragraphsOf(retired.Source)
	newStart, newEnd := r.now.paragraphsOf(retired.Source)
	newer := r.now.Corpus.Paragraphs[newStart:newEnd]
	if r.traces[retired.Source] == nil {
		r.traces[retired.Source] = redline.NewTrace(r.before.Corpus.Paragraphs[oldStart:oldEnd], newer)
	}
	span := passage.Span
	if passage.Whole() {
		span = corpus.Span{End: int32(len(retired.Text))}
	}
	index, _ := r.before.Corpus.Index(retired.ID)
	landing, found := r.traces[retired.Source].Find(index-oldStart, span)
	if !found {
		return passage, false
	}
	successor := newer[landing.Paragraph]
	switch {
	case !sameFile && redline.Unnumbered(retired.Text) != redline.Unnumbered(successor.Text):
		return passage, false
	case passage.Whole() && !landing.Shared:
		return concept.Passage{Paragraph: successor.ID}, true
	}
	span, found = curate.Follow(retired.Text, successor.Text, span)
	if !found {
		return passage, false
	}
	return concept.PassageOf(successor, span), true
}
