// Command withkind runs a command beside a new kind cluster, and deletes the cluster afterwards.
//
//	withkind [-node-image IMAGE] [-variable NAME] COMMAND...
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"syscall"

	"github.com/wfconform/wfconform/harness/cluster/kind"
)

func main() {
	image := flag.String("node-image", "", "the node image (default: the one that kind pins)")
	variable := flag.String("variable", "KUBECONFIG", "the environment variable that gives the command the kubeconfig's path")
	flag.Parse()
	if err := run(*image, *variable, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "withkind:", err)
		os.Exit(1)
	}
}

func run(image, variable string, words []string) error {
	if len(words) == 0 {
		return errors.New("name a command to run")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	cluster, err := kind.Start(ctx, kind.Options{NodeImage: image, Preload: []string{"busybox"}, Log: os.Stderr})
	if err != nil {
		return err
	}
	command := exec.CommandContext(ctx, words[0], words[1:]...)
	command.Env = append(os.Environ(), variable+"="+cluster.Kubeconfig())
	command.Stdin, command.Stdout, command.Stderr = os.Stdin, os.Stdout, os.Stderr
	return errors.Join(command.Run(), cluster.Close(ctx))
}
