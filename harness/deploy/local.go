package deploy

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"time"

	"github.com/wfconform/wfconform/harness/cluster/embedded"
	"github.com/wfconform/wfconform/harness/target"
	"github.com/wfconform/wfconform/internal/child"
)

// local is a controller that runs as a child process.
type local struct {
	command target.Command
	// sandbox, if set, runs it where it reaches only server.
	sandbox, server string
	log             *Log

	process *exec.Cmd
	exited  chan struct{}
}

func (l *local) Start(context.Context) (<-chan error, error) {
	process := exec.Command(l.command.Args[0], l.command.Args[1:]...)
	if l.sandbox != "" {
		var err error
		if process, err = embedded.Isolated(l.sandbox, l.server, l.command.Args); err != nil {
			return nil, err
		}
	}
	process.Env = append(os.Environ(), l.command.Env...)
	process.Stdout, process.Stderr, process.WaitDelay = l.log, l.log, time.Second
	ended, err := child.Start(process)
	if err != nil {
		return nil, fmt.Errorf("start the controller: %w", err)
	}
	died, exited := make(chan error, 1), make(chan struct{})
	l.process, l.exited = process, exited
	go func() {
		<-ended
		died <- fmt.Errorf("the controller ended with %s", process.ProcessState)
		close(exited)
	}()
	return died, nil
}

func (l *local) Stop() {
	if l.process != nil {
		child.Kill(l.process)
		<-l.exited
	}
}
