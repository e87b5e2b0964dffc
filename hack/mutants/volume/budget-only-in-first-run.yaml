fault: A workflow that is retried by hand gets no budget.
rule: VOLUME-12
scenarios: [volumes/budget-after-manual-retry]
edits:
  - in: engine/internal/core/volumes
    replace: |-
      if written == nil {
    with: |-
      if written == nil || k.Workflow.Annotations[api.AnnotationRun] != "" {
