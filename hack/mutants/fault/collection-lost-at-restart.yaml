fault: Pods that were waiting for collection at a restart are forgotten.
rule: FAULT-02
scenarios:
  - faults/down-across-pod-gc
embedded: true
edits:
  - in: engine/internal/core/cleanup
    replace: const defaultPodGCDelay = 5 * time.Second
    with: |
      var booted = time.Now()
      const defaultPodGCDelay = 5 * time.Second
  - in: engine/internal/core/cleanup
    replace: if since.IsZero() || !c.selector
    with: if since.Time.Before(booted) || !c.selector
