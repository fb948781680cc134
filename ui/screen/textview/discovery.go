package textview

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"

	"upwrite/analysis/chunk"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/analysis/lexicon"
	"upwrite/analysis/pipeline"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/screen/intake"
	"upwrite/ui/workspace"
)

// discovery is what the view knows of the words in text without spaces.
type discovery struct {
	unspaced kit.Query[bool]
	advice   kit.Query[string]
	advised  string // the last advice shown
}

func mostlyUnspaced(r *pipeline.Run) (bool, error) { return lexicon.MostlyUnspaced(r.Corpus()), nil }

func adviceOnWords(r *pipeline.Run) (string, error) {
	words, err := pipeline.Lexicon(r)
	if err != nil || !words.TooShort() {
		return "", err
	}
	return "the text is too short to learn its words from, so these are guesses", nil
}

// syncDiscovery shows unspaced text in its words until the expert chooses another way to cut.
func (v *View) syncDiscovery() {
	h, d, a := v.host, &v.discovery, v.analysis()
	if h.State.Loading || a == nil || a.Text.Stripped {
		return
	}
	if a.Method == chunk.ByWords {
		d.advice.Need(h, adviceOnWords)
		if d.advice.Value != d.advised && d.advice.Value != "" {
			h.Say(d.advice.Value)
		}
		d.advised = d.advice.Value
	}
	d.unspaced.Need(h, mostlyUnspaced)
	if d.unspaced.Value && a.Layout == nil && pipeline.Cut.Of(h.State) == (pipeline.Cutting{}) {
		workspace.SetOption(h.Workspace, pipeline.Cut, pipeline.Cutting{Method: chunk.ByWords})
		h.Refresh()
		v.tuner.Sync()
	}
}

func (v *View) discoveryActions() []kit.Action {
	h := v.host
	inWords := func() bool { return !v.loading && v.analysis() != nil && v.analysis().Method == chunk.ByWords }
	hint := ""
	if inWords() {
		hint = "cut, join"
	}
	return []kit.Action{
		{
			Key: keys.Split, Hint: hint, Help: "Cut the word before the cursor, or join the two that meet there",
			Unavailable: func() string {
				if !inWords() {
					return "that works on discovered words: press w until they are shown"
				}
				return v.recutting()
			},
			Do: func() { h.Fail(v.cutOrJoin()) },
		},
		{Help: "Use a list of known words, to help in discovering the rest", Do: func() {
			intake.PickFiles(h, "use", func(paths []string) { v.useWordList(paths[0]) })
		}},
		{
			Help: "Stop using the list of known words", Do: func() { v.useWordList("") },
			Unavailable: kit.Unless(func() bool { return pipeline.KnownWords.Of(h.State).Name != "" },
				"no list is in use"),
		},
	}
}

func (v *View) cutOrJoin() error {
	p, at := v.cursor.paragraph, v.cursor.offset
	text := v.page.text(p)
	a, threshold := v.analysis(), v.tuner.Threshold()
	if at == 0 || at >= len(text) || text[at-1] == ' ' || text[at] == ' ' {
		return errors.New("the text itself parts its words here")
	}
	r, _ := utf8.DecodeRuneInString(text[at:])
	previous, _ := utf8.DecodeLastRuneInString(text[:at])
	if unicode.IsPunct(previous) && corpus.Unspaced(r) || corpus.Unspaced(previous) && unicode.IsPunct(r) {
		return errors.New("punctuation parts the words here; to keep it in one, select it with v and press P")
	}
	if !corpus.Unspaced(r) && !v.discovery.unspaced.Value && !a.Text.Stripped {
		return errors.New("only words in text without spaces can be cut or joined")
	}
	start := a.Around(p, cellStart(text, at-1), longestChunk, threshold).Start
	end := a.Around(p, at, longestChunk, threshold).End
	before, after := text[start:at], strings.TrimSpace(text[at:end])
	if a.Starts(p, at, threshold) {
		return v.host.TryEdit(curate.ReadAs(before + after))
	}
	return v.host.TryEdit(curate.ReadAs(before, after))
}

func (v *View) useWordList(path string) {
	h := v.host
	use := func(context.Context) (struct{}, error) { return struct{}{}, h.Workspace.UseWordList(path) }
	kit.Run(h, use, func(_ struct{}, err error) {
		switch {
		case err != nil:
			h.Fail(err)
		case path == "":
			h.Say("words are discovered from the text alone again")
		default:
			v.tuner.CutBy(chunk.ByWords)
			h.Say("discovering the words again, guided by " + filepath.Base(path))
		}
	})
}
