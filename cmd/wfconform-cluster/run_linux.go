package main

import (
	"context"

	"github.com/wfconform/wfconform/harness/cluster/embedded/controlplane"
)

func run() error { return controlplane.Run(context.Background()) }
