package structureview

import (
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/curate"
	"upwrite/analysis/say"
	"upwrite/analysis/structure"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/part/coding"
)

// editing keeps the cursors with what the expert edits. Keys come faster than structures are found
// again, so the rows on screen may be an edit or two behind.
type editing struct {
	editor *curate.StructureEditor
	row    string     // the key of the row that it edits
	step   concept.ID // that the flow's cursor should go to, or Root
}

func (v *View) editor() *curate.StructureEditor {
	if e := v.entry(); v.edit.row != rowKey(e) {
		v.edit = editing{editor: curate.EditStructure(v.shown, e), row: rowKey(e)}
	}
	return v.edit.editor
}

// followStructure keeps the cursor on a structure that has just been kept.
func (v *View) followStructure(entries []structure.Entry) {
	if v.edit.editor == nil || v.edit.row != rowKey(v.entry()) {
		v.edit = editing{}
		return
	}
	for _, e := range entries {
		if e.Saved.ID == v.edit.editor.ID() && e.Saved.Standing == concept.Kept {
			v.edit.row, v.selected = rowKey(e), e.Key()
			v.list.Select(v.edit.row)
		}
	}
}

func (v *View) followStep(e structure.Entry) {
	if v.edit.step == concept.Root || v.shown == nil {
		return
	}
	if at := slices.Index(v.shown.Concepts(e.Steps), v.edit.step); at >= 0 {
		v.flow.Cursor = at
	}
	if v.base.Fresh() && !v.host.Workspace.Saving() {
		v.edit.step = concept.Root
	}
}

// step is the concept that an edit of the flow applies to, or Root if the flow is empty.
func (v *View) step() concept.ID {
	switch e := v.entry(); {
	case v.edit.step != concept.Root && v.edit.row == rowKey(e):
		return v.edit.step
	case len(e.Steps) > 0:
		return v.shown.Concept(e.Steps[v.flow.Cursor])
	}
	return concept.Root
}

func (v *View) editable() string {
	switch e, ok := v.list.Selected(); {
	case !ok:
		return "no structure is selected"
	case v.shown.ByClusters() && e.Saved.ID == 0:
		return "clusters come and go: name them in view 4, and their structures can be kept"
	}
	return ""
}

func (v *View) editActions() []kit.Action {
	h := v.host
	also := func(available func(structure.Entry) bool, reason string) func() string {
		return func() string {
			if why := v.editable(); why != "" || available(v.entry()) {
				return why
			}
			return reason
		}
	}
	hasStep := also(func(e structure.Entry) bool { return len(e.Steps) > 0 }, "this passage has no steps")
	move := func(by int) func() {
		return func() {
			editor, step := v.editor(), v.step()
			v.edit.step = step
			h.Edit(editor.Move(step, by))
		}
	}
	return []kit.Action{
		{
			Key:         keys.Yes,
			Hint:        "keep",
			Help:        "Keep the structure in the project",
			Unavailable: v.editable,
			Do:          func() { h.Edit(v.editor().Keep()) },
		},
		{Key: keys.No, Hint: "dismiss", Help: "Dismiss the structure", Unavailable: v.editable, Do: func() {
			h.Edit(v.editor().Dismiss())
			v.list.Move(1)
		}},
		{
			Key:         keys.Rename,
			Hint:        "name",
			Help:        "Name the structure, and keep it",
			Unavailable: v.editable,
			Do:          v.askName,
		},
		{Help: "Insert a step after the selected one", Unavailable: v.editable, Do: v.askStep},
		{Help: "Remove the selected step", Unavailable: hasStep, Do: func() {
			h.Edit(v.editor().Remove(v.step()))
			v.edit.step = concept.Root
		}},
		{Key: keys.Later, Help: "Move the selected step later", Unavailable: hasStep, Do: move(1)},
		{Key: keys.Earlier, Help: "Move the selected step earlier", Unavailable: hasStep, Do: move(-1)},
		{
			Key: keys.Delete, Help: "Forget the saved structure", Do: func() { h.Edit(v.editor().Forget()) },
			Unavailable: also(func(e structure.Entry) bool { return e.Saved.ID != 0 }, "this structure is not saved"),
		},
	}
}

func (v *View) askName() {
	editor := v.editor()
	v.host.Ask(&kit.Prompt{
		Title: "Name the structure", Text: v.entry().Saved.Name,
		Advice: func(string) string { return "It is kept in the project, and new texts are matched to it." },
		Submit: func(name string) error { v.host.Edit(editor.Rename(name)); return nil },
	})
}

func (v *View) askStep() {
	editor, after, tree := v.editor(), v.step(), v.host.State.Tree
	title := "Add the step"
	if after != concept.Root {
		title = "After " + say.Quoted(tree.Concept(after).Name) + " comes"
	}
	v.host.Pick(&kit.Picker{Title: title, Choices: coding.Choices(tree, func(id concept.ID) {
		v.edit.step = id
		v.host.Edit(editor.Insert(id, after))
	})})
}
