fault: Every wait starts again at a restart.
rule: FAULT-02
scenarios:
  - faults/down-across-backoff
  - faults/down-across-deadline
  - faults/down-across-ttl
  - faults/restart-during-timed-suspend
embedded: true
edits:
  - in: engine/internal/core
    replace: 'const backoffPrefix = "Backoff for "'
    with: |
      const backoffPrefix = "Backoff for "
      var booted = time.Now()
      func sinceBoot(t time.Time) time.Time { return t.Add(max(booted.Sub(t), 0)) }
  - in: engine/internal/core
    replace: 'until := last.FinishedAt.Add(wait)'
    with: 'until := sinceBoot(last.FinishedAt.Time).Add(wait)'
  - in: engine/internal/core
    replace: 'return p.wf.Status.FinishedAt.Add(ttl + time.Second)'
    with: 'return sinceBoot(p.wf.Status.FinishedAt.Time).Add(ttl + time.Second)'
  - in: engine/internal/core
    replace: 'return p.wf.Status.StartedAt.Add(time.Duration(min('
    with: 'return sinceBoot(p.wf.Status.StartedAt.Time).Add(time.Duration(min('
  - in: engine/internal/core
    replace: '!p.reached(node.StartedAt.Add(wait))'
    with: '!p.reached(sinceBoot(node.StartedAt.Time).Add(wait))'
