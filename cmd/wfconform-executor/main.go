//go:build linux

// Command wfconform-executor runs inside the reference engine's pods. It is not for use by hand.
package main

import (
	"os"

	"github.com/wfconform/wfconform/engine/executor"
)

func main() { os.Exit(executor.Main()) }
