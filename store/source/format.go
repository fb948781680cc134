package source

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"upwrite/store/source/charset"
	"upwrite/store/source/citation"
	"upwrite/store/source/mail"
)

type format int

const (
	plainFormat format = iota
	csvFormat
	jsonFormat
	citationFormat
	captionFormat
	mailFormat
	qdaFormat
	markdownFormat
	htmlFormat
	xmlFormat
	docxFormat
	odtFormat
	epubFormat
	xlsxFormat
	pdfFormat
	zipFormat
	gzipFormat
	tarFormat
)

// isText reports whether a file of this format is mostly its text, and can be read in part.
func (f format) isText() bool { return f == plainFormat || f == csvFormat || f == jsonFormat }

func (f format) isTable() bool {
	return f == csvFormat || f == jsonFormat || f == xlsxFormat || f == citationFormat
}

// formatByName goes by a file's extension; one that is not known is plain text. It fails for the
// kinds of file that are not read, so that they need not be opened.
func formatByName(name string) (format, error) {
	switch extension := strings.ToLower(path.Ext(name)); extension {
	case ".csv", ".tsv", ".tab":
		return csvFormat, nil
	case ".jsonl", ".ndjson", ".json":
		return jsonFormat, nil
	case ".ris", ".ciw", ".nbib":
		return citationFormat, nil
	case ".vtt", ".srt", ".sbv":
		return captionFormat, nil
	case ".eml", ".emlx", ".mbox", ".mbx":
		return mailFormat, nil
	case ".qdpx":
		return qdaFormat, nil
	case ".md", ".markdown":
		return markdownFormat, nil
	case ".html", ".htm":
		return htmlFormat, nil
	case ".xml", ".tei", ".nxml", ".xhtml", ".fodt":
		return xmlFormat, nil
	case ".docx", ".docm", ".dotx":
		return docxFormat, nil
	case ".odt", ".ott":
		return odtFormat, nil
	case ".epub":
		return epubFormat, nil
	case ".xlsx", ".xlsm":
		return xlsxFormat, nil
	case ".pdf":
		return pdfFormat, nil
	case ".zip":
		return zipFormat, nil
	case ".gz", ".tgz":
		return gzipFormat, nil
	case ".tar":
		return tarFormat, nil
	case projectExtension:
		return 0, errors.New("is a project, not a document")
	case ".doc", ".rtf", ".pages", ".wpd":
		return 0, fmt.Errorf("%s files are not read: save it as .docx", extension)
	case ".xls", ".ods", ".numbers":
		return 0, fmt.Errorf("%s files are not read: save it as .xlsx", extension)
	case ".pst", ".ost":
		return 0, fmt.Errorf("%s files are not read: export the mail as .eml or .mbox", extension)
	case ".ppt", ".pptx", ".odp":
		return 0, fmt.Errorf("%s files are not read: save it as .pdf", extension)
	case ".7z", ".rar", ".bz2", ".xz", ".zst":
		return 0, fmt.Errorf("%s archives are not read: unpack it first", extension)
	case ".jpg", ".jpeg", ".png", ".gif", ".tif", ".tiff", ".heic", ".webp", ".svg", ".mp3", ".m4a", ".wav",
		".mp4", ".mov", ".mkv", ".avi":
		return 0, fmt.Errorf("is a picture or a recording (%s), not text", extension)
	}
	return plainFormat, nil
}

// formatOf also looks at the bytes, for standard input and for files whose names say nothing.
func formatOf(name string, data []byte, options Options) (format, error) {
	named, err := formatByName(name)
	if named != plainFormat || err != nil {
		return named, err
	}
	head := data[:min(len(data), 4<<10)]
	switch {
	case bytes.HasPrefix(head, []byte("%PDF-")):
		return pdfFormat, nil
	case bytes.HasPrefix(head, []byte("\x1f\x8b")):
		return gzipFormat, nil
	case bytes.HasPrefix(head, []byte("PK\x03\x04")):
		return zipKind(data), nil
	case mail.Is(data):
		return mailFormat, nil
	case strings.EqualFold(path.Ext(name), ".msg") && bytes.HasPrefix(head, []byte(compoundFile)):
		return 0, errors.New("is in Outlook's own format, which is not read: save it as .eml")
	}
	opening := openingText(head, options.Encoding)
	firstRow, _, _ := strings.Cut(opening, "\n")
	switch columns := strings.Split(strings.ReplaceAll(firstRow, `"`, ""), "\t"); {
	case citation.Is(opening):
		return citationFormat, nil
	case len(columns) > 1 && slices.ContainsFunc(columns, options.namesText):
		return csvFormat, nil // Excel's "Text (Tab delimited)" and "Unicode Text" end in .txt
	case path.Ext(name) != "":
		return plainFormat, nil
	}
	start := strings.ToLower(strings.TrimLeft(string(head), "\ufeff \r\n"))
	firstLine, _, _ := bytes.Cut(bytes.TrimLeft(data, "\ufeff \r\n"), []byte("\n"))
	switch {
	case strings.HasPrefix(start, "<!doctype html"), strings.HasPrefix(start, "<html"):
		return htmlFormat, nil
	case strings.HasPrefix(start, "<?xml"):
		return xmlFormat, nil
	case strings.HasPrefix(start, "{") && json.Valid(firstLine):
		return jsonFormat, nil
	case name == stdinName && options.TextColumn+options.DocColumn != "":
		return csvFormat, nil
	}
	return plainFormat, nil
}

// compoundFile starts the binary files of Microsoft Office, and the protected ones.
const compoundFile = "\xd0\xcf\x11\xe0"

// openingText decodes the start of a file well enough to know its format, though it may end inside a character.
func openingText(head []byte, encoding string) string {
	text, err := charset.Decode(head, encoding)
	if err != nil {
		text, _ = charset.Decode(bytes.ToValidUTF8(head, nil), "")
	}
	return text
}

// zipKind knows the documents that are zip archives by the names of their parts, which are not packed.
func zipKind(data []byte) format {
	switch {
	case bytes.Contains(data, []byte("project.qde")), bytes.Contains(data, []byte("Project.qde")):
		return qdaFormat
	case bytes.Contains(data, []byte("word/document.xml")):
		return docxFormat
	case bytes.Contains(data, []byte("xl/workbook.xml")):
		return xlsxFormat
	case bytes.Contains(data, []byte("mimetypeapplication/epub+zip")):
		return epubFormat
	case bytes.Contains(data, []byte("mimetypeapplication/vnd.oasis.opendocument.text")):
		return odtFormat
	}
	return zipFormat
}
