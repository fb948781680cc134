package markup

import (
	"archive/zip"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"strings"

	"golang.org/x/net/html"

	"upwrite/store/source/charset"
	"upwrite/store/source/unpack"
)

const (
	// maxPart is the size of the largest XML file within a document. A long novel takes 10 MB.
	maxPart = 200 << 20
	// maxEmbedding is how many documents deep an embedded one may be.
	maxEmbedding = 4
)

// bundle is a document made of parts: a zip archive of them, or one XML file that holds them all.
type bundle struct {
	members map[string]*zip.File  // by partKey
	parsed  map[string]*html.Node // the same, in a bundle that is one XML file
	// allowance is what may still be unpacked. Embedded documents share it, and a part counts each
	// time that it is read, so that many references to one part cannot fill the memory.
	allowance *int64
	depth     int
}

func openBundle(data []byte) (bundle, error) {
	allowance := unpack.Allowance(len(data))
	return bundle{allowance: &allowance}.open(data)
}

// open opens a bundle that is a part of b.
func (b bundle) open(data []byte) (bundle, error) {
	if b.depth > maxEmbedding {
		return bundle{}, fmt.Errorf("is embedded more than %d deep, which is the limit", maxEmbedding)
	}
	archive, err := unpack.OpenZip(data, *b.allowance)
	if err != nil {
		return bundle{}, err
	}
	inner := bundle{members: map[string]*zip.File{}, allowance: b.allowance, depth: b.depth + 1}
	for _, member := range archive.File {
		inner.members[partKey(member.Name)] = member
	}
	return inner, nil
}

// partKey is the one spelling of a part's name, in which neither case nor escapes count.
func partKey(name string) string {
	if unescaped, err := url.PathUnescape(name); err == nil {
		name = unescaped
	}
	return strings.ToLower(path.Clean("/" + strings.ReplaceAll(name, `\`, "/")))
}

// resolve returns the name of the part that another refers to.
func resolve(from, target string) string {
	if strings.HasPrefix(target, "/") {
		return target
	}
	return path.Join(path.Dir(from), target)
}

func (b bundle) bytes(name string) ([]byte, error) {
	member := b.members[partKey(name)]
	switch {
	case member == nil:
		return nil, fmt.Errorf("is damaged or of another kind (its part %s: %w)", name, fs.ErrNotExist)
	case member.UncompressedSize64 > maxPart:
		return nil, fmt.Errorf("its part %s is larger than %d MB, which is the limit", name, maxPart>>20)
	case int64(member.UncompressedSize64) > *b.allowance:
		return nil, unpack.ErrTooLarge
	}
	*b.allowance -= int64(member.UncompressedSize64)
	return unpack.Member(member)
}

func (b bundle) part(name string) (*html.Node, error) {
	if root := b.parsed[partKey(name)]; root != nil {
		return root, nil
	}
	data, err := b.bytes(name)
	if err != nil {
		return nil, err
	}
	text, err := charset.Decode(data, DeclaredEncoding(data))
	if err != nil {
		return nil, fmt.Errorf("its part %s is encrypted or damaged", name)
	}
	root, _, err := parseXML(text)
	return root, err
}

// optionalPart returns nil for a part that is not there.
func (b bundle) optionalPart(name string) (*html.Node, error) {
	root, err := b.part(name)
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return root, err
}
