package qda

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"upwrite/store/source/unpack"
)

// Load returns a project's bytes without its recordings and pictures, which may be gigabytes and are never read.
func Load(file io.ReaderAt, size int64) ([]byte, error) {
	whole, err := zip.NewReader(file, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // nothing is unpacked to disk
		return nil, fmt.Errorf("is not a REFI-QDA project (%w)", err)
	}
	var wanted []*zip.File
	var packed uint64
	for _, member := range whole.File {
		if slices.Contains([]string{".qde", ".txt", ".pdf", ".docx"}, strings.ToLower(path.Ext(member.Name))) {
			wanted, packed = append(wanted, member), packed+min(member.CompressedSize64, unpack.MaxBytes+1)
		}
	}
	if packed > unpack.MaxBytes {
		return nil, unpack.ErrTooLarge
	}
	var data bytes.Buffer
	slim := zip.NewWriter(&data)
	for _, member := range wanted {
		if err := slim.Copy(member); err != nil {
			return nil, fmt.Errorf("is damaged or incomplete (%w)", err)
		}
	}
	err = slim.Close()
	return data.Bytes(), err
}

// archive is the members of a project by their last names in small letters, since programs differ
// on the folder and its letter case.
type archive map[string]*zip.File

func memberKey(name string) string {
	return strings.ToLower(path.Base(strings.ReplaceAll(name, `\`, "/")))
}

func openArchive(data []byte) (archive, *project, error) {
	opened, err := unpack.OpenZip(data, unpack.Allowance(len(data)))
	if err != nil {
		return nil, nil, err
	}
	members := archive{}
	var main *zip.File
	for _, member := range opened.File {
		key := memberKey(member.Name)
		members[key] = member
		// A project that was unpacked and zipped again has a folder around it.
		if path.Ext(key) == ".qde" && !strings.HasPrefix(key, ".") &&
			(main == nil || len(member.Name) < len(main.Name)) {
			main = member
		}
	}
	if main == nil {
		return nil, nil, errors.New("is not a REFI-QDA project: there is no .qde file in it")
	}
	description, err := unpack.Member(main)
	if err != nil {
		return nil, nil, err
	}
	p := new(project)
	if err := Decode(description, p); err != nil {
		return nil, nil, fmt.Errorf("is damaged (%w)", err)
	}
	return members, p, nil
}

var errOutside = errors.New("its file is not in the project")

// read returns the member that a source's path names. A file outside the project is never opened.
func (a archive) read(sourcePath string) ([]byte, error) {
	member := a[memberKey(sourcePath)]
	if sourcePath == "" || member == nil {
		return nil, errOutside
	}
	return unpack.Member(member)
}
