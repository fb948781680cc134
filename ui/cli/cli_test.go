package cli_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"upwrite/analysis/testtext"
	"upwrite/ui"
	"upwrite/ui/cli"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"upwrite": func() { os.Exit(cli.Main(ui.Run)) }})
}

// TestCommands runs the scripts in testdata. They find a real book at $OPTICKS, and 40 small documents in $LEASES.
func TestCommands(t *testing.T) {
	opticks, leases := testtext.OpticksPath(t), testtext.Folder(t, testtext.Leases(40))
	testscript.Run(t, testscript.Params{Dir: "testdata", Setup: func(env *testscript.Env) error {
		env.Setenv("OPTICKS", opticks)
		env.Setenv("LEASES", leases)
		env.Setenv("XDG_DATA_HOME", filepath.Join(env.WorkDir, ".data"))
		return nil
	}})
}
