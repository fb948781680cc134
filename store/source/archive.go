package source

import (
	"archive/tar"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"upwrite/analysis/work"
	"upwrite/store/source/unpack"
)

// nesting is what is left of the limits of one file on disk, shared by the archives within it.
type nesting struct {
	depth, members int
	allowance      int64
}

// member is a file in an archive.
type member struct {
	name string
	read func() ([]byte, error)
}

func (r *reading) archive(ctx context.Context, file File, name string, kind format, data []byte,
	within *nesting) []File {
	if within.depth == maxNesting {
		return skip(file, fmt.Errorf("is more than %d archives deep, which is the limit", maxNesting))
	}
	within.depth++
	defer func() { within.depth-- }()

	if kind == gzipFormat {
		unpacked, err := unpack.Gzip(data, within.allowance)
		if err != nil {
			if errors.Is(err, unpack.ErrTooLarge) {
				within.allowance = 0
			}
			return skip(file, err)
		}
		within.allowance -= int64(len(unpacked))
		inner := strings.TrimSuffix(name, path.Ext(name))
		if strings.EqualFold(path.Ext(name), ".tgz") {
			inner += ".tar"
		}
		return r.interpret(ctx, file, inner, unpacked, within)
	}

	list := zipMembers
	if kind == tarFormat {
		list = tarMembers
	}
	members, err := list(data, within)
	within.members += len(members)
	if err == nil && within.members > unpack.MaxMembers {
		err = unpack.ErrTooMany
	}
	if err != nil {
		return skip(file, err)
	}
	slices.SortStableFunc(members, func(a, b member) int { return strings.Compare(a.name, b.name) })
	var files []File
	for i, m := range members {
		share := work.Stage(ctx, float64(i)/float64(len(members)), float64(i+1)/float64(len(members)))
		work.Report(share, 0)
		if ctx.Err() != nil || slices.ContainsFunc(strings.Split(m.name, "/"), passedOver) {
			continue
		}
		inner := File{Path: filepath.Join(file.Path, m.name), Name: file.Name + "/" + m.name, Size: file.Size,
			Modified: file.Modified}
		if data, err := m.read(); err != nil {
			files = append(files, skip(inner, err)...)
		} else {
			files = append(files, r.interpret(share, inner, m.name, data, within)...)
		}
	}
	if files == nil {
		return skip(file, errors.New("holds no files"))
	}
	return files
}

// memberName keeps a name within its archive, whatever dots and slashes it holds.
func memberName(name string) string {
	return path.Clean("/" + strings.ToValidUTF8(strings.ReplaceAll(name, `\`, "/"), "\ufffd"))[1:]
}

func zipMembers(data []byte, within *nesting) ([]member, error) {
	archive, err := unpack.OpenZip(data, within.allowance)
	if err != nil {
		return nil, err
	}
	within.allowance -= archive.Bytes
	var members []member
	for _, file := range archive.File {
		if file.Mode().IsRegular() {
			members = append(members, member{memberName(file.Name), func() ([]byte, error) {
				if err := checkMember(file.Name, int64(file.UncompressedSize64)); err != nil {
					return nil, err
				}
				return unpack.Member(file)
			}})
		}
	}
	return members, nil
}

func tarMembers(data []byte, _ *nesting) ([]member, error) {
	var members []member
	rest := bytes.NewReader(data)
	for archive := tar.NewReader(rest); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return members, nil
		} else if err != nil || header.Size > int64(rest.Len()) {
			return nil, errors.New("is damaged or incomplete")
		}
		if header.Typeflag == tar.TypeReg {
			contents := data[len(data)-rest.Len():][:header.Size]
			members = append(members, member{memberName(header.Name), func() ([]byte, error) { return contents, nil }})
		}
	}
}
