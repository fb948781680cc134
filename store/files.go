package store

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strings"

	"upwrite/analysis/corpus"
	"upwrite/analysis/say"
)

// FileStatus is what became of a file. Those that most need a look come first.
type FileStatus uint8

// The statuses of a file.
const (
	FileSkipped   FileStatus = iota
	FileInPart               // read, without something that it says
	FileDuplicate            // read, and the same text as an earlier file
	FileRemoved              // by the expert
	FileRead
	FileStatuses = iota
)

func (s FileStatus) String() string {
	return [...]string{"skipped", "in part", "duplicate", "removed", "read"}[s]
}

// File is a source with what became of it.
type File struct {
	Source
	Status     FileStatus
	Reason     string
	Paragraphs int
}

// Files lists every source: by status, and then in the order read.
// Its cost grows with the corpus.
func (t *Text) Files() []File {
	var (
		files     []File
		seed      = maphash.MakeSeed()
		originals = map[uint64]Source{}
		documents = map[uint64]bool{}
	)
	for _, source := range t.Sources {
		file, repeats := File{Source: source, Status: FileRead}, 0
		var whole maphash.Hash
		whole.SetSeed(seed)
		for _, document := range t.Corpus.Documents[source.Start:source.End] {
			sum := textHash(seed, t.Corpus.Paragraphs[document.Start:document.End])
			maphash.WriteComparable(&whole, sum)
			if documents[sum] {
				repeats++
			}
			documents[sum] = true
			file.Paragraphs += document.End - document.Start
		}
		original, duplicate := originals[whole.Sum64()]
		switch {
		case source.Removed:
			file.Status, file.Reason = FileRemoved, "you took it out; add it alone to bring it back"
		case source.Problem != "" && file.Paragraphs > 0:
			file.Status, file.Reason = FileSkipped, source.Problem+"; its text from an earlier reading stays"
		case source.Problem != "":
			file.Status, file.Reason = FileSkipped, source.Problem
		case duplicate && original.Digest == source.Digest:
			file.Status, file.Reason = FileDuplicate, "a copy of "+original.Name
		case duplicate:
			file.Status, file.Reason = FileDuplicate, "the same text as "+original.Name
		case repeats > 0:
			repeated := "the text of " + say.Count(repeats, "document") + " came before"
			file.Reason = strings.TrimPrefix(source.Note+"; "+repeated, "; ")
		default:
			file.Reason = source.Note
		}
		if n := len(source.RemovedDocuments); n > 0 && !source.Removed {
			file.Reason = strings.TrimPrefix(file.Reason+"; you took out "+say.Count(n, "document"), "; ")
		}
		if file.Status == FileRead && source.LeftOut.Matters() {
			file.Status = FileInPart
		}
		if !duplicate && file.Paragraphs > 0 {
			originals[whole.Sum64()] = source
		}
		files = append(files, file)
	}
	slices.SortStableFunc(files, func(a, b File) int { return cmp.Compare(a.Status, b.Status) })
	return files
}

func textHash(seed maphash.Seed, paragraphs []corpus.Paragraph) uint64 {
	var hash maphash.Hash
	hash.SetSeed(seed)
	for _, paragraph := range paragraphs {
		maphash.WriteComparable(&hash, paragraph.Text)
	}
	return hash.Sum64()
}
