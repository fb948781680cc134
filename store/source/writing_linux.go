package source

import "syscall"

// openForWriting asks for a read lease, which Linux refuses while anyone has the file open for
// writing (fcntl(2)). Where leases are not to be had, the file's stillness has to do.
func openForWriting(path string) bool {
	fd, err := syscall.Open(path, syscall.O_RDONLY|syscall.O_NONBLOCK|syscall.O_CLOEXEC, 0)
	if err != nil {
		return false
	}
	defer func() { _ = syscall.Close(fd) }() // which ends the lease
	_, _, errno := syscall.Syscall(syscall.SYS_FCNTL, uintptr(fd), syscall.F_SETLEASE, syscall.F_RDLCK)
	return errno == syscall.EAGAIN
}
