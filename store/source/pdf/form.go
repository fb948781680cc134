package pdf

import (
	"errors"
	"strings"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/structs"
)

// fieldHeight is the height given to what is filled in, which is most often in 10-point type.
const fieldHeight = 11

// filledIn returns what was typed and ticked on a page, each as one word. That is kept apart from
// the page's own text, in annotations. The annotations that are remarks are counted as left out.
func (p page) filledIn() ([]word, error) {
	count, err := p.FPDFPage_GetAnnotCount(&requests.FPDFPage_GetAnnotCount{Page: p.id})
	if err != nil {
		return nil, err
	}
	var words []word
	opened := false
	for i := range count.Count {
		found, err := p.FPDFPage_GetAnnot(&requests.FPDFPage_GetAnnot{Page: p.id, Index: i})
		if err != nil {
			continue // a gap in the list
		}
		a := annotation{p, found.Annotation}
		text := ""
		switch a.kind() {
		case enums.FPDF_ANNOT_SUBTYPE_WIDGET:
			if !opened {
				if err := p.openForm(); err != nil {
					return nil, err
				}
				defer p.leaveForm()
				opened = true
			}
			text = a.value()
		case enums.FPDF_ANNOT_SUBTYPE_FREETEXT:
			text = a.property("Contents")
		case enums.FPDF_ANNOT_SUBTYPE_FILEATTACHMENT:
			p.leftOut.Add(attachment, "on "+p.name)
		case enums.FPDF_ANNOT_SUBTYPE_LINK, enums.FPDF_ANNOT_SUBTYPE_POPUP, enums.FPDF_ANNOT_SUBTYPE_UNKNOWN:
		default:
			p.leftOut.AddText(comment, a.property("Contents"))
		}
		if strings.TrimSpace(text) != "" {
			words = append(words, a.place(text))
		}
		_, _ = p.FPDFPage_CloseAnnot(&requests.FPDFPage_CloseAnnot{Annotation: a.id})
	}
	return words, nil
}

// openForm has PDFium gather the page's fields, whose values may be inherited. No script runs.
func (p page) openForm() error {
	if p.form == "" {
		opened, err := p.FPDFDOC_InitFormFillEnvironment(&requests.FPDFDOC_InitFormFillEnvironment{
			Document: p.document.id,
			FormFillInfo: structs.FPDF_FORMFILLINFO{
				FFI_Invalidate:         func(references.FPDF_PAGE, float64, float64, float64, float64) {},
				FFI_SetCursor:          func(enums.FXCT) {},
				FFI_SetTimer:           func(int, func(int)) int { return 0 },
				FFI_KillTimer:          func(int) {},
				FFI_GetLocalTime:       func() structs.FPDF_SYSTEMTIME { return structs.FPDF_SYSTEMTIME{} },
				FFI_GetPage:            func(references.FPDF_DOCUMENT, int) *references.FPDF_PAGE { return nil },
				FFI_GetRotation:        func(references.FPDF_PAGE) enums.FPDF_PAGE_ROTATION { return 0 },
				FFI_ExecuteNamedAction: func(string) {},
			},
		})
		if err != nil {
			return err
		}
		p.form = opened.FormHandle
	}
	_, err := p.FORM_OnAfterLoadPage(&requests.FORM_OnAfterLoadPage{Page: p.id, FormHandle: p.form})
	return err
}

func (p page) leaveForm() {
	_, _ = p.FORM_OnBeforeClosePage(&requests.FORM_OnBeforeClosePage{Page: p.id, FormHandle: p.form})
}

func (d *document) closeForm() {
	if d.form != "" {
		_, _ = d.FPDFDOC_ExitFormFillEnvironment(&requests.FPDFDOC_ExitFormFillEnvironment{FormHandle: d.form})
	}
}

// annotation is something laid over a page. What PDFium cannot say of it is taken to be empty.
type annotation struct {
	page
	id references.FPDF_ANNOTATION
}

// kind is unknown for an annotation that is not shown.
func (a annotation) kind() enums.FPDF_ANNOTATION_SUBTYPE {
	kind, err1 := a.FPDFAnnot_GetSubtype(&requests.FPDFAnnot_GetSubtype{Annotation: a.id})
	flags, err2 := a.FPDFAnnot_GetFlags(&requests.FPDFAnnot_GetFlags{Annotation: a.id})
	if errors.Join(err1, err2) != nil || flags.Flags&enums.FPDF_ANNOT_FLAG_HIDDEN != 0 {
		return enums.FPDF_ANNOT_SUBTYPE_UNKNOWN
	}
	return kind.Subtype
}

func (a annotation) property(key string) string {
	value, err := a.FPDFAnnot_GetStringValue(&requests.FPDFAnnot_GetStringValue{Annotation: a.id, Key: key})
	if err != nil {
		return ""
	}
	return value.Value
}

// value is what a field shows.
func (a annotation) value() string {
	field := requests.FPDFAnnot_GetFormFieldType{FormHandle: a.form, Annotation: a.id}
	kind, err := a.FPDFAnnot_GetFormFieldType(&field)
	if err != nil {
		return a.property("V") // a field with no name is in no form
	}
	switch kind.FormFieldType {
	case enums.FPDF_FORMFIELD_TYPE_CHECKBOX, enums.FPDF_FORMFIELD_TYPE_RADIOBUTTON:
		if a.isTicked() {
			return "☒"
		}
		return "☐"
	case enums.FPDF_FORMFIELD_TYPE_COMBOBOX, enums.FPDF_FORMFIELD_TYPE_LISTBOX:
		if chosen := a.chosen(); chosen != "" {
			return chosen
		}
	case enums.FPDF_FORMFIELD_TYPE_PUSHBUTTON, enums.FPDF_FORMFIELD_TYPE_SIGNATURE:
		return ""
	}
	const password = 1 << 13 // ISO 32000, table 228
	flags, err1 := a.FPDFAnnot_GetFormFieldFlags((*requests.FPDFAnnot_GetFormFieldFlags)(&field))
	value, err2 := a.FPDFAnnot_GetFormFieldValue((*requests.FPDFAnnot_GetFormFieldValue)(&field))
	if errors.Join(err1, err2) != nil || flags.Flags&password != 0 {
		return ""
	}
	return value.FormFieldValue
}

// isTicked goes by the state that is drawn, or else by the field's value.
func (a annotation) isTicked() bool {
	state := a.property("AS")
	if state == "" {
		state = a.property("V")
	}
	return state != "" && state != "Off"
}

// chosen returns the labels of a list's chosen options, whose values may be mere codes.
func (a annotation) chosen() string {
	count, err := a.FPDFAnnot_GetOptionCount(&requests.FPDFAnnot_GetOptionCount{FormHandle: a.form, Annotation: a.id})
	var labels []string
	for i := 0; err == nil && i < count.OptionCount; i++ {
		option := requests.FPDFAnnot_IsOptionSelected{FormHandle: a.form, Annotation: a.id, Index: i}
		selected, err := a.FPDFAnnot_IsOptionSelected(&option)
		if err != nil || !selected.IsOptionSelected {
			continue
		}
		label, err := a.FPDFAnnot_GetOptionLabel((*requests.FPDFAnnot_GetOptionLabel)(&option))
		if err == nil {
			labels = append(labels, label.OptionLabel)
		}
	}
	return strings.Join(labels, "; ")
}

// place sets a text in the annotation's box: in its middle if it has room for one line, else at its top.
func (a annotation) place(text string) word {
	w := word{text: strings.Join(strings.Fields(text), " "), height: fieldHeight, filled: true}
	box, err := a.FPDFAnnot_GetRect(&requests.FPDFAnnot_GetRect{Annotation: a.id})
	if err != nil {
		return w
	}
	r := box.Rect
	top, bottom := -float64(max(r.Top, r.Bottom)), -float64(min(r.Top, r.Bottom))
	w.left, w.right = float64(min(r.Left, r.Right)), float64(max(r.Left, r.Right))
	w.middle = (top + bottom) / 2
	if bottom-top > 2.5*fieldHeight {
		w.middle = top + 0.7*fieldHeight
	}
	return w
}
