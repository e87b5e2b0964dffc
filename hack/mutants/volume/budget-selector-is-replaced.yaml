fault: The budget always selects the workflow's pods.
rule: VOLUME-11
scenarios: [volumes/budget-keeps-own-selector]
edits:
  - in: engine/internal/core/volumes
    replace: |-
      if spec.Selector == nil {
    with: |-
      if spec.Selector == nil || k.Workflow.Name != "" {
