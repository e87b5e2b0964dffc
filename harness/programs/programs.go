// Package programs deals with the programs that wfconform runs. It finds its other programs and checks their
// builds against its own, starts children that do not outlive it, and picks the lines that explain a death.
package programs

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
)

// DirVariable names the environment variable that says where the programs are.
const DirVariable = "WFCONFORM_BIN"

// The programs of the embedded cluster, and those of the reference engine.
const (
	Cluster  = "wfconform-cluster"
	Sandbox  = "wfconform-sandbox"
	Engine   = "wfconform-engine"
	Executor = "wfconform-executor"
)

// Others lists the programs that go with the command line.
func Others() []string { return []string{Cluster, Sandbox, Engine, Executor} }

// CLI is the name of the command line's program.
const CLI = "wfconform"

// Dir is $WFCONFORM_BIN, else the folder of the running program. For a program
// that only imports the suite, such as a vendor's test, it is that of the wfconform on PATH.
func Dir() (string, error) {
	if dir := os.Getenv(DirVariable); dir != "" {
		return filepath.Abs(dir)
	}
	self, err := os.Executable()
	if installed, missing := exec.LookPath(CLI); missing == nil && !isCLI() {
		self, err = installed, nil
	}
	if err == nil {
		self, err = filepath.EvalSymlinks(self)
	}
	if err != nil {
		return "", fmt.Errorf("find the running program (set %s instead): %w", DirVariable, err)
	}
	return filepath.Dir(self), nil
}

// isCLI goes by the main package, since the file may have been renamed.
func isCLI() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && info.Path == Module+"/cmd/"+CLI
}

// Find returns the path of one of the Others, if it is one that Check accepts.
func Find(name string) (string, error) {
	dir, err := Dir()
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, name)
	if err := Check(path); err != nil {
		return "", err
	}
	return path, nil
}
