fault: The workflow's podSpecPatch is applied after the template's.
rule: TEMPLATE-08
edits:
  - in: engine/internal/pods
    replace: |
      []string{workflowPatch, t.PodSpecPatch}
    with: |
      []string{t.PodSpecPatch, workflowPatch}
