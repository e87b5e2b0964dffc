fault: After a restart, the pods from before it are taken for those of an earlier run.
rule: FAULT-01
scenarios:
  - faults/restart-during-hook
  - faults/restart-during-exit-handler
  - faults/step-ends-while-down
  - faults/restart-after-pod-create
embedded: true
edits:
  - in: engine/internal/core
    replace: 'const backoffPrefix = "Backoff for "'
    with: |
      const backoffPrefix = "Backoff for "
      var booted = time.Now()
  - in: engine/internal/core
    replace: 'case owned && runOf(pod) == run:'
    with: |
      case pod.CreationTimestamp.Time.Before(booted):
        p.leftovers[id] = pod
      case owned && runOf(pod) == run:
