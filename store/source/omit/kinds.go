package omit

// The kinds that most documents have and few experts miss.
var (
	Header     = Kind{"header or footer", "headers and footers"}
	PageNumber = Kind{"page number", "page numbers"}
	LineNumber = Kind{"line number", "line numbers"}
	Picture    = Kind{"picture", "pictures"}
	Navigation = Kind{"part around the main text", "parts around the main text"}
	Control    = Kind{"button", "buttons"}
)

// Routine reports whether a kind is the furniture of a page, and not what the document says.
func (k Kind) Routine() bool {
	return k == Header || k == PageNumber || k == LineNumber || k == Picture || k == Navigation || k == Control
}
