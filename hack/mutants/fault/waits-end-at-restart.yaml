fault: A backoff or a TTL that began before a restart counts as over.
rule: FAULT-02
scenarios:
  - faults/restart-during-backoff
  - faults/restart-before-ttl
embedded: true
edits:
  - in: engine/internal/core
    replace: 'const backoffPrefix = "Backoff for "'
    with: |
      const backoffPrefix = "Backoff for "
      var booted = time.Now()
  - in: engine/internal/core
    replace: 'if wait <= 0 || p.reached(until) {'
    with: 'if wait <= 0 || last.FinishedAt.Time.Before(booted) || p.reached(until) {'
  - in: engine/internal/core
    replace: 'ok && p.reached(p.expiry(ttl))'
    with: 'ok && (p.wf.Status.FinishedAt.Time.Before(booted) || p.reached(p.expiry(ttl)))'
