package transfer

import (
	"fmt"
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/store/exchange"
	"upwrite/store/source/table"
)

// correctedWorkbook is the sheets of an exported workbook that can be corrected. Either may be empty.
type correctedWorkbook struct {
	labels curate.Labels
	values curate.ValueTable
}

// readWorkbook reads a workbook as export writes it. It returns nil for any other, which holds one table.
func readWorkbook(data []byte, c *corpus.Corpus) (importer, error) {
	sheets, err := table.ReadSheets(data, []string{exchange.PassagesSheet, exchange.ValuesSheet}, "concept")
	passages, values := sheets[exchange.PassagesSheet], sheets[exchange.ValuesSheet]
	// A file that is no workbook at all gets its message from the reader of tables.
	if err != nil || !slices.Contains(passages.Columns, "concept") {
		return nil, nil
	}
	var book correctedWorkbook
	book.labels, err = exchange.ReadLabels(passages.Columns, passages.Rows, c)
	if err != nil {
		return nil, fmt.Errorf("sheet %s: %w", exchange.PassagesSheet, err)
	}
	if len(values.Rows) > 0 {
		book.values, err = exchange.ReadValues(values.Columns, values.Rows, c)
	}
	if err != nil {
		return nil, fmt.Errorf("sheet %s: %w", exchange.ValuesSheet, err)
	}
	return book, nil
}

// Import takes the values first, so that a passage that is rejected stays so whatever its value.
func (b correctedWorkbook) Import(e *concept.Editor) (curate.Outcome, error) {
	valued, err := b.values.Import(e)
	if err != nil {
		return valued, err
	}
	outcome, err := b.labels.Import(e)
	outcome.Created += valued.Created
	outcome.Confirmed += valued.Confirmed
	outcome.Valued, outcome.Notes = valued.Valued, append(outcome.Notes, valued.Notes...)
	return outcome, err
}
