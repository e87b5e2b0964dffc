fault: The finalizer is dropped only after something has been deleted.
rule: ARTIFACTGC-08
scenarios: [artifact-gc/nothing-was-saved, artifact-gc/forced-with-nothing-saved]
edits:
  - in: engine/internal/core/artifactgc
    replace: if c.busy || later ||
    with: if len(due) == 0 || c.busy || later ||
