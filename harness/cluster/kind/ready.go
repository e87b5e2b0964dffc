package kind

import (
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"sigs.k8s.io/kind/pkg/cluster/nodes"
)

const readyTimeout = 5 * time.Minute

// awaitReady waits until a pod could start and reach the API server. kind's own
// wait covers only the first node, and reports no error when it times out.
func (c *Cluster) awaitReady(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, readyTimeout)
	defer cancel()
	for _, check := range []func(context.Context) error{
		func(ctx context.Context) error { return nodesReady(ctx, c.client, c.nodes) },
		func(ctx context.Context) error { return namespaceReady(ctx, c.client) },
		func(ctx context.Context) error { return addonsReady(ctx, c.client) },
		c.serviceUsable,
	} {
		if err := retry(ctx, check); err != nil {
			return fmt.Errorf("not ready after %s: %w", readyTimeout, err)
		}
	}
	return nil
}

func nodesReady(ctx context.Context, client kubernetes.Interface, containers []nodes.Node) error {
	for _, container := range containers {
		name := container.String()
		node, err := client.CoreV1().Nodes().Get(ctx, name, metav1.GetOptions{})
		if err != nil {
			return err
		}
		at := slices.IndexFunc(node.Status.Conditions, func(c corev1.NodeCondition) bool { return c.Type == corev1.NodeReady })
		if at < 0 {
			return fmt.Errorf("node %s has not reported its state", name)
		}
		if ready := node.Status.Conditions[at]; ready.Status != corev1.ConditionTrue {
			return fmt.Errorf("node %s is not ready: %s", name, ready.Message)
		}
		for _, taint := range node.Spec.Taints {
			if taint.Key == corev1.TaintNodeNotReady || taint.Key == corev1.TaintNodeUnreachable {
				return fmt.Errorf("node %s still has the taint %s", name, taint.Key)
			}
		}
	}
	return nil
}

// namespaceReady checks for what every pod's token volume needs.
func namespaceReady(ctx context.Context, client kubernetes.Interface) error {
	_, account := client.CoreV1().ServiceAccounts(metav1.NamespaceDefault).Get(ctx, "default", metav1.GetOptions{})
	_, authority := client.CoreV1().ConfigMaps(metav1.NamespaceDefault).Get(ctx, "kube-root-ca.crt", metav1.GetOptions{})
	return errors.Join(account, authority)
}

// addonsReady checks kube-proxy and CoreDNS, where the cluster has them.
func addonsReady(ctx context.Context, client kubernetes.Interface) error {
	proxy, err := client.AppsV1().DaemonSets(metav1.NamespaceSystem).Get(ctx, "kube-proxy", metav1.GetOptions{})
	if err != nil && !apierrors.IsNotFound(err) {
		return err
	}
	if err == nil && proxy.Status.NumberReady < max(1, proxy.Status.DesiredNumberScheduled) {
		return errors.New("kube-proxy is not ready on every node")
	}
	dns, err := client.AppsV1().Deployments(metav1.NamespaceSystem).Get(ctx, "coredns", metav1.GetOptions{})
	if err != nil && !apierrors.IsNotFound(err) {
		return err
	}
	if err == nil && dns.Status.ReadyReplicas == 0 {
		return errors.New("no CoreDNS pod is ready")
	}
	return nil
}

// serviceUsable calls the kubernetes Service from each node, as kube-proxy is ready before its rules are.
func (c *Cluster) serviceUsable(ctx context.Context) error {
	service, err := c.client.CoreV1().Services(metav1.NamespaceDefault).Get(ctx, "kubernetes", metav1.GetOptions{})
	if err != nil {
		return err
	}
	url := "https://" + net.JoinHostPort(service.Spec.ClusterIP, "443") + "/livez"
	for _, node := range c.nodes {
		curl := strings.Fields("curl --silent --show-error --max-time 3 --noproxy * --cacert /etc/kubernetes/pki/ca.crt")
		if _, err := c.engine.run(ctx, slices.Concat([]string{"exec", node.String()}, curl, []string{url})...); err != nil {
			return fmt.Errorf("the kubernetes Service does not answer on node %s: %w", node, err)
		}
	}
	return nil
}
