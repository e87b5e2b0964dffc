//go:build linux

package node

import (
	"net/netip"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/container"
)

// joinNetwork gives a Deployment's pod a network of its own: a server listens on fixed ports of every interface, which
// would be the machine's. The pod reaches the API server, and a stand-in for that on loopback if its variables name one.
func (w *worker) joinNetwork() (err error) {
	if owner := metav1.GetControllerOf(w.pod); w.network != nil || owner == nil || owner.Kind != "ReplicaSet" {
		return nil
	}
	reachable := []string{w.node.options.APIServer.String()}
	for _, c := range w.pod.Spec.Containers {
		address, err := netip.ParseAddrPort(variable(c, "KUBERNETES_SERVICE_HOST") + ":" + variable(c, "KUBERNETES_SERVICE_PORT"))
		if err == nil && address.Addr().IsLoopback() && !slices.Contains(reachable, address.String()) {
			reachable = append(reachable, address.String())
		}
	}
	w.network, err = container.NewNetwork(reachable)
	return err
}

func variable(c corev1.Container, name string) (value string) {
	for _, v := range c.Env {
		if v.Name == name {
			value = v.Value
		}
	}
	return value
}
