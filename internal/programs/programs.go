// Package programs finds the companion programs of wfconform.
package programs

import (
	"fmt"
	"os"
	"path/filepath"
)

// DirVariable names the environment variable that says where the programs are.
const DirVariable = "WFCONFORM_BIN"

// The programs of the embedded cluster.
const (
	Cluster = "wfconform-cluster"
	Sandbox = "wfconform-sandbox"
)

// Dir is $WFCONFORM_BIN, else the folder of the running program.
func Dir() (string, error) {
	if dir := os.Getenv(DirVariable); dir != "" {
		return filepath.Abs(dir)
	}
	self, err := os.Executable()
	if err == nil {
		self, err = filepath.EvalSymlinks(self)
	}
	if err != nil {
		return "", fmt.Errorf("find the running program (set %s instead): %w", DirVariable, err)
	}
	return filepath.Dir(self), nil
}

// Find returns the path of a companion program.
func Find(name string) (string, error) {
	dir, err := Dir()
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, name)
	if _, err := os.Stat(path); err != nil {
		return "", fmt.Errorf("the program %s is missing from %s: run `make build`, or set %s to the folder that holds it", name, dir, DirVariable)
	}
	return path, nil
}
