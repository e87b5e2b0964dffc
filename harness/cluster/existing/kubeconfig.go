package existing

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"
)

const inClusterContext = "in-cluster"

// resolve returns a kubeconfig that holds only the chosen context, with its
// namespace set and its certificates inlined.
func resolve(options Options) (*api.Config, error) {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath = options.Kubeconfig
	rules.MigrationRules = nil // Migration writes to the user's home.
	rules.WarnIfAllMissing = false
	config, err := rules.Load()
	if err != nil {
		return nil, fmt.Errorf("read the kubeconfig: %w", err)
	}
	source := strings.Join(rules.GetLoadingPrecedence(), ", ")
	if api.IsConfigEmpty(config) {
		if config, err = podServiceAccount(rules); err != nil {
			return nil, fmt.Errorf("no cluster is configured in %s: name a kubeconfig with --kubeconfig or $KUBECONFIG", source)
		}
	}
	if err := choose(config, options); err != nil {
		return nil, fmt.Errorf("%s: %w", source, err)
	}
	if err := api.MinifyConfig(config); err != nil {
		return nil, fmt.Errorf("%s: context %q: %w", source, config.CurrentContext, err)
	}
	if err := api.FlattenConfig(config); err != nil {
		return nil, fmt.Errorf("%s: context %q: %w", source, config.CurrentContext, err)
	}
	return config, nil
}

// choose makes the options' context and namespace the current ones.
func choose(config *api.Config, options Options) error {
	config.CurrentContext = cmp.Or(options.Context, config.CurrentContext)
	known := cmp.Or(strings.Join(slices.Sorted(maps.Keys(config.Contexts)), ", "), "none")
	if config.CurrentContext == "" {
		return fmt.Errorf("no current context: choose one with --context (known: %s)", known)
	}
	chosen, found := config.Contexts[config.CurrentContext]
	if !found {
		return fmt.Errorf("no context %q (known: %s)", config.CurrentContext, known)
	}
	if chosen.Cluster == "" {
		return fmt.Errorf("context %q names no cluster", config.CurrentContext)
	}
	chosen.Namespace = cmp.Or(options.Namespace, chosen.Namespace, "default")
	if problems := validation.IsDNS1123Label(chosen.Namespace); len(problems) > 0 {
		return fmt.Errorf("%q is not a namespace name: %s", chosen.Namespace, strings.Join(problems, "; "))
	}
	return nil
}

// podServiceAccount describes the connection of the pod that this process runs in.
func podServiceAccount(rules clientcmd.ClientConfigLoader) (*api.Config, error) {
	pod, err := rest.InClusterConfig()
	if err != nil {
		return nil, err
	}
	namespace, _, err := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, &clientcmd.ConfigOverrides{}).Namespace()
	if err != nil {
		return nil, err
	}
	config := api.NewConfig()
	config.CurrentContext = inClusterContext
	config.Clusters[inClusterContext] = &api.Cluster{Server: pod.Host, CertificateAuthority: pod.CAFile}
	// The token stays in its file, where the kubelet renews it.
	config.AuthInfos[inClusterContext] = &api.AuthInfo{TokenFile: pod.BearerTokenFile}
	config.Contexts[inClusterContext] = &api.Context{Cluster: inClusterContext, AuthInfo: inClusterContext, Namespace: namespace}
	return config, nil
}

// writePrivate saves config in a new file that only this user can read.
func writePrivate(config *api.Config) (string, error) {
	file, err := os.CreateTemp("", "wfconform-kubeconfig-")
	if err != nil {
		return "", err
	}
	if err := errors.Join(file.Close(), clientcmd.WriteToFile(*config, file.Name())); err != nil {
		return "", errors.Join(err, os.Remove(file.Name()))
	}
	return file.Name(), nil
}
