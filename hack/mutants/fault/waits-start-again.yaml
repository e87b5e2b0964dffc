fault: Every wait starts again at a restart.
rule: FAULT-02
scenarios:
  - faults/down-across-backoff
  - faults/down-across-deadline
  - faults/down-across-ttl
  - faults/restart-during-timed-suspend
embedded: true
edits:
  - in: engine/internal/core/deadlines
    replace: const TimeoutMessage = "timeout"
    with: |
      var booted = time.Now()
      func sinceBoot(t time.Time) time.Time { return t.Add(max(booted.Sub(t), 0)) }
      const TimeoutMessage = "timeout"
  - in: engine/internal/core/deadlines
    replace: return w.StartedAt.Add(
    with: return sinceBoot(w.StartedAt).Add(
  - in: engine/internal/core/retry
    replace: const backoffPrefix = "Backoff for "
    with: |
      var booted = time.Now()
      func sinceBoot(t time.Time) time.Time { return t.Add(max(booted.Sub(t), 0)) }
      const backoffPrefix = "Backoff for "
  - in: engine/internal/core/retry
    replace: until := last.FinishedAt.Add(wait)
    with: until := sinceBoot(last.FinishedAt.Time).Add(wait)
  - in: engine/internal/core/cleanup
    replace: const defaultPodGCDelay = 5 * time.Second
    with: |
      var booted = time.Now()
      func sinceBoot(t time.Time) time.Time { return t.Add(max(booted.Sub(t), 0)) }
      const defaultPodGCDelay = 5 * time.Second
  - in: engine/internal/core/cleanup
    replace: wf.Status.FinishedAt.Add(ttl + time.Second)
    with: sinceBoot(wf.Status.FinishedAt.Time).Add(ttl + time.Second)
  - in: engine/internal/core
    replace: const maxPodRestarts = 3
    with: |
      var booted = time.Now()
      func sinceBoot(t time.Time) time.Time { return t.Add(max(booted.Sub(t), 0)) }
      const maxPodRestarts = 3
  - in: engine/internal/core
    replace: Reached(node.StartedAt.Add(wait))
    with: Reached(sinceBoot(node.StartedAt.Time).Add(wait))
