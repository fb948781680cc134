package store

import (
	"encoding/binary"
	"slices"

	"upwrite/analysis/corpus"
)

// A source's text is saved in blocks, because a row for each document loads ten times slower. A block
// is a run of entries, each a tag and then its values. A number is a varint; a string is its length
// and its bytes; fields are their count and each name and value, where a name is its number among
// those of the block, followed by the name itself if that number is new.
const (
	documentEntry  = iota // name, fields
	paragraphEntry        // id, text
	fieldsEntry           // fields of the paragraphs that follow in this document and block
	retiredEntry          // id, near, since, flags, document, key's name and value, text
)

// The flags of a retiredEntry.
const (
	replacedFlag = 1 << iota
	removedFlag
)

// usualBlockSize is how much text a block holds on average. Where blocks end depends on the IDs there
// alone, so a source that has changed in one place shares all other blocks with its earlier version.
const usualBlockSize = 256 << 10

type blockWriter struct {
	save  func(block []byte) error
	err   error
	data  []byte
	names map[string]int
}

// writeBlocks passes save the blocks of a source's documents and retired paragraphs. Save must not keep one.
func writeBlocks(c *corpus.Corpus, documents []corpus.Document, retired []Retired, save func([]byte) error) error {
	w := &blockWriter{save: save, names: map[string]int{}}
	for _, document := range documents {
		w.number(documentEntry)
		w.text(document.Name)
		w.fields(document.Fields)
		var fields []corpus.Field
		for index := document.Start; index < document.End && w.err == nil; index++ {
			if own := c.ParagraphFields(index); !slices.Equal(own, fields) {
				fields = own
				w.number(fieldsEntry)
				w.fields(fields)
			}
			paragraph := c.Paragraphs[index]
			w.number(paragraphEntry, int(paragraph.ID))
			w.text(paragraph.Text)
			if w.mayEnd(paragraph.ID, paragraph.Text) {
				fields = nil
			}
		}
	}
	w.end()
	for _, r := range retired {
		flags := 0
		if r.Replaced {
			flags |= replacedFlag
		}
		if r.Removed {
			flags |= removedFlag
		}
		w.number(retiredEntry, int(r.ID), int(r.Near), int(r.Since), flags)
		w.text(r.Document, r.Key.Name, r.Key.Value, r.Text)
		w.mayEnd(r.ID, r.Text)
	}
	w.end()
	return w.err
}

func (w *blockWriter) number(numbers ...int) {
	for _, n := range numbers {
		w.data = binary.AppendVarint(w.data, int64(n))
	}
}

func (w *blockWriter) text(texts ...string) {
	for _, text := range texts {
		w.number(len(text))
		w.data = append(w.data, text...)
	}
}

func (w *blockWriter) fields(fields []corpus.Field) {
	w.number(len(fields))
	for _, field := range fields {
		number, known := w.names[field.Name]
		if known {
			w.number(number)
		} else {
			w.number(len(w.names))
			w.text(field.Name)
			w.names[field.Name] = len(w.names)
		}
		w.text(field.Value)
	}
}

func (w *blockWriter) mayEnd(id corpus.ID, text string) (ended bool) {
	const largest = 16 * usualBlockSize // rows with little text and wide columns would never end one
	ended = mixed(uint64(id)+1)%usualBlockSize < uint64(len(text)) || len(w.data) > largest
	if ended {
		w.end()
	}
	return ended
}

func (w *blockWriter) end() {
	if len(w.data) > 0 && w.err == nil {
		w.err = w.save(w.data)
	}
	w.data = w.data[:0]
	clear(w.names)
}

// contents is what a source's blocks hold. Its strings are parts of the blocks.
type contents struct {
	drafts  []corpus.Draft
	retired []Retired

	// The drafts' slices are cut from these, which spares a table three allocations for each row.
	texts  []string
	ids    []corpus.ID
	fields []corpus.Field
}

const errBadBlock = damage("a block of its text makes no sense")

// read takes in a source's next block, whose IDs must be below limit.
func (c *contents) read(block string, limit corpus.ID) error {
	r := blockReader{rest: block}
	var fields []corpus.Field
	for r.rest != "" && !r.failed {
		switch tag := r.number(); {
		case tag == documentEntry:
			if len(c.drafts) == cap(c.drafts) { // append would grow by a quarter, and copy a big table five times
				c.drafts = slices.Grow(c.drafts, 3*len(c.drafts))
			}
			c.drafts = append(c.drafts, corpus.Draft{Name: r.text(), Fields: r.fields(&c.fields)})
			fields = nil
		case tag == fieldsEntry:
			fields = r.fields(&c.fields)
		case tag == paragraphEntry && len(c.drafts) > 0:
			c.addParagraph(r.id(limit), r.text(), fields)
		case tag == retiredEntry:
			retired := Retired{ID: r.id(limit), Near: corpus.ID(r.number()), Since: corpus.ID(r.number())}
			flags := r.number()
			retired.Replaced, retired.Removed = flags&replacedFlag != 0, flags&removedFlag != 0
			retired.Document, retired.Key.Name, retired.Key.Value, retired.Text = r.text(), r.text(), r.text(), r.text()
			c.retired = append(c.retired, retired)
		default:
			r.failed = true
		}
	}
	if r.failed {
		return errBadBlock
	}
	return nil
}

func (c *contents) addParagraph(id corpus.ID, text string, fields []corpus.Field) {
	draft := &c.drafts[len(c.drafts)-1]
	if draft.ParagraphFields == nil && fields != nil {
		draft.ParagraphFields = make([][]corpus.Field, len(draft.Texts))
	}
	if draft.ParagraphFields != nil {
		draft.ParagraphFields = append(draft.ParagraphFields, fields)
	}
	draft.Texts, draft.IDs = extended(&c.texts, draft.Texts, text), extended(&c.ids, draft.IDs, id)
}

// extended appends an item to a list that is empty or the end of a slab.
func extended[T any](slab *[]T, list []T, item T) []T {
	const smallest, largest = 16, 4096 // a fresh slab, in items, unless the list needs more
	if len(*slab) == cap(*slab) {
		size := max(smallest, min(2*cap(*slab), largest), 2*len(list))
		*slab = append(make([]T, 0, size), list...)
	}
	*slab = append(*slab, item)
	return slices.Clip((*slab)[len(*slab)-len(list)-1:])
}

// blockReader gives zero values once it has failed.
type blockReader struct {
	rest   string
	names  []string
	failed bool
}

func (r *blockReader) number() int {
	n, size := binary.Varint([]byte(r.rest[:min(len(r.rest), binary.MaxVarintLen64)]))
	if size <= 0 || r.failed {
		r.failed = true
		return 0
	}
	r.rest = r.rest[size:]
	return int(n)
}

// upTo reads a number from 0 to most.
func (r *blockReader) upTo(most int) int {
	n := r.number()
	if n < 0 || n > most {
		r.failed = true
		return 0
	}
	return n
}

func (r *blockReader) id(limit corpus.ID) corpus.ID { return corpus.ID(r.upTo(int(limit) - 1)) }

func (r *blockReader) text() (text string) {
	size := r.upTo(len(r.rest))
	if size > len(r.rest) {
		r.failed = true
		return ""
	}
	text, r.rest = r.rest[:size], r.rest[size:]
	return text
}

func (r *blockReader) fields(slab *[]corpus.Field) (fields []corpus.Field) {
	for left := r.upTo(len(r.rest)); left > 0 && !r.failed; left-- {
		number := r.upTo(len(r.names))
		if number == len(r.names) {
			r.names = append(r.names, r.text())
		}
		fields = extended(slab, fields, corpus.Field{Name: r.names[number], Value: r.text()})
	}
	return fields
}
