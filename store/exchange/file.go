package exchange

import (
	"bufio"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// WriteFile makes the file at path from what write produces, whole or not at all: a failure or a
// cancelled context leaves whatever was there before. Unless replace is set, an existing file is
// refused with an error that is fs.ErrExist.
func WriteFile(ctx context.Context, path string, replace bool, write func(io.Writer) error) error {
	err := writeBeside(ctx, path, replace, write)
	if err == nil {
		return nil
	}
	// The name of the temporary file would only puzzle the reader.
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	} else if inner, ok := errors.AsType[*os.LinkError](err); ok {
		err = inner.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

func writeBeside(ctx context.Context, path string, replace bool, write func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, err := os.Stat(path)
	exists := err == nil
	switch {
	case exists && !old.Mode().IsRegular():
		return errors.New("it is a folder or a device, not a file")
	case exists && !replace:
		return fs.ErrExist
	}

	temporary := filepath.Join(filepath.Dir(path), ".upwrite-"+rand.Text()+".tmp")
	mode := fs.FileMode(0o666)
	if exists {
		mode = old.Mode().Perm()
	}
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if errors.Is(err, fs.ErrNotExist) {
		return errors.New("its folder does not exist")
	} else if err != nil {
		return err
	}
	defer os.Remove(temporary) //nolint:errcheck // gone already after a rename
	if err := fill(ctx, file, write); err != nil {
		_ = file.Close()
		return err
	}
	if err := file.Close(); err != nil {
		return err
	}

	if !replace {
		// Unlike a rename, a link fails if the file has appeared meanwhile. Disks without
		// links, such as FAT sticks, have to rely on the look taken above.
		if err := os.Link(temporary, path); err == nil || errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	return os.Rename(temporary, path)
}

func fill(ctx context.Context, file *os.File, write func(io.Writer) error) error {
	buffer := bufio.NewWriterSize(cancellable{ctx, file}, 1<<16)
	if err := write(buffer); err != nil {
		return err
	}
	if err := buffer.Flush(); err != nil {
		return err
	}
	return file.Sync()
}

// cancellable stops any writer's work once its context is done.
type cancellable struct {
	ctx context.Context
	w   io.Writer
}

func (c cancellable) Write(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.w.Write(p)
}
