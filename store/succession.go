package store

import (
	"hash/maphash"
	"path"
	"regexp"
	"strings"

	"upwrite/analysis/corpus"
	"upwrite/store/source"
)

// followSuccessions finds the new files that are a vanished source, renamed and edited.
//
// Sharing much text is not enough: so does the next contract from the same template, put in a folder that is
// emptied as it is read. What counts is the text that no other source has.
func (id identifier) followSuccessions() {
	var arrivals []source.File
	for _, file := range id.files {
		_, known := id.byPath[file.Path]
		if _, placed := id.sourceOf[file.Path]; !known && !placed && file.Err == nil && !fromStdin(file.Path) {
			arrivals = append(arrivals, file)
		}
	}
	if len(arrivals) == 0 {
		return
	}
	vanished := map[int]bool{}
	for of, s := range id.Sources {
		_, read := id.fileAt[s.Path]
		if !read && s.End > s.Start && !fromStdin(s.Path) && id.movedTo[of] == "" && id.left(of) {
			vanished[of] = true
		}
	}
	if len(vanished) == 0 {
		return
	}
	own := id.ownText(vanished)
	type claim struct {
		path  string
		share float64
	}
	claims := map[int]claim{}
	for _, file := range arrivals {
		best, bestShare := 0, 0.0
		for of, share := range own.sharesIn(file) {
			better := share > bestShare || share == bestShare && of < best
			if better && share >= leastShare(id.Sources[of].Name, file.Name) {
				best, bestShare = of, share
			}
		}
		if bestShare > claims[best].share {
			claims[best] = claim{file.Path, bestShare}
		}
	}
	for of, c := range claims {
		id.sourceOf[c.path], id.movedTo[of] = of, c.path
	}
}

// copyNumber is what a browser or a file manager adds to the name of a second download or a copy.
var copyNumber = regexp.MustCompile(`(?i)( ?\(\d+\)|( -)? copy( \d+)?)+$`)

// plainName is a file's name without its folder, its extension and the number of a copy.
func plainName(name string) string {
	name = path.Base(name)
	return copyNumber.ReplaceAllString(strings.TrimSuffix(name, path.Ext(name)), "")
}

// leastShare is how much of a source's own text a file must hold to take its place.
func leastShare(old, name string) float64 {
	if plainName(old) == plainName(name) {
		return 0.2 // the name vouches for it, and an export of open tickets may have turned over
	}
	return 0.5
}

// ownText is the paragraphs that each of some sources has and no other.
type ownText struct {
	seed  maphash.Seed
	owner map[uint64]int
	bytes map[int]int
}

// hash includes a row's key, so that another survey's like answers are not the same paragraphs.
func (o ownText) hash(key, text string) uint64 {
	return maphash.Comparable(o.seed, corpus.Field{Name: key, Value: text})
}

func (id identifier) ownText(sources map[int]bool) ownText {
	const shared = -1
	o := ownText{maphash.MakeSeed(), map[uint64]int{}, map[int]int{}}
	each := func(wanted bool, visit func(of int, hash uint64, size int)) {
		for of, s := range id.Sources {
			if sources[of] != wanted {
				continue
			}
			start, end := id.paragraphsOf(of)
			for _, p := range id.Corpus.Paragraphs[start:end] {
				visit(of, o.hash(s.keyOf(id.Corpus.Documents[p.Doc].Name), p.Text), len(p.Text))
			}
		}
	}
	share := func(hash uint64, owner, size int) {
		o.owner[hash] = shared
		o.bytes[owner] -= size
	}
	each(true, func(of int, hash uint64, size int) {
		if owner, known := o.owner[hash]; !known {
			o.owner[hash] = of
			o.bytes[of] += size
		} else if owner != of {
			share(hash, owner, size)
		}
	})
	each(false, func(_ int, hash uint64, size int) {
		if owner, known := o.owner[hash]; known {
			share(hash, owner, size)
		}
	})
	delete(o.bytes, shared)
	return o
}

// sharesIn tells how much of each source's own text a file holds.
func (o ownText) sharesIn(file source.File) map[int]float64 {
	as := Source{Name: file.Name, Reading: Reading{Options: file.Options}}
	shares, seen := map[int]float64{}, map[uint64]bool{}
	for _, draft := range file.Documents {
		for _, text := range draft.Texts {
			hash := o.hash(as.keyOf(draft.Name), text)
			if owner, known := o.owner[hash]; known && o.bytes[owner] > 0 && !seen[hash] {
				seen[hash] = true
				shares[owner] += float64(len(text))
			}
		}
	}
	for of := range shares {
		shares[of] /= float64(o.bytes[of])
	}
	return shares
}
