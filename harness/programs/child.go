package programs

import (
	"os/exec"
	"runtime"
)

// Start starts a command that does not outlive this process, and that Ctrl-C does not reach.
// The channel delivers the result of its Wait. If the command has a context, the end of that is a Kill.
func Start(command *exec.Cmd) (<-chan error, error) {
	bind(command)
	if command.Cancel != nil {
		command.Cancel = func() error {
			Kill(command)
			return nil
		}
	}
	started, ended := make(chan error), make(chan error, 1)
	go func() {
		// Linux signals a child when the thread that started it ends, so this one must last.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		err := command.Start()
		if started <- err; err == nil {
			ended <- command.Wait()
		}
	}()
	return ended, <-started
}

// Run is Start, then a wait for the end.
func Run(command *exec.Cmd) error {
	ended, err := Start(command)
	if err != nil {
		return err
	}
	return <-ended
}
