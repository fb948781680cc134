// Upwrite finds what recurs in a pile of documents, lets an expert name it, and reads new documents in those terms.
package main

import (
	"os"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"upwrite/ui"
	"upwrite/ui/cli"
)

func main() {
	// Near this limit the collector works harder, and work that would pass it is refused. If the
	// machine does not say how much it has, there is none.
	_, _ = memlimit.Set(memlimit.WithProvider(memlimit.ApplyFallback(memlimit.FromCgroup, memlimit.FromSystem)))
	os.Exit(cli.Main(ui.Run))
}
