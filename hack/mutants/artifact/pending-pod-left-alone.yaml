fault: The pod of a terminated step is left to itself if it has not started.
rule: ARTIFACT-31
scenarios: [artifacts/terminated-during-download]
edits:
  - in: engine/internal/core
    replace: 'case pod.Status.Phase != corev1.PodRunning: s.delete(pod)'
    with: 'case pod.Status.Phase != corev1.PodRunning:'
