// Package keys is the one table of keys. Each has one meaning, and a screen may bind it only to an
// action with that meaning. An action that fits none has no key, and lives under ":".
package keys

import (
	"strconv"
	"strings"

	"github.com/charmbracelet/bubbles/key"
)

// Key is a binding with its meaning. Its help is what the keyboard shows for it, and a word or two.
type Key struct {
	key.Binding
	Meaning string
	Group   Group
}

// Group sorts the keys for the help and the reference.
type Group string

// The groups. A screen's help spells out what Naming, Looking and Tuning keys do there, and lists the rest in brief.
const (
	Moving     Group = "Moving"
	Lists      Group = "Lists"
	Looking    Group = "Looking"
	Tuning     Group = "Tuning"
	Naming     Group = "Naming and deciding"
	Everywhere Group = "The project"
)

// All lists the keys in the order of the reference.
var All []*Key

var symbols = strings.NewReplacer(
	"pgup", "pgup", "pgdown", "pgdn", "up", "↑", "down", "↓", "left", "←", "right", "→",
)

// define takes Bubble Tea's names with spaces between, and "space" for the space bar.
func define(group Group, names, brief, meaning string) *Key {
	bound := strings.Fields(names)
	shown := symbols.Replace(bound[0])
	if bound[0] == "space" {
		bound[0] = " "
	}
	k := &Key{key.NewBinding(key.WithKeys(bound...), key.WithHelp(shown, brief)), meaning, group}
	All = append(All, k)
	return k
}

// String is the key's first name, as the keyboard shows it.
func (k *Key) String() string { return k.Help().Key }

// Names lists all its names.
func (k *Key) Names() []string {
	return append([]string{k.String()}, strings.Fields(symbols.Replace(strings.Join(k.Keys()[1:], " ")))...)
}

// Views go to the seven views.
var Views = func() (views [7]*Key) {
	for i, name := range []string{"Text", "Chunks", "Phrases", "Clusters", "Concepts", "Structures", "Documents"} {
		views[i] = define(Moving, strconv.Itoa(i+1), "", "Go to the "+name+" view")
	}
	return views
}()

// The keys that move. Neighbours with the same brief share a line in the help; one with none is left out of it.
var (
	NextPane     = define(Moving, "tab", "pane", "Go to the next pane")
	PreviousPane = define(Moving, "shift+tab", "", "Go to the previous pane")
	Down         = define(Moving, "j down", "move", "Move down")
	Up           = define(Moving, "k up", "move", "Move up")
	Left         = define(Moving, "h left", "move", "Move left: a character, a column, a step, or up the tree")
	Right        = define(Moving, "l right", "move",
		"Move right: a character, a column, a step, or on without answering")
	FarLeft           = define(Moving, "shift+left", "", "Move further left: a chunk, a sentence, or a page of columns")
	FarRight          = define(Moving, "shift+right", "", "Move further right")
	PageDown          = define(Moving, "pgdown ctrl+f", "", "Move a page down")
	PageUp            = define(Moving, "pgup ctrl+b", "", "Move a page up")
	First             = define(Moving, "g home", "ends", "Go to the start")
	Last              = define(Moving, "G end", "ends", "Go to the end")
	ScrollDown        = define(Moving, "J", "scroll text", "Scroll the text beside the list down")
	ScrollUp          = define(Moving, "K", "scroll text", "Scroll the text beside the list up")
	PreviousParagraph = define(Moving, "(", "paragraph", "Go to the previous paragraph")
	NextParagraph     = define(Moving, ")", "paragraph", "Go to the next paragraph")
	PreviousDocument  = define(Moving, "ctrl+p", "document", "Go to the previous document")
	NextDocument      = define(Moving, "ctrl+n", "document", "Go to the next document")
	GoTo              = define(Moving, "o", "go to", "Go to a document, a column or a path by its name")
	Back              = define(Moving, "esc", "back",
		"Come back: close, cancel, or clear the filter, marks or selection")
)

// The keys of any list.
var (
	Filter = define(Lists, "/", "filter or find",
		"Search what is in front of you: filter the list, or find in the text")
	Next     = define(Lists, "n", "next, previous", "Go to the next match or change")
	Previous = define(Lists, "N", "next, previous", "Go to the previous match or change")
	Sort     = define(Lists, "s", "sort", "Sort")
	Reverse  = define(Lists, "S", "sort", "Reverse the order")
	Clear    = define(Lists, "ctrl+u", "", "Clear the line in a prompt")
)

// The keys that show more.
var (
	Open      = define(Looking, "enter", "", "Open the evidence behind the selection; in a prompt, accept")
	Mark      = define(Looking, "space", "", "Mark the row; the Text view has no rows, and plays")
	Search    = define(Looking, "f", "", "Search the whole corpus, and show every place")
	Like      = define(Looking, "L", "more like this", "Show more like this")
	Diff      = define(Looking, "D", "", "Show or hide the differences in words")
	Compare   = define(Looking, "=", "", "Compare the two marked documents")
	Bars      = define(Looking, "b", "", "Switch between plain reading and the entropy bars")
	Fold      = define(Looking, "z", "", "Fold or unfold everything")
	HideNamed = define(Looking, "H", "", "Hide what is in a concept already, or show it again")
	Having    = define(Looking, "+", "", "Keep the documents that have the concept")
	Lacking   = define(Looking, "-", "", "Keep the documents that lack the concept")
)

// The keys that tune an analysis.
var (
	Less      = define(Tuning, "[", "", "Turn the dial down: the threshold, the number of clusters, the page")
	More      = define(Tuning, "]", "", "Turn the dial up")
	MuchLess  = define(Tuning, "{", "bigger steps", "Turn the dial down a long way")
	MuchMore  = define(Tuning, "}", "bigger steps", "Turn the dial up a long way")
	Automatic = define(Tuning, "0", "", "Return the dial to its automatic place")
	Cut       = define(Tuning, "w", "", "Switch to the next way to cut the text")
	Split     = define(Tuning, "|", "", "Split in two: a cluster, a concept, or a word at the cursor")
	Pin       = define(Tuning, "P", "pin", "Pin a word or a phrase, or unpin it")
	Ban       = define(Tuning, "B", "ban", "Ban a word or a phrase, or allow it again")
	Slower    = define(Tuning, ",", "speed", "Play slower")
	Faster    = define(Tuning, ".", "speed", "Play faster")
)

// The keys that change the expert's work.
var (
	Select    = define(Naming, "v", "", "Select some text")
	Code      = define(Naming, "c", "", "Make a new concept, from the selection if there is one")
	AddTo     = define(Naming, "a", "", "Put the selection in a concept")
	Value     = define(Naming, "V", "", "Name the selected text as a value, or correct one")
	Note      = define(Naming, "i", "", "Write a note")
	Review    = define(Naming, "r", "", "Review the suggestions")
	Yes       = define(Naming, "y", "", "Say yes: confirm, accept, keep or take")
	No        = define(Naming, "x", "", "Say no: reject or dismiss")
	Undecide  = define(Naming, "backspace", "", "Take back the decision on the row")
	YesToMany = define(Naming, "t", "", "Say yes to many at once")
	OnlyThis  = define(Naming, "O", "", "Say yes for this file only")
	Rename    = define(Naming, "e", "", "Edit the name")
	Delete    = define(Naming, "d delete", "", "Delete or remove")
	Move      = define(Naming, "m", "", "Move into another concept")
	Unnest    = define(Naming, "<", "", "Unnest: move out of the parent")
	Nest      = define(Naming, ">", "", "Nest: move into the concept above")
	Earlier   = define(Naming, "shift+up", "", "Move the row earlier")
	Later     = define(Naming, "shift+down", "", "Move the row later")
	Rule      = define(Naming, "p", "", "Add, change or remove a phrase rule")
	DraftTree = define(Naming, "T", "", "Draft a tree over the clusters")
	Changed   = define(Naming, "X", "", "Settle the decisions on paragraphs that changed or went")
)

// The keys that work on the project, from any view.
var (
	Undo     = define(Everywhere, "u", "undo", "Undo")
	Redo     = define(Everywhere, "ctrl+r", "redo", "Redo")
	History  = define(Everywhere, "U", "history", "Show the history of edits")
	AddFiles = define(Everywhere, "A", "add files", "Add files to the project")
	Match    = define(Everywhere, "M", "match", "Read a new document in the project's terms")
	Scope    = define(Everywhere, "F", "narrow", "Narrow every view to some documents")
	Export   = define(Everywhere, "E", "export", "Export")
	Import   = define(Everywhere, "I", "import", "Import")
	Copy     = define(Everywhere, "Y", "copy", "Copy the selection to the clipboard")
	Stop     = define(Everywhere, "ctrl+x", "stop", "Stop the work in hand, or go on with it")
	Suspend  = define(Everywhere, "ctrl+z", "", "Suspend to the shell")
	Palette  = define(Everywhere, ":", "all actions", "Search every action by name")
	Help     = define(Everywhere, "?", "", "Show the keys")
	Quit     = define(Everywhere, "q ctrl+c", "quit", "Quit")
)

// LeadToTyping are followed by free text. Where one does nothing, that text must not run as commands.
var LeadToTyping = []*Key{Filter, Search, Code}
