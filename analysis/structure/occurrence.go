package structure

// occurrences finds the aligner's flow as a run in a document.
func (a *aligner) occurrences(sequence Sequence, least float64) []Alignment {
	var found []Alignment
	for i := 0; i < len(sequence); i++ {
		if alignment, parts := a.occurrence(sequence[i:], least); parts > 0 {
			found = append(found, alignment)
			i += parts - 1
		}
	}
	return found
}

// occurrence aligns the run that begins a sequence, and returns how many parts it has: 0 if the
// run does not begin there.
func (a *aligner) occurrence(sequence Sequence, least float64) (alignment Alignment, parts int) {
	furthest, end := a.position(sequence[0].Step), int32(len(a.flow.Steps)-1)
	if furthest < 0 {
		return Alignment{}, 0
	}
	parts = 1
	for i := 1; i < min(len(sequence), len(a.flow.Steps)*(slack+1)) && i-parts <= slack && sequence.joined(i); i++ {
		j := a.position(sequence[i].Step)
		if j < 0 {
			continue
		}
		if j < furthest-1 || j == 0 && furthest == end {
			break // further back than a swap: the run begins again
		}
		furthest, parts = max(furthest, j), i+1
	}
	need := min(2, len(a.flow.Steps))
	if parts < need {
		return Alignment{}, 0
	}
	alignment = a.align(a.outline(sequence[:parts]))
	inOrder, held := 0, 0
	for _, place := range alignment.Places {
		if place.Fit == InOrder {
			inOrder++
		}
		if place.Fit != Missing {
			held++
		}
	}
	if inOrder < need || alignment.Correspondence < least || float64(held) < least*float64(len(a.flow.Steps)) {
		return Alignment{}, 0
	}
	return alignment, parts
}
