package store

import (
	"bytes"
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

const (
	applicationID = 0x55505752 // "UPWR"
	formatVersion = 2
)

// Offsets in SQLite's file header.
const (
	headerSize      = 100
	versionAt       = 60
	applicationIDAt = 68
	sqliteMagic     = "SQLite format 3\x00"
)

// damage is a finding that the file's contents cannot be right.
type damage string

func (d damage) Error() string { return string(d) }

func readHeader(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // only read
	return io.ReadAll(io.LimitReader(file, headerSize))
}

// IsProject reports whether an ordinary file starts as a project does, whatever its name.
func IsProject(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	return checkHeader(path) == nil
}

// checkHeader reads the header itself, because SQLite may write to a database just by opening it.
func checkHeader(path string) error {
	header, err := readHeader(path)
	switch {
	case err != nil:
		return fmt.Errorf("cannot open %s: %w", path, plainly(err))
	case len(header) == 0:
		return fmt.Errorf("%s is empty, not an upwrite project", path)
	case len(header) < headerSize || !bytes.HasPrefix(header, []byte(sqliteMagic)):
		return fmt.Errorf("%s is not an upwrite project, or its start is damaged", path)
	}
	number := func(at int) int { return int(binary.BigEndian.Uint32(header[at:])) }
	return checkKind(path, number(applicationIDAt), number(versionAt))
}

func checkKind(path string, application, format int) error {
	switch {
	case application != applicationID:
		return fmt.Errorf("%s is another program's database, not an upwrite project", path)
	case format < 1 || format > formatVersion:
		return fmt.Errorf("%s has format %d and this upwrite reads up to format %d: it needs a newer upwrite",
			path, format, formatVersion)
	}
	return nil
}

// ErrHeld is the failure of a transaction while another program has the file locked.
var ErrHeld = errors.New("another program is holding the project")

// fileFailure is a failure of the file or the disk, as against one of what was asked.
type fileFailure struct{ error }

func (f fileFailure) Unwrap() error { return f.error }

// Transient reports whether the file stood in the way, so that the same write may succeed later or elsewhere.
// Damage counts, since a file looks damaged while it is being copied over.
func Transient(err error) bool {
	_, transient := errors.AsType[fileFailure](err)
	return transient
}

// explain puts a failure of the file in the expert's terms. Other errors pass unchanged.
func (p *Project) explain(err error) error {
	_, damaged := errors.AsType[damage](err)
	failure, ofFile := errors.AsType[*sqlite.Error](err)
	if ofFile {
		code := primaryCode(failure)
		// Our statements are fixed, so a plain error means that a table is not as we made it.
		damaged = code == codes.SQLITE_CORRUPT || code == codes.SQLITE_NOTADB || code == codes.SQLITE_ERROR
	}
	switch {
	case damaged || errors.Is(err, sql.ErrNoRows):
		return fileFailure{fmt.Errorf("%s is damaged, and is left as it is: %w", p.path, err)}
	case !ofFile:
		return err
	case primaryCode(failure) == codes.SQLITE_TOOBIG:
		return errors.New("a project cannot hold one paragraph or edit of more than 1,000 MB")
	}
	cause := plainly(err)
	if _, err := os.Stat(p.path); errors.Is(err, fs.ErrNotExist) {
		cause = errMoved
	}
	return fileFailure{fmt.Errorf("%w: %s", cause, p.path)}
}

var errMoved = errors.New("the project was moved or deleted while open")

func primaryCode(failure *sqlite.Error) int { return failure.Code() & 0xff }

// plainly gives the cause of a failure without the file's name or SQLite's codes.
func plainly(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	failure, ok := errors.AsType[*sqlite.Error](err)
	if !ok {
		return err
	}
	switch code := primaryCode(failure); {
	case failure.Code() == codes.SQLITE_READONLY_DBMOVED:
		return errMoved
	case code == codes.SQLITE_FULL:
		return errors.New("the disk is full")
	case code == codes.SQLITE_READONLY, code == codes.SQLITE_CANTOPEN, code == codes.SQLITE_PERM:
		return errors.New("the project or its folder is read-only")
	case code == codes.SQLITE_BUSY:
		return ErrHeld
	case code == codes.SQLITE_IOERR:
		return errors.New("the disk failed or is full")
	}
	return err
}
