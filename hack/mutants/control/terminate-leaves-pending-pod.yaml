fault: Only running pods are ended, so one that has not started may still run after a terminate.
rule: CONTROL-05
scenarios: [control/terminate-pending-pod]
edits:
  - in: engine/internal/core
    replace: |
      case pod.Status.Phase != corev1.PodRunning: s.delete(pod)
    with: |
      case pod.Status.Phase != corev1.PodRunning:
