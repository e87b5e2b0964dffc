fault: A controller that starts passes over what has completed, so it misses a deletion from before.
rule: ARTIFACTGC-11
scenarios: [artifact-gc/deleted-while-engine-is-down]
embedded: true
edits:
  - in: engine/internal/controller
    replace: 'AddFunc: enqueue,'
    with: |
      AddFunc: func(object any) {
        pod, isPod := object.(*corev1.Pod)
        if object.(metav1.Object).GetLabels()[api.LabelCompleted] != "true" && (!isPod || pod.Status.Phase != corev1.PodSucceeded) {
          enqueue(object)
        }
      },
