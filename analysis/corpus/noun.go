package corpus

// Noun is what the expert would call one of the corpus's paragraphs: "row" or "document" where each
// is a whole one, and otherwise "paragraph".
func (c *Corpus) Noun() string {
	switch {
	case len(c.Documents) < 2 || len(c.Paragraphs) > len(c.Documents):
		return "paragraph"
	case c.Documents[0].Source == c.Documents[1].Source:
		return "row"
	}
	return "document"
}
