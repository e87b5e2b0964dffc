fault: The WorkflowTemplate's entrypoint and arguments override the workflow's own.
rule: TEMPLATE-01
edits:
  - in: engine/internal/library
    replace: overlay(&referenced, &own)
    with: overlay(&own, &referenced)
