package source

import "fmt"

const (
	// MaxBytes is the most text that one call of Read takes. Analyses address text with 32 bits.
	MaxBytes = 1200 << 20
	// maxParsed is the size of the largest file that is parsed into a tree or drawn as pages.
	maxParsed = 500 << 20
	// maxNesting is how many archives deep a file may be.
	maxNesting = 4
)

// ErrTooMuch is the failure of a Read whose sources pass MaxBytes.
var ErrTooMuch = fmt.Errorf("the sources hold more than %d MB of text, which is the limit: split them into several projects", MaxBytes>>20)
