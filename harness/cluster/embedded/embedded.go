// Package embedded starts a Kubernetes cluster as a child process: a real etcd
// and API server, and one node that runs containers in Linux namespaces. It
// needs no container engine, no root and no download.
package embedded

import (
	"context"
	"errors"
	"io"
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

var errNotReady = errors.New("the embedded cluster is not in this build")

// Check reports whether this machine can host the cluster. The error carries the remedy.
func Check(context.Context, string) error { return errNotReady }

// Start starts a cluster and waits until it can run pods. ctx bounds start-up only.
func Start(context.Context, Options) (cluster.Cluster, error) { return nil, errNotReady }

// Isolated prepares a command to run in a network namespace that reaches only serverURL.
func Isolated(sandbox, serverURL string, command []string) (*exec.Cmd, error) {
	return nil, errNotReady
}
