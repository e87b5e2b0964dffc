// Package embedded starts a Kubernetes cluster as a child process: a real etcd
// and API server, and one node that runs containers in Linux namespaces. It
// needs no container engine, no root and no download.
package embedded

import (
	"io"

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
