// Package existing connects to a cluster that someone else runs. It creates
// nothing there, and never edits the kubeconfig that it reads.
package existing

import (
	"context"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/discovery"
	_ "k8s.io/client-go/plugin/pkg/client/auth" // The login methods that kubectl knows.
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/wfconform/wfconform/harness/cluster"
	"github.com/wfconform/wfconform/harness/programs"
)

const answerTimeout = 30 * time.Second

// Options choose a cluster as kubectl's flags of the same names do.
type Options struct {
	// Kubeconfig is the file to read. Default: the files in $KUBECONFIG, else
	// ~/.kube/config, else the service account of the pod that this runs in.
	Kubeconfig string
	// Context names a context in it. Default: the current one.
	Context string
	// Namespace is where scenarios run. Default: the context's, else "default".
	Namespace string
}

// Cluster is a connection to an existing cluster.
type Cluster struct {
	kubeconfig string
	context    string
	namespace  string
	config     *rest.Config
	remove     func() error
}

var _ cluster.Cluster = (*Cluster)(nil)

// Connect resolves the options and checks that the server answers and accepts the credentials.
func Connect(ctx context.Context, options Options) (*Cluster, error) {
	resolved, err := resolve(options)
	if err != nil {
		return nil, err
	}
	name := resolved.CurrentContext
	config, err := clientcmd.NewDefaultClientConfig(*resolved, nil).ClientConfig()
	if err != nil {
		return nil, fmt.Errorf("context %q: %w", name, err)
	}
	if err := greet(ctx, config); err != nil {
		return nil, fmt.Errorf("context %q: %w", name, err)
	}
	path, err := writePrivate(resolved)
	if err != nil {
		return nil, fmt.Errorf("write a private kubeconfig: %w", err)
	}
	return &Cluster{kubeconfig: path, context: name, namespace: resolved.Contexts[name].Namespace, config: config, remove: programs.Janitor(path)}, nil
}

// greet asks for the server's version, which needs no rights.
func greet(ctx context.Context, config *rest.Config) error {
	client, err := discovery.NewDiscoveryClientForConfig(config)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, answerTimeout)
	defer cancel()
	err = client.RESTClient().Get().AbsPath("/version").Do(ctx).Error()
	switch {
	case err == nil, apierrors.IsForbidden(err): // A hardened server hides even its version.
		return nil
	case apierrors.IsUnauthorized(err):
		return fmt.Errorf("the server at %s rejects the credentials; log in again: %w", config.Host, err)
	default:
		return fmt.Errorf("cannot reach a Kubernetes API server at %s: %w", config.Host, err)
	}
}

// Context is the name of the kubeconfig context in use, or "in-cluster" for a pod's service account.
func (c *Cluster) Context() string { return c.context }

// Namespace is the namespace in use.
func (c *Cluster) Namespace() string { return c.namespace }

// Server is the API server's URL.
func (c *Cluster) Server() string { return c.config.Host }

// Kubeconfig is the path of a private file that holds only the context in use, with its namespace set.
func (c *Cluster) Kubeconfig() string { return c.kubeconfig }

// RESTConfig returns a fresh copy of the connection.
func (c *Cluster) RESTConfig() *rest.Config { return rest.CopyConfig(c.config) }

// Lost returns nil: only failing requests show that such a cluster is gone.
func (c *Cluster) Lost() <-chan error { return nil }

// Close deletes the private kubeconfig and nothing else.
func (c *Cluster) Close(context.Context) error {
	if err := c.remove(); err != nil {
		return fmt.Errorf("delete the private kubeconfig: %w", err)
	}
	return nil
}
