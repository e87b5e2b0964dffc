// Package embedded starts a Kubernetes cluster as a child process: a real etcd
// and API server, and one node that runs containers in Linux namespaces. It
// needs no container engine, no root and no download.
package embedded

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"os/exec"

	"github.com/wfconform/wfconform/harness/cluster"
)

// Options says how to start a cluster.
type Options struct {
	// Program is the path of wfconform-cluster.
	Program string
	// Sandbox is the path of wfconform-sandbox.
	Sandbox string
	// Images are the images that the node has besides busybox.
	Images []cluster.Image
	// ShellImages are further names for busybox, such as a mirror's.
	ShellImages []string
	// Log receives the cluster's own log. Default: discarded.
	Log io.Writer
}

// Check reports whether this machine can host the cluster. The error carries the remedy.
func Check(ctx context.Context, sandbox string) error {
	return check(ctx, sandbox)
}

// Start starts a cluster and waits until it can run pods. ctx bounds start-up
// only. If this process dies, the cluster ends and removes what it made.
func Start(ctx context.Context, options Options) (cluster.Cluster, error) {
	if err := check(ctx, options.Sandbox); err != nil {
		return nil, err
	}
	return start(ctx, options)
}

// Isolated prepares a command to run in a network namespace that reaches only
// serverURL, which must be on loopback. The caller sets its environment and
// streams, and starts it. Signals are passed on, and death by one shows as exit
// status 128 plus its number. The command and all that it starts die with this process.
func Isolated(sandbox, serverURL string, command []string) (*exec.Cmd, error) {
	if len(command) == 0 {
		return nil, errors.New("no command to isolate")
	}
	address, err := loopbackAddress(serverURL)
	if err != nil {
		return nil, err
	}
	return isolated(sandbox, address, command)
}

func loopbackAddress(serverURL string) (string, error) {
	server, err := url.Parse(serverURL)
	if err != nil {
		return "", fmt.Errorf("parse the cluster's address: %w", err)
	}
	host, port := server.Hostname(), server.Port()
	if host == "localhost" {
		host = "127.0.0.1"
	}
	if !net.ParseIP(host).IsLoopback() {
		return "", fmt.Errorf("an isolated command can reach only a cluster on loopback, and this one is at %q", serverURL)
	}
	if port == "" {
		port = server.Scheme // The name of a service stands for its port.
	}
	return net.JoinHostPort(host, port), nil
}
