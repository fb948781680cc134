package knowledge

import (
	"cmp"
	"math"
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/say"
	"upwrite/analysis/suggest"
	"upwrite/analysis/work"
)

// Holding is where a document stands with a concept and those below it.
type Holding struct {
	Concept              concept.ID
	Confirmed, Suggested int32 // paragraphs, each counted once
	// First is the index of the firmest evidence: the first of the best attested decisions, or else the likeliest
	// guess. It is -1 if there is none.
	First    int32
	Chance   float32
	Presence suggest.Presence
	How      concept.How // of the best attested decision
	Own      bool        // some paragraph is confirmed or suggested in the concept itself
}

// Paragraphs is the number that are confirmed or suggested.
func (h Holding) Paragraphs() int { return int(h.Confirmed + h.Suggested) }

// Status is that of its firmest paragraph.
func (h Holding) Status() suggest.Status {
	switch {
	case h.Confirmed > 0:
		return suggest.Confirmed
	case h.Suggested > 0:
		return suggest.Suggested
	}
	return suggest.Unsure
}

// Mark says in a few words why the document has the concept, or that it may have or lacks it.
func (h Holding) Mark() string {
	switch {
	case h.Confirmed > 0:
		return MarkOf(h.How)
	case h.Suggested > 0:
		return "suggested " + chanceInWords(h.Chance)
	case h.Presence == suggest.MayHave && h.First >= 0:
		return "may have " + chanceInWords(h.Chance)
	}
	return h.Presence.String()
}

// MarkOf names a way of deciding for a reader who was not there.
func MarkOf(how concept.How) string {
	if how.Unread() {
		return "accepted " + how.InWords()
	}
	return how.InWords()
}

// chanceInWords never rounds a guess up to a certainty.
func chanceInWords(chance float32) string { return say.Percent(min(float64(chance), 0.99)) }

// read fills in a document's holdings. A lineage is a concept and then its ancestors.
func (b *Base) read(d *Document, lineages map[concept.ID][]concept.ID) {
	if d.End-d.Start == 1 {
		d.Text = b.Corpus.Paragraphs[d.Start].Text
	}
	findings := b.Labels.Findings(b.Scope, d.Index)
	d.holdings = make([]Holding, len(findings))
	for i, f := range findings {
		d.holdings[i] = Holding{Concept: f.Concept, First: f.Paragraph, Chance: f.Chance, Presence: f.Presence}
	}
	slices.SortFunc(d.holdings, func(a, b Holding) int { return cmp.Compare(a.Concept, b.Concept) })
	var counted []concept.ID // for the paragraph in hand
	for p := d.Start; p < d.End; p++ {
		counted = counted[:0]
		for _, label := range b.Labels.Of(p) { // the confirmed come first
			if label.Status < suggest.Suggested || !b.Scope.Has(p) {
				continue
			}
			var how concept.How
			if label.Status == suggest.Confirmed {
				how = b.Tree.Decision(label.Concept, b.Corpus.Paragraphs[p].ID).How
			}
			for _, id := range lineages[label.Concept] {
				at, _ := d.find(id)
				h := &d.holdings[at]
				h.Own = h.Own || id == label.Concept
				if how > h.How {
					h.How, h.First = how, int32(p)
				}
				if !slices.Contains(counted, id) {
					h.count(label.Status)
					counted = append(counted, id)
				}
			}
		}
		d.Named += min(1, len(counted))
	}
}

func (h *Holding) count(status suggest.Status) {
	if status == suggest.Confirmed {
		h.Confirmed++
	} else {
		h.Suggested++
	}
}

// clear records the documents that lack a concept of which too little is known, because the expert has said so.
func (b *Base) clear(unknown map[concept.ID]bool) {
	for id := range unknown {
		last := -1
		for _, paragraph := range b.Tree.Paragraphs(id, concept.Rejected) {
			index, here := b.Corpus.Index(paragraph)
			if !here || int(b.Corpus.Paragraphs[index].Doc) == last {
				continue
			}
			last = int(b.Corpus.Paragraphs[index].Doc)
			d, inScope := b.Document(last)
			if !inScope || b.Labels.DocumentIn(b.Scope, last, id).Presence != suggest.Lacks {
				continue
			}
			if at, held := d.find(id); !held {
				d.holdings = slices.Insert(d.holdings, at, Holding{Concept: id, First: -1})
			}
		}
	}
}

// Document finds a document by its index in the corpus, if it is in scope.
func (b *Base) Document(index int) (*Document, bool) {
	at, found := slices.BinarySearchFunc(b.Documents, index, func(d *Document, index int) int {
		return d.Index - index
	})
	if !found {
		return nil, false
	}
	return b.Documents[at], true
}

func (d *Document) find(id concept.ID) (at int, held bool) {
	return slices.BinarySearchFunc(d.holdings, id, func(h Holding, id concept.ID) int {
		return cmp.Compare(h.Concept, id)
	})
}

// Holding says where the document stands with a concept.
func (d *Document) Holding(id concept.ID) Holding {
	if at, held := d.find(id); held {
		return d.holdings[at]
	}
	h := Holding{Concept: id, First: -1}
	if d.unknown[id] {
		h.Presence = suggest.MayHave
	}
	return h
}

// Held lists the concepts that the document has, with those above them.
func (d *Document) Held() []Holding {
	return slices.DeleteFunc(slices.Clone(d.holdings), func(h Holding) bool { return h.Presence != suggest.Has })
}

// Concepts lists the concepts that the document's paragraphs are in themselves, in reading order.
func (d *Document) Concepts() []Holding {
	own := slices.DeleteFunc(slices.Clone(d.holdings), func(h Holding) bool { return !h.Own })
	slices.SortStableFunc(own, func(a, b Holding) int { return cmp.Compare(a.First, b.First) })
	return own
}

// Kinds names the concepts that a document has at or below one, each after its own mark.
func (b *Base) Kinds(d *Document, top concept.ID) (names []string) {
	for _, h := range slices.SortedStableFunc(slices.Values(d.Concepts()), ByFirmness) {
		if b.Tree.Within(h.Concept, top) {
			names = append(names, "["+h.Mark()+"] "+b.Tree.Concept(h.Concept).Name)
		}
	}
	return names
}

// Possible lists the concepts that some passage gives the document a real chance of, likeliest first.
func (d *Document) Possible() []Holding {
	possible := slices.DeleteFunc(slices.Clone(d.holdings), func(h Holding) bool {
		return h.Presence != suggest.MayHave
	})
	slices.SortStableFunc(possible, ByFirmness)
	return possible
}

// ByFirmness puts first the holdings that are best attested, and last those that lack their concept.
func ByFirmness(a, b Holding) int {
	return cmp.Or(
		cmp.Compare(b.Presence, a.Presence), cmp.Compare(b.How, a.How), cmp.Compare(b.Chance, a.Chance),
		b.Paragraphs()-a.Paragraphs(),
	)
}

// Standing counts the documents in scope by where they stand with a concept, each once.
type Standing struct {
	Confirmed                 [concept.Read + 1]int // by the How of their best attested decision
	Suggested, MayHave, Lacks int
	// Expected estimates how many have it, found or not. It means nothing unless it is Estimated.
	Expected float64
	Unknown  bool // it has only a name so far, so that no document can be said to lack it
}

// Has is the number that have the concept.
func (s Standing) Has() int {
	has := s.Suggested
	for _, n := range s.Confirmed {
		has += n
	}
	return has
}

// Estimated is as for a suggest.Tally.
func (s Standing) Estimated() bool { return s.Has() > 0 }

// About is Expected in whole documents.
func (s Standing) About() string { return say.Number(int(math.Round(s.Expected))) }

// Standing sums up a concept with those below it.
func (b *Base) Standing(id concept.ID) Standing {
	if s := b.standings[id]; s != nil {
		return *s
	}
	return Standing{}
}

func (b *Base) sumUp(unknown map[concept.ID]bool) {
	b.standings = map[concept.ID]*Standing{}
	for c := range b.Tree.Walk(concept.Root) {
		b.standings[c.ID] = &Standing{Expected: b.Counts.Total(c.ID).ExpectedDocuments, Unknown: unknown[c.ID]}
	}
	for _, d := range b.Documents {
		for _, h := range d.holdings {
			switch s := b.standings[h.Concept]; {
			case h.Confirmed > 0:
				s.Confirmed[h.How]++
			case h.Presence == suggest.Has:
				s.Suggested++
			case h.Presence == suggest.MayHave:
				s.MayHave++
			default:
				s.Lacks++
			}
		}
	}
	for _, s := range b.standings {
		rest := len(b.Documents) - s.Has() - s.MayHave - s.Lacks
		if s.Unknown {
			s.MayHave += rest
		} else {
			s.Lacks += rest
		}
	}
}

// Evidence is a passage that speaks for a concept: one that the expert decided on, or the deciding sentence of a guess.
type Evidence struct {
	suggest.Label
	concept.Ruling // zero for a guess
	Paragraph      int
	Span           corpus.Span
}

// Mark is as a Holding's.
func (e Evidence) Mark() string {
	if e.Status == suggest.Confirmed {
		return MarkOf(e.How)
	}
	return e.Status.String() + " " + chanceInWords(e.Confidence)
}

// Words is the passage's text.
func (b *Base) Words(e Evidence) string { return e.Span.Of(b.Corpus.Paragraphs[e.Paragraph].Text) }

// EvidenceOf lists the passages behind one of a paragraph's labels, exactly as they were decided on.
func (b *Base) EvidenceOf(paragraph int, label suggest.Label) []Evidence {
	if label.Status != suggest.Confirmed {
		return []Evidence{{Label: label, Paragraph: paragraph, Span: b.Labels.Passage(paragraph, label.Concept)}}
	}
	var evidence []Evidence
	p := b.Corpus.Paragraphs[paragraph]
	for _, d := range b.Tree.DecisionsOn(label.Concept, p.ID) {
		if d.Verdict == concept.Confirmed {
			evidence = append(evidence, Evidence{label, d.Ruling, paragraph, d.In(p.Text)})
		}
	}
	return evidence
}

// Evidence lists the passages of a document's firmest few paragraphs in a concept, the firmest first. For a document
// that may have the concept, it is the likeliest passage.
func (b *Base) Evidence(d *Document, top concept.ID, paragraphs int) []Evidence {
	type claim struct {
		suggest.Member
		how concept.How
	}
	var claims []claim
	h := d.Holding(top)
	switch {
	case h.First < 0:
	case h.Paragraphs() <= 1:
		claims = []claim{{Member: suggest.Member{Paragraph: h.First, Label: b.Labels.Under(int(h.First), top)}}}
	default:
		for p := d.Start; p < d.End; p++ {
			if label := b.Labels.Under(p, top); label.Status >= suggest.Suggested && b.Scope.Has(p) {
				decision := b.Tree.Decision(label.Concept, b.Corpus.Paragraphs[p].ID)
				claims = append(claims, claim{Member: suggest.Member{Paragraph: int32(p), Label: label}})
				if decision.Verdict == concept.Confirmed {
					claims[len(claims)-1].how = decision.How
				}
			}
		}
	}
	var evidence []Evidence
	for _, c := range work.Top(claims, paragraphs, func(a, b claim) int {
		return cmp.Or(cmp.Compare(b.how, a.how), cmp.Compare(b.Confidence, a.Confidence))
	}) {
		own := b.EvidenceOf(int(c.Paragraph), c.Label)
		slices.SortStableFunc(own, func(a, b Evidence) int { return cmp.Compare(b.How, a.How) })
		evidence = append(evidence, own...)
	}
	return evidence
}
