package store

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/user"
	"path/filepath"
	"unicode/utf8"

	"upwrite/analysis/corpus"
)

// CoderVariable is the environment variable that names the coder for one run.
const CoderVariable = "UPWRITE_CODER"

const (
	coderFile    = "coder"
	longestCoder = 100 // characters
)

// Coder is the name that signs this user's decisions: CoderVariable, or else what SetCoder was given,
// or else the account's. It is no part of a project, since a project passes between coders.
func Coder() string {
	var set []byte
	if folder, err := dataFolder(); err == nil {
		set, _ = os.ReadFile(filepath.Join(folder, coderFile)) // there may be none
	}
	if name := cmp.Or(corpus.Clean(os.Getenv(CoderVariable)), corpus.Clean(string(set))); name != "" {
		return name
	}
	if account, err := user.Current(); err == nil {
		return corpus.Clean(account.Username)
	}
	return ""
}

// SetCoder keeps a name for Coder, in every project from now on. An empty one goes back to the account's.
func SetCoder(name string) error {
	name = corpus.Clean(name)
	if utf8.RuneCountInString(name) > longestCoder {
		return fmt.Errorf("a coder's name may have at most %d characters", longestCoder)
	}
	folder, err := dataFolder()
	if err := errors.Join(err, MakeDataFolder()); err != nil {
		return err
	}
	path := filepath.Join(folder, coderFile)
	if name != "" {
		return os.WriteFile(path, []byte(name+"\n"), 0o600)
	}
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
