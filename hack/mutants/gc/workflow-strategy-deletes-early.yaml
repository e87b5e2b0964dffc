fault: OnWorkflowCompletion deletes each pod when it ends, while the workflow still runs.
rule: GC-03
edits:
  - in: engine/internal/core/cleanup
    replace: case c.strategy == api.OnPodCompletion,
    with: case c.strategy == api.OnPodCompletion, c.strategy == api.OnWorkflowCompletion,
