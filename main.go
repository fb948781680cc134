// Upwrite finds what recurs in a pile of documents, lets an expert name it, and reads new documents in those terms.
package main

import (
	"os"

	"upwrite/ui"
	"upwrite/ui/cli"
)

func main() {
	os.Exit(cli.Main(ui.Run))
}
