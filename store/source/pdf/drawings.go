package pdf

import (
	"errors"
	"math"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/structs"

	"upwrite/store/source/omit"
)

const (
	// mostStampBytes is the text that stamps put on a scan: a serial number, a court's or a fax's header
	// and a line on confidentiality come to about 250 characters.
	mostStampBytes = 400
	// leastScanShare is the part of a page that a scan covers: a half sheet, with margins.
	leastScanShare = 0.3
	// leastOutlines is how many shapes or strokes it takes to draw some lines of text as outlines.
	leastOutlines = 1500
	// deepestGroup is how far groups of objects are looked into.
	deepestGroup = 8
)

// drawings is what a page holds besides text.
type drawings struct {
	page
	pictures, strokes int
	covered           float64 // the share of the page that is pictures
	rules             rules
}

func (p page) drawings() (*drawings, error) {
	count, err1 := p.FPDFPage_CountObjects(&requests.FPDFPage_CountObjects{Page: p.id})
	box, err2 := p.FPDF_GetPageBoundingBox(&requests.FPDF_GetPageBoundingBox{Page: p.id})
	if err := errors.Join(err1, err2); err != nil {
		return nil, err
	}
	d := &drawings{page: p}
	for i := range count.Count {
		object, err := p.FPDFPage_GetObject(&requests.FPDFPage_GetObject{Page: p.id, Index: i})
		if err == nil {
			d.add(object.PageObject, matrix{A: 1, D: 1}, 0)
		}
	}
	d.covered /= math.Abs(float64((box.Rect.Right - box.Rect.Left) * (box.Rect.Top - box.Rect.Bottom)))
	return d, nil
}

// countPictures counts a page's pictures, or the page itself if it is one. Its words are then stamps.
func (d *drawings) countPictures(words []word) {
	size := 0
	for _, w := range words {
		size += len(w.text)
	}
	switch {
	case size == 0 && d.pictures+d.strokes == 0:
		d.leftOut.Add(emptyPage, d.name) // PDFium gives no sign of contents that it could not unpack
	case size == 0, size <= mostStampBytes && (d.covered >= leastScanShare || d.strokes >= leastOutlines):
		d.leftOut.Add(picturePage, d.name)
		for i := range words {
			words[i].stamp = true
		}
	default:
		d.leftOut.AddCount(omit.Picture, d.pictures, d.name)
	}
}

type matrix structs.FPDF_FS_MATRIX

// then is the matrix that does what m does and then what n does.
func (m matrix) then(n matrix) matrix {
	return matrix{
		m.A*n.A + m.B*n.C, m.A*n.B + m.B*n.D, m.C*n.A + m.D*n.C, m.C*n.B + m.D*n.D,
		m.E*n.A + m.F*n.C + n.E, m.E*n.B + m.F*n.D + n.F,
	}
}

// add counts an object within a group that a matrix places. One that PDFium cannot describe is not
// drawn either.
func (d *drawings) add(object references.FPDF_PAGEOBJECT, outer matrix, depth int) {
	kind, err := d.FPDFPageObj_GetType(&requests.FPDFPageObj_GetType{PageObject: object})
	if err != nil || kind.Type == enums.FPDF_PAGEOBJ_TEXT {
		return
	}
	own, err := d.FPDFPageObj_GetMatrix(&requests.FPDFPageObj_GetMatrix{PageObject: object})
	if err != nil {
		return
	}
	m := matrix(own.Matrix).then(outer)
	switch kind.Type {
	case enums.FPDF_PAGEOBJ_PATH:
		d.addPath(object, m)
	case enums.FPDF_PAGEOBJ_IMAGE:
		d.pictures++
		d.covered += math.Abs(float64(m.A*m.D - m.B*m.C)) // a picture is a unit square before it is placed
	case enums.FPDF_PAGEOBJ_FORM:
		count, err := d.FPDFFormObj_CountObjects(&requests.FPDFFormObj_CountObjects{PageObject: object})
		for i := 0; err == nil && i < count.Count && depth < deepestGroup; i++ {
			inner, err := d.FPDFFormObj_GetObject(&requests.FPDFFormObj_GetObject{PageObject: object, Index: uint64(i)})
			if err == nil {
				d.add(inner.PageObject, m, depth+1)
			}
		}
	}
}

// addPath finds the rules in a path: its straight strokes, or itself if it is a thin bar.
func (d *drawings) addPath(path references.FPDF_PAGEOBJECT, m matrix) {
	count, err1 := d.FPDFPath_CountSegments(&requests.FPDFPath_CountSegments{PageObject: path})
	mode, err2 := d.FPDFPath_GetDrawMode(&requests.FPDFPath_GetDrawMode{PageObject: path})
	if errors.Join(err1, err2) != nil {
		return
	}
	d.strokes += count.Count
	if d.strokes > 5*mostRules {
		return
	}
	var x, y float64
	var found rules
	for i := range count.Count {
		segment, err := d.FPDFPath_GetPathSegment(&requests.FPDFPath_GetPathSegment{PageObject: path, Index: i})
		if err != nil {
			return
		}
		point, err1 := d.FPDFPathSegment_GetPoint(&requests.FPDFPathSegment_GetPoint{PathSegment: segment.PathSegment})
		kind, err2 := d.FPDFPathSegment_GetType(&requests.FPDFPathSegment_GetType{PathSegment: segment.PathSegment})
		if errors.Join(err1, err2) != nil || kind.Type == enums.FPDF_SEGMENT_BEZIERTO {
			return
		}
		to := matrix{E: point.X, F: point.Y}.then(m)
		if kind.Type == enums.FPDF_SEGMENT_LINETO {
			found.add(x, y, float64(to.E), -float64(to.F))
		}
		x, y = float64(to.E), -float64(to.F)
	}
	// A filled shape with sides both ways is shading, which may be laid behind each line of a cell.
	if mode.Stroke || len(found.across) == 0 || len(found.down) == 0 {
		d.rules.across = append(d.rules.across, found.across...)
		d.rules.down = append(d.rules.down, found.down...)
	}
}
