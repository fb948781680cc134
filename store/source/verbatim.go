package source

import "upwrite/store/source/charset"

// Verbatim returns the text of a plain text file as it is laid out, with \n for each line end.
// It reports false for any other format, and for bytes that Read would refuse.
func (o Options) Verbatim(name string, data []byte) (text string, ok bool) {
	if format, err := formatOf(name, data, o); err != nil || format != plainFormat {
		return "", false
	}
	text, err := charset.Decode(data, o.Encoding)
	return text, err == nil
}
