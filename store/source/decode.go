package source

import (
	"bytes"
	"errors"
	"fmt"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"

	"upwrite/analysis/corpus"
)

// Validate says what is wrong with the options, if anything.
func (o Options) Validate() error {
	if o.Unit != "" {
		if _, err := corpus.ParseUnit(string(o.Unit)); err != nil {
			return err
		}
	}
	return nil
}

// EncodingError is the reason for skipping a file whose bytes are not text in the encoding tried.
type EncodingError struct {
	Line   int
	Sample []byte // the bytes around the first that did not decode
}

func (e *EncodingError) Error() string {
	return fmt.Sprintf("line %d is not UTF-8: name the file's encoding with --encoding, such as windows-1252 or shift_jis", e.Line)
}

func decode(data []byte, name string) (string, error) {
	if bytes.IndexByte(data, 0) >= 0 {
		return "", errors.New("a binary file, not text")
	}
	if utf8.Valid(data) {
		return string(bytes.TrimPrefix(data, []byte("\ufeff"))), nil
	}
	if name == "" {
		return "", &EncodingError{Line: 1, Sample: data[:min(len(data), 400)]}
	}
	enc, err := htmlindex.Get(name)
	if err != nil {
		return "", err
	}
	data, err = enc.NewDecoder().Bytes(data)
	return string(data), err
}
