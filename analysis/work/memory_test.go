package work

import (
	"errors"
	"runtime/debug"
	"strings"
	"testing"
)

func TestWorkThatCannotFitIsRefused(t *testing.T) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(500e6))
	if err := Afford("a little", 100e6); err != nil {
		t.Error(err)
	}
	err := Afford("a lot", 600e6)
	if !errors.Is(err, ErrNoMemory) || !strings.Contains(err.Error(), "a lot: it needs about 600 MB") {
		t.Errorf("the error is %v", err)
	}
}
