//go:build linux

// Command pause holds a pod's namespaces open and reaps the processes orphaned in them.
package main

import (
	"os"
	"os/signal"
	"syscall"
)

func main() {
	stop := make(chan os.Signal, 1)
	signal.Notify(stop, syscall.SIGINT, syscall.SIGTERM)
	// Linux itself reaps the children of a process that ignores SIGCHLD.
	signal.Ignore(syscall.SIGCHLD)
	<-stop
}
