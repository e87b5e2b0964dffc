fault: The exit hook of a Skipped or Omitted step runs.
rule: HOOK-13
edits:
  - in: engine/internal/core
    replace: |
      !s.node.Outcome().Completed() || s.isRoot && !settled
    with: |
      !finished(s.node) || s.isRoot && !settled
