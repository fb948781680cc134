package source

import (
	"cmp"
	"context"
	"strconv"

	"upwrite/analysis/corpus"
	"upwrite/store/source/charset"
	"upwrite/store/source/markup"
	"upwrite/store/source/omit"
	"upwrite/store/source/prose"
)

// sectionColumn holds the part of a patent that a paragraph is in.
const sectionColumn = "section"

var emptyRecord = omit.Kind{One: "record with no text", Many: "records with no text"}

// readXML reads a file that may hold many documents, as those of patent offices do.
func (f *File) readXML(ctx context.Context, data []byte) error {
	whole, err := charset.Decode(data, f.Options.encodingOf(data))
	if err != nil {
		return err
	}
	texts, err := markup.XML(ctx, whole)
	if err != nil {
		return err
	}
	for i, text := range texts {
		f.LeftOut.Merge(text.LeftOut)
		name := cmp.Or(text.Name, strconv.Itoa(i+1))
		draft := draftOf(text, f.Options.Unit)
		draft.Name = f.Name
		if len(texts) > 1 {
			draft.Name += ":" + name
		}
		if len(draft.Texts) > 0 {
			f.Documents = append(f.Documents, draft)
		} else if len(texts) > 1 {
			f.LeftOut.Add(emptyRecord, name)
		}
	}
	if len(f.Documents) == 0 {
		return errNoText
	}
	return nil
}

func draftOf(text markup.Text, unit corpus.Unit) corpus.Draft {
	draft := corpus.Draft{Fields: text.Fields}
	if text.Sections == nil {
		draft.Texts = prose.Finish(text.Paragraphs, unit)
		return draft
	}
	var fields []corpus.Field
	for i, section := range text.Sections {
		if fields == nil || fields[0].Value != section {
			fields = []corpus.Field{{Name: sectionColumn, Value: section}}
		}
		for _, part := range prose.Finish(text.Paragraphs[i:i+1], unit) {
			draft.Texts = append(draft.Texts, part)
			draft.ParagraphFields = append(draft.ParagraphFields, fields)
		}
	}
	return draft
}
