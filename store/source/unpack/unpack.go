// Package unpack opens compressed data within stated limits, so that a small file cannot fill the memory.
package unpack

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
)

// The limits.
const (
	MaxBytes   = 1200 << 20 // that an archive unpacks to
	MaxMembers = 200_000
	// An archive may unpack to maxRatio times its size, and anySize in any case. Text packs to about
	// a third, and repetitive logs and XML to a fiftieth.
	maxRatio, anySize = 200, 64 << 20
)

// Allowance is the most that a packed file of some size may unpack to.
func Allowance(packed int) int64 { return min(MaxBytes, max(anySize, maxRatio*int64(packed))) }

// ErrTooLarge is the refusal of a file that unpacks to more than its allowance.
var ErrTooLarge = fmt.Errorf("unpacks to more than the limit (%d times its size, and %d MB in all): unpack it yourself if you trust it", maxRatio, MaxBytes>>20)

// ErrTooMany is the refusal of an archive with more than MaxMembers.
var ErrTooMany = fmt.Errorf("holds more than %d files, which is the limit", MaxMembers)

// Gzip unpacks a gzip stream to at most limit bytes.
func Gzip(data []byte, limit int64) ([]byte, error) {
	// The size that a stream states may be false, so a first pass counts without keeping.
	stream, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, damaged(err)
	}
	size, err := io.Copy(io.Discard, io.LimitReader(stream, limit+1))
	if size > limit {
		return nil, ErrTooLarge
	}
	err = errors.Join(err, stream.Reset(bytes.NewReader(data)))
	if err != nil {
		return nil, damaged(err)
	}
	unpacked := make([]byte, size)
	_, err = io.ReadFull(stream, unpacked)
	return unpacked, err
}

// Zip is a zip archive whose members are within the limits.
type Zip struct {
	*zip.Reader
	Bytes int64 // of all its members, unpacked
}

// OpenZip opens an archive that unpacks to at most limit bytes. It can go by the stated sizes,
// since package zip fails on a member that is longer than stated.
func OpenZip(data []byte, limit int64) (Zip, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return Zip{}, damaged(err)
	}
	if len(archive.File) > MaxMembers {
		return Zip{}, ErrTooMany
	}
	opened := Zip{Reader: archive}
	for _, member := range archive.File {
		if member.UncompressedSize64 > uint64(max(0, limit-opened.Bytes)) {
			return Zip{}, ErrTooLarge
		}
		opened.Bytes += int64(member.UncompressedSize64)
	}
	return opened, nil
}

// Member unpacks a member of a Zip.
func Member(member *zip.File) ([]byte, error) {
	const encrypted = 1
	if member.Flags&encrypted != 0 {
		return nil, errors.New("is protected by a password")
	}
	stream, err := member.Open()
	if err != nil {
		return nil, damaged(err)
	}
	defer stream.Close()
	unpacked := bytes.NewBuffer(make([]byte, 0, member.UncompressedSize64+bytes.MinRead))
	if _, err := unpacked.ReadFrom(stream); err != nil {
		return nil, damaged(err)
	}
	return unpacked.Bytes(), nil
}

func damaged(cause error) error { return fmt.Errorf("is damaged or incomplete (%w)", cause) }
