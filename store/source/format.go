package source

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"strings"
)

type format int

const (
	plainFormat format = iota
	csvFormat
	jsonFormat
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

// formatByName goes by a file's extension; one that is not known is plain text. It fails for the
// kinds of file that are not read, so that they need not be opened.
func formatByName(name string) (format, error) {
	switch extension := strings.ToLower(path.Ext(name)); extension {
	case ".csv", ".tsv", ".tab":
		return csvFormat, nil
	case ".jsonl", ".ndjson", ".json":
		return jsonFormat, nil
	case ".md", ".markdown":
		return markdownFormat, nil
	case ".html", ".htm":
		return htmlFormat, nil
	case ".xml", ".tei", ".nxml", ".xhtml":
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
	case ".ppt", ".pptx", ".odp":
		return 0, fmt.Errorf("%s files are not read: save it as .pdf", extension)
	case ".7z", ".rar", ".bz2", ".xz", ".zst":
		return 0, fmt.Errorf("%s archives are not read: unpack it first", extension)
	case ".jpg", ".jpeg", ".png", ".gif", ".tif", ".tiff", ".heic", ".webp", ".svg", ".mp3", ".m4a", ".wav", ".mp4", ".mov", ".mkv", ".avi":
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

// zipKind knows the documents that are zip archives by the names of their parts, which are not packed.
func zipKind(data []byte) format {
	switch {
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
