// Command wfconform-engine is the reference engine: its controller, and the actions that a user can take.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/wfconform/wfconform/engine"
	"github.com/wfconform/wfconform/reports/terminal"
)

func main() {
	debug.SetGCPercent(300) // Its heap is a few MiB, so at the default it would collect all the time.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := engine.Run(ctx, os.Args[1:])
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "wfconform-engine:", terminal.Inert(err.Error()))
		os.Exit(1)
	}
}
