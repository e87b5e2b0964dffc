fault: A pod that is evicted before it starts is never made again.
rule: RETRY-27
scenarios:
  - faults/evicted-before-start
embedded: true
edits:
  - in: engine/internal/core
    replace: 'node.FailedPodRestarts < maxPodRestarts'
    with: 'node.FailedPodRestarts < 0'
