package workspace

import (
	"fmt"
	"os"
	"path/filepath"

	"upwrite/analysis/pipeline"
	"upwrite/store/source/charset"
)

// ReadWordList reads a file of known words, one on each line, in UTF-8 or a named encoding.
func ReadWordList(path, encoding string) (pipeline.WordList, error) {
	const largest = 64 << 20 // several times the largest dictionaries
	if info, err := os.Stat(path); err == nil && info.Size() > largest {
		return pipeline.WordList{}, fmt.Errorf("%s is over 64 MB, too large for a list of words", path)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return pipeline.WordList{}, err
	}
	text, err := charset.Decode(data, encoding)
	if err != nil {
		return pipeline.WordList{}, fmt.Errorf("%s: %w", path, err)
	}
	return pipeline.NewWordList(filepath.Base(path), text)
}

// UseWordList keeps the words of a file in the project, to guide discovery. No path is no list.
func (w *Workspace) UseWordList(path string) (err error) {
	var list pipeline.WordList
	if path != "" {
		list, err = ReadWordList(path, "")
	}
	if err == nil {
		SetOption(w, pipeline.KnownWords, list)
	}
	return err
}
