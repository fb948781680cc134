package vector

// AppendTerms appends the terms of some words of the Index, in order of appearance and of length one.
func (s *Space) AppendTerms(terms []Term, words []int32) []Term {
	w := s.weigher()
	defer s.weighers.Put(w)
	return append(terms, s.weigh(w, words)...)
}
