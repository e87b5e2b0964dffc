fault: A backoff or a TTL that began before a restart counts as over.
rule: FAULT-02
scenarios:
  - faults/restart-during-backoff
  - faults/restart-before-ttl
embedded: true
edits:
  - in: engine/internal/core/retry
    replace: const backoffPrefix = "Backoff for "
    with: |
      var booted = time.Now()
      const backoffPrefix = "Backoff for "
  - in: engine/internal/core/retry
    replace: if wait <= 0 ||
    with: if wait <= 0 || last.FinishedAt.Time.Before(booted) ||
  - in: engine/internal/core
    replace: const maxPodRestarts = 3
    with: |
      var booted = time.Now()
      const maxPodRestarts = 3
  - in: engine/internal/core
    replace: p.clock.Reached(expiry)
    with: |
      (p.wf.Status.FinishedAt.Time.Before(booted) || p.clock.Reached(expiry))
