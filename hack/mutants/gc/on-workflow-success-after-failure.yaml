fault: OnWorkflowSuccess also deletes the pods of a workflow that failed.
rule: GC-03
edits:
  - in: engine/internal/core/cleanup
    replace: c.strategy == api.OnWorkflowSuccess && status.Phase == api.Succeeded
    with: c.strategy == api.OnWorkflowSuccess
