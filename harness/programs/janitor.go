package programs

import (
	"os"
	"os/exec"
	"sync"
)

// Janitor sees to it that a file or folder is removed even if this process is killed. The result
// removes it now. Where there is no sh, as on Windows, only that does.
func Janitor(path string) (remove func() error) {
	dismiss := AfterDeath("command", "-p", "rm", "-rf", "--", path)
	return sync.OnceValue(func() error {
		defer dismiss()
		return os.RemoveAll(path)
	})
}

// AfterDeath has sh run a command if this process ends, by whatever means, before it calls dismiss. Without sh it does nothing.
func AfterDeath(command ...string) (dismiss func()) {
	// The input ends when this process does.
	janitor := exec.Command("/bin/sh", append([]string{"-c", `trap '' HUP INT TERM; read -r dismissed || "$@"`, "wfconform-janitor"}, command...)...)
	detach(janitor)
	lifeline, err := janitor.StdinPipe()
	if err != nil || janitor.Start() != nil {
		return func() {}
	}
	return sync.OnceFunc(func() {
		_, _ = lifeline.Write([]byte("\n"))
		_ = janitor.Wait() // It has nothing left to do.
	})
}
