// Package command is the command line of wfconform-engine.
package command

import (
	"fmt"

	"github.com/spf13/cobra"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

// connection holds the flags that say which cluster to use.
type connection struct {
	kubeconfig, namespace string
}

// load returns the cluster's configuration, and the namespace of its context or of the pod that this runs in.
func (c *connection) load() (*rest.Config, string, error) {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath = c.kubeconfig
	loader := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, &clientcmd.ConfigOverrides{})
	config, err := loader.ClientConfig()
	if err != nil {
		return nil, "", fmt.Errorf("finding the cluster (set --kubeconfig or $KUBECONFIG): %w", err)
	}
	namespace, _, err := loader.Namespace()
	if err != nil {
		return nil, "", fmt.Errorf("finding the namespace: %w", err)
	}
	return config, namespace, nil
}

// New returns the root command, which does not print its error.
func New() *cobra.Command {
	root := &cobra.Command{
		Use: "wfconform-engine", Short: "The reference workflow engine of wfconform",
		SilenceUsage: true, SilenceErrors: true, CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
	}
	var c connection
	root.PersistentFlags().StringVar(&c.kubeconfig, "kubeconfig", "", "kubeconfig file (default: $KUBECONFIG, ~/.kube/config, then in-cluster)")
	root.PersistentFlags().StringVarP(&c.namespace, "namespace", "n", "", "namespace (default: all for the controller, else the context's)")
	root.AddCommand(newControllerCommand(&c), newTaskCommand())
	root.AddCommand(newActionCommands(&c)...)
	root.AddCommand(newArtifactCommands()...)
	return root
}
