fault: When a create has no clear answer, the pod is deleted and made again.
rule: FAULT-04
scenarios:
  - faults/create-times-out
  - faults/create-loses-connection
embedded: true
edits:
  - in: engine/internal/controller
    replace: 'if apierrors.IsAlreadyExists(err) {'
    with: |
      if err != nil {
        _ = pods.Delete(ctx, pod.Name, *metav1.NewDeleteOptions(0))
      }
      if apierrors.IsAlreadyExists(err) {
