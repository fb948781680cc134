package source

import (
	"fmt"
	"io"
	"os"
)

const (
	// MaxBytes is the most text that one call of Read takes. Analyses address text with 32 bits.
	MaxBytes = 1200 << 20
	// maxParsed is the size of the largest file that is parsed into a tree or drawn as pages.
	maxParsed = 500 << 20
	// maxNesting is how many archives deep a file may be.
	maxNesting = 4
)

// ErrTooMuch is the failure of a Read whose sources pass MaxBytes.
var ErrTooMuch = fmt.Errorf("the sources hold more than %d MB of text, which is the limit: split them into several "+
	"projects", MaxBytes>>20)

// checkSize refuses a file that is too large for its format.
func (f format) checkSize(size int64) error {
	isArchive := f == zipFormat || f == gzipFormat || f == tarFormat
	switch {
	case size > maxParsed && !f.isText() && !isArchive:
		return fmt.Errorf("is larger than %d MB, which is the limit for its format", maxParsed>>20)
	case size > MaxBytes:
		return fmt.Errorf("is larger than %d MB, which is the limit", MaxBytes>>20)
	}
	return nil
}

// checkMember refuses a file in an archive by its name and size, before it is unpacked.
func checkMember(name string, size int64) error {
	kind, err := formatByName(name)
	if err != nil {
		return err
	}
	return kind.checkSize(size)
}

// readWithinLimit reads a file on disk, unless its size and its first bytes show that it is too large.
func (r *reading) readWithinLimit(file File) ([]byte, error) {
	if file.Size > maxParsed {
		const enoughToKnow = 4 << 10
		opened, err := os.Open(file.Path)
		if err != nil {
			return nil, err
		}
		head, _ := io.ReadAll(io.LimitReader(opened, enoughToKnow)) // reading it whole reports any failure
		_ = opened.Close()
		kind, err := formatOf(file.Name, head, r.Options)
		if err == nil {
			err = kind.checkSize(file.Size)
		}
		if err != nil {
			return nil, err
		}
	}
	return os.ReadFile(file.Path)
}
