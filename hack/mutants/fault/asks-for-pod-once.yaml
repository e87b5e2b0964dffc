fault: A pod is asked for only in the pass that makes its node.
rule: FAULT-01
scenarios:
  - faults/restart-before-pod-create
embedded: true
edits:
  - in: engine/internal/core
    replace: addContainers(inv) p.pods.want(
    with: |
      if addContainers(inv); !isNew {
        return nil
      }
      p.pods.want(
