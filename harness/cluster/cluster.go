// Package cluster says what the harness needs from a Kubernetes cluster. Its
// subpackages provide one.
package cluster

import (
	"context"

	"k8s.io/client-go/rest"

	"github.com/wfconform/wfconform/harness/programs"
)

// Cluster is a running Kubernetes cluster.
type Cluster interface {
	// Kubeconfig is the path of a private file whose current context reaches the cluster.
	Kubeconfig() string
	// RESTConfig returns a fresh copy of the same connection.
	RESTConfig() *rest.Config
	// Lost delivers the cause if the cluster dies before Close. It may be nil.
	Lost() <-chan error
	// Close removes whatever was made for the cluster. It may be called twice.
	Close(ctx context.Context) error
}

// OnOurClock marks a Cluster that runs on this machine's kernel, so that its clock need not be measured.
type OnOurClock interface{ OnOurClock() }

// Image is a container image made of local files, or one in the cache.
type Image = programs.Image
