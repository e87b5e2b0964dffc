fault: A pod is asked for only in the pass that makes its node.
rule: FAULT-01
scenarios:
  - faults/restart-before-pod-create
embedded: true
edits:
  - in: engine/internal/core
    replace: 'p.addContainers(inv)'
    with: |
      if p.addContainers(inv); !isNew {
        return nil
      }
