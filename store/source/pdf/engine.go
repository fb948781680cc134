package pdf

import (
	"context"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"sync"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"upwrite/analysis/work"
)

// engine starts PDFium at the first PDF. Compiling it takes seconds, so the machine code is kept in
// the user's cache folder where there is one.
var engine = sync.OnceValues(func() (pdfium.Pool, error) {
	if folder, err := os.UserCacheDir(); err == nil {
		if pool, err := codeCache(filepath.Join(folder, "upwrite")).start(); err == nil {
			return pool, nil
		}
	}
	return start(nil)
})

// start gives PDFium no access to the terminal, and no file but a font.
func start(cache wazero.CompilationCache) (pdfium.Pool, error) {
	const pagesInGigabyte = 1 << 14
	runtime := wazero.NewRuntimeConfig().
		WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
		WithMemoryLimitPages(pagesInGigabyte).
		WithCompilationCache(cache)
	return webassembly.Init(webassembly.Config{
		Context:  experimental.WithCompilationWorkers(context.Background(), work.Workers()),
		MaxTotal: work.Workers(), MaxIdle: work.Workers(),
		RuntimeConfig: runtime, FSConfig: wazero.NewFSConfig().WithFSMount(fontFolder(), "/"),
		Stdout: io.Discard, Stderr: io.Discard,
	})
}

// codeCache is the folder of compiled code. The runtime checks only a part of what it loads, and damage
// to the rest would crash the program, so the folder also holds a checksum of it all.
type codeCache string

func (c codeCache) start() (pdfium.Pool, error) {
	c.dropIfDamaged()
	before := c.files()
	cache, err := wazero.NewCompilationCacheWithDir(string(c))
	if err != nil {
		return nil, err
	}
	pool, err := start(cache)
	if err == nil && len(c.files()) != len(before) {
		c.seal()
	}
	return pool, err
}

func (c codeCache) sealPath() string { return filepath.Join(string(c), "checksum") }

func (c codeCache) files() []string {
	folders, _ := os.ReadDir(string(c))
	var paths []string
	for _, folder := range folders {
		if isCode, _ := filepath.Match("wazero-*", folder.Name()); !isCode {
			continue
		}
		files, _ := os.ReadDir(filepath.Join(string(c), folder.Name()))
		for _, file := range files {
			if filepath.Ext(file.Name()) != ".tmp" { // which another process is writing
				paths = append(paths, filepath.Join(string(c), folder.Name(), file.Name()))
			}
		}
	}
	return paths
}

func (c codeCache) checksum() string {
	sum := crc32.NewIEEE()
	for _, path := range c.files() {
		if file, err := os.Open(path); err == nil {
			_, _ = io.Copy(sum, file) // what cannot be read changes the sum
			_ = file.Close()
		}
	}
	return fmt.Sprintf("%08x\n", sum.Sum32())
}

// seal records the checksum. If that fails, the code is compiled again next time.
func (c codeCache) seal() { _ = os.WriteFile(c.sealPath(), []byte(c.checksum()), 0o600) }

func (c codeCache) dropIfDamaged() {
	sealed, _ := os.ReadFile(c.sealPath())
	if string(sealed) == c.checksum() {
		return
	}
	for _, path := range c.files() {
		_ = os.RemoveAll(path) // if it stays and does not load, the cache is done without
	}
}
