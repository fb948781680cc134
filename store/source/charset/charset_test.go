package charset

import (
	"errors"
	"testing"
)

func TestDecode(t *testing.T) {
	for _, test := range []struct{ name, data, legacy string }{
		{"UTF-8", "café\nb", ""},
		{"a byte-order mark and CRLF", "\ufeffcafé\r\nb\x1a", ""},
		{"CR", "café\rb", ""},
		{"UTF-16", "\xff\xfec\x00a\x00f\x00\xe9\x00\n\x00b\x00", ""},
		{"UTF-16 with no mark", "c\x00a\x00f\x00\xe9\x00\n\x00b\x00", "utf_16le"},
		{"a legacy encoding", "caf\xe9\nb", "Latin-1"},
		{"UTF-8 among legacy files", "café\nb", "windows-1252"},
	} {
		if text, err := Decode([]byte(test.data), test.legacy); text != "café\nb" || err != nil {
			t.Errorf("%s: %q, %v", test.name, text, err)
		}
	}
}

func TestLegacyEncodingsAreNotGuessed(t *testing.T) {
	_, err := Decode([]byte("one\rtwo\r\x89\x4a\x82\xbe\x81\x42\r"), "")
	undeclared, ok := errors.AsType[*Error](err)
	if !ok || undeclared.Line != 3 {
		t.Fatalf("got %v", err)
	}
	choices := undeclared.Choices()
	if len(choices) != len(common) {
		t.Errorf("%d of %d encodings are known", len(choices), len(common))
	}
	for _, choice := range choices {
		if choice.Name == "shift_jis" && (!choice.Fits || choice.Preview != "雨だ。\n") || choice.Name == "windows-1252" &&
			choice.Fits {
			t.Errorf("%+v", choice)
		}
	}
}

func TestBinary(t *testing.T) {
	for _, data := range []string{"\x00\x00\x00\x01", "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR"} {
		if _, err := Decode([]byte(data), ""); !errors.Is(err, ErrBinary) {
			t.Errorf("%q: %v", data, err)
		}
	}
}
