fault: maxDuration also kills the first attempt.
rule: DEADLINE-02
edits:
  - in: engine/internal/core/retry
    replace: last := &api.Node{}
    with: |
      last := &api.Node{}
      c.Cutoff, _ = maxDurationEnd(r.Strategy.Backoff, node)
