package source

import "fmt"

// The stated limits.
const (
	// MaxBytes is the most text that one call of Read takes. Analyses address text with 32 bits.
	MaxBytes = 1500 << 20
)

// ErrTooMuch is the failure of a Read whose sources pass MaxBytes.
var ErrTooMuch = fmt.Errorf("the sources hold more than %d MB of text, which is the limit: split them into several projects", MaxBytes>>20)
