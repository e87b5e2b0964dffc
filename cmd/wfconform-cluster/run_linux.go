package main

import (
	"context"

	"github.com/wfconform/wfconform/internal/embedded/controlplane"
)

func run() error { return controlplane.Run(context.Background()) }
