// Package pdf reads the paragraphs of a PDF.
//
// A PDF only says where each character is drawn. PDFium, run as WebAssembly, gives the words and
// their places. From those, running headers are dropped, each page is cut into columns, and the
// lines of the columns are joined into paragraphs.
package pdf

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"unicode"
	"unicode/utf16"

	"github.com/klippa-app/go-pdfium"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"upwrite/analysis/work"
)

// ErrScan is the outcome for a PDF whose pages are pictures.
var ErrScan = errors.New("is a scan with no text: run it through text recognition (OCR) first")

// Read returns a PDF's paragraphs, or its lines if keepLines is set, and a note on any
// pages that hold no text.
func Read(ctx context.Context, data []byte, keepLines bool) (paragraphs []string, note string, err error) {
	pages, err := readPages(ctx, data)
	if err != nil {
		return nil, "", err
	}
	blank := 0
	for _, words := range pages {
		if len(words) == 0 {
			blank++
		}
	}
	if blank > 0 {
		note = fmt.Sprintf("%d of %d pages have no text and may be scans", blank, len(pages))
	}
	if paragraphs = layOut(pages, keepLines); len(paragraphs) == 0 {
		return nil, "", ErrScan
	}
	return paragraphs, note, nil
}

// engine starts PDFium at the first PDF, with no access to files or to the terminal. Compiling it
// takes seconds, so the machine code is kept in the user's cache folder where there is one.
var engine = sync.OnceValues(func() (pdfium.Pool, error) {
	const pagesInGigabyte = 1 << 14
	runtime := wazero.NewRuntimeConfig().
		WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
		WithMemoryLimitPages(pagesInGigabyte)
	if folder, err := os.UserCacheDir(); err == nil {
		if cache, err := wazero.NewCompilationCacheWithDir(filepath.Join(folder, "upwrite")); err == nil {
			runtime = runtime.WithCompilationCache(cache)
		}
	}
	return webassembly.Init(webassembly.Config{
		Context:  experimental.WithCompilationWorkers(context.Background(), work.Workers()),
		MaxTotal: work.Workers(), MaxIdle: work.Workers(),
		RuntimeConfig: runtime, FSConfig: wazero.NewFSConfig(), Stdout: io.Discard, Stderr: io.Discard,
	})
})

func readPages(ctx context.Context, data []byte) ([][]word, error) {
	pool, err := engine()
	if err != nil {
		return nil, fmt.Errorf("the PDF reader did not start (%w)", err)
	}
	instance, err := pool.GetInstanceWithContext(ctx)
	if err != nil {
		return nil, err
	}
	defer func() { _ = instance.Close() }()
	opened, err := instance.OpenDocument(&requests.OpenDocument{File: &data})
	if errors.Is(err, pdferrors.ErrPassword) {
		return nil, errors.New("is protected by a password")
	} else if err != nil {
		return nil, errors.New("is damaged, incomplete or not a PDF")
	}
	count, err := instance.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: opened.Document})
	if err != nil {
		return nil, err
	}
	var pages [][]word
	for index := range count.PageCount {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		words, err := readPage(instance, requests.Page{ByIndex: &requests.PageByIndex{Document: opened.Document, Index: index}})
		if err != nil {
			return nil, fmt.Errorf("page %d is damaged (%w)", index+1, err)
		}
		pages = append(pages, words)
	}
	return pages, nil
}

func readPage(instance pdfium.Pdfium, page requests.Page) ([]word, error) {
	loaded, err := instance.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: page})
	if err != nil {
		return nil, err
	}
	text := textPage{instance, loaded.TextPage}
	words, err := text.words()
	_, closeErr := instance.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: loaded.TextPage})
	return words, errors.Join(err, closeErr)
}

type textPage struct {
	pdfium.Pdfium
	page references.FPDF_TEXTPAGE
}

// words cuts the page's characters at white space, which PDFium supplies where it sees a gap.
func (p textPage) words() ([]word, error) {
	const lineEndHyphen = 2 // PDFium's mark, after which it leaves out the line end
	count, err := p.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: p.page})
	if err != nil {
		return nil, err
	}
	var words []word
	var letters []rune
	first, last := 0, 0
	for i := 0; i <= count.Count; i++ {
		r := ' '
		if i < count.Count {
			char, err := p.FPDFText_GetUnicode(&requests.FPDFText_GetUnicode{TextPage: p.page, Index: i})
			if err != nil {
				return nil, err
			}
			r = rune(char.Unicode)
		}
		if n := len(letters); n > 0 && utf16.IsSurrogate(letters[n-1]) {
			letters, r = letters[:n-1], utf16.DecodeRune(letters[n-1], r)
		}
		ends := unicode.IsSpace(r) || r == lineEndHyphen
		if r == lineEndHyphen || r == '‐' {
			r = '-'
		}
		if !unicode.IsSpace(r) && !unicode.IsControl(r) {
			if len(letters) == 0 {
				first = i
			}
			letters, last = append(letters, r), i
		}
		if ends && len(letters) > 0 {
			w, err := p.place(first, last)
			if err != nil {
				return nil, err
			}
			if w.text = string(letters); w.height > 0 {
				words = append(words, w)
			}
			letters = letters[:0]
		}
	}
	return words, nil
}

// place finds where the characters from first to last stand, on the page turned so that they are
// upright. Slanting words, which are watermarks, get no height.
func (p textPage) place(first, last int) (word, error) {
	angle, err := p.FPDFText_GetCharAngle(&requests.FPDFText_GetCharAngle{TextPage: p.page, Index: first})
	if err != nil {
		return word{}, err
	}
	quarters := float64(angle.CharAngle) / (math.Pi / 2)
	if math.Abs(quarters-math.Round(quarters)) > 0.25 {
		return word{}, nil
	}
	w := word{turn: int(math.Round(quarters)) % 4, left: math.Inf(1), right: math.Inf(-1)}
	for _, index := range []int{first, last} {
		box, err := p.FPDFText_GetLooseCharBox(&requests.FPDFText_GetLooseCharBox{TextPage: p.page, Index: index})
		if err != nil {
			return word{}, err
		}
		x0, y0, x1, y1 := float64(box.Rect.Left), -float64(box.Rect.Top), float64(box.Rect.Right), -float64(box.Rect.Bottom)
		for range w.turn {
			x0, y0, x1, y1 = y0, -x0, y1, -x1
		}
		w.left, w.right = min(w.left, x0, x1), max(w.right, x0, x1)
		// Of the two ends, the larger is not a note's mark.
		if height := math.Abs(y1 - y0); height > 1.1*w.height {
			w.height, w.middle = height, (y0+y1)/2
		}
	}
	font, err := p.FPDFText_GetFontInfo(&requests.FPDFText_GetFontInfo{TextPage: p.page, Index: first})
	w.bold = err == nil && strings.Contains(strings.ToLower(font.FontName), "bold")
	return w, nil
}
