//go:build linux

package node

import (
	corev1 "k8s.io/api/core/v1"
)

// tell records an event about one of the pod's containers.
func (w *worker) tell(c *podContainer, eventType, reason, message string) {
	list := "initContainers"
	if c.role == roleMain {
		list = "containers"
	}
	w.node.options.Events.Event(&corev1.ObjectReference{
		APIVersion: "v1", Kind: "Pod", Namespace: w.pod.Namespace, Name: w.pod.Name, UID: w.pod.UID, FieldPath: "spec." + list + "{" + c.spec.Name + "}",
	}, eventType, reason, message)
}

// tellOfStop names the containers that still run when the pod begins to stop.
func (w *worker) tellOfStop() {
	for _, c := range w.containers {
		if c.running() && !w.stopping() {
			w.tell(c, corev1.EventTypeNormal, "Killing", "Stopping container "+c.spec.Name)
		}
	}
}
