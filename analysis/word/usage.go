package word

// Usage is how some paragraphs use each word, by id. It stands in for a stop list, in any language.
type Usage struct {
	Counts []int32
	// Closing counts the uses before punctuation or a paragraph's end, and Alone those of them that
	// have punctuation before them too, as "(a)" has.
	Closing, Alone []int32
	Total          int // words
}

// Usage counts the words of some paragraphs, such as the Distinct ones.
func (x *Index) Usage(paragraphs []int32) Usage {
	n := len(x.Vocabulary)
	u := Usage{Counts: make([]int32, n), Closing: make([]int32, n), Alone: make([]int32, n)}
	for _, p := range paragraphs {
		start, end := x.Range(int(p))
		for at := start; at < end; at++ {
			id := x.IDs[at]
			u.Counts[id]++
			if at+1 < end && x.Gaps[at+1] < Pause {
				continue
			}
			u.Closing[id]++
			if x.Gaps[at] >= Pause {
				u.Alone[id]++
			}
		}
		u.Total += int(end - start)
	}
	return u
}

// Holders counts the paragraphs and the documents that hold a word or a term.
type Holders struct {
	Paragraphs, Documents int32
	paragraph, document   int32 // the last ones met, plus one
}

// Last is the last paragraph met.
func (h Holders) Last() int { return int(h.paragraph - 1) }

// Meet notes a use. Uses must come in reading order.
func (h *Holders) Meet(paragraph, document int32) {
	if h.paragraph != paragraph+1 {
		h.paragraph = paragraph + 1
		h.Paragraphs++
	}
	if h.document != document+1 {
		h.document = document + 1
		h.Documents++
	}
}
