fault: No podGC strategy is read as OnWorkflowCompletion.
rule: GC-01
scenarios: [gc/pods-are-kept-by-default]
edits:
  - in: engine/internal/core/cleanup
    replace: case c.strategy == api.OnWorkflowCompletion,
    with: case c.strategy == "", c.strategy == api.OnWorkflowCompletion,
