// Package unasked keeps Bubble Tea from asking the terminal for its background colour.
//
// Bubble Tea asks as it initialises, in every command, and waits five seconds on a terminal that does
// not answer. Our colours do not need to know. It does not ask a dumb terminal, and this package
// initialises first because it imports so little; a test of the real binary holds that.
package unasked

import "os"

var term, hadTerm = os.LookupEnv("TERM")

func init() { _ = os.Setenv("TERM", "dumb") }

// Restore puts TERM back. Call it once Bubble Tea has initialised.
func Restore() {
	if hadTerm {
		_ = os.Setenv("TERM", term)
	} else {
		_ = os.Unsetenv("TERM")
	}
}
