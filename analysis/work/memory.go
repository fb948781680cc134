package work

import (
	"errors"
	"fmt"
	"runtime"
	"runtime/metrics"
)

// ErrNoMemory means that some work was refused because it could not fit.
var ErrNoMemory = errors.New("there is not enough memory")

// Afford refuses work, such as "clustering 9,000,000 rows", that would hold more bytes at once than
// are left under the process's memory limit. It is better told before it starts than killed half way.
func Afford(what string, bytes int) error {
	limit, held := memory()
	if held+uint64(bytes) > limit {
		runtime.GC() // what was held at the last collection may have been let go
		limit, held = memory()
	}
	if held+uint64(bytes) <= limit {
		return nil
	}
	const megabyte = 1e6
	return fmt.Errorf("%w for %s: it needs about %.0f MB more, and %.0f of the %.0f MB allowed are in use; "+
		"open a part of the text, or allow more with GOMEMLIMIT",
		ErrNoMemory, what, float64(bytes)/megabyte, float64(held)/megabyte, float64(limit)/megabyte)
}

func memory() (limit, held uint64) {
	samples := []metrics.Sample{{Name: "/gc/gomemlimit:bytes"}, {Name: "/gc/heap/live:bytes"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64(), samples[1].Value.Uint64()
}
