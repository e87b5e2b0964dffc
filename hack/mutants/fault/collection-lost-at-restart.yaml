fault: Pods that were waiting for collection at a restart are forgotten.
rule: FAULT-02
scenarios:
  - faults/down-across-pod-gc
embedded: true
edits:
  - in: engine/internal/core
    replace: 'const backoffPrefix = "Backoff for "'
    with: |
      const backoffPrefix = "Backoff for "
      var booted = time.Now()
  - in: engine/internal/core
    replace: 'if since.IsZero() || !c.selector'
    with: 'if since.Time.Before(booted) || !c.selector'
