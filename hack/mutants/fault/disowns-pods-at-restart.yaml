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
    replace: const maxPodRestarts = 3
    with: |
      var booted = time.Now()
      const maxPodRestarts = 3
  - in: engine/internal/core
    replace: |
      case owned && runOf(pod) == run:
    with: |
      case pod.CreationTimestamp.Time.Before(booted):
        s.leftovers[id] = pod
      case owned && runOf(pod) == run:
