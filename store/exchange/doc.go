// Package exchange hands results to other programs and takes vocabularies from them: tables as CSV
// and XLSX, the concept tree as SKOS, REFI-QDA, JSON and Markdown, and reports as HTML.
//
// Writers take an io.Writer and give the same bytes for the same input. WriteFile puts any of them
// on disk whole or not at all. Readers change nothing: they return what a file says, and notes on
// whatever in it a concept tree cannot hold.
package exchange
