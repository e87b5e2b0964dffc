package executor

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"
)

const planFile = "plan.json"

// Install copies the program into dir, with the plan and its script. The plan is JSON, in pieces.
func Install(program, dir string, planPieces []string) error {
	encoded := strings.Join(planPieces, "")
	var plan Plan
	if err := json.Unmarshal([]byte(encoded), &plan); err != nil {
		return fmt.Errorf("reading the plan: %w", err)
	}
	self, err := os.Open(program)
	if err != nil {
		return err
	}
	defer func() { _ = self.Close() }() // only read
	files := map[string]io.Reader{path.Base(InstalledPath): self, planFile: strings.NewReader(encoded)}
	if plan.Script != "" {
		files[path.Base(ScriptPath)] = strings.NewReader(plan.Script)
	}
	for name, content := range files {
		if err := writeForAnyUser(filepath.Join(dir, name), content); err != nil {
			return err
		}
	}
	return nil
}

// writeForAnyUser ignores the umask, because main may run as another user.
func writeForAnyUser(name string, content io.Reader) error {
	file, err := os.Create(name)
	if err != nil {
		return err
	}
	if _, err = io.Copy(file, content); err == nil {
		err = file.Chmod(0o755)
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	return err
}

// Load reads the plan that Install left in dir.
func Load(dir string) (*Plan, error) {
	encoded, err := os.ReadFile(filepath.Join(dir, planFile))
	if err != nil {
		return nil, err
	}
	var plan Plan
	if err := json.Unmarshal(encoded, &plan); err != nil {
		return nil, fmt.Errorf("reading the plan: %w", err)
	}
	return &plan, nil
}
