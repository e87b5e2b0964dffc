fault: The finalizer goes when the workflow ends, although artifacts wait for its deletion.
rule: ARTIFACTGC-03
scenarios: [artifact-gc/on-deletion-by-ttl]
edits:
  - in: engine/internal/core/artifactgc
    replace: if c.busy || later ||
    with: if c.busy ||
