fault: The daemons of a nested template run on until the workflow ends.
rule: STEPS-18
edits:
  - in: engine/internal/core/tree
    replace: owner != nil && !IsInside(daemon, owner)
    with: owner != nil && owner.BoundaryID != ""
