fault: A workflow that had to wait for its lock gets no budget.
rule: VOLUME-12
scenarios: [volumes/budget-after-waiting-for-lock]
edits:
  - in: engine/internal/core
    replace: |-
      p.Log.Add(decision.Budget, nil,
    with: |-
      metav1.SetMetaDataAnnotation(&p.wf.ObjectMeta, "before", string(p.wf.Status.Phase)); p.Log.Add(decision.Budget, nil,
  - in: engine/internal/core/volumes
    replace: |-
      if written == nil {
    with: |-
      if written == nil || k.Workflow.Annotations["before"] == "Pending" {
