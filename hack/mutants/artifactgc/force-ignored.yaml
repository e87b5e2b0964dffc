fault: forceFinalizerRemoval has no effect.
rule: ARTIFACTGC-07
scenarios: [artifact-gc/forced-after-failed-deletion]
edits:
  - in: engine/internal/core/artifactgc
    replace: c.failure != "" && !c.Policy.ForceFinalizerRemoval
    with: c.failure != ""
