// Package pdf reads the paragraphs of a PDF.
//
// A PDF only says where each character is drawn. PDFium, run as WebAssembly, gives the words and
// their places. From those, running headers and the numbers of lines are dropped, each page is cut
// into columns and tables, and the lines of the columns are joined into paragraphs.
package pdf

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/enums"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"

	"upwrite/analysis/work"
	"upwrite/store/source/omit"
)

// ErrScan is the outcome for a PDF whose pages are pictures.
var ErrScan = errors.New("is a scan with no text: run it through text recognition (OCR) first")

var (
	errDamaged = errors.New("is damaged, incomplete or not a PDF")
	errXFA     = errors.New("is a form that only Adobe's programs can show (XFA): print it to a PDF there first")
)

// What is left out of a PDF.
var (
	picturePage = omit.Kind{One: "page that is a picture or a scan", Many: "pages that are pictures or scans"}
	damagedPage = omit.Kind{One: "damaged page", Many: "damaged pages"}
	emptyPage   = omit.Kind{One: "page that is blank or damaged", Many: "pages that are blank or damaged"}
	unreadable  = omit.Kind{One: "character in an unreadable font", Many: "characters in unreadable fonts"}
	slanting    = omit.Kind{One: "watermark or slanting text", Many: "watermarks or slanting texts"}
	comment     = omit.Kind{One: "comment", Many: "comments"}
	attachment  = omit.Kind{One: "attached file", Many: "attached files"}
)

// Read returns a PDF's paragraphs, or its lines if keepLines is set, and what it left out.
func Read(ctx context.Context, data []byte, keepLines bool) ([]string, omit.List, error) {
	pages, leftOut, err := readPages(ctx, data)
	if err != nil {
		return nil, nil, err
	}
	paragraphs := layOut(pages, keepLines, &leftOut)
	has := func(kind omit.Kind) bool {
		return slices.ContainsFunc(leftOut, func(part omit.Part) bool { return part.Kind == kind })
	}
	switch {
	case len(paragraphs) > 0:
	case has(picturePage):
		err = ErrScan
	case has(damagedPage):
		err = errDamaged
	}
	return paragraphs, leftOut, err
}

// document is an open PDF.
type document struct {
	pdfium.Pdfium
	id      references.FPDF_DOCUMENT
	form    references.FPDF_FORMHANDLE // once a field has been met
	leftOut omit.List
}

func readPages(ctx context.Context, data []byte) ([][]word, omit.List, error) {
	pool, err := engine()
	if err != nil {
		return nil, nil, fmt.Errorf("the PDF reader did not start (%w)", err)
	}
	instance, err := pool.GetInstanceWithContext(ctx)
	if err != nil {
		return nil, nil, err
	}
	defer func() { _ = instance.Close() }()
	opened, err := instance.OpenDocument(&requests.OpenDocument{File: &data})
	if errors.Is(err, pdferrors.ErrPassword) {
		return nil, nil, errors.New("is protected by a password")
	} else if err != nil {
		return nil, nil, errDamaged
	}
	d := &document{Pdfium: instance, id: opened.Document}
	defer d.closeForm()
	count, err := d.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: d.id})
	if err != nil {
		return nil, nil, errDamaged
	}
	// Such a form's only page asks the reader to get another program.
	form, err := d.FPDF_GetFormType(&requests.FPDF_GetFormType{Document: d.id})
	if err == nil && form.FormType == enums.FPDF_FORMTYPE_XFA_FULL {
		return nil, nil, errXFA
	}
	var pages [][]word
	for index := range count.PageCount {
		if ctx.Err() != nil {
			return nil, nil, ctx.Err()
		}
		words, err := d.page(index).read()
		if err != nil {
			d.leftOut.Add(damagedPage, pageName(index))
		}
		pages = append(pages, words)
		work.Report(ctx, float64(len(pages))/float64(count.PageCount))
	}
	d.countAttachments()
	return pages, d.leftOut, nil
}

func (d *document) countAttachments() {
	count, err := d.FPDFDoc_GetAttachmentCount(&requests.FPDFDoc_GetAttachmentCount{Document: d.id})
	for i := 0; err == nil && i < count.AttachmentCount; i++ {
		d.leftOut.Add(attachment, d.attachmentName(i))
	}
}

func (d *document) attachmentName(index int) string {
	file, err := d.FPDFDoc_GetAttachment(&requests.FPDFDoc_GetAttachment{Document: d.id, Index: index})
	if err != nil {
		return ""
	}
	name, err := d.FPDFAttachment_GetName(&requests.FPDFAttachment_GetName{Attachment: file.Attachment})
	if err != nil {
		return ""
	}
	return omit.Excerpt(name.Name)
}

// page is a page of an open PDF.
type page struct {
	*document
	id   requests.Page
	name string
}

func (d *document) page(index int) page {
	return page{d, requests.Page{ByIndex: &requests.PageByIndex{Document: d.id, Index: index}}, pageName(index)}
}

func pageName(index int) string { return fmt.Sprintf("page %d", index+1) }

func (p page) read() ([]word, error) {
	words, err := p.words()
	if err != nil {
		return nil, err
	}
	filled, err := p.filledIn()
	if err != nil {
		return nil, err
	}
	drawn, err := p.drawings()
	if err != nil {
		return nil, err
	}
	words = append(words, filled...)
	drawn.countPictures(words)
	return withRuledTables(words, drawn.rules), nil
}
