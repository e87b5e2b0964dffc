package child

import (
	"os"
	"os/exec"
	"sync"
)

// Janitor sees to it that a file or folder is removed even if this process is killed. The result
// removes it now. Where there is no sh, as on Windows, only that does.
func Janitor(path string) (remove func() error) {
	// The input ends when this process does, by whatever means.
	janitor := exec.Command("/bin/sh", "-c", `trap '' HUP INT TERM; read -r dismissed || command -p rm -rf -- "$1"`, "wfconform-janitor", path)
	detach(janitor)
	lifeline, err := janitor.StdinPipe()
	if err != nil || janitor.Start() != nil {
		return func() error { return os.RemoveAll(path) }
	}
	return sync.OnceValue(func() error {
		err := os.RemoveAll(path)
		_, _ = lifeline.Write([]byte("\n"))
		_ = janitor.Wait() // It has nothing left to do.
		return err
	})
}
