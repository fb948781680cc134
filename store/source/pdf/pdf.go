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
	"os"
	"path/filepath"
	"sync"

	"github.com/klippa-app/go-pdfium"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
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
		work.Report(ctx, float64(len(pages))/float64(count.PageCount))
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
