// Package sandbox is the program wfconform-sandbox. It checks the machine, supervises the cluster's
// program, isolates a controller's network and starts containers. Every container starts it, so it
// imports nothing of Kubernetes.
package sandbox

import (
	"errors"

	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/container"
	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/wire"
)

// The subcommands with which this program starts itself.
const (
	commandInside = "isolate-inside"
	commandHost   = "check-host"
	commandNoop   = "check-noop"
)

// Run does what the arguments say, and returns the exit status.
func Run(args []string) (int, error) {
	var command string
	if len(args) > 0 {
		command, args = args[0], args[1:]
	}
	switch command {
	case container.CommandSpawn:
		return container.Spawn(args), nil
	case container.CommandInit:
		return container.Init(), nil
	case container.CommandEnter:
		return container.Enter(), nil
	case wire.CommandSupervise:
		return 0, supervise()
	case wire.CommandIsolate:
		return isolate(args)
	case commandInside:
		return isolateInside(args)
	case wire.CommandCheck:
		return 0, check()
	case commandHost:
		return 0, checkAsHost()
	case commandNoop:
		return 0, nil
	}
	return 0, errors.New("wfconform-sandbox is started by wfconform, not by hand: try `wfconform run`")
}
