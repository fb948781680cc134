//go:build !linux

package source

// openForWriting cannot be told here, so a file's stillness has to do.
func openForWriting(string) bool { return false }
