package qda

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"upwrite/analysis/corpus"
	"upwrite/store/source/charset"
	"upwrite/store/source/omit"
	"upwrite/store/source/prose"
	"upwrite/store/source/talk"
)

// findTexts makes a text of each source that has one, and of each transcript. A file that several
// sources name, as a recording and its transcript do, is one text.
func (r *reader) findTexts() {
	byPath, names := map[string]*text{}, map[string]int{}
	textOf := func(owner, holder *source) (*text, error) {
		if t := byPath[holder.PlainPath]; t != nil {
			return t, nil
		}
		t, err := r.readText(holder)
		if t != nil {
			t.Name = uniqueName(cmp.Or(corpus.Clean(owner.Name), "unnamed"), names)
			r.texts = append(r.texts, t)
			if holder.PlainPath != "" {
				byPath[holder.PlainPath] = t
			}
		}
		return t, err
	}
	for i := range r.Sources.All {
		s := &r.Sources.All[i]
		var main *text
		for _, inner := range [][]source{s.Representations, s.Transcripts, s.Descriptions} {
			for j := range inner {
				t, _ := textOf(s, &inner[j]) // the source is reported below if no part has text
				r.assign(t, s, &inner[j])
				main = cmp.Or(main, t)
			}
		}
		var err error
		if main == nil {
			main, err = textOf(s, s)
		}
		if main == nil {
			r.leftOut.Add(unreadSource, describe(s, err))
		}
		r.assign(main, s, s)
	}
}

func describe(s *source, cause error) string {
	if s.XMLName.Local == "TextSource" && cause != nil {
		return omit.Excerpt(s.Name) + ": " + cause.Error()
	}
	return omit.Excerpt(s.Name)
}

func uniqueName(name string, uses map[string]int) string {
	unique := name
	for uses[unique] > 0 {
		uses[name]++
		unique = fmt.Sprintf("%s (%d)", name, uses[name])
	}
	uses[unique] = 1
	return unique
}

// assign gives a text, which may be nil, the selections of a source's part.
func (r *reader) assign(t *text, owner, holder *source) {
	for _, s := range []*source{owner, holder} {
		if t != nil && !slices.Contains(t.owners, s) {
			t.owners = append(t.owners, s)
		}
	}
	if t == nil {
		r.stray = append(r.stray, &selection{named: holder.named, remarked: holder.remarked, Codings: holder.Codings})
	}
	positions := map[guid]int{}
	for _, point := range holder.Points {
		positions[point.GUID] = point.Position
	}
	onText := map[string]bool{} // ATLAS.ti gives a selection of a page a second time, as one of its text
	if t != nil && len(holder.Representations) > 0 {
		for _, s := range t.placed {
			onText[string(s.GUID)], onText[s.Name] = true, s.Name != ""
		}
	}
	for i := range holder.Selections {
		s := &holder.Selections[i]
		switch kind := s.XMLName.Local; {
		case t != nil && t.raw != "" && kind == "PlainTextSelection":
			t.placed = append(t.placed, s)
		case t != nil && t.raw != "" && kind == "TranscriptSelection":
			s.Start, s.End = positions[s.From], cmp.Or(positions[s.To], len(t.raw))
			t.placed = append(t.placed, s)
		case onText[string(s.GUID)] || onText[s.Name]:
		case t != nil && s.Quoted != "":
			t.quoting = append(t.quoting, s)
		default:
			r.stray = append(r.stray, s)
		}
	}
}

// readText returns nil for a source that has no text.
func (r *reader) readText(s *source) (*text, error) {
	raw, err := r.plainText(s)
	t := &text{raw: raw}
	if raw != "" {
		t.Draft = r.split(raw)
	} else if path := cmp.Or(s.RichPath, s.Path); r.Document != nil && r.archive[memberKey(path)] != nil {
		var data []byte
		data, err = r.archive.read(path)
		if err == nil {
			t.Texts, err = r.Document(memberKey(path), data)
		}
	}
	if len(t.Texts) == 0 {
		return nil, err
	}
	return t, nil
}

// plainText returns a source's text with its line ends and any byte order mark, since positions may count them.
func (r *reader) plainText(s *source) (string, error) {
	if s.Content != "" {
		return s.Content, nil
	}
	data, err := r.archive.read(s.PlainPath)
	if err != nil || utf8.Valid(data) {
		return string(data), err
	}
	data, _, err = transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	return string(data), err
}

// split finds the paragraphs of a source as those of any text file, but for our own, which has one on each line.
func (r *reader) split(raw string) corpus.Draft {
	text, _ := charset.Decode([]byte(raw), "") // bytes that are no text give none
	if r.Origin == Origin {
		return r.byBreaks(text)
	}
	if c, ok := talk.Transcript(text); ok && r.Speakers {
		return c.Draft("", r.Unit)
	}
	return corpus.Draft{Texts: prose.Split(text, r.Unit)}
}

// byBreaks parts a text at its blank lines, or at every line if it has none, and moves nothing.
func (r *reader) byBreaks(text string) corpus.Draft {
	mark := "\n"
	if strings.Contains(text, "\n\n") {
		mark = "\n\n"
	}
	return corpus.Draft{Texts: prose.Finish(strings.Split(text, mark), r.Unit)}
}

// place is a selection with the passages that it covers.
type place struct {
	*selection
	text  *text
	parts []part
}

// placeSelections finds each selection in the paragraphs. Those that are on none become stray.
func (r *reader) placeSelections() []place {
	var places []place
	counting, paragraphs := findCounting(r.Origin, r.texts), 0
	for _, t := range r.texts {
		if len(t.placed)+len(t.quoting) > 0 {
			a := r.alignText(t)
			for i, span := range counting.spans(t.raw, t.placed) {
				places = append(places, place{t.placed[i], t, a.parts(span)})
			}
			for _, s := range t.quoting {
				places = append(places, place{s, t, a.quoted(s.Quoted)})
			}
		}
		t.first, paragraphs = paragraphs, paragraphs+len(t.Texts)
	}
	return slices.DeleteFunc(places, func(p place) bool {
		if p.parts == nil {
			r.stray = append(r.stray, p.selection)
		}
		return p.parts == nil
	})
}

func (r *reader) alignText(t *text) alignment {
	raw := cmp.Or(t.raw, strings.Join(t.Texts, "\n"))
	a, ok := align(raw, t.Texts)
	if !ok {
		text, _ := charset.Decode([]byte(raw), "") // it gave paragraphs before
		t.Texts, t.ParagraphFields = r.byBreaks(text).Texts, nil
		a, _ = align(raw, t.Texts)
	}
	return a
}
