fault: With forceFinalizerRemoval, the first collection drops the finalizer.
rule: ARTIFACTGC-07
scenarios: [artifact-gc/forced-with-both-strategies]
edits:
  - in: engine/internal/core/artifactgc
    replace: if c.busy || later ||
    with: if c.busy || later && (len(due) == 0 || !c.Policy.ForceFinalizerRemoval) ||
