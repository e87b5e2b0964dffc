package programs

import (
	"cmp"
	"debug/buildinfo"
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"path/filepath"
	"runtime"
)

// Check says why the program at a path will not do, and how to get one that will.
func Check(path string) error {
	if _, err := Inspect(path); err != nil {
		return fmt.Errorf("the program %s %w\n%s", path, err, Remedy())
	}
	return nil
}

// Inspect returns a program's build. Its error is what is wrong, worded to follow the program's name.
// It reads a few kilobytes of the file and runs nothing.
func Inspect(path string) (Build, error) { return inspect(path, CurrentBuild()) }

func inspect(path string, own Build) (Build, error) {
	file, err := exec.LookPath(path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, exec.ErrNotFound) {
		return Build{}, errors.New("is missing")
	} else if err != nil {
		return Build{}, fmt.Errorf("cannot be run: %w", errors.Unwrap(err))
	}
	info, err := buildinfo.ReadFile(file)
	if err != nil {
		return Build{}, nil // A wrapper script, say, which has no stamp.
	}
	build := buildOf(info)
	switch {
	case build.Differs(own):
		return build, fmt.Errorf("is version %s, and wfconform is %s", build, own)
	case filepath.Base(path) == Executor && buildSetting(info, "CGO_ENABLED") == "1":
		return build, errors.New("was built with CGO_ENABLED=1, so it needs libraries that a pod's image lacks")
	}
	return build, nil
}

// Remedy says how to get the programs that go with the running one.
func Remedy() string { return remedy(CurrentBuild(), runtime.GOOS) }

func remedy(own Build, system string) string {
	if system != "linux" {
		return "The reference engine and the embedded cluster need Linux. Here, use --cluster simulated, or give --target another engine"
	}
	ways := "run `make build` in wfconform's checkout"
	if revision := cmp.Or(own.Version, own.Commit); revision != "" && !own.Modified {
		ways = fmt.Sprintf("run `CGO_ENABLED=0 go install %s/cmd/...@%s`, or `make build` in a checkout of that version, or unpack its Linux archive", Module, revision)
	}
	return fmt.Sprintf("To get the programs that go together, %s. Keep them in one folder with wfconform, or set %s to theirs", ways, DirVariable)
}
