fault: The exit hook of a Skipped or Omitted step runs.
rule: HOOK-13
edits:
  - in: engine/internal/core/hooks
    replace: |
      !s.node.Outcome().Completed() || s.isRoot && !settled
    with: |
      !s.node.Finished() || s.isRoot && !settled
