// Package sandbox is the program wfconform-sandbox, which puts processes into Linux namespaces.
package sandbox

import (
	"errors"

	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/container"
	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/isolate"
	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/keeper"
	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/preflight"
	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/wire"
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
	case wire.CommandKeep:
		return 0, keeper.Run()
	case wire.CommandIsolate:
		return isolate.Outside(args)
	case isolate.CommandInside:
		return isolate.Inside(args)
	case wire.CommandCheck:
		return 0, preflight.Check()
	case preflight.CommandHost:
		return 0, preflight.Host()
	case preflight.CommandNoop:
		return 0, nil
	}
	return 0, errors.New("wfconform-sandbox is started by wfconform, not by hand: try `wfconform run`")
}
