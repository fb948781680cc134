package source

import (
	"cmp"
	"context"
	"strings"

	"upwrite/analysis/corpus"
	"upwrite/store/source/charset"
	"upwrite/store/source/markup"
	"upwrite/store/source/pdf"
	"upwrite/store/source/prose"
	"upwrite/store/source/talk"
)

// readProse reads a file that is not a table.
func (f *File) readProse(ctx context.Context, kind format, data []byte) error {
	if kind == plainFormat {
		text, err := charset.Decode(data, f.Options.Encoding)
		if err != nil {
			return err
		}
		if c, ok := talk.Transcript(text); ok && f.findsSpeakers() {
			return f.setTalk(c)
		}
		return f.setText(prose.Split(text, f.Options.Unit))
	}
	if kind == xmlFormat {
		return f.readXML(ctx, data)
	}
	paragraphs, err := f.paragraphs(ctx, kind, data)
	if err != nil {
		return err
	}
	if c, ok := talk.TranscriptOf(paragraphs); ok && f.findsSpeakers() {
		return f.setTalk(c)
	}
	return f.setText(prose.Finish(paragraphs, f.Options.Unit))
}

// setText makes the file one document of clean texts.
func (f *File) setText(texts []string) error {
	if len(texts) == 0 {
		return errNoText
	}
	f.Documents = []corpus.Draft{{Name: f.Name, Texts: texts}}
	return nil
}

// paragraphs returns those of a format that marks them, with \n for a line break inside one.
// It records what the reader left out.
func (f *File) paragraphs(ctx context.Context, kind format, data []byte) (paragraphs []string, err error) {
	o := f.Options
	var text markup.Text
	switch kind {
	case pdfFormat:
		text.Paragraphs, text.LeftOut, err = pdf.Read(ctx, data, o.Unit == corpus.ByLine)
	case docxFormat:
		text, err = markup.DOCX(data)
	case odtFormat:
		text, err = markup.ODT(data)
	case epubFormat:
		text, err = markup.EPUB(data)
	case htmlFormat:
		text, err = decoded(data, o.encodingOf(data), markup.HTML)
	case markdownFormat:
		text, err = decoded(data, o.Encoding, markup.Markdown)
	}
	f.LeftOut.Merge(text.LeftOut)
	return text.Paragraphs, err
}

// encodingOf prefers what HTML or XML declares. A claim of UTF-8 is often false and needs no
// honouring, since that is tried first in any case.
func (o Options) encodingOf(data []byte) string {
	declared := markup.DeclaredEncoding(data)
	if _, err := charset.Lookup(declared); err != nil || strings.EqualFold(declared, "utf-8") {
		declared = ""
	}
	return cmp.Or(declared, o.Encoding)
}
