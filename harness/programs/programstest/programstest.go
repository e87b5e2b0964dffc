// Package programstest builds the programs for tests that run them.
package programstest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/wfconform/wfconform/harness/programs"
)

// Dir returns the folder that holds the programs: $WFCONFORM_BIN, else the
// checkout's bin/, which it first brings up to date.
func Dir(tb testing.TB) string {
	tb.Helper()
	if os.Getenv(programs.DirVariable) != "" {
		dir, err := programs.Dir()
		if err != nil {
			tb.Fatal(err)
		}
		return dir
	}
	dir, err := buildOnce()
	if err != nil {
		tb.Fatal(err)
	}
	return dir
}

var buildOnce = sync.OnceValues(func() (string, error) {
	goMod, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		return "", fmt.Errorf("go env GOMOD: %w", err)
	}
	root := filepath.Dir(strings.TrimSpace(string(goMod)))
	if output, err := exec.Command("make", "-C", root, "build").CombinedOutput(); err != nil {
		return "", fmt.Errorf("build the programs: %w\n%s", err, output)
	}
	return filepath.Join(root, "bin"), nil
})
