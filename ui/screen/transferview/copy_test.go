package transferview

import (
	"encoding/base64"
	"strings"
	"testing"
)

func TestClipboardRequest(t *testing.T) {
	want := "\x1b]52;c;" + base64.StdEncoding.EncodeToString([]byte("語\ta\uFFFD[2J\n")) + "\a"
	if got, err := clipboardRequest("語\ta\x1b[2J\n", false); got != want || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	if got, _ := clipboardRequest("語\ta\x1b[2J\n", true); !strings.HasPrefix(got, want+"\x1bPtmux;") {
		t.Errorf("in tmux: %q", got)
	}
	for _, text := range []string{"", strings.Repeat("x", mostCopied+1)} {
		if _, err := clipboardRequest(text, false); err == nil {
			t.Errorf("copied %d bytes", len(text))
		}
	}
}
