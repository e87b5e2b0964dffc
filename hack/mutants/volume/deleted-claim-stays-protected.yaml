fault: A deleted claim is left to wait for the pods that used it, so its name stays taken.
rule: VOLUME-05
scenarios: [volumes/retry-replaces-deleted-claim]
edits:
  - in: engine/internal/core/volumes
    replace: |-
      if !k.owns(claim) || !slices.Contains(claim.GetFinalizers(), protection) {
    with: |-
      if claim != nil {
