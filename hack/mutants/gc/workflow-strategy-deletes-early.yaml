fault: OnWorkflowCompletion deletes each pod when it ends, while the workflow still runs.
rule: GC-03
edits:
  - in: engine/internal/core/cleanup
    replace: return c.strategy == api.OnPodCompletion ||
    with: return c.strategy == api.OnPodCompletion || c.strategy == api.OnWorkflowCompletion ||
