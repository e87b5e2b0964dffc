fault: A Pod node is Running as soon as its pod has a host, while its init containers still run.
rule: NODE-11
scenarios: [nodes/single-pod]
edits:
  - in: engine/internal/pods
    replace: |
      case pod.Status.Phase == corev1.PodRunning, pod.Status.Phase == corev1.PodUnknown:
    with: |
      case pod.Spec.NodeName != "":
