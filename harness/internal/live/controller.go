package live

import (
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// ControllerPods finds the running pods of an installed controller, or says why it cannot.
// It takes none rather than those of what may be another installation.
func (n *Namespace) ControllerPods(ctx context.Context) (pods []corev1.Pod, unseen string) {
	const prefix = "the controller's image, as "
	wanted := n.target.ControllerPods
	if wanted.Selector == "" {
		return nil, prefix + "the target has no `controllerPods.selector`"
	}
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	namespaces := []string{n.namespace, metav1.NamespaceAll}
	if wanted.Namespace != "" {
		namespaces = []string{wanted.Namespace}
	}
	for _, namespace := range namespaces {
		list, err := n.clients.CoreV1().Pods(namespace).List(ctx, metav1.ListOptions{LabelSelector: wanted.Selector, FieldSelector: "status.phase=Running"})
		switch {
		case apierrors.IsForbidden(err):
			return nil, prefix + "the run may not list its pods: allow that in the target's `controllerPods.namespace`"
		case err != nil:
			return nil, prefix + "the cluster did not list its pods"
		case slices.ContainsFunc(list.Items, func(pod corev1.Pod) bool { return pod.Namespace != list.Items[0].Namespace }):
			return nil, prefix + "several namespaces have such pods: give the target a `controllerPods.namespace`"
		case len(list.Items) > 0:
			return list.Items, ""
		}
	}
	return nil, prefix + "no running pod fits the target's `controllerPods`"
}
