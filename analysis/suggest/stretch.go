package suggest

import "upwrite/analysis/corpus"

// Stretches returns a function that gives where a run of paragraphs, such as a document, stands with
// every concept that it has any chance of, however slight: their sum over a group is its expected
// count. The findings are valid until the next call, and the function is not for concurrent use.
func (l *Labels) Stretches(scope *corpus.Scope) func(start, end int) []Finding {
	found := make([]evidence, len(l.classes))
	var met []int32
	var chances []branchChance
	var findings []Finding
	return func(start, end int) []Finding {
		met, findings = met[:0], findings[:0]
		for p := start; p < end; p++ {
			if !scope.Has(p) {
				continue
			}
			chances = l.branches(chances[:0], l.claims[p])
			for _, b := range chances {
				if b.class < 0 {
					continue
				}
				if !found[b.class].met {
					met = append(met, b.class)
				}
				found[b.class].add(int32(p), b.value(), b.status)
			}
		}
		for _, class := range met {
			findings = append(findings, found[class].finding(l.classes[class].id))
			found[class] = evidence{}
		}
		return findings
	}
}
