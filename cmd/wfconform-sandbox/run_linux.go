package main

import (
	"errors"

	"github.com/wfconform/wfconform/internal/embedded/container"
	"github.com/wfconform/wfconform/internal/embedded/isolate"
	"github.com/wfconform/wfconform/internal/embedded/keeper"
	"github.com/wfconform/wfconform/internal/embedded/preflight"
	"github.com/wfconform/wfconform/internal/embedded/wire"
)

func run(args []string) (int, error) {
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
