package source

import (
	"fmt"
	"path"
	"strings"

	"upwrite/analysis/corpus"
	"upwrite/store/source/mail"
	"upwrite/store/source/talk"
)

// Speakers says what becomes of "Name:" at the start of turns in a text or a document.
type Speakers string

// The choices. The zero Speakers reads as SpeakersAsColumn.
const (
	SpeakersAsColumn Speakers = "column" // if the file is laid out as a conversation
	SpeakersAsText   Speakers = "text"
)

func (s Speakers) validate() error {
	if s != "" && s != SpeakersAsColumn && s != SpeakersAsText {
		return fmt.Errorf("unknown choice %q for --speakers: use column or text", string(s))
	}
	return nil
}

// findsSpeakers reports whether a file that is laid out as turns is read as turns. A log's are its programs.
func (f *File) findsSpeakers() bool {
	if f.Options.Speakers == "" {
		return !strings.EqualFold(path.Ext(f.Name), ".log")
	}
	return f.Options.Speakers == SpeakersAsColumn
}

// setTalk makes the file one document of turns.
func (f *File) setTalk(c talk.Conversation) error {
	draft := c.Draft(f.Name, f.Options.Unit)
	if len(draft.Texts) == 0 {
		return errNoText
	}
	f.Documents = []corpus.Draft{draft}
	f.addNote(c.Note())
	f.LeftOut.Merge(c.LeftOut)
	return nil
}

func (f *File) readCaptions(data []byte) error {
	c, err := decoded(data, f.Options.Encoding, talk.Captions)
	if err != nil {
		return err
	}
	return f.setTalk(c)
}

func (f *File) readMail(data []byte) (err error) {
	f.Documents, f.LeftOut, err = mail.Read(f.Name, data,
		mail.Options{Unit: f.Options.Unit, Encoding: f.Options.Encoding})
	return err
}
