package store

import (
	"cmp"
	"slices"
	"time"

	"upwrite/analysis/corpus"
	"upwrite/store/source"
	"upwrite/store/source/omit"
)

// Text is the corpus with the files that it came from. It is immutable.
type Text struct {
	Corpus  *corpus.Corpus
	Sources []Source  // in the order first read
	Retired []Retired // in order of ID
	// Erasures counts the times that text was erased. A model fitted before the last may hold its words.
	Erasures int

	nextID corpus.ID
}

// NoText is the Text of a project to which nothing has been added.
func NoText() *Text { return &Text{Corpus: corpus.New(nil)} }

// Source is a file that was read or skipped.
type Source struct {
	Path     string
	Name     string
	Size     int64
	Modified time.Time
	Digest   [32]byte // of the bytes that its documents came from
	// Problem is why its last reading failed. Documents from an earlier reading stay.
	Problem string
	Reading
	// Its documents in the corpus are those from Start up to End.
	Start, End int

	id int64 // in the file, where each of its versions has it
}

// Reading is how a source's documents were read, and which of them are kept out.
type Reading struct {
	Options source.Options `json:"options"`
	Note    string         `json:"note,omitempty"`
	LeftOut omit.List      `json:"left_out,omitempty"`
	// Edition is that of the readers which read it; those of format 1 were edition 0.
	Edition int `json:"edition,omitempty"`

	// Removed means that the expert took the whole file out.
	Removed bool `json:"removed,omitempty"`
	// RemovedDocuments has the fingerprints of each document that the expert took out of it.
	RemovedDocuments []Fingerprints `json:"removed_documents,omitempty"`
}

// Retired is a paragraph that has left the corpus. Decisions on it remain.
type Retired struct {
	ID       corpus.ID
	Source   int // index into Text.Sources
	Document string
	// Key told its document from the source's others, if anything did. One without a Name is the document's name.
	Key  corpus.Field
	Text string // or "" once it is erased
	// Removed means that the expert took its document out. Otherwise its source changed, and then:
	Removed  bool
	Near     corpus.ID // the paragraph that then stood in its place, or NoID
	Replaced bool      // whether that one came in as it left
	Since    corpus.ID // paragraphs from this ID on were read after it left
}

func (t *Text) retired(id corpus.ID) (Retired, bool) {
	at, found := slices.BinarySearchFunc(t.Retired, id, func(r Retired, id corpus.ID) int {
		return cmp.Compare(r.ID, id)
	})
	if !found {
		return Retired{}, false
	}
	return t.Retired[at], true
}

// paragraphsOf returns the indexes, from start up to end, of a source's paragraphs.
func (t *Text) paragraphsOf(of int) (start, end int) {
	s := t.Sources[of]
	if s.Start == s.End {
		return 0, 0
	}
	return t.Corpus.Documents[s.Start].Start, t.Corpus.Documents[s.End-1].End
}

func (t *Text) drafts(of int) []corpus.Draft {
	s := t.Sources[of]
	drafts := make([]corpus.Draft, 0, s.End-s.Start)
	for doc := s.Start; doc < s.End; doc++ {
		drafts = append(drafts, t.Corpus.Draft(doc))
	}
	return drafts
}

func (t *Text) retiredBySource() map[int][]Retired {
	bySource := map[int][]Retired{}
	for _, r := range t.Retired {
		bySource[r.Source] = append(bySource[r.Source], r)
	}
	return bySource
}

// setDocuments builds the corpus from the documents of each source.
func (t *Text) setDocuments(bySource [][]corpus.Draft) {
	total := 0
	for of, drafts := range bySource {
		t.Sources[of].Start, t.Sources[of].End = total, total+len(drafts)
		total += len(drafts)
		for doc := range drafts {
			drafts[doc].Source = t.Sources[of].Path
		}
	}
	if len(bySource) == 1 {
		t.Corpus = corpus.New(bySource[0]) // one big table is not worth copying
		return
	}
	t.Corpus = corpus.New(slices.Concat(bySource...))
}

func (t *Text) setRetired(bySource map[int][]Retired) {
	t.Retired = nil
	for of, retired := range bySource {
		for _, r := range retired {
			r.Source = of
			t.Retired = append(t.Retired, r)
		}
	}
	slices.SortFunc(t.Retired, func(a, b Retired) int { return cmp.Compare(a.ID, b.ID) })
}

// revision is a Text in the making, which shares with the old one the sources that do not change.
type revision struct {
	old, next *Text
	drafts    map[int][]corpus.Draft // of the sources whose documents change
	retired   map[int][]Retired      // of every source
	touched   map[int]bool           // sources to save, and whether as a new version
}

func (t *Text) revise() *revision {
	return &revision{
		old: t, next: &Text{Corpus: t.Corpus, Sources: slices.Clone(t.Sources), Erasures: t.Erasures, nextID: t.nextID},
		drafts: map[int][]corpus.Draft{}, retired: t.retiredBySource(), touched: map[int]bool{},
	}
}

func (r *revision) newSource() int {
	s := Source{}
	if last := len(r.next.Sources) - 1; last >= 0 {
		s.id = r.next.Sources[last].id + 1
		s.Start, s.End = r.next.Sources[last].End, r.next.Sources[last].End
	}
	r.next.Sources = append(r.next.Sources, s)
	return len(r.next.Sources) - 1
}

func (r *revision) documents(of int) []corpus.Draft {
	drafts, changed := r.drafts[of]
	if changed || of >= len(r.old.Sources) {
		return drafts
	}
	return r.old.drafts(of)
}

func (r *revision) setDocuments(of int, drafts []corpus.Draft) {
	r.drafts[of], r.touched[of] = drafts, true
}

// done returns the new Text, or the old one if nothing was touched.
func (r *revision) done() *Text {
	if len(r.touched) == 0 {
		return r.old
	}
	r.next.setRetired(r.retired)
	if len(r.drafts) > 0 {
		bySource := make([][]corpus.Draft, len(r.next.Sources))
		for of := range bySource {
			bySource[of] = r.documents(of)
		}
		r.next.setDocuments(bySource)
	}
	return r.next
}
