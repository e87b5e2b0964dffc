fault: A collecting pod that the API server refuses is given up on, and the finalizer with it.
rule: ARTIFACTGC-11
scenarios: [artifact-gc/collection-waits-for-quota]
embedded: true
edits:
  - in: engine/internal/core/artifactgc
    replace: "case pod == nil && refusal.Permanent:"
    with: "case pod == nil && refusal.Message != \"\" && !refusal.Permanent:\ncase pod == nil && refusal.Permanent:"
