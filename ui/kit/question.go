package kit

import (
	"fmt"

	tea "github.com/charmbracelet/bubbletea"

	"upwrite/ui/kit/keys"
)

// Question is a dialog that only one of its answers closes, so keys meant for something else do nothing.
type Question struct {
	Title   string
	Text    []Text
	Answers []Answer

	host  *Host
	pager Pager
}

// Answer is a key of a Question. Do, if set, is called once the question has closed.
type Answer struct {
	Key  *keys.Key
	Hint string // a word or two
	Help string
	Do   func()
}

// Put opens a question.
func (h *Host) Put(q *Question) {
	q.host = h
	h.Push(q)
}

// Tell opens a question that has no answer but to have read it.
func (h *Host) Tell(title string, paragraphs ...string) {
	h.Put(&Question{Title: title, Text: Paragraphs(paragraphs...), Answers: []Answer{
		{Key: keys.Back, Hint: "close", Help: "Close"},
	}})
}

// Paragraphs is plain text with a blank line between its paragraphs.
func Paragraphs(paragraphs ...string) (blocks []Text) {
	for _, paragraph := range paragraphs {
		blocks = append(blocks, Styled(Plain, paragraph), nil)
	}
	return blocks
}

// Actions implements Screen.
func (q *Question) Actions() (actions []Action) {
	for _, answer := range q.Answers {
		actions = append(actions, Action{Key: answer.Key, Hint: answer.Hint, Help: answer.Help, Do: func() {
			q.host.Close(q)
			if answer.Do != nil {
				answer.Do()
			}
		}})
	}
	return append(actions, MoveActions(func() Mover { return &q.pager })...)
}

// Type implements Dialog.
func (q *Question) Type(tea.KeyMsg) {}

// Sync implements Screen.
func (q *Question) Sync() {}

// Draw implements Screen.
func (q *Question) Draw(c Canvas) {
	const width, keyWidth = 76, 6
	blocks := append([]Text{nil}, q.Text...)
	for _, answer := range q.Answers {
		key := fmt.Sprintf("%-*s", keyWidth, answer.Key)
		blocks = append(blocks, Styled(Accent|Bold, key).Add(Plain, answer.Help))
	}
	lines := 0
	for _, block := range blocks {
		lines += max(1, len(block.Wrap(min(width, c.W)-5, c.H)))
	}
	c.Dim()
	q.pager.Draw(c.Dialog(q.Title, "", width, lines+3), blocks...)
}
