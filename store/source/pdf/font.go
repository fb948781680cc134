package pdf

import (
	"encoding/binary"
	"io/fs"
	"math/bits"
	"testing/fstest"
)

// fontFolder is all that PDFium sees of a file system. PDFium drops text that would leave no mark, which
// is all the Chinese, Japanese and Korean of a PDF that counts on the reader's own fonts. So it is
// given a font, made here, that draws a square for every character.
func fontFolder() fs.FS {
	return fstest.MapFS{"usr/share/fonts/squares.ttf": {Data: squaresFont()}}
}

// squaresFont writes the least that is a TrueType font, in the tables of the OpenType specification.
// Its glyph 0 is the square, and so is its glyph 1, to which every character maps.
func squaresFont() []byte {
	const em, ascent, descent = 1000, 880, -120
	const eastAsianCodePages = 0b11111 << 1                           // bits 17 to 21, in the high half
	square := shorts(1, 0, descent, em, ascent, 3, 0, 0x0101, 0x0101, // one contour of four points
		0, em, 0, -em, descent, 0, em, 0)
	name := "SquaresRegular"
	tables := []struct {
		tag  string
		data []byte
	}{
		{"OS/2", append(append(shorts(1, em, 400, 5), make([]byte, 60)...),
			shorts(ascent, descent, 0, ascent, -descent, eastAsianCodePages, 0, 0, 0)...)},
		// Format 13 maps a range of characters to one glyph.
		{"cmap", shorts(0, 1, 3, 10, 0, 12, 13, 0, 0, 28, 0, 0, 0, 1, 0, ' ', 0x10, 0xffff, 0, 1)},
		{"glyf", append(square, square...)},
		{"head", shorts(1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 0, em, 0, 0, 0, 0, 0, 0, 0, 0, 0, descent, em, ascent, 0,
			8, 2, 0, 0)},
		{"hhea", shorts(1, 0, ascent, descent, 0, em, 0, 0, em, 1, 0, 0, 0, 0, 0, 0, 0, 2)},
		{"hmtx", shorts(em, 0, em, 0)},
		{"loca", shorts(0, len(square)/2, len(square))},
		{"maxp", shorts(1, 0, 2, 4, 1, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0)},
		// The family and the style, as a Macintosh names them.
		{"name", append(shorts(0, 2, 30, 1, 0, 0, 1, 7, 0, 1, 0, 0, 2, 7, 7), name...)},
	}
	const headerSize, entrySize = 12, 16
	log := bits.Len(uint(len(tables))) - 1
	font := shorts(1, 0, len(tables), entrySize<<log, log, entrySize*len(tables)-entrySize<<log)
	var body []byte
	for _, table := range tables {
		offset := headerSize + entrySize*len(tables) + len(body)
		font = append(append(font, table.tag...), shorts(0, 0, 0, offset, 0, len(table.data))...)
		body = append(body, table.data...)
		body = append(body, make([]byte, -len(body)&3)...)
	}
	return append(font, body...)
}

func shorts(values ...int) []byte {
	var data []byte
	for _, value := range values {
		data = binary.BigEndian.AppendUint16(data, uint16(value))
	}
	return data
}
