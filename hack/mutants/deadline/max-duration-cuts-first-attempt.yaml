fault: maxDuration also kills the first attempt.
rule: DEADLINE-02
edits:
  - in: engine/internal/core
    replace: last := &api.Node{}
    with: |
      last := &api.Node{}
      c.cutoff, _ = maxDurationEnd(strategy.Backoff, inv.node)
