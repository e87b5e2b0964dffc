fault: "`apply` forgets what it set before, so it removes nothing."
rule: RESOURCE-04
scenarios: [resources/apply-twice]
edits:
  - in: engine/internal/task/resource
    replace: "last := []byte(current.GetAnnotations()[corev1.LastAppliedConfigAnnotation])"
    with: var last []byte
