fault: A pass that fails is not made again until something changes.
rule: FAULT-10
scenarios:
  - faults/completion-write-fails
  - faults/ttl-delete-fails
  - faults/pod-gc-delete-fails
embedded: true
edits:
  - in: engine/internal/controller
    replace: 'c.queue.AddRateLimited(key)'
    with: 'c.queue.Forget(key)'
