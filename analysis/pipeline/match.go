package pipeline

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"upwrite/analysis/corpus"
	"upwrite/analysis/match"
	"upwrite/analysis/redline"
	"upwrite/analysis/say"
	"upwrite/analysis/structure"
)

// Baseline says what new documents are compared with. The zero value is the known document that each
// is a version of, or else the whole corpus.
type Baseline struct {
	Document  string // the name of a known one
	NoVersion bool   // the whole corpus, even for a version
}

func (b Baseline) against(c *corpus.Corpus) (match.Against, error) {
	switch {
	case b.NoVersion:
		return match.NoVersion, nil
	case b.Document == "":
		return match.Recognised, nil
	}
	doc, err := FindDocument(c, b.Document)
	return match.Against(doc), err
}

// FindDocument finds a document by its name, or by a part of it that no other name has.
func FindDocument(c *corpus.Corpus, name string) (int, error) {
	doc := slices.IndexFunc(c.Documents, func(d corpus.Document) bool { return d.Name == name })
	if doc >= 0 {
		return doc, nil
	}
	var found []int
	for doc, d := range c.Documents {
		if strings.Contains(strings.ToLower(d.Name), strings.ToLower(name)) {
			found = append(found, doc)
		}
	}
	switch len(found) {
	case 0:
		return 0, fmt.Errorf("the project has no document named %s", say.Quoted(name))
	case 1:
		return found[0], nil
	}
	return 0, fmt.Errorf(
		"%s is in the names of %s, such as %s and %s",
		say.Quoted(name),
		say.Count(
			len(found),
			"document",
		),
		say.Quoted(c.Documents[found[0]].Name),
		say.Quoted(c.Documents[found[1]].Name),
	)
}

var library = Memo("reading words", func(r *Run) (*match.Library, error) {
	index, err := Words(r)
	if err != nil {
		return nil, err
	}
	return match.NewLibrary(index), nil
})

// Match compares documents with the whole project.
func Match(r *Run, drafts []corpus.Draft, baseline Baseline) ([]match.Document, error) {
	against, err := baseline.against(r.Corpus())
	if err != nil {
		return nil, err
	}
	// The wording needs no concepts, so it is compared while they are being learnt.
	var (
		terms    *match.Terms
		termsErr error
		learning sync.WaitGroup
	)
	learning.Go(func() { terms, termsErr = matchTerms(r) })
	defer learning.Wait()
	known, err := library(r)
	if err != nil {
		return nil, err
	}
	documents, err := Job(r, "matching", func(ctx context.Context) ([]match.Document, error) {
		return known.Match(ctx, drafts, against)
	})
	if err != nil {
		return nil, err
	}
	learning.Wait()
	if terms == nil {
		return documents, termsErr
	}
	return Job(r, "matching", func(ctx context.Context) ([]match.Document, error) {
		return documents, known.Assess(ctx, terms, documents)
	})
}

// matchTerms is nil where there are no concepts. Clusters stand in only if the dial asks for them:
// nobody has said what they mean, and they cost more than all the rest.
var matchTerms = Memo("finding structures", func(r *Run) (*match.Terms, error) {
	dials := StructureOption.Of(r)
	if dials.Level == ClusterLevel {
		base, labels, err := wholeStructures(r)
		return match.NewTerms(labels, base, nil), err
	}
	if r.Tree().Len() == 0 {
		return nil, nil
	}
	labels, err := Labels(r)
	if err != nil {
		return nil, err
	}
	slots, err := Slots(r)
	if err != nil {
		return nil, err
	}
	translation := structure.OfConcepts(labels, nil)
	base, err := structure.NewBase(r, translation, r.Tree().Structures(), dials.Level, dials.Options(r.Corpus()))
	return match.NewTerms(labels, base, slots), err
})

// Kin is a document in a family of near-duplicates.
type Kin struct {
	Family, Size int // its number from 1, and its documents
	redline.Relative
	Name, ClosestName string
	Paragraphs        int
}

// Families lists the near-duplicates in scope, family by family and the largest first.
var Families = Memo("finding versions", func(r *Run) ([]Kin, error) {
	index, err := Words(r)
	if err != nil {
		return nil, err
	}
	families, err := redline.Families(r, index, r.Scope())
	var kin []Kin
	documents := index.Corpus.Documents
	for i, family := range families {
		for _, relative := range family {
			d := documents[relative.Doc]
			kin = append(
				kin,
				Kin{i + 1, len(family), relative, d.Name, documents[relative.Closest].Name, d.End - d.Start},
			)
		}
	}
	return kin, err
})
